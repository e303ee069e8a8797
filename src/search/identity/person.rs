//! One player: their games, and the name by which they are shown.

use std::{cmp::Reverse, ops::RangeInclusive};

use shakmaty::Color;

use super::{
    career::{Career, CareerEvidence, UNDATED},
    directory::ClusterRef,
    family::Portion,
    spelling::{Signature, Spelling},
};
use crate::{
    error::Result,
    game::FullName,
    index::store::{Store, column},
};

/// A spelling gives the name that is shown only if its ratings are the player's, or it has this many games,
const FEWEST_GAMES_OF_A_NAME: u32 = 3;
/// or one in this many of the player's,
const SHARE_OF_A_NAME: u32 = 10;
/// or if no more players than this have the surname.
const RARE_SURNAME: usize = 3;
/// "Carlsen, Magnus" is shown unless "Magnus Carlsen" is this many times commoner.
const STANDARD_FORM: u32 = 8;
/// Up to this length, a given name that may be cut short gives way to any longer one.
const SURELY_CUT: usize = 3;
/// A longer one gives way to a spelling with one in this many of its games.
const SHARE_OF_A_LONGER_NAME: u32 = 10;
/// Or in this many, if that goes on where it stops: Arty and Artyom.
const SHARE_OF_A_WHOLE_NAME: u32 = 50;
/// Of several surnames, one with this many times the games of the rest is the one that is shown.
const USUAL_SURNAME: u32 = 3;
/// A player with this many games is the one whom a surname brings to mind,
const FAMOUS: u32 = 200;
/// and not somebody who has less than one in this many of them.
const SHARE_OF_A_PEER: u32 = 20;

/// The games of one segment in which a player had one colour, in order.
#[derive(Clone)]
pub(crate) struct GameList {
    pub segment: u32,
    pub side: Color,
    pub docs: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Person {
    /// The best-known first.
    pub(super) members: Vec<ClusterRef>,
}

fn appeal(text: &str, games: u32) -> (bool, u32) {
    let is_clean = !text.contains(['(', '[', '#']);
    (is_clean, games.saturating_mul(if text.contains(", ") { STANDARD_FORM } else { 1 }))
}

/// A person's games under one spelling.
#[derive(Clone, Copy)]
struct Usage<'a> {
    member: &'a ClusterRef,
    portion: &'a Portion,
    spelling: &'a Spelling,
}

impl Usage<'_> {
    /// Whether others have no more than a few of the spelling's games.
    fn is_own(self) -> bool {
        (self.spelling.games - self.portion.games).saturating_mul(SHARE_OF_A_NAME) < self.spelling.games
    }

    fn is_cut_form_of(self, other: Usage) -> bool {
        let Some((name, other_name)) = self.spelling.name.as_ref().zip(other.spelling.name.as_ref()) else {
            return false;
        };
        let is_initials = |name: &FullName| name.given.iter().all(|given| given.word.len() == 1);
        if is_initials(name) {
            return !is_initials(other_name);
        }
        let (first, longer) = (&name.given[0], &other_name.given[0].word);
        let share = if longer.starts_with(&first.word) { SHARE_OF_A_WHOLE_NAME } else { SHARE_OF_A_LONGER_NAME };
        let is_common = other.portion.games.saturating_mul(share) >= self.portion.games;
        first.may_be_cut && longer.len() > first.word.len() && (first.word.len() <= SURELY_CUT || is_common)
    }

    /// The tag that is shown for the spelling.
    fn text(&self) -> &str {
        let signatures = &self.spelling.signatures;
        let by_appeal = |signature: &&Signature| appeal(&signature.text, signature.games);
        let text = &signatures.iter().rev().max_by_key(by_appeal).unwrap_or(&signatures[0]).text;
        let spaced = text.replacen(',', ", ", 1);
        signatures.iter().map(|signature| &signature.text).find(|other| **other == spaced).unwrap_or(text)
    }
}

impl Person {
    pub fn games(&self) -> u32 {
        self.members.iter().fold(0, |games, member| games.saturating_add(member.games()))
    }

