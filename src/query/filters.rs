//! The filters. A field here is a flag and a parameter of the API; `search/filter.rs` applies it.

use std::{fmt::Display, path::PathBuf};

use clap::{Args, ValueEnum};

use super::{
    days::Days,
    parse::one_of,
    values::{EcoRange, MaterialWanted, ResultWanted, SacrificeWanted, Years, amount},
};
use crate::{
    derived::SacrificeMark,
    error::{Error, Result},
    features::{
        EndingKind,
        sacrifice::{Outcome, Phase, Verdict},
    },
    game::Speed,
    ideas::Motif,
    pattern::Pattern,
};

/// One side of a game, or either. `Player` is the first player named, and `Opponent` the other side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Whose {
    White,
    Black,
    Winner,
    Loser,
    Player,
    Opponent,
    #[default]
    Either,
}

#[derive(Args, Clone, Debug, Default)]
pub(crate) struct Filters {
    /// At least this many sacrifices; pawns count only with `--sacrifice pawn`
    #[arg(long, value_name = "N", help_heading = "Sacrifices")]
    pub min_sacrifices: Option<usize>,
    /// At most this many sacrifices
    #[arg(long, value_name = "N", help_heading = "Sacrifices")]
    pub max_sacrifices: Option<usize>,
    /// queen, rook, exchange, piece, bishop, knight, pawn, a move such as Bxh7 or a square such as h7 (either colour); repeat for several
    #[arg(long, value_name = "KIND", help_heading = "Sacrifices")]
    pub sacrifice: Vec<SacrificeWanted>,
    /// Leave out games with such a sacrifice
    #[arg(long, value_name = "KIND", help_heading = "Sacrifices")]
    pub no_sacrifice: Vec<SacrificeWanted>,
    /// Count only this side's sacrifices; `player` is the first player named, and `opponent` the other side
    #[arg(long, value_name = "SIDE", ignore_case = true, help_heading = "Sacrifices")]
    pub sacrificed_by: Option<Whose>,
    /// Count only sacrifices that evaluations show to be sound
    #[arg(long, help_heading = "Sacrifices")]
    pub sound: bool,
    /// Count only sacrifices with this verdict
    #[arg(long, value_parser = one_of::<Verdict>(), ignore_case = true, help_heading = "Sacrifices")]
    pub verdict: Option<Verdict>,
    /// Count only sacrifices that came to this
    #[arg(long, value_parser = one_of::<Outcome>(), ignore_case = true, help_heading = "Sacrifices")]
    pub outcome: Option<Outcome>,
    /// Count only sacrifices in this part of the game
    #[arg(long, value_parser = one_of::<Phase>(), ignore_case = true, help_heading = "Sacrifices")]
    pub phase: Option<Phase>,

    /// Sharpness of at least X: the centipawns lost by missing the best move, in the 20 sharpest positions
    #[arg(long, value_name = "X", value_parser = amount, help_heading = "Sharpness")]
    pub min_sharpness: Option<f64>,
    /// Sharpness of at most X
    #[arg(long, value_name = "X", value_parser = amount, help_heading = "Sharpness")]
    pub max_sharpness: Option<f64>,
    /// Tension of at least X: the winning chances, of 100, that hang on the choice of move, in the 20 tensest positions
    #[arg(long, value_name = "X", value_parser = amount, help_heading = "Sharpness")]
    pub min_tension: Option<f64>,
    /// Tension of at most X
    #[arg(long, value_name = "X", value_parser = amount, help_heading = "Sharpness")]
    pub max_tension: Option<f64>,
    /// Middlegame tension of at least X: the mean tension of moves 10 to 30, which does not grow with a game's length
    #[arg(long, value_name = "X", value_parser = amount, help_heading = "Sharpness")]
    pub min_middlegame_tension: Option<f64>,
    /// Middlegame tension of at most X
    #[arg(long, value_name = "X", value_parser = amount, help_heading = "Sharpness")]
    pub max_middlegame_tension: Option<f64>,
    /// Only games that an engine has measured
    #[arg(long, help_heading = "Sharpness")]
    pub measured: bool,

