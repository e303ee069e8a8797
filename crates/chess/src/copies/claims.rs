//! What one copy's tags claim about the occasion of its game, and whether two copies' claims can both be true.

use shakmaty::Color;

use super::{
    stamps::Stamps,
    venue::{Agreement, Venue},
};
use crate::game::{Date, GameResult, Kinship, Occasion, Player, Speed, Tag, Tags, time_controls_differ};

/// No event lasts longer, in days.
const LONGEST_EVENT: u32 = 45;
/// The draws that two players repeat within a day are shorter than this.
const MEDIUM_PLIES: usize = 30;

/// People repeat short games, so these need closer agreement than long ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Length {
    Short,
    Medium,
    Long,
}

impl Length {
    pub fn of(plies: usize) -> Length {
        match plies {
            Occasion::LONG_PLIES.. => Length::Long,
            MEDIUM_PLIES.. => Length::Medium,
            _ => Length::Short,
        }
    }
}

/// How closely two claims that do not contradict each other fix one occasion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Closeness {
    Vague,
    /// The same day of the same event.
    Day,
    /// The same round too, or the same address or time.
    Round,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Claims {
    /// White and Black.
    pub players: [Option<Player>; 2],
    pub date: Date,
    pub venue: Venue,
    pub stamps: Stamps,
    /// `None` if neither a time control nor the event's name says it.
    speed: Option<&'static str>,
    time_control: Option<String>,
    result: Option<&'static str>,
}

impl Claims {
    pub fn of(tags: &Tags) -> Claims {
        let is_stated = |speed: &Speed| *speed != Speed::Classical || tags.known(Tag::TimeControl).is_some();
        Claims {
            players: Color::ALL.map(|side| Player::of(tags, side)),
            date: tags.date(),
            venue: Venue::of(tags),
            stamps: Stamps::of(tags),
            speed: Some(tags.speed()).filter(is_stated).map(Into::into),
            time_control: tags.known(Tag::TimeControl).map(Into::into),
            result: Some(tags.result()).filter(|&result| result != GameResult::Unknown).map(GameResult::text),
        }
    }

    pub fn with_colours_swapped(&self) -> Claims {
        let mut claims = self.clone();
        claims.players.reverse();
        claims
    }

    pub fn names(&self) -> usize {
        self.players.iter().flatten().count()
    }

    /// Greater for claims that fewer games could meet.
    pub fn detail(&self) -> impl Ord + use<> {
        let letters: usize = self.players.iter().flatten().map(|player| player.key.text().len()).sum();
        (self.names(), self.stamps.count(), self.date.precision(), self.venue.facts(), self.result.is_some(), letters)
    }

    /// Moves with no name and no date, as people paste them.
    fn is_bare(&self) -> bool {
        self.names() == 0 && self.date.year().is_none()
    }

    pub fn is_same_day(&self, other: &Claims) -> bool {
        self.date.day().is_some() && self.date == other.date
    }

    /// Whether the copies cannot be of one game.
    pub fn contradict(&self, other: &Claims, length: Length) -> bool {
        self.results_differ(other) || self.are_of_other_occasions(other, length)
    }

    pub fn results_differ(&self, other: &Claims) -> bool {
        self.result.zip(other.result).is_some_and(|(a, b)| a != b)
    }

    /// The same, whatever the results.
    pub fn are_of_other_occasions(&self, other: &Claims, length: Length) -> bool {
        if self.stamps.name_one_game(&other.stamps) {
            return self.players_differ(other, length);
        }
        if self.are_surely_apart(other, length) {
            return true;
        }
        if self.is_one_meeting(other) && length >= Length::Medium {
            let are_rounds_sure = length < Length::Long || self.venue.is_spelled_like(&other.venue);
            return are_rounds_sure && self.venue.round(&other.venue) == Agreement::Different;
        }
        self.dates_differ(other, length)
            || self.venues_differ(other, length)
            || self.clocks_differ(other, length)
            || self.only_one_event_is_fast(other, length)
            || self.players_differ(other, length)
    }

    /// By what nobody misprints or spells in a way of their own: stamps, FIDE ids, numbers in names, and speeds.
    pub fn are_surely_apart(&self, other: &Claims, length: Length) -> bool {
        // Publishers draw the line between two speeds in different places.
        let are_speeds_sure = length < Length::Long || self.venue.is_spelled_like(&other.venue);
        self.stamps.contradict(&other.stamps)
            || (are_speeds_sure && self.speed.zip(other.speed).is_some_and(|(a, b)| a != b))
            || self.named_by_both(other).any(|(a, b)| a.is_surely_not(b))
    }

    /// The same two FIDE ids on the same day.
    fn is_one_meeting(&self, other: &Claims) -> bool {
        self.is_same_day(other) && self.named_by_both(other).filter(|(a, b)| a.has_id_of(b) == Some(true)).count() == 2
    }

    /// As in two stages of a tie-break, which may both be rapid.
    fn clocks_differ(&self, other: &Claims, length: Length) -> bool {
        let controls = self.time_control.as_ref().zip(other.time_control.as_ref());
        length < Length::Long
            && controls.is_some_and(|(a, b)| a != b && time_controls_differ(a, b))
            && !self.may_be_of_two_publishers(other)
    }

