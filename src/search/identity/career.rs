//! When a name played and at what rating, and what that says of two names being one player's.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

/// Stands for the year of a game that has none.
pub(super) const UNDATED: u32 = 0;
/// With this many games, a name's record shows when its player was not active.
const WELL_RECORDED: u32 = 30;
/// After a pause of more years than this, a name may be another player's.
const LONGEST_PAUSE: u32 = 5;
/// The most years that may lie between the games of one player: before a well-recorded career begins,
const LONGEST_PRELUDE: u32 = 15;
/// where one of the names is abbreviated,
const ONE_ERA: u32 = 20;
/// after a well-recorded career,
const LONGEST_ABSENCE: u32 = 25;
/// where they come back at much the same rating,
const LONGEST_COMEBACK: u32 = 40;
/// and where little is recorded.
const LONGEST_CAREER: u32 = 50;
/// One game in this many can be a stray, which is dated far from all the others.
const GAMES_PER_STRAY: u32 = 50;
/// Before FIDE's first list, so few players were recorded that some years in common do the job of a rating.
const FIRST_RATED_YEAR: u32 = 1971;
const FEWEST_COMMON_YEARS: usize = 3;
/// How much likelier a player is whose ratings agree.
const RATINGS_AGREE: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CareerEvidence {
    Against,
    Silent,
    For,
}

/// What two careers must show before their names are joined, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NameProof {
    NothingAgainst,
    SameEra,
    SameYears,
    /// The same ratings, or the same years before there were any.
    SameCareer,
    SameRatings,
}

