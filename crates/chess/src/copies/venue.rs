//! Where a game was played: its event, site and round, which every source spells in its own way.

use crate::game::{Tag, Tags, fold};

/// Words that any event's name may have or lack.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "chess", "congress", "game", "games", "it", "kongress", "m", "match", "nd", "of", "rd", "st", "th", "the",
    "tournament",
];
/// No real name is longer, and comparing two takes the product of their words.
const LONGEST_TEXT: usize = 120;

/// The runs of letters and of digits in a text, folded: `DSB-05.Kongress` has `dsb`, `5` and `kongress`.
fn words(text: &str) -> Vec<String> {
    let folded = fold(&text[..text.floor_char_boundary(LONGEST_TEXT)]);
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    let runs = folded.as_bytes().chunk_by(|a, b| kind(a) == kind(b)).filter(|run| run[0].is_ascii_alphanumeric());
    let words = runs.map(|run| String::from_utf8_lossy(run).trim_start_matches('0').to_owned());
    words.filter(|word| !word.is_empty()).collect()
}

/// Whether a word is among some others: in full, cut short as `ch` for `championship`, or by initials as `hl`.
fn is_among(word: &str, others: &[String]) -> bool {
    let abbreviates =
        |short: &str, long: &str| short.len() > 1 && short.starts_with(char::is_alphabetic) && long.starts_with(short);
    let is_initials = |run: &[String]| run.iter().map(|word| word.as_bytes()[0]).eq(word.bytes());
    others.iter().any(|other| other == word || abbreviates(word, other) || abbreviates(other, word))
        || (word.len() > 1 && word.starts_with(char::is_alphabetic) && others.windows(word.len()).any(is_initials))
}

/// What two copies' tags say of one matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Agreement {
    Same,
    Unknown,
    Different,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Venue {
    /// As it was written; empty if unknown.
    event: String,
    /// Without fillers and the game's year.
    event_words: Vec<String>,
    site_words: Vec<String>,
    /// The round, and then the board or the game within it.
    pub round: Vec<String>,
}

impl Venue {
    pub fn of(tags: &Tags) -> Venue {
        let text = |tag| tags.known(tag).unwrap_or("");
        let year = tags.date().year().unwrap_or(0).to_string();
        let mut event_words = words(text(Tag::Event));
        event_words.retain(|word| !FILLERS.contains(&word.as_str()) && *word != year);
        // An address is a stamp, and says nothing of the town.
        let site = Some(text(Tag::Site)).filter(|site| !site.contains("://")).unwrap_or("");
        let mut round = words(text(Tag::Round));
        round.retain(|word| !["r", "rd", "round"].contains(&word.as_str()));
        Venue { event: text(Tag::Event).into(), event_words, site_words: words(site), round }
    }

    /// How many of the event, the site and the round are known.
    pub fn facts(&self) -> usize {
        [self.event.len(), self.site_words.len(), self.round.len()].iter().filter(|&&length| length > 0).count()
    }

    /// One source spells an event in one way and numbers its rounds in one way, so its differences are meant.
    pub fn is_spelled_like(&self, other: &Venue) -> bool {
        self.event == other.event
    }

    pub fn has_event(&self) -> bool {
        !self.event.is_empty()
    }

    /// Whether the events and the sites are the same but for a misprint or two.
    pub fn is_near(&self, other: &Venue) -> bool {
        let is_near =
            |a: &[String], b: &[String]| strsim::normalized_damerau_levenshtein(&a.concat(), &b.concat()) >= 0.75;
        is_near(&self.event_words, &other.event_words) && is_near(&self.site_words, &other.site_words)
    }

    /// As `London` and `London ENG`, which only two sources write.
    pub fn spells_site_otherwise(&self, other: &Venue) -> bool {
        self.site_words != other.site_words && self.site(other) == Agreement::Same
    }

    /// Events differ if each name has a word that the other lacks, the names of their sites aside.
    pub fn event(&self, other: &Venue) -> Agreement {
        let is_site = |word: &str| is_among(word, &self.site_words) || is_among(word, &other.site_words);
        let has_own_word =
            |a: &Venue, b: &Venue| a.event_words.iter().any(|word| !is_among(word, &b.event_words) && !is_site(word));
        let shares_a_word = |a: &Venue, b: &Venue| a.event_words.iter().any(|word| is_among(word, &b.event_words));
        if self.is_spelled_like(other) {
            if self.event.is_empty() { Agreement::Unknown } else { Agreement::Same }
        } else if has_own_word(self, other) && has_own_word(other, self) {
            Agreement::Different
        } else if shares_a_word(self, other) || shares_a_word(other, self) {
            Agreement::Same
        } else {
            Agreement::Unknown
        }
    }

    /// Sites are compared by their longest words, which passes over `St` and the code of a country.
    pub fn site(&self, other: &Venue) -> Agreement {
        let names_the_other = |a: &Venue, b: &Venue| {
            let longest = a.site_words.iter().rev().max_by_key(|word| word.len());
            longest.is_some_and(|word| is_among(word, &b.site_words))
        };
        if self.site_words.is_empty() || other.site_words.is_empty() {
            Agreement::Unknown
        } else if names_the_other(self, other) || names_the_other(other, self) {
            Agreement::Same
        } else {
            Agreement::Different
        }
    }

    /// Two sources may count the boards of a round in different ways, or put the stage of a knockout first.
    pub fn round(&self, other: &Venue) -> Agreement {
        let (Some(own), Some(theirs)) = (self.round.first(), other.round.first()) else { return Agreement::Unknown };
        if self.round.iter().zip(&other.round).all(|(a, b)| a == b) {
            Agreement::Same
        } else if !self.is_spelled_like(other) && (other.round.contains(own) || self.round.contains(theirs)) {
            Agreement::Unknown
        } else {
            Agreement::Different
        }
    }
}
