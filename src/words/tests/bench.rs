//! A small made-up index, and a way to tell whether two sets of flags ask for the same games in it.

use std::{fmt::Write as _, sync::LazyLock};

use shakmaty::Color;

use crate::{
    deadline::Deadline,
    error::Result,
    game::GameResult,
    query::{Filters, Note, Query, ResultWanted, Whose, openings, parse_flags},
    search::Search,
    search::identity::Names,
    store::Store,
    testing,
    words::{Archive, read_words},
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

fn names() -> Names<'static> {
    Names::new(&STORE, Default::default(), Default::default())
}

pub(super) struct Reading {
    pub query: Query,
    pub shown: String,
    pub notes: Vec<Note>,
}

/// Reads words beside the flags of a query.
pub(super) fn read_with(words: &str, given: Query, deadline: Deadline) -> Result<Reading> {
    let mut query = Query { words: vec![words.into()], ..given };
    let mut notes = Vec::new();
    let shown = read_words(&Archive::new(&STORE, &names(), deadline), &mut query, &mut notes)?;
    query.filters.check()?;
    Ok(Reading { query, shown: shown.unwrap_or_default(), notes })
}

pub(super) fn read(words: &str) -> Result<Reading> {
    read_with(words, Query::default(), Deadline::default())
}

/// Double quotes keep a value with spaces together.
pub(super) fn flags(written: &str) -> Query {
    let arguments = written.split('"').enumerate().flat_map(|(place, part)| match place % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    parse_flags(arguments.map(String::from)).unwrap_or_else(|error| panic!("{written}: {error}"))
}

/// The first game of whoever a name means.
fn person(name: &str) -> String {
    let query = Query { filters: Filters { player: vec![name.into()], ..Filters::default() }, ..Query::default() };
    let search = Search::new(&STORE, &names(), &query, &[], Deadline::default()).unwrap();
    let games = search.prepare().unwrap().all().unwrap();
    format!("{:?}", games.first().unwrap_or_else(|| panic!("nobody is called {name}")).0)
}

/// What a query asks for, in a form that is the same however it is put.
pub(super) fn essence(query: &Query) -> String {
    let mut query = query.clone();
    let filters = &mut query.filters;
    let least_sacrifices = filters.least_sacrifices().max(filters.sacrifice.len());

    let mut seats: Vec<_> = filters.player.drain(..).map(|name| (person(&name), None)).collect();
    seats.extend(filters.white.take().map(|name| (person(&name), Some(Color::White))));
    seats.extend(filters.black.take().map(|name| (person(&name), Some(Color::Black))));
    let seated = |whose: Whose| match (whose, &seats[..]) {
        (Whose::Player, [(_, Some(colour)), ..]) => format!("{colour}"),
        (Whose::Opponent, [(_, Some(colour)), ..]) => format!("{}", !*colour),
        (Whose::Player, [(person, _), ..]) | (Whose::Opponent, [_, (person, _)]) => person.clone(),
        _ => format!("{whose:?}").to_lowercase(),
    };
    let winner = match filters.result {
        Some(ResultWanted::Win) => Some(Whose::Player),
        Some(ResultWanted::Loss) => Some(Whose::Opponent),
        Some(ResultWanted::Is(GameResult::WhiteWins)) => Some(Whose::White),
        Some(ResultWanted::Is(GameResult::BlackWins)) => Some(Whose::Black),
        _ => None,
    };
    filters.result.take_if(|_| winner.is_some());
    let owners = [filters.side.take(), filters.sacrificed_by.take()].map(|whose| match whose.unwrap_or_default() {
        Whose::Winner => seated(winner.unwrap_or(Whose::Winner)),
        whose => seated(whose),
    });
    let winner = winner.map(seated);
    seats.sort_by(|a, b| a.0.cmp(&b.0));

    let rows = [&mut filters.opening, &mut filters.no_opening].map(|names| {
        let mut rows: Vec<_> = names.drain(..).flat_map(|name| openings::named(&name)).map(|row| row.row()).collect();
        rows.sort_unstable();
        rows.dedup();
        rows
    });
    filters.min_sacrifices = Some(least_sacrifices);
    filters.event = filters.event.take().map(|event| event.to_lowercase());
    filters.speed.sort_by_key(|&speed| speed as u8);
    filters.motif.sort_by_key(|&motif| motif as u8);
    format!("{seats:?} {winner:?} {owners:?} {rows:?} {query:?}")
}