    /// As `Norway Chess` and `Norway Chess Armageddon`. An event that names no speed is mostly classical.
    fn only_one_event_is_fast(&self, other: &Claims, length: Length) -> bool {
        let is_fast = |claims: &Claims| claims.speed.is_some_and(|speed| speed != <&str>::from(Speed::Classical));
        let are_two_events =
            self.venue.has_event() && other.venue.has_event() && !self.venue.is_spelled_like(&other.venue);
        length < Length::Long && are_two_events && is_fast(self) != is_fast(other)
    }

    /// Whether the rounds say that two dates are one day's, or just the month or the day has slipped.
    pub fn may_be_misdated(&self, other: &Claims) -> bool {
        let differ = |part: fn(Date) -> Option<u32>| part(self.date).zip(part(other.date)).is_some_and(|(a, b)| a != b);
        let are_swapped = self.date.month() == other.date.day() && self.date.day() == other.date.month();
        self.venue.round(&other.venue) == Agreement::Same || are_swapped || !differ(Date::month) || !differ(Date::day)
    }

    fn dates_differ(&self, other: &Claims, length: Length) -> bool {
        let (Some(year), Some(their_year)) = (self.date.year(), other.date.year()) else { return false };
        let days = self.date.day_of_year().zip(other.date.day_of_year());
        let days_apart = days.map(|(a, b)| a.abs_diff(b));
        let are_two_sources = !self.venue.is_spelled_like(&other.venue);
        if year != their_year {
            // An event that runs into January is often dated by the year of its start.
            let is_new_year = year.abs_diff(their_year) == 1 && days.is_none();
            return !(is_new_year && are_two_sources && length == Length::Long);
        }
        let Some((day, their_day)) = days.filter(|(a, b)| a != b) else {
            return self.date.month().zip(other.date.month()).is_some_and(|(a, b)| a != b);
        };
        let is_other_zone = days_apart == Some(1) && self.stamps.confirm(&other.stamps);
        // Some sources date every game by its event's first day, or by the first of January.
        let is_nominal = days_apart <= Some(LONGEST_EVENT) || day.min(their_day) == 1;
        !(is_other_zone || (is_nominal && are_two_sources && self.venue.round(&other.venue) == Agreement::Same))
    }

    fn venues_differ(&self, other: &Claims, length: Length) -> bool {
        let rounds_differ = self.venue.round(&other.venue) == Agreement::Different;
        // People do not play a long game twice in one town, whatever two sources call the event. And the rounds of
        // old events, whose days are lost, are guesses.
        if length == Length::Long && self.venue.spells_site_otherwise(&other.venue) {
            return rounds_differ && self.date.day().is_some() && other.date.day().is_some();
        }
        if rounds_differ {
            return true;
        }
        let event = self.venue.event(&other.venue);
        // Towns have several names, as Wien and Vienna, but a cup that tours has one name in several towns.
        let is_one_event = event == Agreement::Same
            && (self.is_same_day(other) || (length == Length::Long && !self.venue.is_spelled_like(&other.venue)));
        event == Agreement::Different || (!is_one_event && self.venue.site(&other.venue) == Agreement::Different)
    }

    /// The sides of which both copies name the player.
    pub fn named_by_both<'a>(&'a self, other: &'a Claims) -> impl Iterator<Item = (&'a Player, &'a Player)> {
        self.players.iter().zip(&other.players).filter_map(|(a, b)| a.as_ref().zip(b.as_ref()))
    }

    /// A publisher spells a name in one way, so in a simul its Marko and its Mirko are two people.
    pub fn may_be_of_two_publishers(&self, other: &Claims) -> bool {
        !self.venue.is_spelled_like(&other.venue)
            || self.venue.spells_site_otherwise(&other.venue)
            || self.named_by_both(other).any(|(a, b)| !a.is_written_like(b))
    }

    fn players_differ(&self, other: &Claims, length: Length) -> bool {
        let is_long = length == Length::Long;
        let has_proof = is_long || self.may_be_of_two_publishers(other);
        let least = Some(if has_proof { Kinship::Possible } else { Kinship::Likely });
        let mut unlike = self.named_by_both(other).filter(|(a, b)| a.kinship(b) < least);
        let Some((player, theirs)) = unlike.next() else { return false };
        let is_other_name_sure = unlike.next().is_none() && self.named_by_both(other).count() == 2;
        // A misprint or a changed surname is likelier than a second such game.
        let is_slip = match self.may_be_of_two_publishers(other) {
            true => player.recalls(theirs),
            false => player.is_misprint_of(theirs) && self.venue.round(&other.venue) == Agreement::Same,
        };
        !(is_long && is_other_name_sure && is_slip)
    }

    /// Whether anything speaks for two copies of the same moves being one game, given that nothing contradicts it.
    pub fn vouch_for(&self, other: &Claims, length: Length) -> bool {
        self.named_by_both(other).next().is_some()
            || length == Length::Long
            || self.is_bare()
            || other.is_bare()
            || self.stamps.confirm(&other.stamps)
            || (self.date == other.date && self.venue.is_spelled_like(&other.venue))
    }

    pub fn closeness(&self, other: &Claims) -> Closeness {
        let is_same_event = self.venue.event(&other.venue) == Agreement::Same;
        let is_same_day = self.is_same_day(other);
        let is_same_round = self.venue.round(&other.venue) == Agreement::Same;
        // "Tilburg" and "Tilburg rapid" are alike, and have a third round each.
        let is_one_event = is_same_day || (is_same_event && self.venue.is_spelled_like(&other.venue));
        if self.stamps.confirm(&other.stamps) || (is_same_round && is_one_event) {
            Closeness::Round
        } else if is_same_day {
            Closeness::Day
        } else {
            Closeness::Vague
        }
    }
}