    /// In the order of the segments, and White before Black.
    pub fn game_lists(&self, store: &Store) -> Result<Vec<GameList>> {
        let mut game_lists: Vec<GameList> = Vec::new();
        for (portion, spelling) in self.members.iter().flat_map(ClusterRef::portions) {
            for list in spelling.lists() {
                let mut docs = store.listed(list)?;
                if let Some(years) = &portion.years {
                    let dates = store.segments[list.segment as usize].column(column::DATE)?;
                    docs.retain(|&doc| years.contains(&dates.get(doc).year().unwrap_or(UNDATED)));
                }
                game_lists.push(GameList { segment: list.segment, side: list.side, docs });
            }
        }
        game_lists.sort_by_key(|list| (list.segment, list.side.is_black()));
        game_lists.dedup_by(|later, earlier| {
            let is_same = (later.segment, later.side) == (earlier.segment, earlier.side);
            if is_same {
                earlier.docs.append(&mut later.docs);
            }
            is_same
        });
        for list in &mut game_lists {
            list.docs.sort();
            list.docs.dedup();
        }
        Ok(game_lists)
    }

    /// The years in which the player was active. A few games that are dated far from all the others do not count.
    pub fn active_years(&self, store: &Store) -> Result<Option<RangeInclusive<u32>>> {
        let mut career = Career::default();
        for member in &self.members {
            career.add(member.career(store)?);
        }
        Ok(career.span())
    }

    /// Whether whoever types a name that fits both can hardly mean the other.
    pub fn overshadows(&self, other: &Person) -> bool {
        self.games() >= FAMOUS && other.games().saturating_mul(SHARE_OF_A_PEER) < self.games()
    }

    /// The commonest first.
    fn usages(&self) -> Vec<Usage<'_>> {
        let mut usages = Vec::new();
        for member in &self.members {
            usages.extend(member.portions().map(|(portion, spelling)| Usage { member, portion, spelling }));
        }
        usages.sort_by_key(|usage| (usage.spelling.name.is_none(), Reverse(usage.portion.games)));
        usages
    }

    /// The commonest spelling that is not cut short, and is neither a stray tag nor somebody else's too.
    fn main_usage(&self, store: &Store) -> Result<Usage<'_>> {
        let usages = self.usages();
        let commonest = usages[0];
        let mut credible = Vec::new();
        for usage in usages.into_iter().filter(|usage| usage.is_own()) {
            let games = usage.portion.games;
            if games >= FEWEST_GAMES_OF_A_NAME
                || usage.member.family.clusters.len() <= RARE_SURNAME
                || games * SHARE_OF_A_NAME >= self.games()
                || usage.spelling.career(store)?.agreement(commonest.spelling.career(store)?) == CareerEvidence::For
            {
                credible.push(usage);
            }
        }
        credible.sort_by_cached_key(|usage| {
            (usage.spelling.name.is_none(), Reverse(appeal(usage.text(), usage.portion.games)))
        });
        let leader = &self.members[0];
        if leader.games() / USUAL_SURNAME >= self.games() - leader.games() {
            credible.sort_by_key(|usage| (usage.spelling.name.is_none(), usage.member != leader));
        }
        let is_whole = |usage: &Usage| !credible.iter().any(|&other| usage.is_cut_form_of(other));
        Ok(credible.iter().copied().find(is_whole).unwrap_or(commonest))
    }

    /// The name by which the player is shown. Nobody else has it, and with `=` before it, it means this person.
    pub fn name(&self, store: &Store) -> Result<String> {
        let usage = self.main_usage(store)?;
        let Usage { member, portion, spelling } = usage;
        let text = usage.text();
        let signs_alike = |other: &ClusterRef| {
            !self.members.contains(other) && other.signatures().any(|theirs| theirs.text.eq_ignore_ascii_case(text))
        };
        let has_double = || {
            let namesakes = spelling.name.iter().flat_map(|name| member.family.called(&name.given[0]));
            namesakes.map(|place| ClusterRef::new(&member.family, place)).any(|other| signs_alike(&other))
        };
        let first_year = portion.years.iter().flatten().find(|&&year| year != UNDATED);
        Ok(match (spelling.fide_id.or(member.cluster().fide_id), first_year) {
            (_, Some(year)) if !usage.is_own() => format!("{text} (from {year})"),
            (Some(id), None) if has_double() => format!("{text} (FIDE {id})"),
            _ => text.to_owned(),
        })
    }

    /// All the ways in which the player's games write the name, the commonest first.
    pub fn spellings(&self) -> Vec<String> {
        let mut texts: Vec<String> = Vec::new();
        for usage in self.usages() {
            if !texts.iter().any(|text| text == usage.text()) {
                texts.push(usage.text().into());
            }
        }
        texts
    }
}
