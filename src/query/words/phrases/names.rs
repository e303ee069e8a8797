//! The names of openings, players and events that start at a word.

use super::{Fit, is_everyday, is_in_vocabulary};
use crate::{
    error::Result,
    game::fold,
    query::{
        Condition, Instead, Note, openings,
        openings::Certainty,
        words::{
            archive::{Archive, KnownPlayer},
            cursor::WordCursor,
            meaning::{Meaning, NamedOpening},
            text::without_possessive,
        },
    },
};

/// In words.
const LONGEST_OPENING: usize = 24;
const LONGEST_NAME: usize = 5;
/// A variation with this many lines in the table is well enough known to go by its family and a surname alone.
const LINES_OF_KNOWN_VARIATION: usize = 4;
/// Fixed phrases that are also the surnames of strong players.
const ALSO_SURNAMES: &str = "short|long|so|maroczy";
/// These make an event of the name before them.
const KINDS_OF_EVENT: &str = "memorial|open|masters|classic|cup|invitational|championship|festival|congress|tournament";
/// Famous openings that are also where famous events were held.
const TOWNS: &str = "london|vienna|berlin|budapest|leningrad|scheveningen|carlsbad|karlsbad";

pub(in crate::query::words) fn is_town(name: &str) -> bool {
    TOWNS.split('|').any(|town| town.eq_ignore_ascii_case(name))
}

pub(super) struct NamePlace<'a> {
    pub cursor: WordCursor<'a>,
    /// The fixed phrase at each word.
    pub fixed: &'a [Option<Fit>],
    pub archive: &'a dyn Archive,
}

