//! How fast a game was played, by its time control and the name of its event.

use serde::Serialize;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Tag, Tags, time_control::TimeControl};

/// Stability: their order gives the values of a stored column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Correspondence,
}

#[derive(Clone, Copy, PartialEq)]
enum OnlineSite {
    Lichess,
    Other,
}

/// FIDE calls a game blitz, and rapid, up to this many seconds, well past Lichess's limits.
const LONGEST_BLITZ: f64 = 600.0;
const LONGEST_RAPID: f64 = 3600.0;

/// Whole words only, since Cedar Rapids and Rapport play classical chess.
const WORDS: [(Speed, &[&str]); 4] = [
    (Speed::Bullet, &["bullet", "ultrabullet", "hyperbullet"]),
    (Speed::Blitz, &["blitz", "superblitz", "blitzchess", "titled", "speed", "speedchess", "armageddon"]),
    (Speed::Rapid, &["rapid", "rap", "rapide", "rapidplay", "superrapid", "semirapid", "active", "schnellschach"]),
    (Speed::Correspondence, &["corr", "correspondence", "iccf", "email", "postal", "fernschach"]),
];

impl Speed {
    /// By the seconds for 40 moves, with Lichess's limits, or with FIDE's for the speed that the event is named for.
    fn of_seconds(seconds: f64, named: Option<Speed>) -> Speed {
        match seconds {
            ..180.0 => Speed::Bullet,
            ..480.0 => Speed::Blitz,
            ..=LONGEST_BLITZ if named == Some(Speed::Blitz) => Speed::Blitz,
            ..1500.0 => Speed::Rapid,
            ..=LONGEST_RAPID if named == Some(Speed::Rapid) => Speed::Rapid,
            ..21_600.0 => Speed::Classical,
            _ => Speed::Correspondence,
        }
    }

    fn named_in(text: &str) -> Option<Speed> {
        text.split(|c: char| !c.is_ascii_alphabetic()).find_map(|word| {
            // The letter of a group, as in "RapidA".
            let word =
                if let [.., b'a'..=b'z', b'A'..=b'Z'] = word.as_bytes() { &word[..word.len() - 1] } else { word };
            let has_it = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
            WORDS.iter().find(|(_, words)| has_it(words)).map(|&(speed, _)| speed)
        })
    }
}

impl Tags {
    pub fn speed(&self) -> Speed {
        let named = self.named_speed();
        let written = self.get(Tag::TimeControl);
        let Some(control) = written.and_then(TimeControl::read) else {
            // Lichess files its games without a clock under correspondence.
            let has_no_clock = written == Some("-") && self.server() == Some(OnlineSite::Lichess);
            return named.unwrap_or(if has_no_clock { Speed::Correspondence } else { Speed::Classical });
        };
        let by_seconds = Speed::of_seconds(control.as_seconds(), named);
        let by_minutes = Speed::of_seconds(control.as_minutes(), named);
        let is_in_minutes = || control.looks_like_minutes() && !self.were_written_by_a_clock();
        if named == Some(by_minutes) || (named != Some(Speed::Bullet) && is_in_minutes()) {
            by_minutes
        } else {
            by_seconds
        }
    }

    fn named_speed(&self) -> Option<Speed> {
        let tags = [self.get(Tag::TimeControl), self.other("EventType"), self.get(Tag::Event)];
        tags.into_iter().flatten().find_map(Speed::named_in)
    }

    /// Where the game was played, and not just relayed.
    fn server(&self) -> Option<OnlineSite> {
        match self.get(Tag::Site)?.to_ascii_lowercase() {
            site if site.contains("/broadcast") || site.contains("/study") => None,
            site if site.contains("lichess.org") => Some(OnlineSite::Lichess),
            site => (site.contains("freechess.org") || site == "chess.com").then_some(OnlineSite::Other),
        }
    }

