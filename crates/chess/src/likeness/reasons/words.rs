//! What a hit shares of a story, in a player's words.

use shakmaty::{Color, Role};

use super::{Place, Shared, Story, Telling, Topic};
use crate::{
    analysis::Analysis,
    features::{Ending, EndingKind, Features, Material, Replay, Stretch},
    game::Ply,
    ideas::{Group, Idea, Motifs, plans::play::Skeleton},
    likeness::{Aspect, clue::Clue, endgame::Bishops, family::Part},
    moments::{KeyMoment, Passage, Subject, definite},
};

/// No two games that are not copies stay together longer.
const LONGEST_SHARED_LINE: usize = 80;
/// Before this ply, that two games share a position is no news.
const FIRST_NOTABLE_PLY: usize = 6;
/// Two skeletons are alike if they differ on no more squares than this, as they do with three pawns elsewhere.
const LIKE_PAWNS: u32 = 6;

pub(super) fn idea_of<'a>(clue: &Clue, game: &'a Analysis) -> Option<&'a Idea> {
    game.ideas().list.iter().find(|idea| Some(idea.motif) == clue.motif && idea.ply == clue.ply)
}

/// "like play, from 14.Nd2 to 18.Nf5"
pub(super) fn of_like_moves(passage: Passage, game: &Analysis) -> String {
    let [first, last] =
        [passage.span.first, passage.span.last].map(|ply| game.features.replay.numbered_san(Ply::at(ply)));
    format!("like play, from {first} to {last}")
}

fn opening(hit: &Features, reference: &Features) -> Telling {
    let plies = |game: &Features| 0..=game.replay.plies().min(LONGEST_SHARED_LINE);
    let theirs: Vec<_> = plies(reference).map(|ply| reference.replay.hash(ply)).collect();
    let together = |ply: usize| Some((ply, theirs.iter().position(|&hash| hash == hit.replay.hash(ply))?));
    let (here, there) = plies(hit).rev().find_map(together).unwrap_or_default();
    let name = hit.opening.zip(reference.opening).and_then(|(ours, theirs)| {
        let names = [(ours.variation(), theirs.variation()), (ours.family(), theirs.family())];
        names.into_iter().find(|(ours, theirs)| ours == theirs).map(|(name, _)| name)
    });
    let text = match name {
        Some(name) if here >= FIRST_NOTABLE_PLY => format!("{name}, same position"),
        Some(name) => name.into(),
        None if here >= FIRST_NOTABLE_PLY => "same opening position".into(),
        None => "a like opening".into(),
    };
    Telling { text, here: Place::at(Ply::at(here)), there: Place::at(Ply::at(there)) }
}

/// At the two skeletons that are likest, or else by the name of a structure that both games have.
fn pawns(shared: &Shared, hit: &Analysis, reference: &Analysis, colours_reversed: bool) -> Option<Telling> {
    let place = |span: Stretch| Place { last: Ply::at(span.last), ..Place::at(Ply::at(span.first)) };
    if let Some(clues) = shared.clues
        && let Some(motif) = clues.here.motif
    {
        return Some(Telling {
            text: motif.words().into(),
            here: place(clues.here.span()),
            there: place(clues.there.span()),
        });
    }
    let difference = |(ours, theirs): &(&Skeleton, &Skeleton)| {
        let own = if colours_reversed { ours.pawns.turned() } else { ours.pawns };
        (own.ours ^ theirs.pawns.ours).count_ones() + (own.theirs ^ theirs.pawns.theirs).count_ones()
    };
    let pairs = hit
        .ideas()
        .play
        .skeletons
        .iter()
        .flat_map(|ours| reference.ideas().play.skeletons.iter().map(move |it| (ours, it)));
    // Of equals the latest, since any two games begin alike.
    let likest = pairs.rev().min_by_key(difference)?;
    let text = match difference(&likest) {
        0 => "the same pawn structure",
        1..=LIKE_PAWNS => "much the same pawn structure",
        _ => return None,
    };
    Some(Telling { text: text.into(), here: place(likest.0.span), there: place(likest.1.span) })
}

/// "rook against bishop", with the stronger side first.
fn against(pieces: Material) -> String {
    let first = Color::from_white(pieces.pieces(Color::White) >= pieces.pieces(Color::Black));
    let [strong, weak] =
        [first, !first].map(|side| Some(pieces.words(side)).filter(|it| !it.is_empty()).unwrap_or("king".into()));
    format!("{strong} against {weak}")
}

