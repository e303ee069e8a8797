//! A small made-up index, and a way to tell whether two sets of flags ask for the same games in it.

use std::{collections::BTreeSet, fmt::Write as _, sync::LazyLock};

use crate::{
    deadline::Deadline,
    error::Result,
    game::GameResult,
    index::store::Store,
    query::{
        Condition, Measure, Note, Precedence, Query, ResultWanted, Whose, as_flags, openings,
        words::{meaning::Meaning, phrases::phrases, read_into, text},
    },
    search::{IndexNames, Search, identity::Names},
    testing,
};

/// Each has three games, which is enough to be well known here.
const MASTERS: &str = "Carlsen, Magnus; Taimanov, Mark; Fischer, Robert James; Capablanca, Jose Raul; Karpov, Anatoly; \
    Kasparov, Garry; Petrosian, Tigran; Nakamura, Hikaru; Polgar, Judit; Anand, Viswanathan; Vachier-Lagrave, Maxime; \
    So, Wesley; Short, Nigel; Ding, Liren; Van Wely, Loek; Rubinstein, Akiba; Alekhine, Alexander; Larsen, Bent; \
    Korchnoi, Viktor; Caruana, Fabiano; Spassky, Boris; Tal, Mihail; Botvinnik, Mikhail; Kramnik, Vladimir; \
    Topalov, Veselin; Shirov, Alexei; Morphy, Paul; Andersson, Ulf; Najdorf, Miguel; Sveshnikov, Evgeny; \
    Marshall, Frank; Tarrasch, Siegbert; Reti, Richard; Benko, Pal; Winawer, Szymon; Keres, Paul; Smyslov, Vassily; \
    Lasker, Emanuel; Nimzowitsch, Aron; Steinitz, William; Bronstein, David; Ivanchuk, Vassily; Aronian, Levon; \
    Giri, Anish; Nepomniachtchi, Ian; Gukesh, Dommaraju; Firouzja, Alireza; Geller, Efim; Euwe, Max; joe99";
/// Each has one game, and a name that is also a word or near a master's.
const AMATEURS: &str = "Carlson, Peter; French, Tom; London, Dimitri; White, John; King, Daniel; Young, Alan; Fisher, Ann; May, Karl; Ma Qun";
const EVENTS: [&str; 9] = [
    "Linares",
    "Hoogovens Wijk aan Zee",
    "Wijk aan Zee",
    "World Championship",
    "43rd Olympiad",
    "Tal Memorial",
    "Hastings",
    "London Classic",
    "Tata Steel Masters",
];

static STORE: LazyLock<Store> = LazyLock::new(|| {
    let seats = MASTERS.split("; ").flat_map(|name| [name; 3]).chain(AMATEURS.split("; "));
    let first_moves = |side: [&str; 2]| {
        let steps = ('a'..='h').flat_map(|file| side.map(|rank| format!("{file}{rank}")));
        steps.collect::<Vec<_>>()
    };
    let white_moves = first_moves(["3", "4"]);
    let black_moves = first_moves(["6", "5"]);
    let mut pgn = String::new();
    for (number, name) in seats.enumerate() {
        let event = EVENTS[number % EVENTS.len()];
        let white = &white_moves[number / 16];
        let black = &black_moves[number % 16];
        _ = write!(pgn, "[Event \"{event}\"]\n[White \"{name}\"]\n\n1. {white} {black} *\n\n");
    }
    testing::store(&pgn)
});

fn names(deadline: Deadline) -> Names<'static> {
    Names::new(&STORE, Default::default(), deadline)
}

pub(super) struct Reading {
    pub query: Query,
    pub shown: String,
    pub notes: Vec<Note>,
}

/// Reads words beside the flags of a query.
pub(super) fn read_with(words: &str, mut query: Query, precedence: Precedence, deadline: Deadline) -> Result<Reading> {
    let mut notes = Vec::new();
    let shown = as_flags(&read_into(&mut query, words, precedence, &IndexNames::new(&names(deadline)), &mut notes)?);
    query.filters.check()?;
    Ok(Reading { query, shown, notes })
}