    /// Servers and engine matches keep to the standard's seconds. A relayed tournament's tags are typed by people.
    fn were_written_by_a_clock(&self) -> bool {
        let is_servers_event = |event: &str| event.starts_with("Rated ") && event.ends_with(" game");
        self.server().is_some()
            || self.get(Tag::Event).is_some_and(is_servers_event)
            || self.other("GameDuration").is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::{Speed::*, *};

    fn speed(pairs: &[(&str, &str)]) -> Speed {
        let mut tags = Tags::default();
        pairs.iter().for_each(|(name, value)| tags.push(name, value));
        tags.speed()
    }

    #[test]
    fn time_controls_are_read_in_any_form() {
        let forms: [(Speed, &[&str]); 5] = [
            (Bullet, &["60+1", "60", "30+0", "10+0.1", "1|0", "2+1", "40/60", "0+1", "0/10:0.1", "40/60:0"]),
            (
                Blitz,
                &[
                    "180+2",
                    "180+2d",
                    "3+2",
                    "5+0",
                    "G/5",
                    "3 min + 2 sec",
                    "3'+2\"",
                    "*180",
                    "0:05:00",
                    "0/300:0.1",
                    "40/300:2",
                ],
            ),
            (Rapid, &["900+10", "15+10", "5|5", "10 min", "G/15;d5", "Game in 20", "10m+5s"]),
            (
                Classical,
                &[
                    "90+30",
                    "40/7200:3600",
                    "5400/40+30:1800+30",
                    "40/90+30",
                    "40/120:20/60",
                    "40/90, SD/30",
                    "40/2h",
                    "1:30:00+30",
                    "G/90 inc 30",
                    "90 minutes for 40 moves + 30 minutes + 30 seconds",
                    "20000+30",
                ],
            ),
            (
                Correspondence,
                &["1/259200", "21600+0", "3d", "1 in 3 days", "1 in 0.5 days", "3 days per move", "10/50 days"],
            ),
        ];
        for (expected, controls) in forms {
            for control in controls {
                // The name would decide if the time control went unread.
                let event = if expected == Correspondence { "Blitz" } else { "ICCF" };
                assert_eq!(speed(&[("TimeControl", control), ("Event", event)]), expected, "{control}");
            }
        }
    }

    #[test]
    fn the_event_or_the_site_tells_minutes_from_seconds() {
        for (control, tag, expected) in [
            ("15+0", ("Event", "Hourly UltraBullet Arena"), Bullet),
            ("120+30", ("Event", "Rated Rapid game"), Rapid),
            ("15+0", ("Site", "https://lichess.org/abcdefgh"), Bullet),
            ("90+30", ("Site", "https://lichess.org/broadcast/a/b"), Classical),
            ("25+10", ("Event", "Amber Rapid"), Rapid),
            ("30+0", ("Event", "Club Rapidplay"), Rapid),
            ("Blitz", ("Event", "Club night"), Blitz),
            ("1/15", ("Event", "Match"), Rapid),
            ("10+1", ("GameDuration", "00:01:10"), Bullet),
        ] {
            assert_eq!(speed(&[("TimeControl", control), tag]), expected, "{control} {tag:?}");
        }
    }

    #[test]
    fn a_time_control_has_one_speed_however_it_is_spelt() {
        for event in ["Open", "Open Rapid", "Open Blitz"] {
            for (minutes, increment) in
                [(3, 0), (3, 2), (5, 0), (5, 5), (10, 0), (15, 10), (25, 10), (45, 15), (90, 30)]
            {
                let seconds = 60 * minutes;
                let speeds = [
                    format!("{seconds}+{increment}"),
                    format!("{minutes}+{increment}"),
                    format!("{minutes} min + {increment} sec"),
                    format!("G/{minutes};d{increment}"),
                    format!("{minutes}|{increment}"),
                    format!("0/{seconds}:{increment}"),
                ]
                .map(|control| speed(&[("TimeControl", &control), ("Event", event)]));
                assert_eq!(speeds, [speeds[0]; 6], "{event} {minutes}+{increment}");
            }
        }
        assert_eq!(speed(&[("TimeControl", "1500+10"), ("Event", "Open Rapid")]), Rapid);
        assert_eq!(speed(&[("TimeControl", "300+5"), ("Event", "Open Blitz")]), Blitz);
    }

    #[test]
    fn a_game_on_lichess_without_a_clock_is_correspondence() {
        assert_eq!(speed(&[("TimeControl", "-"), ("Site", "https://lichess.org/abcd1234")]), Correspondence);
        assert_eq!(speed(&[("TimeControl", "-"), ("Site", "https://lichess.org/study/abcd1234")]), Classical);
    }

    #[test]
    fn without_a_readable_time_control_the_events_name_and_type_decide() {
        for (tag, expected) in [
            (("Event", "London Rapidplay"), Rapid),
            (("Event", "Zagreb BlitzA"), Blitz),
            (("Event", "Grand Rapids Open"), Classical),
            (("EventType", "swiss (rapid)"), Rapid),
            (("EventType", "tourn (corr)"), Correspondence),
        ] {
            for control in ["-", "?", "fast", "0+0", "inf", "NaN"] {
                assert_eq!(speed(&[("TimeControl", control), tag]), expected, "{control} {tag:?}");
            }
        }
    }
}
