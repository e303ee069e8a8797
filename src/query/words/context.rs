//! Words that mean something only beside others. Each gets that meaning here, or is refused by name.

use shakmaty::Color;

use super::{
    archive::Archive,
    meaning::{Connective, Meaning, Noun, Phrase, RatingPhrase, Sense, Verb},
    phrases::{full_year, is_town},
    sentence::cannot_say,
    sides::WEAKNESSES,
};
use crate::{
    error::{Error, Result},
    game::{GameResult, Speed},
    ideas::{Group, Motif},
    query::{Condition, Days, FamousGame, FamousWanted, Filters, Instead, Note, ResultWanted, SearchOption},
};

const OF_STYLE: &str = "games can be like a game, and a profile lists the players who are like a player";

fn is_content(meaning: &Meaning) -> bool {
    !matches!(meaning, Meaning::Link(_) | Meaning::LeadIn | Meaning::Noun(_) | Meaning::Not)
}

/// Whether the sentence has something that a noun can be the name of, as "the IQP" is of "positions".
fn is_explained(noun: Noun, phrases: &[Phrase], given: &Filters) -> bool {
    let players = given.players().count() + phrases.iter().filter(|phrase| phrase.meaning.is_player()).count();
    let has = |test: fn(&Meaning) -> bool| phrases.iter().any(|phrase| test(&phrase.meaning));
    let has_opening = has(|it| matches!(it, Meaning::Opening(_) | Meaning::Moves { .. } | Meaning::Played(_)));
    match noun {
        Noun::Idea => {
            has_opening || has(|it| it.has_owner() || matches!(it, Meaning::Other(_) | Meaning::Link(Connective::Like)))
        }
        Noun::Opening => has_opening || has(|it| matches!(it, Meaning::Colour(_) | Meaning::Other(_))),
        Noun::Event => {
            players > 1
                || has(|it| matches!(it, Meaning::Event(_) | Meaning::Speed(_)))
                || has(|it| matches!(it, Meaning::Days(_)))
        }
        Noun::Player => {
            has_opening
                || has(|it| {
                    matches!(
                        it,
                        Meaning::Rating(_)
                            | Meaning::RelativeRating { .. }
                            | Meaning::Verb(_)
                            | Meaning::Sacrifices(_)
                            | Meaning::Motif { .. }
                    )
                })
        }
        Noun::Career => {
            players > 0
                || has_opening
                || has(|it| matches!(it, Meaning::Event(_) | Meaning::Other(_) | Meaning::WonBy(_)))
        }
        Noun::Style => players == 0 && has(|it| matches!(it, Meaning::Other(_) | Meaning::Sacrifices(_))),
        Noun::Pairing => players > 0 || has(|it| matches!(it, Meaning::Other(_) | Meaning::Opening(_))),
    }
}

fn famous(game: &'static FamousGame, is_reference: bool, archive: &dyn Archive) -> Result<Meaning> {
    let mut known = None;
    for &id in &game.ids {
        known = known.or(archive.has_game(id)?.then_some(id));
    }
    let id = known.ok_or_else(|| Error::query(format!("the index lacks this game: {game}")))?;
    let condition = match is_reference {
        true => Condition::Search(SearchOption::Like(id.into())),
        false => Condition::Famous(FamousWanted(Some(game))),
    };
    Ok(Meaning::Other(Sense::of([condition])))
}

