//! The services, and how to reach them.

use std::{
    collections::BTreeMap,
    env,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Service {
    Lichess,
    Chesscom,
    Twic,
    LichessDatabase,
}

impl Service {
    pub fn name(self) -> &'static str {
        match self {
            Service::Lichess => "Lichess",
            Service::Chesscom => "Chess.com",
            Service::Twic => "The Week in Chess",
            Service::LichessDatabase => "Lichess's database",
        }
    }

    pub fn terms(self) -> &'static str {
        match self {
            Service::Lichess => "Lichess's terms apply to these games: https://lichess.org/terms-of-service",
            Service::Chesscom => {
                "Chess.com's terms apply. It gives no licence for its games, so keep them for your own use."
            }
            Service::Twic => {
                "The terms of The Week in Chess allow personal use only, so do not pass its games on: \
                https://theweekinchess.com/twic"
            }
            Service::LichessDatabase => {
                "Lichess publishes its months under the terms of CC0, for any use: https://database.lichess.org"
            }
        }
    }
}

/// The services that a fetch gave up on after a 429, each with the time until which it is left alone.
#[derive(Clone, Default)]
pub(super) struct Backoffs(Arc<Mutex<BTreeMap<Service, Instant>>>);

impl Backoffs {
    const SHORTEST: Duration = Duration::from_secs(60);
    const LONGEST: Duration = Duration::from_secs(24 * 3600);

    pub fn begin(&self, service: Service, pause: Duration) {
        let end = Instant::now() + pause.clamp(Self::SHORTEST, Self::LONGEST);
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(service, end);
    }

    pub fn time_left(&self, service: Service) -> Option<Duration> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(&service)?.checked_duration_since(Instant::now())
    }
}

/// How to reach the services. It has no `Debug`, since it holds a token.
///
/// Use the same settings for a series of fetches: once one gives up after a 429, the others leave that service alone.
#[derive(Clone)]
#[non_exhaustive]
pub struct FetchSettings {
    /// An email address or a user name, by which a service can reach the user. It goes into the User-Agent.
    pub contact: Option<String>,
    /// Makes Lichess send games faster. It goes nowhere else, and is never stored.
    pub lichess_token: Option<String>,
    /// A connection counts as broken when it is silent for this long.
    pub timeout: Duration,
    /// The least wait after a 429. The waits between other tries are a sixtieth of it and up.
    pub pause: Duration,
    /// The scheme and host of Lichess.
    pub lichess_url: String,
    /// Those of Chess.com's API, without `/pub`.
    pub chesscom_url: String,
    /// Those of The Week in Chess.
    pub twic_url: String,
    /// Those of Lichess's monthly files.
    pub lichess_database_url: String,
    pub(super) backoffs: Backoffs,
}

impl FetchSettings {
    /// Heeds `PGNLIKE_CONTACT`, `PGNLIKE_LICHESS_TOKEN`, and the four `PGNLIKE_…_URL` that name mirrors.
    pub fn from_environment() -> FetchSettings {
        let variable =
            |name| env::var_os(name).map(|it| it.to_string_lossy().trim().to_owned()).filter(|it| !it.is_empty());
        let url = |name, usual: &str| variable(name).unwrap_or(usual.into());
        FetchSettings {
            contact: variable("PGNLIKE_CONTACT"),
            lichess_token: variable("PGNLIKE_LICHESS_TOKEN"),
            timeout: Duration::from_secs(30),
            pause: Duration::from_secs(60),
            lichess_url: url("PGNLIKE_LICHESS_URL", "https://lichess.org"),
            chesscom_url: url("PGNLIKE_CHESSCOM_URL", "https://api.chess.com"),
            twic_url: url("PGNLIKE_TWIC_URL", "https://theweekinchess.com"),
            lichess_database_url: url("PGNLIKE_LICHESS_DATABASE_URL", "https://database.lichess.org"),
            backoffs: Backoffs::default(),
        }
    }

    pub(super) fn url(&self, service: Service) -> &str {
        let url = match service {
            Service::Lichess => &self.lichess_url,
            Service::Chesscom => &self.chesscom_url,
            Service::Twic => &self.twic_url,
            Service::LichessDatabase => &self.lichess_database_url,
        };
        url.trim_end_matches('/')
    }

    /// The wait before a second try, and between requests once a service has asked us to slow down.
    pub(super) fn short_pause(&self) -> Duration {
        self.pause / 60
    }
}
