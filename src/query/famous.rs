//! Games that are known by a name. The table is model-labelled, and the tests replay each game to its key moves.

use std::{fmt, str::FromStr, sync::LazyLock};

use crate::game::{GameId, MovesId, fold};

/// A row of the table of games that are known by a name.
#[derive(Debug, PartialEq)]
pub struct FamousGame {
    /// The usual one comes first.
    pub(crate) names: Vec<&'static str>,
    white: &'static str,
    black: &'static str,
    year: &'static str,
    key_moves: &'static str,
    /// Several where sources differ in the moves.
    pub(crate) ids: Vec<MovesId>,
}

static TABLE: LazyLock<Vec<FamousGame>> = LazyLock::new(|| {
    let game = |row: &'static str| {
        let [names, white, black, year, key_moves, ids] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
        let ids = ids.split(' ').map(|id| Some(id.parse::<GameId>().ok()?.moves)).collect::<Option<_>>()?;
        Some(FamousGame { names: names.split("; ").collect(), white, black, year, key_moves, ids })
    };
    include_str!("famous-games.tsv").lines().skip(1).filter_map(game).collect()
});

impl FamousGame {
    pub(crate) fn all() -> &'static [FamousGame] {
        &TABLE
    }

    /// The one famous game between two players, in either order and in this year if one is given.
    pub(crate) fn between([first, second]: [&str; 2], year: Option<i32>) -> Option<&'static FamousGame> {
        let is_called = |typed: &str, surname: &str| fold(typed).contains(&fold(surname));
        let is_theirs = |game: &&FamousGame| {
            let has_them = |white: &str, black: &str| is_called(white, game.white) && is_called(black, game.black);
            (has_them(first, second) || has_them(second, first))
                && year.is_none_or(|year| game.year.parse() == Ok(year))
        };
        let mut games = TABLE.iter().filter(is_theirs);
        games.next().filter(|_| games.next().is_none())
    }
}

/// "Opera Game (Morphy – Duke Karl and Count Isouard, 1858)"
impl fmt::Display for FamousGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} – {}, {})", self.names[0], self.white, self.black, self.year)
    }
}

/// One famous game, or with `None` any.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FamousWanted(pub(crate) Option<&'static FamousGame>);

impl FamousWanted {
    pub(crate) fn ids(self) -> impl Iterator<Item = MovesId> {
        self.0.map_or(FamousGame::all(), std::slice::from_ref).iter().flat_map(|game| game.ids.iter().copied())
    }
}

impl FromStr for FamousWanted {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<FamousWanted, Self::Err> {
        let letters = |name: &str| fold(name).replace(|c: char| !c.is_ascii_alphanumeric(), "");
        let typed = letters(text.trim().trim_start_matches("the ").trim_start_matches("The "));
        match FamousGame::all().iter().find(|game| game.names.iter().any(|name| letters(name) == typed)) {
            None if typed != "any" => Err("write a game's name, as in \"Opera Game\", or any"),
            game => Ok(FamousWanted(game)),
        }
    }
}

impl fmt::Display for FamousWanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.map_or("any", |game| game.names[0]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        features::Replay,
        game::{Game, Ply},
        index::store::Store,
        testing::{CLASSICS, games},
    };

    /// Gives how many of the table's games were found.
    fn replay_all(find: impl Fn(MovesId) -> Option<Game>) -> usize {
        let is_found = |famous: &&FamousGame| {
            let games: Vec<_> = famous.ids.iter().filter_map(|&id| find(id)).collect();
            for game in &games {
                let replay = Replay::new(&game.line, game.finish());
                let moves: Vec<_> = (1..=replay.plies()).map(|ply| replay.numbered_san(Ply::at(ply))).collect();
                let is_played = |key: &str| {
                    moves.iter().any(|own| own.trim_end_matches(['+', '#']) == key.trim_end_matches(['+', '#']))
                };
                assert!(famous.key_moves.split(' ').all(is_played), "{famous}");
            }
            !games.is_empty()
        };
        FamousGame::all().iter().filter(is_found).count()
    }

    #[test]
    fn every_row_is_read_and_every_name_means_its_game() {
        assert_eq!(FamousGame::all().len(), include_str!("famous-games.tsv").lines().count() - 1);
        assert!(FamousGame::all().len() >= 100);
        for game in FamousGame::all() {
            game.names.iter().for_each(|name| assert_eq!(name.parse(), Ok(FamousWanted(Some(game)))));
        }
    }

    #[test]
    fn the_famous_games_among_the_samples_have_their_key_moves() {
        let samples = games(CLASSICS);
        assert!(replay_all(|id| samples.iter().find(|game| game.line.id() == id).cloned()) >= 35);
    }

    #[test]
    #[ignore = "needs an index of master games, which PGNLIKE_MASTERS names; without it, only the samples are checked"]
    fn all_famous_games_have_their_key_moves() {
        let Some(folder) = std::env::var_os("PGNLIKE_MASTERS") else { return };
        let store = Store::open(&[folder.into()]).unwrap();
        let samples = games(CLASSICS);
        let find =
            |id: MovesId| store.first_game(id.into()).ok().or(samples.iter().find(|it| it.line.id() == id).cloned());
        assert_eq!(replay_all(find), FamousGame::all().len());
    }
}