pub(super) fn meanings(text: &str) -> Vec<Meaning> {
    let words = text::words(text);
    let phrases = phrases(text, &words, &IndexNames::new(&names(Deadline::default())), &mut Vec::new());
    phrases.unwrap().into_iter().map(|phrase| phrase.meaning).collect()
}

pub(super) fn read(words: &str) -> Result<Reading> {
    read_with(words, Query::default(), Precedence::Given, Deadline::default())
}

/// Double quotes keep a value with spaces together.
pub(super) fn flags(written: &str) -> Query {
    let arguments = written.split('"').enumerate().flat_map(|(place, part)| match place % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    Query::parse(arguments).unwrap_or_else(|error| panic!("{written}: {error}"))
}

/// The first game of whoever a name means.
fn person(name: &str) -> String {
    let query = Query::new().player(name);
    let search = Search::new(&STORE, &names(Deadline::default()), &query, &[], Deadline::default()).unwrap();
    let games = search.prepare().unwrap().all().unwrap();
    format!("{:?}", games.first().unwrap_or_else(|| panic!("nobody is called {name}")).0)
}

/// What a query asks for, in a form that is the same however it is put.
pub(super) fn essence(query: &Query) -> String {
    let filters = &query.filters;
    let sacrifices = filters.sacrifices();
    let mut seats: Vec<_> = filters.players().map(|(name, colour)| (person(name), colour)).collect();
    let seated = |whose: Whose| match (whose, &seats[..]) {
        (Whose::Player, [(_, Some(colour)), ..]) => format!("{colour}"),
        (Whose::Opponent, [(_, Some(colour)), ..]) => format!("{}", !*colour),
        (Whose::Player, [(person, _), ..]) | (Whose::Opponent, [_, (person, _)]) => person.clone(),
        _ => format!("{whose:?}").to_lowercase(),
    };
    let winner = match filters.result() {
        Some(ResultWanted::Win) => Some(Whose::Player),
        Some(ResultWanted::Loss) => Some(Whose::Opponent),
        Some(ResultWanted::Is(GameResult::WhiteWins)) => Some(Whose::White),
        Some(ResultWanted::Is(GameResult::BlackWins)) => Some(Whose::Black),
        _ => None,
    };
    let side = |whose| seated(if whose == Whose::Winner { winner.unwrap_or(Whose::Winner) } else { whose });
    let rows =
        |names: &[String]| names.iter().flat_map(|it| openings::named(it)).map(|it| it.row()).collect::<BTreeSet<_>>();
    let described = |condition: Condition| match condition {
        _ if condition.names_player() => None,
        Condition::Side(_) | Condition::SacrificedBy(_) | Condition::AtLeast(Measure::Sacrifices, _) => None,
        Condition::Result(_) if winner.is_some() => None,
        Condition::Opening(names) => Some(format!("{:?}", rows(&names))),
        Condition::NoOpening(name) => Some(format!("not {:?}", rows(&[name]))),
        Condition::Rating(whose, ratings) => Some(format!("{} rated {ratings}", side(whose))),
        Condition::Speed(speeds) => Some(format!("{:?}", speeds.iter().map(|&it| it as u8).collect::<BTreeSet<_>>())),
        other => Some(other.to_string().to_lowercase()),
    };
    let mut others: Vec<_> = query.conditions().into_iter().filter_map(described).collect();
    others.sort();
    let owners = [side(filters.side()), side(sacrifices.by)];
    let winner = winner.map(seated);
    seats.sort_by(|a, b| a.0.cmp(&b.0));
    format!("{seats:?} {winner:?} {owners:?} {} {others:?}", sacrifices.least.max(sacrifices.wanted.len()))
}