/// "rook ending, pawns 4 to 3"
fn ending_in_words(replay: &Replay, ending: &Ending) -> String {
    let material = replay.steps[ending.span.first].material;
    let pieces = material.without_pawns();
    let is_even = pieces == pieces.swapped();
    let has_opposite_bishops = Bishops::of(replay.board(ending.span.first), material) == Bishops::Opposite;
    let name = match is_even {
        true if pieces.roles(Color::White).count() <= 1 => ending.kind.words().into(),
        true => format!("ending with {} each", pieces.words(Color::White)),
        false => against(pieces),
    };
    let bishops = if has_opposite_bishops && ending.kind != EndingKind::OppositeBishops {
        ", opposite-coloured bishops"
    } else {
        ""
    };
    match [Color::White, Color::Black].map(|side| material.count(side, Role::Pawn)) {
        [0, 0] => format!("{name}{bishops}, no pawns"),
        [white, black] => format!("{name}{bishops}, pawns {} to {}", white.max(black), white.min(black)),
    }
}

fn ending(here: &Clue, there: &Clue, hit: &Features, reference: &Features) -> Option<Telling> {
    let ending_at =
        |game: &Features, clue: &Clue| game.endings.iter().copied().find(|it| it.span.contains(clue.ply.index()));
    let place = |ending: Ending| Place { last: Ply::at(ending.span.last), ..Place::at(Ply::at(ending.span.first)) };
    let own = ending_at(hit, here)?;
    Some(Telling {
        text: ending_in_words(&hit.replay, &own),
        here: place(own),
        there: place(ending_at(reference, there)?),
    })
}

/// `None` where there is nothing that a coach would say.
pub(super) fn telling(
    shared: &Shared,
    hit: &Analysis,
    reference: &Analysis,
    colours_reversed: bool,
) -> Option<Telling> {
    let moment = match shared.topic {
        Topic::Opening => return Some(opening(&hit.features, &reference.features)),
        Topic::Pawns => return pawns(shared, hit, reference, colours_reversed),
        Topic::Moment(place) => Some(&reference.moments().list[place]),
        Topic::Motif(_) | Topic::Ending => None,
    };
    let of_combination = |passage: Passage, there: Place| {
        let preferred = moment.map_or(Motifs::default(), |moment| moment.motifs);
        Telling { text: passage.sentence(&hit.features, hit.ideas(), preferred), here: passage.into(), there }
    };
    let is_combination = |moment: &&KeyMoment| matches!(moment.subject, Subject::Combination);
    if let Some((moment, passage)) = moment.filter(is_combination).zip(shared.combination) {
        return Some(of_combination(passage, moment.passage.into()));
    }
    let clues = shared.clues?;
    let there =
        moment.map_or(Place { last: clues.there.last_ply, ..Place::at(clues.there.ply) }, |it| it.passage.into());
    match (idea_of(&clues.here, hit), clues.here.family.part()?) {
        (Some(idea), _) => {
            let here = if idea.motif.group() == Group::Tactic {
                Place::of_idea(idea)
            } else {
                Passage::of_plan(&hit.features.replay, idea).into()
            };
            Some(Telling { text: hit.ideas().numbered_sentence(idea, &hit.features), here, there })
        }
        (None, Part::Ending) => ending(&clues.here, &clues.there, &hit.features, &reference.features),
        (None, Part::Tactics) => {
            Some(of_combination(Passage::of_combination(&hit.features, hit.ideas(), clues.here.ply.index()), there))
        }
        (None, _) => None,
    }
}

fn story_of_moment(place: usize, reference: &Analysis) -> Story {
    Story {
        title: reference.moments().list[place].title(&reference.features, reference.ideas()),
        moment: Some(place + 1),
        by: None,
    }
}

pub(super) fn story_of_passage(passage: Passage, reference: &Analysis) -> Story {
    let number = |ply| reference.features.replay.move_number(ply);
    match reference.moments().list.iter().position(|moment| moment.passage == passage) {
        Some(place) => story_of_moment(place, reference),
        None => Story {
            title: format!("moves {} to {}", number(passage.span.first), number(passage.span.last)),
            moment: None,
            by: None,
        },
    }
}

pub(super) fn story(shared: &Shared, reference: &Analysis) -> Story {
    let (name, aspect) = match shared.topic {
        Topic::Moment(place) => return story_of_moment(place, reference),
        Topic::Motif(motif) => match motif.group() {
            Group::Tactic => (motif.words(), Aspect::Tactics),
            Group::Technique => (motif.words(), Aspect::Endgame),
            Group::Structure | Group::Plan => (motif.words(), Aspect::Structure),
        },
        Topic::Pawns => ("pawn structure", Aspect::Structure),
        Topic::Opening => ("opening", Aspect::Opening),
        Topic::Ending => ("ending", Aspect::Endgame),
    };
    Story { title: definite(name), moment: None, by: Some(aspect) }
}
