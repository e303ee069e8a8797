//! When a name played and at what rating, and what that says of two names being one player's.

use std::collections::{BTreeMap, BTreeSet};

/// Stands for the year of a game that has none.
pub(super) const UNDATED: u32 = 0;
/// With this many games, a name's record shows when its player was not active.
const WELL_RECORDED: u32 = 100;
/// The most years that may lie between two names of one player, if the fuller one is well recorded, and if not.
const LONGEST_ABSENCE: u32 = 25;
const LONGEST_CAREER: u32 = 70;
/// After a pause of more years than this, a name may be another player's.
const LONGEST_PAUSE: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Agreement {
    Against,
    Silent,
    For,
}

#[derive(Clone, Copy, Debug, Default)]
struct Season {
    games: u32,
    rated_games: u32,
    rating_sum: u64,
}

/// A mean rating in one year.
#[derive(Clone, Copy)]
struct Rating {
    year: u32,
    points: u32,
}

impl Rating {
    /// Points a year. The young gain quickly, and the old lose slowly.
    const FASTEST_GAIN: u32 = 100;
    const FASTEST_LOSS: u32 = 10;
    const USUAL_CHANGE: u32 = 20;
    /// Lists for blitz and for slow games differ by up to this much.
    const FAR: u32 = 300;
    const NEAR: u32 = 100;

    fn agreement(self, other: Rating) -> Agreement {
        let years = self.year.abs_diff(other.year);
        let points = self.points.abs_diff(other.points);
        let is_gain = (self.year < other.year) == (self.points < other.points);
        if points > Rating::FAR + years * if is_gain { Rating::FASTEST_GAIN } else { Rating::FASTEST_LOSS } {
            Agreement::Against
        } else if years <= LONGEST_PAUSE && points <= Rating::NEAR + years * Rating::USUAL_CHANGE {
            Agreement::For
        } else {
            Agreement::Silent
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Career {
    /// By year, in order.
    seasons: Vec<(u32, Season)>,
}

impl Career {
    /// From each game's year and rating.
    pub fn of(games: impl IntoIterator<Item = (u32, Option<u16>)>) -> Career {
        let season = |(year, rating): (u32, Option<u16>)| {
            (year, Season { games: 1, rated_games: rating.is_some().into(), rating_sum: rating.unwrap_or(0).into() })
        };
        Career::of_seasons(games.into_iter().map(season))
    }

    fn of_seasons(seasons: impl Iterator<Item = (u32, Season)>) -> Career {
        let mut sums: BTreeMap<u32, Season> = BTreeMap::new();
        for (year, season) in seasons {
            let sum = sums.entry(year).or_default();
            sum.games += season.games;
            sum.rated_games += season.rated_games;
            sum.rating_sum += season.rating_sum;
        }
        Career { seasons: sums.into_iter().collect() }
    }

    pub fn add(&mut self, other: &Career) {
        *self = Career::of_seasons(self.seasons.iter().chain(&other.seasons).copied());
    }

    pub fn games(&self) -> u32 {
        self.seasons.iter().map(|(_, season)| season.games).sum()
    }

    pub fn years(&self) -> BTreeSet<u32> {
        self.seasons.iter().map(|&(year, _)| year).collect()
    }

    pub fn is_rated(&self) -> bool {
        self.ratings().next().is_some()
    }

    fn dated(&self) -> impl Iterator<Item = (u32, Season)> + '_ {
        self.seasons.iter().copied().filter(|&(year, _)| year != UNDATED)
    }

    fn ratings(&self) -> impl Iterator<Item = Rating> + '_ {
        self.dated().filter_map(|(year, season)| {
            Some(Rating { year, points: season.rating_sum.checked_div(season.rated_games.into())? as u32 })
        })
    }

    fn years_to(&self, year: u32) -> Option<u32> {
        self.dated().map(|(own, _)| own.abs_diff(year)).min()
    }

    /// The fewest years between a game of each; `None` if either has no dates.
    pub fn gap(&self, other: &Career) -> Option<u32> {
        self.dated().filter_map(|(year, _)| other.years_to(year)).min()
    }

    /// Whether this is the career of the player who has a fuller name.
    pub fn agreement(&self, fuller: &Career) -> Agreement {
        let longest = if fuller.games() >= WELL_RECORDED { LONGEST_ABSENCE } else { LONGEST_CAREER };
        if self.gap(fuller).is_some_and(|gap| gap > longest) {
            return Agreement::Against;
        }
        // Each year votes, by the other's rating that is nearest in time.
        let vote = |rating: Rating| {
            let nearest = fuller.ratings().min_by_key(|other| other.year.abs_diff(rating.year));
            match nearest.map(|other| rating.agreement(other)) {
                Some(Agreement::For) => 1,
                Some(Agreement::Against) => -1,
                Some(Agreement::Silent) | None => 0,
            }
        };
        match self.ratings().map(vote).sum::<i32>() {
            ..0 => Agreement::Against,
            0 => Agreement::Silent,
            1.. => Agreement::For,
        }
    }

    /// The games of this career, each counting less the further it lies from the other's.
    pub fn activity_around(&self, other: &Career) -> f64 {
        let weight = |&(year, season): &(u32, Season)| {
            let distance = if year == UNDATED { Some(LONGEST_PAUSE) } else { other.years_to(year) };
            f64::from(season.games) / f64::from(1 + distance.unwrap_or(0)).powi(2)
        };
        self.seasons.iter().map(weight).sum()
    }

    /// Cut wherever one player may have ended and another begun. The longest comes first, and has the undated games.
    pub fn stints(&self) -> Vec<Career> {
        let mut stints: Vec<Career> = Vec::new();
        for season in self.dated() {
            let next = Career { seasons: vec![season] };
            let goes_on = |stint: &Career| {
                next.gap(stint).is_some_and(|gap| gap <= LONGEST_PAUSE) && next.agreement(stint) != Agreement::Against
            };
            match stints.last_mut() {
                Some(stint) if goes_on(stint) => stint.seasons.push(season),
                _ => stints.push(next),
            }
        }
        if stints.len() < 2 {
            return vec![self.clone()];
        }
        stints.sort_by_key(|stint| std::cmp::Reverse(stint.games()));
        stints[0].seasons.splice(0..0, self.seasons.iter().copied().filter(|&(year, _)| year == UNDATED));
        stints
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn career(games: &[(u32, u16)]) -> Career {
        Career::of(games.iter().map(|&(year, rating)| (year, (rating > 0).then_some(rating))))
    }

    #[test]
    fn ratings_and_years_speak_for_or_against() {
        let master = career(&[(1990, 2600); 100]);
        for (game, expected) in [
            ((1991, 2550), Agreement::For),
            ((1990, 1900), Agreement::Against),
            ((1982, 1900), Agreement::Silent),
            ((2005, 1900), Agreement::Against),
            ((2005, 0), Agreement::Silent),
            ((2020, 0), Agreement::Against),
        ] {
            assert_eq!(career(&[game]).agreement(&master), expected, "{game:?}");
        }
        assert_eq!(career(&[(2020, 0)]).agreement(&career(&[(1975, 0)])), Agreement::Silent);
    }

    #[test]
    fn a_long_pause_parts_two_stints() {
        let stints = career(&[(1960, 0), (2010, 0), (2013, 0), (UNDATED, 0)]).stints();
        assert_eq!(stints.iter().map(Career::years).collect::<Vec<_>>(), [[UNDATED, 2010, 2013].into(), [1960].into()]);
    }
}