    /// A player of either colour, in any spelling; repeat for the opponent
    #[arg(long, value_name = "NAME", help_heading = "Game")]
    pub player: Vec<String>,
    /// The player of the white pieces
    #[arg(long, value_name = "NAME", help_heading = "Game")]
    pub white: Option<String>,
    /// The player of the black pieces
    #[arg(long, value_name = "NAME", help_heading = "Game")]
    pub black: Option<String>,
    /// A file of lines like `Korchnoi = Kortschnoj` [default: aliases.txt in the index]
    #[arg(long, value_name = "FILE", help_heading = "Game")]
    pub aliases: Option<PathBuf>,
    /// Words of the event's name
    #[arg(long, value_name = "TEXT", help_heading = "Game")]
    pub event: Option<String>,
    /// Words of the opening's name as found from the moves, or a nickname; repeat for any of several
    #[arg(long, value_name = "NAME", help_heading = "Game")]
    pub opening: Vec<String>,
    /// Leave out this opening
    #[arg(long, value_name = "NAME", help_heading = "Game")]
    pub no_opening: Vec<String>,
    /// An ECO code or range, as found from the moves: B90, B90-B99, B
    #[arg(long, value_name = "CODES", help_heading = "Game")]
    pub eco: Option<EcoRange>,
    /// 1-0, 0-1, 1/2-1/2, *, white, black, draw, decisive, or the first player's win or loss
    #[arg(long, help_heading = "Game")]
    pub result: Option<ResultWanted>,
    /// 1960, 1950-1970, 1990-, -1900 or 1990s
    #[arg(long, value_name = "YEARS", allow_hyphen_values = true, help_heading = "Game")]
    pub year: Option<Years>,
    /// A day, a month or a range: 2024-03-04, 2024-03, 2024-03-04..2024-03-10, 2024-03..
    #[arg(long, value_name = "DAYS", help_heading = "Game")]
    pub date: Option<Days>,
    /// Both players rated at least this
    #[arg(long, value_name = "ELO", help_heading = "Game")]
    pub min_elo: Option<u16>,
    /// Both players rated at most this
    #[arg(long, value_name = "ELO", help_heading = "Game")]
    pub max_elo: Option<u16>,
    /// At least this many full moves
    #[arg(long, value_name = "N", help_heading = "Game")]
    pub min_moves: Option<u32>,
    /// At most this many full moves
    #[arg(long, value_name = "N", help_heading = "Game")]
    pub max_moves: Option<u32>,
    /// An ending that the game reached
    #[arg(long, value_name = "KIND", value_parser = one_of::<EndingKind>(), ignore_case = true, help_heading = "Game")]
    pub endgame: Vec<EndingKind>,
    /// Leave out games that reached this ending
    #[arg(long, value_name = "KIND", value_parser = one_of::<EndingKind>(), ignore_case = true, hide_possible_values = true, help_heading = "Game")]
    pub no_endgame: Vec<EndingKind>,
    /// An ending (KRBvKR, KRPvKR; KRBvKR* with any pawns) or an imbalance (QvRR), for either colour
    #[arg(long, value_name = "PIECES", help_heading = "Game")]
    pub material: Option<MaterialWanted>,
    /// A named structure, plan or tactic
    #[arg(long, value_parser = one_of::<Motif>(), ignore_case = true, help_heading = "Game")]
    pub motif: Vec<Motif>,
    /// Leave out games with this motif
    #[arg(long, value_name = "MOTIF", value_parser = one_of::<Motif>(), ignore_case = true, hide_possible_values = true, help_heading = "Game")]
    pub no_motif: Vec<Motif>,
    /// RoleBoards, moves and their order, such as 'Nd5 bdark for 12' or 'R--a-h3 then sacrifice h7'; repeat for several
    #[arg(long, value_name = "TEXT", help_heading = "Game")]
    pub pattern: Vec<Pattern>,
    /// Whose the motifs and patterns must be; `player` is the first player named, and `opponent` the other side [default: either]
    #[arg(long, value_name = "SIDE", ignore_case = true, help_heading = "Game")]
    pub side: Option<Whose>,
    /// The time control, or any of several: rapid,classical
    #[arg(long, value_parser = one_of::<Speed>(), value_delimiter = ',', ignore_case = true, help_heading = "Game")]
    pub speed: Vec<Speed>,
}