/// What "defends" means before the phrases in `after`.
fn defending(after: &[&Meaning], phrases: &[Phrase]) -> Meaning {
    // "a pawn down" may stand before its ending.
    let is_of_ending = after.iter().find(|it| !matches!(it, Meaning::Pattern(_))).is_some_and(|it| it.is_ending());
    let names_result = phrases.iter().any(|it| match it.meaning {
        // The success that "how to" takes for granted is here the draw.
        Meaning::Verb(verb) => verb != Verb::Prevails,
        Meaning::WonBy(_) => true,
        _ => false,
    });
    if is_of_ending && !names_result {
        let draw = Sense::of([Condition::Result(ResultWanted::Is(GameResult::Draw))]);
        return Meaning::Several(vec![Meaning::Other(draw), Meaning::Widened("holding a draw".into())]);
    }
    let is_the_enemys = after.first().is_some_and(|next| match next {
        Meaning::Motif { motif, .. } => motif.group() != Group::Structure && !WEAKNESSES.contains(motif),
        Meaning::Sacrifices(_) => true,
        // Whoever defends the Catalan has Black.
        _ => next.chooser() == Some(Color::White),
    });
    Meaning::Link(if is_the_enemys { Connective::Against } else { Connective::With })
}

/// `None` for a phrase that has done its job by standing where it does.
fn in_context(phrases: &[Phrase], place: usize, given: &Filters, archive: &dyn Archive) -> Result<Option<Meaning>> {
    let Phrase { meaning, typed, .. } = &phrases[place];
    let is_small = |it: &&Meaning| matches!(it, Meaning::Link(Connective::The) | Meaning::Noun(_) | Meaning::LeadIn);
    let mut before = phrases[..place].iter().rev().map(|phrase| &phrase.meaning).filter(|it| !is_small(it));
    let mut after = phrases[place + 1..].iter().map(|phrase| &phrase.meaning).filter(|it| !is_small(it));
    let refuse = |why: &str| Err(cannot_say(typed, why));
    match meaning {
        Meaning::Link(Connective::The) => Ok(None),
        Meaning::LeadIn if phrases.iter().any(|phrase| is_content(&phrase.meaning)) => Ok(None),
        Meaning::Noun(noun) if is_explained(*noun, phrases, given) => Ok(None),
        Meaning::Noun(Noun::Event) if typed.eq_ignore_ascii_case("tournament") => {
            Ok(Some(Meaning::Speed(vec![Speed::Classical])))
        }
        Meaning::Noun(Noun::Style) => refuse(OF_STYLE),
        Meaning::LeadIn | Meaning::Noun(_) => refuse("say which one is meant"),
        Meaning::Link(Connective::Like) => match after.next() {
            Some(Meaning::Player(_) | Meaning::Me) => refuse(OF_STYLE),
            _ => Ok(None),
        },
        Meaning::Link(Connective::Defending) => Ok(Some(defending(&after.collect::<Vec<_>>(), phrases))),
        // People are handled only from across the board.
        Meaning::Link(Connective::Handling)
            if matches!(
                after.next(),
                Some(Meaning::Player(_) | Meaning::Rating(_) | Meaning::RelativeRating { .. })
            ) =>
        {
            Ok(Some(Meaning::Link(Connective::Against)))
        }
        // "has anyone beaten Carlsen"
        Meaning::Verb(Verb::Loses)
            if typed.eq_ignore_ascii_case("beaten")
                && matches!(after.next(), Some(Meaning::Player(_) | Meaning::Rating(_) | Meaning::Opening(_))) =>
        {
            Ok(Some(Meaning::Verb(Verb::Beats)))
        }
        // In "Kramnik-Kasparov, London 2000" it is the town.
        Meaning::Opening(_)
            if is_town(typed)
                && matches!(after.next(), Some(Meaning::Days(_)))
                && phrases[..place].iter().filter(|it| it.meaning.is_player()).count() == 2 =>
        {
            Ok(Some(Meaning::Event(vec![(*typed).into()])))
        }
        Meaning::Famous(game) => {
            let is_reference = before.take(3).any(|it| *it == Meaning::Link(Connective::Like));
            famous(game, is_reference, archive).map(Some)
        }
        // The index knows no user, but a player who is set already may be the one who speaks.
        Meaning::Me if given.names_player() => Ok(None),
        Meaning::Me => Err(Error::nobody_is_me()),
        // "5 Tal games", but not "Tal 5" or "2 forks".
        &Meaning::Count(count)
            if !before.any(is_content) && after.next().is_some_and(|it| !it.has_owner() || count > 4) =>
        {
            Ok(Some(Meaning::Other(Sense::of([Condition::Search(SearchOption::Limit(count))]))))
        }
        // "Zurich 53"
        &Meaning::Count(count @ 10..100)
            if matches!(
                phrases[..place].last().map(|it| &it.meaning),
                Some(Meaning::Player(_) | Meaning::Event(_))
            ) =>
        {
            let year = full_year(count as u32);
            let days = Days::years(year, year).map(Meaning::Days);
            Ok(days.map(|days| Meaning::Several(vec![days, Meaning::Widened(format!("the year {year}"))])))
        }
        Meaning::Count(_) => refuse("say what it counts, as in \"under 30 moves\" or \"top 5\""),
        // "GM Carlsen"
        Meaning::Rating(_)
            if ["gm", "im", "fm", "grandmaster"].contains(&typed.to_lowercase().as_str())
                && phrases.get(place + 1).is_some_and(|next| next.meaning.is_player()) =>
        {
            Ok(None)
        }
        Meaning::ByMove(sense) => match before.next() {
            Some(it)
                if it.has_owner()
                    && !matches!(it, Meaning::Motif { motif, .. } if motif.is_mate_pattern() || *motif == Motif::Checkmate) =>
            {
                refuse("a move number can say when a game ended, but not when something happened in it")
            }
            _ => Ok(Some(Meaning::Other(sense.clone()))),
        },
        other => Ok(Some(other.clone())),
    }
}