#[derive(Clone, Copy, Debug, Default)]
struct Season {
    year: u32,
    games: u32,
    /// The highest, since a source may also give another list's rating or an old one.
    rating: Option<u16>,
}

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
    const SAME_CLASS: u32 = 200;

    fn agreement(self, other: Rating) -> CareerEvidence {
        let years = self.year.abs_diff(other.year);
        let points = self.points.abs_diff(other.points);
        let is_gain = (self.year < other.year) == (self.points < other.points);
        if points > Rating::FAR + years * if is_gain { Rating::FASTEST_GAIN } else { Rating::FASTEST_LOSS } {
            CareerEvidence::Against
        } else if years <= LONGEST_PAUSE && points <= Rating::NEAR + years * Rating::USUAL_CHANGE {
            CareerEvidence::For
        } else {
            CareerEvidence::Silent
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Career {
    /// In order, and without the strays.
    dated: Vec<Season>,
    /// The undated games and the strays. They count, but say nothing about when the player lived.
    others: Vec<Season>,
}

/// How many of the first seasons are strays, given the pause that sets them apart.
fn strays<'a>(seasons: impl Iterator<Item = &'a Season> + Clone, longest_pause: u32) -> usize {
    let most = seasons.clone().map(|season| season.games).sum::<u32>() / GAMES_PER_STRAY;
    let mut games = 0;
    let mut strays = 0;
    for (place, (season, next)) in seasons.clone().zip(seasons.skip(1)).enumerate() {
        games += season.games;
        if games > most {
            break;
        }
        if season.year.abs_diff(next.year) > longest_pause {
            strays = place + 1;
        }
    }
    strays
}

/// Forgets a rating that a source repeats year after year, where another shows that the player had left it far behind.
fn drop_outdated_ratings(seasons: &mut [Season]) {
    let is_outdated = |points: u16| {
        let mut uses = seasons.iter().filter(|season| season.rating == Some(points));
        let Some(last_use) = uses.next().and(uses.next_back()) else { return false };
        let is_far_above = |season: &Season| u32::from(season.rating.unwrap_or(0)) > u32::from(points) + Rating::FAR;
        seasons.iter().any(|season| season.year.abs_diff(last_use.year) <= 1 && is_far_above(season))
    };
    let outdated: Vec<_> = seasons.iter().filter_map(|season| season.rating).filter(|&it| is_outdated(it)).collect();
    for season in seasons {
        season.rating.take_if(|points| outdated.contains(points));
    }
}

impl Career {
    /// From each game's year and rating.
    pub fn of(games: impl IntoIterator<Item = (u32, Option<u16>)>) -> Career {
        Career::of_seasons(games.into_iter().map(|(year, rating)| Season { year, games: 1, rating }))
    }

    fn of_seasons(seasons: impl IntoIterator<Item = Season>) -> Career {
        let mut by_year: BTreeMap<u32, Season> = BTreeMap::new();
        for Season { year, games, rating } in seasons {
            let sum = by_year.entry(year).or_insert(Season { year, ..Season::default() });
            sum.games += games;
            sum.rating = sum.rating.max(rating);
        }
        let mut others = Vec::from_iter(by_year.remove(&UNDATED));
        let mut dated: Vec<_> = by_year.into_values().collect();
        others.extend(dated.drain(..strays(dated.iter(), LONGEST_PRELUDE)));
        others.extend(dated.drain(dated.len() - strays(dated.iter().rev(), LONGEST_COMEBACK)..));
        drop_outdated_ratings(&mut dated);
        Career { dated, others }
    }

    fn seasons(&self) -> impl Iterator<Item = Season> + '_ {
        self.dated.iter().chain(&self.others).copied()
    }

    pub fn add(&mut self, other: &Career) {
        *self = Career::of_seasons(self.seasons().chain(other.seasons()));
    }

    pub fn games(&self) -> u32 {
        self.seasons().map(|season| season.games).sum()
    }

    /// Those of all the games.
    pub fn years(&self) -> BTreeSet<u32> {
        self.seasons().map(|season| season.year).collect()
    }

    /// Without the strays; `None` if no game has a date.
    pub fn span(&self) -> Option<RangeInclusive<u32>> {
        Some(self.dated.first()?.year..=self.dated.last()?.year)
    }

    pub fn is_rated(&self) -> bool {
        self.ratings().next().is_some()
    }

    fn ratings(&self) -> impl Iterator<Item = Rating> + '_ {
        self.dated.iter().filter_map(|season| Some(Rating { year: season.year, points: season.rating?.into() }))
    }

    fn rating_near(&self, year: u32) -> Option<Rating> {
        self.ratings().min_by_key(|rating| rating.year.abs_diff(year))
    }

    fn years_to(&self, year: u32) -> Option<u32> {
        self.dated.iter().map(|season| season.year.abs_diff(year)).min()
    }

    /// For each of this career's years, how far away the other's nearest is.
    fn distances<'a>(&'a self, other: &'a Career) -> impl Iterator<Item = u32> + 'a {
        self.dated.iter().filter_map(|season| other.years_to(season.year))
    }

    /// The fewest years between a game of each; `None` if either has no dates.
    pub fn gap(&self, other: &Career) -> Option<u32> {
        self.distances(other).min()
    }

    /// Whether none of this career lies far from the other.
    pub fn lies_within(&self, other: &Career) -> bool {
        self.distances(other).all(|years| years <= LONGEST_PAUSE)
    }

    /// By the two ratings that are nearest in time.
    fn has_class_of(&self, other: &Career) -> bool {
        let pairs = self.ratings().filter_map(|own| Some((own, other.rating_near(own.year)?)));
        let nearest = pairs.min_by_key(|(own, theirs)| own.year.abs_diff(theirs.year));
        nearest.is_some_and(|(own, theirs)| own.points.abs_diff(theirs.points) <= Rating::SAME_CLASS)
    }

    fn longest_gap(&self, other: &Career) -> u32 {
        let first_year = |career: &Career| career.dated.first().map(|season| season.year);
        let (earlier, later) = if first_year(self) <= first_year(other) { (self, other) } else { (other, self) };
        if self.has_class_of(other) {
            LONGEST_COMEBACK
        } else if earlier.games() >= WELL_RECORDED {
            LONGEST_ABSENCE
        } else if later.games() >= WELL_RECORDED {
            LONGEST_PRELUDE
        } else {
            LONGEST_CAREER
        }
    }

    /// Each rating votes, by the other's that is nearest in time.
    fn votes(&self, other: &Career) -> i32 {
        let vote = |own: Rating| match other.rating_near(own.year).map(|theirs| own.agreement(theirs)) {
            Some(CareerEvidence::For) => 1,
            Some(CareerEvidence::Against) => -1,
            Some(CareerEvidence::Silent) | None => 0,
        };
        self.ratings().map(vote).sum()
    }

    fn has_early_years_of(&self, other: &Career) -> bool {
        let early = self.dated.iter().filter(|season| season.year < FIRST_RATED_YEAR);
        early.filter(|season| other.years_to(season.year) == Some(0)).count() >= FEWEST_COMMON_YEARS
    }

    /// Whether the two are one player's.
    pub fn agreement(&self, other: &Career) -> CareerEvidence {
        if self.gap(other).is_some_and(|gap| gap > LONGEST_PRELUDE && gap > self.longest_gap(other)) {
            return CareerEvidence::Against;
        }
        match self.votes(other) {
            ..0 => CareerEvidence::Against,
            0 => CareerEvidence::Silent,
            1.. => CareerEvidence::For,
        }
    }

    /// The games of this career, each counting less the further it lies from the other's.
    fn activity_around(&self, other: &Career) -> f64 {
        let weight = |season: Season| {
            let distance = if season.year == UNDATED { Some(LONGEST_PAUSE) } else { other.years_to(season.year) };
            f64::from(season.games) / f64::from(1 + distance.unwrap_or(0)).powi(2)
        };
        self.seasons().map(weight).sum()
    }

    /// How likely this is to be the career of the player with a fuller name; `None` if it is not proven.
    pub fn likelihood(&self, fuller: &Career, proof: NameProof) -> Option<f64> {
        let is_within = |years| self.gap(fuller).is_none_or(|gap| gap <= years);
        let weight = match (self.agreement(fuller), proof) {
            (CareerEvidence::For, _) => RATINGS_AGREE,
            (CareerEvidence::Silent, NameProof::NothingAgainst) => 1.0,
            (CareerEvidence::Silent, NameProof::SameEra) if is_within(ONE_ERA) || self.has_class_of(fuller) => 1.0,
            (CareerEvidence::Silent, NameProof::SameYears) if is_within(LONGEST_PAUSE) => 1.0,
            (CareerEvidence::Silent, NameProof::SameCareer) if self.has_early_years_of(fuller) => 1.0,
            _ => return None,
        };
        Some(weight * fuller.activity_around(self))
    }

    /// Cut wherever one player may have ended and another begun. The longest comes first, and has the undated games.
    pub fn stints(&self) -> Vec<Career> {
        let (undated, mut dated): (Vec<_>, Vec<_>) = self.seasons().partition(|season| season.year == UNDATED);
        dated.sort_by_key(|season| season.year);
        let mut stints: Vec<Career> = Vec::new();
        for season in dated {
            let next = Career { dated: vec![season], others: Vec::new() };
            let goes_on = |stint: &Career| next.lies_within(stint) && next.votes(stint) >= 0;
            match stints.last_mut() {
                Some(stint) if goes_on(stint) => stint.dated.push(season),
                _ => stints.push(next),
            }
        }
        if stints.len() < 2 {
            return vec![self.clone()];
        }
        stints.sort_by_key(|stint| Reverse(stint.games()));
        stints[0].others = undated;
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
            ((1991, 2550), CareerEvidence::For),
            ((1990, 1900), CareerEvidence::Against),
            ((1982, 1900), CareerEvidence::Silent),
            ((1970, 0), CareerEvidence::Against),
            ((2005, 1900), CareerEvidence::Against),
            ((2010, 0), CareerEvidence::Silent),
            ((2020, 0), CareerEvidence::Against),
            ((2020, 2480), CareerEvidence::Silent),
        ] {
            let other = career(&[game]);
            assert_eq!([other.agreement(&master), master.agreement(&other)], [expected; 2], "{game:?}");
        }
        assert_eq!(career(&[(2020, 0)]).agreement(&career(&[(1975, 0)])), CareerEvidence::Silent);
    }

    #[test]
    fn a_rating_that_is_repeated_long_after_its_time_is_no_evidence() {
        let master = career(&[(2018, 2690), (2022, 2680), (2024, 2660), (2025, 2650)]);
        let outdated = career(&[(2018, 1634), (2022, 1634), (2024, 1634), (2025, 2648)]);
        assert_eq!([outdated.agreement(&master), master.agreement(&outdated)], [CareerEvidence::For; 2]);
        assert_eq!(career(&[(2022, 1634), (2024, 1634)]).agreement(&master), CareerEvidence::Against);
    }

    #[test]
    fn a_long_pause_parts_two_stints() {
        let stints = career(&[(1960, 0), (2010, 0), (2013, 0), (UNDATED, 0)]).stints();
        assert_eq!(stints.iter().map(Career::years).collect::<Vec<_>>(), [[UNDATED, 2010, 2013].into(), [1960].into()]);
    }

    #[test]
    fn a_stray_date_counts_as_a_game_and_not_as_a_year() {
        let with = |more: &[(u32, u16)]| career(&[&[(1960, 0); 100], more].concat());
        let misdated = with(&[(1862, 0), (2020, 0)]);
        assert_eq!((misdated.games(), misdated.span()), (102, Some(1960..=1960)));
        assert_eq!(with(&[(1950, 0), (1992, 0)]).span(), Some(1950..=1992));
        assert_eq!(with(&[(1930, 0); 10]).span(), Some(1930..=1960));
    }
}