fn check_range<T: PartialOrd + Display + Copy>(what: &str, least: Option<T>, most: Option<T>) -> Result<()> {
    match least.zip(most) {
        Some((least, most)) if least > most => Err(Error::query(format!(
            "--min-{what} {least} is above --max-{what} {most}, so the range is empty; swap them or leave one out"
        ))),
        _ => Ok(()),
    }
}

/// Whether a side is told by who played it.
pub(super) fn is_personal(whose: Option<Whose>) -> bool {
    matches!(whose, Some(Whose::Player | Whose::Opponent))
}

/// The longest real name has about half as many bytes.
const LONGEST_OPENING: usize = 300;

impl Filters {
    pub fn asks_for_a_sacrifice(&self) -> bool {
        self.least_sacrifices() > 0 || !self.sacrifice.is_empty()
    }

    pub fn names_player(&self) -> bool {
        !self.player.is_empty() || self.white.is_some() || self.black.is_some()
    }

    /// Whether a sacrifice has the verdict, outcome and phase that were asked for.
    #[inline(always)]
    pub fn counts_sacrifice(&self, mark: &SacrificeMark) -> bool {
        (!self.sound || mark.verdict == Some(Verdict::Sound))
            && self.verdict.is_none_or(|verdict| mark.verdict == Some(verdict))
            && self.outcome.is_none_or(|outcome| mark.outcome == outcome)
            && self.phase.is_none_or(|phase| mark.phase == phase)
    }

    /// The fewest sacrifices that a game may have. To say whose, or of what sort, is to ask for one.
    pub fn least_sacrifices(&self) -> usize {
        let has_sort = self.sound || self.verdict.is_some() || self.outcome.is_some() || self.phase.is_some();
        let is_implied = (self.sacrificed_by.is_some() || has_sort)
            && self.max_sacrifices != Some(0)
            && self.no_sacrifice.is_empty();
        self.min_sacrifices.unwrap_or(usize::from(is_implied))
    }

    pub fn check(&self) -> Result<()> {
        check_range("sacrifices", self.min_sacrifices, self.max_sacrifices)?;
        check_range("sharpness", self.min_sharpness, self.max_sharpness)?;
        check_range("tension", self.min_tension, self.max_tension)?;
        check_range("middlegame-tension", self.min_middlegame_tension, self.max_middlegame_tension)?;
        check_range("elo", self.min_elo, self.max_elo)?;
        check_range("moves", self.min_moves, self.max_moves)?;
        if let Some(Years(years)) = self.year.as_ref().filter(|years| years.0.is_empty()) {
            return Err(Error::query(format!(
                "the years {} to {} are the wrong way round",
                years.start(),
                years.end()
            )));
        }
        if self.opening.iter().chain(&self.no_opening).any(|name| name.len() > LONGEST_OPENING) {
            return Err(Error::query(format!("an opening's name can have at most {LONGEST_OPENING} bytes")));
        }
        if self.player.len() > 2 {
            return Err(Error::query("a game has two players, so name at most two"));
        }
        if is_personal(self.side) && !self.names_player() {
            return Err(Error::query("`--side player` and `--side opponent` need a player; name one with --player"));
        }
        let is_from_players_view =
            is_personal(self.sacrificed_by) || matches!(self.result, Some(ResultWanted::Win | ResultWanted::Loss));
        if is_from_players_view && !self.names_player() {
            return Err(Error::query(
                "`--sacrificed-by player`, `--result win` and `--result loss` need a player; name one with --player",
            ));
        }
        let has_a_side = !self.motif.is_empty() || !self.no_motif.is_empty() || !self.pattern.is_empty();
        if self.side.is_some_and(|side| side != Whose::Either) && !has_a_side {
            return Err(Error::query(
                "--side says whose a --motif or --pattern must be; for sacrifices there is --sacrificed-by",
            ));
        }
        Ok(())
    }
}