/// In "like Short-Timman 1991" the players and the year name a game, if one of theirs is famous.
fn with_named_reference<'a>(phrases: &[Phrase<'a>]) -> Vec<Phrase<'a>> {
    let mut phrases = phrases.to_vec();
    let Some(like) = phrases.iter().position(|phrase| phrase.meaning == Meaning::Link(Connective::Like)) else {
        return phrases;
    };
    let mut names = Vec::new();
    let mut year = None;
    let mut end = like + 1;
    for phrase in &phrases[like + 1..] {
        match &phrase.meaning {
            Meaning::Player(player) if names.len() < 2 => names.push(player.name.as_str()),
            Meaning::Link(Connective::The | Connective::Against | Connective::And) if names.len() < 2 => {}
            Meaning::Days(days) if year.is_none() => year = days.first.map(|day| day.year()),
            _ => break,
        }
        end += 1;
    }
    if let Some(game) = <[&str; 2]>::try_from(names).ok().and_then(|names| FamousGame::between(names, year)) {
        let named = Phrase { meaning: Meaning::Famous(game), ..phrases[like + 1].clone() };
        phrases.splice(like + 1..end, [named]);
    }
    phrases
}

/// `phrases` have no filler and no unknown words.
pub(super) fn resolve<'a>(
    phrases: &[Phrase<'a>],
    given: &Filters,
    archive: &dyn Archive,
    notes: &mut Vec<Note>,
) -> Result<Vec<Phrase<'a>>> {
    let phrases = with_named_reference(phrases);
    let mut resolved = Vec::new();
    for (place, phrase) in phrases.iter().enumerate() {
        let typed = phrase.typed.to_owned();
        for meaning in in_context(&phrases, place, given, archive)?.into_iter().flat_map(Meaning::parts) {
            if let Meaning::Widened(taken_for) = meaning {
                notes.push(Note::OtherReading { typed: typed.clone(), taken_for, instead: Instead::Nothing });
                continue;
            }
            if matches!(meaning, Meaning::Rating(RatingPhrase { least: Some(1800..2100), most: Some(1800..2100), .. }))
                && typed.chars().all(|c| c.is_ascii_digit() || c == '-')
            {
                let instead = Instead::Words(format!("years {typed}"));
                notes.push(Note::OtherReading { typed: typed.clone(), taken_for: "ratings".into(), instead });
            }
            resolved.push(Phrase { meaning, ..phrase.clone() });
        }
    }
    Ok(resolved)
}
