//! Strong players' games in which what a player gets wrong was done right.

use std::{convert::identity, ops::ControlFlow};

use shakmaty::{Color, EnPassantMode, fen::Fen};

use super::{
    Fault, RankedHabit, StrongGames,
    topic::{FollowUp, LessonTopic, ModelGame, Quest, Showing},
};
use crate::{
    analysis::Analysis,
    deadline::Deadline,
    error::{Error, Result},
    features::Replay,
    game::{Game, GameResult, LineBuilder, Tag, Tags, Turn},
    likeness::position,
    query::{Condition, Measure, MoveChoice, MoveNumber, Query, ResultWanted, Whose},
    search::{
        FoundGame, Resemblance, Search,
        identity::{Aliases, Names},
    },
};

const LESSONS: usize = 3;
/// Each fault that is tried takes a search.
const MOST_SEARCHES: usize = 8;
/// So many of a habit's faults are weighed for those searches.
const MOST_FAULTS: usize = 200;
const HITS: usize = 60;
/// From 0 to 1.
const CLOSE_LIKENESS: f32 = 0.75;

pub(crate) struct Lesson<'a> {
    /// The player's own, which it answers.
    pub fault: &'a Fault<'a>,
    pub game: Game,
    /// Who does it right.
    pub side: Color,
    pub topic: LessonTopic,
    pub showing: Showing,
    /// What its position has in common with the player's, where that was looked for.
    pub likeness: Option<String>,
}

/// The player's game with the line played on, as a win for the side that plays it.
fn reference(game: &Game, replay: &Replay, quest: &Quest) -> Game {
    let FollowUp { after_ply, moves } = &quest.sequel;
    let mut line = LineBuilder::new(game.line.start());
    replay.steps[1..=*after_ply].iter().for_each(|step| line.push(step.turn()));
    moves.iter().for_each(|&played| line.push(Turn::Move(played)));
    let mut tags = Tags::default();
    tags.push_common(Tag::Result, quest.side.fold_wb(GameResult::WhiteWins, GameResult::BlackWins).text());
    Game { tags, line: line.finish(), truncated: false, source: game.source, extras: None }
}

fn query(replay: &Replay, quest: &Quest, strong: &StrongGames) -> Query {
    let mut query = Query::default();
    let mut conditions = Vec::from_iter(strong.least_rating.map(|elo| Condition::AtLeast(Measure::Elo, elo.into())));
    match quest.topic {
        LessonTopic::Tactic(motif) => conditions.extend([Condition::Motif(motif), Condition::Side(Whose::Winner)]),
        LessonTopic::Gain { .. } => conditions.push(Condition::Result(ResultWanted::Decisive)),
        LessonTopic::Technique { ending, .. } => conditions.extend(ending.map(Condition::Endgame)),
        LessonTopic::Rescue { .. } | LessonTopic::Move(_) => {}
    }
    query.filters = conditions.into_iter().collect();
    if quest.sequel.moves.is_empty() {
        query.fen =
            Some(Fen::from_position(&replay.positions()[quest.sequel.after_ply], EnPassantMode::Legal).to_string());
    } else {
        let number = |ply: usize| MoveNumber { number: replay.move_number(ply), side: quest.side };
        // The line ends with a move of the side that begins it.
        let first = quest.sequel.after_ply + 1;
        let last = first + quest.sequel.moves.len() - 1;
        query.at_move = Some(MoveChoice::Passage { first: number(first), last: number(last) });
    }
    query
}

fn lesson_in<'a>(hit: FoundGame, fault: &'a Fault, quest: &Quest) -> Option<Lesson<'a>> {
    if quest.needs_close_likeness() && hit.score? < CLOSE_LIKENESS {
        return None;
    }
    let analysis = Analysis::of(&hit.game);
    let features = &analysis.features;
    let (side, likest, compared) = match &hit.resemblance {
        Some(Resemblance::SimilarPosition { ply, reference, colours_reversed, .. }) => {
            (quest.side ^ *colours_reversed, ply.index(), Some((reference, *colours_reversed)))
        }
        _ => (features.replay.winner()?, 0, None),
    };
    let showing = ModelGame { analysis: &analysis, side, likest }.shows(quest)?;
    let board = features.replay.board(showing.span.first - 1);
    let likeness = compared.map(|(own, is_reversed)| position::words(own, board, is_reversed));
    Some(Lesson { fault, game: hit.game, side, topic: quest.topic, showing, likeness })
}

/// The likest first.
fn lessons_on<'a>(fault: &'a Fault, strong: &StrongGames, deadline: Deadline) -> Result<Vec<Lesson<'a>>> {
    let game = &fault.reviewed_game.game;
    let replay = Replay::new(&game.line, game.finish());
    let quest = Quest::of(fault, &replay);
    let query = query(&replay, &quest, strong);
    let references = Vec::from_iter(query.fen.is_none().then(|| reference(game, &replay, &quest)));
    let names = Names::new(strong.store, Aliases::default(), deadline);
    let search = match Search::new(strong.store, &names, &query, &references, deadline) {
        // A set-up game may have a position that no search takes.
        Err(Error::Query(_)) => return Ok(Vec::new()),
        search => search?,
    };
    let mut lessons = Vec::new();
    search.prepare()?.hits_in(0..HITS, HITS, identity, |hits| {
        for hit in hits {
            if lessons.len() < LESSONS && strong.has(&hit.game)? {
                lessons.extend(lesson_in(hit, fault, &quest));
            }
        }
        Ok(ControlFlow::Break(()))
    })?;
    Ok(lessons)
}

/// Each answers another of the habit's faults, as far as that goes. At the deadline it gives what it has.
pub(crate) fn lessons<'a>(habit: &'a RankedHabit, strong: &StrongGames, deadline: Deadline) -> Result<Vec<Lesson<'a>>> {
    let mut faults: Vec<&Fault> = habit.faults.iter().take(if strong.count() > 0 { MOST_FAULTS } else { 0 }).collect();
    faults.sort_by_cached_key(|fault| {
        let game = &fault.reviewed_game.game;
        Quest::of(fault, &Replay::new(&game.line, game.finish())).doubt()
    });
    let mut lessons: Vec<Lesson> = Vec::new();
    let mut spares: Vec<Lesson> = Vec::new();
    for fault in faults.into_iter().take(MOST_SEARCHES) {
        let mut found = match lessons_on(fault, strong, deadline) {
            Err(Error::TimedOut) => break,
            found => found?,
        };
        found.retain(|new| lessons.iter().chain(&spares).all(|known| known.game.line != new.game.line));
        let mut found = found.into_iter();
        lessons.extend(found.next());
        spares.extend(found);
        if lessons.len() == LESSONS {
            break;
        }
    }
    lessons.extend(spares);
    lessons.truncate(LESSONS);
    Ok(lessons)
}