impl NamePlace<'_> {
    fn ahead(&self, at: usize) -> WordCursor<'_> {
        self.cursor.moved_to(at)
    }

    /// The ends that a name may have, the farthest first, if it is made of words that pass a test.
    fn ends(&self, most_words: usize, may_be_in_name: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        let start = self.cursor.at;
        let length = (start..self.fixed.len()).take(most_words).take_while(|&at| may_be_in_name(at)).count();
        (start + 1..=start + length).rev()
    }

    fn fixed_end(&self) -> usize {
        self.fixed[self.cursor.at].as_ref().map_or(self.cursor.at, |fit| fit.end)
    }

    /// Whether an opening that ends here would take words that mean something else, as "french exchange" would
    /// in "french exchange sacrifice".
    fn takes_from_phrase(&self, end: usize) -> bool {
        let is_robbed = |(at, fit): (usize, &Fit)| {
            let word = self.ahead(at).plain();
            let is_structure = matches!(fit.meaning, Meaning::Motif { motif, .. } if motif.is_pawn_structure());
            let is_also_variation =
                fit.end == at + 1 && (is_structure || word == "classical" || openings::is_kind(word));
            let has_kind_after = fit.end < end && openings::is_kind(self.ahead(fit.end).plain());
            fit.end > end || !(is_also_variation || has_kind_after)
        };
        (self.cursor.at..end).filter_map(|at| Some((at, self.fixed[at].as_ref()?))).any(is_robbed)
    }

    /// The place of a well-known player's surname among an opening's words, as in "Sicilian Tal".
    /// One that the name of the opening cannot do without, as in "Nimzo-Larsen" or "Keres Attack", does not count.
    fn player_within(&self, opening: &NamedOpening, end: usize) -> Result<Option<usize>> {
        let title = fold(opening.whole.title);
        for at in self.cursor.at..end {
            let word = fold(self.ahead(at).plain());
            let is_joined = |other: usize| {
                let other = fold(self.ahead(other).plain());
                title.contains(&format!("{other}-{word}")) || title.contains(&format!("{word}-{other}"))
            };
            let is_needed = (at + 1 < end && openings::is_kind(self.ahead(at + 1).plain()))
                || (self.cursor.at..end).any(is_joined)
                || openings::is_famous(&word)
                || openings::is_kind(&word);
            if !is_needed && self.archive.player(self.ahead(at).typed_until(at + 1))?.is_some_and(|it| it.is_well_known)
            {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    fn opening(&self, notes: &mut Vec<Note>) -> Result<Option<(NamedOpening, usize)>> {
        let start = self.cursor.at;
        let ends = self.ends(LONGEST_OPENING, |at| {
            let word = self.ahead(at).plain();
            word.contains(char::is_alphanumeric) && openings::may_be_in_name(word)
        });
        for end in ends.filter(|&end| end > self.fixed_end()) {
            self.archive.deadline().check()?;
            let name = self.cursor.typed_until(end);
            let name = name.strip_suffix('s').filter(|_| self.ahead(end - 1).plain() == "gambits").unwrap_or(name);
            let Some(whole) = openings::whole_name(name) else { continue };
            let opening = NamedOpening { name: name.into(), whole };
            if whole.certainty == Certainty::Exact {
                return Ok(Some((opening, end)));
            } else if self.takes_from_phrase(end) {
                continue;
            }
            let player = if end > start + 1 { self.player_within(&opening, end)? } else { None };
            let Some(at) = player else { return Ok(Some((opening, end))) };
            let surname = self.ahead(at).typed_until(at + 1);
            if at > start && whole.lines >= LINES_OF_KNOWN_VARIATION {
                let instead = Instead::Filter(Condition::Player(surname.into()));
                notes.push(Note::OtherReading { typed: surname.into(), taken_for: whole.title.into(), instead });
                return Ok(Some((opening, end)));
            }
            if (start..end).any(|at| openings::is_famous(self.ahead(at).plain())) {
                let instead = Instead::Filter(Condition::Opening(vec![name.into()]));
                notes.push(Note::OtherReading { typed: surname.into(), taken_for: "the player".into(), instead });
            }
        }
        Ok(None)
    }

    fn player(&self) -> Result<Option<(KnownPlayer, usize)>> {
        let start = self.cursor.at;
        // Nigel Short and Wesley So may be typed in lower case, but "Tal wins" is nobody.
        let may_be_in_name = |at: usize| {
            // The reader of names passes over signs, and over remarks in brackets.
            if !self.ahead(at).plain().contains(char::is_alphanumeric)
                || self.cursor.typed_until(at + 1).contains(['(', '['])
            {
                return false;
            }
            let Some(word) = self.ahead(at).word().filter(|_| self.fixed[at].is_some()) else { return true };
            word.is_capitalised() || word.follows_hyphen || self.ahead(at).sees(ALSO_SURNAMES)
        };
        for end in self.ends(LONGEST_NAME, may_be_in_name) {
            let may_be_player = end > self.fixed_end() || (end == self.fixed_end() && self.cursor.sees(ALSO_SURNAMES));
            if may_be_player
                && let Some(player) = self.archive.player(without_possessive(self.cursor.typed_until(end)))?
            {
                let is_capitalised = self.cursor.word().is_some_and(|word| word.is_capitalised());
                let is_meant = match self.cursor.plain() {
                    _ if end > start + 1 || self.cursor.sees(ALSO_SURNAMES) && player.is_well_known => true,
                    // "Fine" is Reuben Fine, but "fine" is a word, and so may be the first of a sentence.
                    word if is_everyday(word) => is_capitalised && (player.is_well_known || start > 0),
                    word => player.is_well_known || !is_in_vocabulary(word),
                };
                if is_meant {
                    return Ok(Some((player, end)));
                }
            }
        }
        Ok(None)
    }

    /// The longest run of words that is in the name of an event. It must start that name, unless it follows "at".
    fn event(&self) -> Result<Option<(u32, usize)>> {
        let start = self.cursor.at;
        let is_free = |at: usize| {
            self.fixed[at].is_none()
                || self.ahead(at).sees(TOWNS)
                || (at > start
                    && self.ahead(at).word().is_some_and(|word| word.is_capitalised())
                    && !matches!(self.fixed[at], Some(Fit { meaning: Meaning::Speed(_), .. })))
        };
        let is_joint = |at: usize| at > start && self.ahead(at).sees(&format!("of|{KINDS_OF_EVENT}"));
        for end in self.ends(LONGEST_NAME, |at| {
            self.ahead(at).plain().contains(char::is_alphanumeric) && (is_free(at) || is_joint(at))
        }) {
            let games = self.archive.games_of_event(self.cursor.typed_until(end), !self.cursor.follows("at"))?;
            if games > 0 && !self.ahead(end - 1).sees("of") {
                return Ok(Some((games, end)));
            }
        }
        Ok(None)
    }

    /// An event comes before other names where the words around say so, or where those names are little known.
    fn event_before(&self, other: Option<&Fit>, notes: &mut Vec<Note>) -> Result<Option<Fit>> {
        let next = self.cursor.at + 1;
        let is_town = self.cursor.sees(TOWNS);
        let is_announced = self.cursor.follows("at|event|tournament")
            || (is_town && self.cursor.follows("in"))
            || self.ahead(next).sees(KINDS_OF_EVENT);
        let is_dated = matches!(self.fixed.get(next), Some(Some(Fit { meaning: Meaning::Days(_), .. })));
        let rival_games = match other.map(|fit| &fit.meaning) {
            _ if is_announced || (is_town && is_dated) => 0,
            None if !is_in_vocabulary(self.cursor.plain()) || self.event()?.is_some_and(|(_, end)| end > next) => 0,
            Some(Meaning::Opening(opening)) if opening.whole.certainty == Certainty::Obscure => 0,
            Some(Meaning::Player(player) | Meaning::PlayerOr(player, _)) if !player.is_well_known => {
                if openings::is_famous(self.cursor.plain()) {
                    return Ok(None);
                } else {
                    player.games
                }
            }
            _ => return Ok(None),
        };
        let Some((games, end)) = self.event()?.filter(|&(_, end)| end > self.fixed_end()) else { return Ok(None) };
        // Many an event's name starts with a number, but "game 6" means none of them.
        if !self.cursor.typed_until(end).contains(char::is_alphabetic) {
            return Ok(None);
        }
        let typed = self.cursor.typed_until(end);
        let rival_end = other.map_or(0, |fit| fit.end);
        if end < rival_end || (end == rival_end && (games <= rival_games || self.ahead(end).sees(KINDS_OF_EVENT))) {
            return Ok(None);
        }
        if !is_announced && end == next && openings::whole_name(typed).is_some_and(|whole| whole.lines > 2) {
            let instead = Instead::Filter(Condition::Event(vec![typed.into()]));
            notes.push(Note::OtherReading { typed: typed.into(), taken_for: "the opening".into(), instead });
            return Ok(None);
        }
        let may_be_stray = end == next && !is_announced && !is_dated && !typed.starts_with(char::is_uppercase);
        if may_be_stray {
            let instead = Instead::Nothing;
            notes.push(Note::OtherReading { typed: typed.into(), taken_for: "the event".into(), instead });
        }
        Ok(Some(Fit { meaning: Meaning::Event(vec![typed.into()]), end }))
    }

    /// The name here, if it reaches at least as far as the fixed phrase does.
    pub fn name(&self, notes: &mut Vec<Note>) -> Result<Option<Fit>> {
        let opening = self.opening(notes)?.map(|(opening, end)| Fit { meaning: Meaning::Opening(opening), end });
        let other = opening.as_ref().or(self.fixed[self.cursor.at].as_ref());
        let name = match (self.player()?, other) {
            (Some((player, end)), Some(other)) if end == other.end => {
                Some(Fit { meaning: Meaning::PlayerOr(player, Box::new(other.meaning.clone())), end })
            }
            (Some((player, end)), _) if other.is_none_or(|other| end > other.end) => {
                Some(Fit { meaning: Meaning::Player(player), end })
            }
            _ => opening,
        };
        Ok(self.event_before(name.as_ref(), notes)?.or(name))
    }
}
