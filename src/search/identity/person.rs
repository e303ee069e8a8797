//! One player: their games, and the name by which they are shown.

use std::cmp::Reverse;

use shakmaty::Color;

use super::{
    career::UNDATED,
    directory::ClusterRef,
    spelling::{Signature, Spelling},
};
use crate::{
    error::Result,
    store::{Store, column},
};

/// A spelling without ratings must have one in this many of a player's games to give the name that is shown.
const SMALLEST_SHARE_OF_A_TITLE: u32 = 300;
/// "Carlsen, Magnus" is shown unless "Magnus Carlsen" is this many times commoner.
const STANDARD_FORM: u32 = 8;
/// Up to this length, a given name that may be cut short gives way to any longer one.
const SURELY_CUT: usize = 3;
/// A longer one gives way to a spelling with one in this many of its games.
const SHARE_OF_A_LONGER_NAME: u32 = 10;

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

fn is_cut_form_of(spelling: &Spelling, other: &Spelling) -> bool {
    let Some((name, other_name)) = spelling.name.as_ref().zip(other.name.as_ref()) else { return false };
    let first = &name.given[0];
    let is_common = other.games.saturating_mul(SHARE_OF_A_LONGER_NAME) >= spelling.games;
    first.may_be_cut
        && other_name.given[0].word.len() > first.word.len()
        && (first.word.len() <= SURELY_CUT || is_common)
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

    /// The commonest spelling that is not cut short. One that two people share is never chosen.
    fn main_spelling(&self, store: &Store) -> Result<(&ClusterRef, &Spelling)> {
        let leader = &self.members[0];
        let games = self.games();
        let mut credible = Vec::new();
        for member in &self.members {
            for (_, spelling) in member.portions().filter(|(portion, _)| portion.years.is_none()) {
                if spelling.games.saturating_mul(SMALLEST_SHARE_OF_A_TITLE) >= games
                    || spelling.career(store)?.is_rated()
                {
                    credible.push((member, spelling));
                }
            }
        }
        credible.sort_by_key(|(_, spelling)| (spelling.name.is_none(), Reverse(spelling.games)));
        let is_whole = |spelling: &Spelling| !credible.iter().any(|(_, other)| is_cut_form_of(spelling, other));
        let best = credible.iter().copied().find(|(_, spelling)| is_whole(spelling));
        Ok(best.unwrap_or((leader, leader.family.first_spelling(leader.place))))
    }

    /// The name by which the player is shown.
    pub fn name(&self, store: &Store) -> Result<String> {
        let (member, spelling) = self.main_spelling(store)?;
        let by_appeal = |signature: &&Signature| appeal(&signature.text, signature.games);
        let signature = spelling.signatures.iter().rev().max_by_key(by_appeal).unwrap_or(&spelling.signatures[0]);
        let text = &signature.text;
        let signs_alike = |other: &ClusterRef| {
            let first = other.family.first_spelling(other.place);
            !self.members.contains(other) && first.signatures.iter().any(|theirs| theirs.text == signature.text)
        };
        let has_double = || {
            let namesakes = spelling.name.iter().flat_map(|name| member.family.called(&name.given[0]));
            namesakes.map(|place| ClusterRef::new(&member.family, place)).any(|other| signs_alike(&other))
        };
        Ok(match member.cluster().fide_id {
            Some(id) if has_double() => format!("{text} (FIDE {id})"),
            _ => text.clone(),
        })
    }
}
