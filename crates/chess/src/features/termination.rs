//! How a game ended, from its last position and its Termination tag.

use shakmaty::Position;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::Replay;
use crate::game::{Game, GameResult, Tag};

/// The index stores a kind by its place in this list, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Termination {
    Unterminated,
    /// As in the PGN standard, any of the kinds from here to `Agreement`. It is only ever asked for.
    Normal,
    #[strum(to_string = "checkmate", serialize = "mate")]
    Checkmate,
    /// Any other win on the board.
    Resignation,
    Stalemate,
    Repetition,
    #[strum(to_string = "insufficient-material", serialize = "insufficient material")]
    InsufficientMaterial,
    FiftyMoves,
    /// Any other draw on the board.
    Agreement,
    #[strum(to_string = "time", serialize = "time forfeit", serialize = "time-forfeit", serialize = "timeout")]
    Time,
    /// Also a forfeit or a lost connection.
    Abandoned,
    Adjudication,
    #[strum(to_string = "rules-infraction", serialize = "rules infraction")]
    RulesInfraction,
}

/// With more pieces than this on the board, mate is taken to be possible.
const MOST_INSUFFICIENT_PIECES: usize = 4;

impl Termination {
    pub fn of(game: &Game, replay: &Replay) -> Termination {
        let tag = game.tags.known(Tag::Termination).unwrap_or_default().to_ascii_lowercase();
        // Chess.com starts with the winner's name, which may hold any word.
        let cause = tag.rsplit(" won ").next().unwrap_or_default();
        let says = |signs: &[&str]| signs.iter().any(|sign| cause.contains(sign));
        let is_bare = || {
            replay.board(replay.plies()).occupied().count() <= MOST_INSUFFICIENT_PIECES
                && replay.last_position().is_insufficient_material()
        };
        match game.tags.result() {
            _ if replay.mate.is_some() => Termination::Checkmate,
            _ if game.tags.ended_on_time() => Termination::Time,
            _ if says(&["adjudicat"]) => Termination::Adjudication,
            _ if says(&["illegal", "infraction", "violation", "disqualif", "cheat"]) => Termination::RulesInfraction,
            _ if says(&["unterminated"]) => Termination::Unterminated,
            _ if game.tags.ended_off_the_board() => Termination::Abandoned,
            GameResult::Unknown => Termination::Unterminated,
            GameResult::WhiteWins | GameResult::BlackWins if says(&["checkmate"]) => Termination::Checkmate,
            GameResult::WhiteWins | GameResult::BlackWins => Termination::Resignation,
            GameResult::Draw if says(&["agree"]) => Termination::Agreement,
            GameResult::Draw if says(&["50", "fifty"]) => Termination::FiftyMoves,
            GameResult::Draw if says(&["stalemate"]) || replay.ends_in_stalemate() => Termination::Stalemate,
            GameResult::Draw if says(&["insufficient"]) || is_bare() => Termination::InsufficientMaterial,
            GameResult::Draw if says(&["repetition", "fold"]) || replay.ends_in_repetition() => Termination::Repetition,
            GameResult::Draw if has_fifty_idle_moves(replay) => Termination::FiftyMoves,
            GameResult::Draw => Termination::Agreement,
        }
    }

    /// Whether somebody who asks for this kind would take the other.
    pub fn covers(self, other: Termination) -> bool {
        let is_normal = (Termination::Normal as u8..=Termination::Agreement as u8).contains(&(other as u8));
        self == other || (self == Termination::Normal && is_normal)
    }

    pub fn has_winner(self) -> bool {
        matches!(self, Termination::Checkmate | Termination::Resignation)
    }

    /// What follows "ended".
    pub fn words(self) -> &'static str {
        match self {
            Termination::Unterminated => "without a result",
            Termination::Normal => "normally",
            Termination::Checkmate => "by checkmate",
            Termination::Resignation => "by resignation",
            Termination::Stalemate => "by stalemate",
            Termination::Repetition => "by repetition",
            Termination::InsufficientMaterial => "by insufficient material",
            Termination::FiftyMoves => "by the fifty-move rule",
            Termination::Agreement => "by agreement",
            Termination::Time => "on time",
            Termination::Abandoned => "by forfeit",
            Termination::Adjudication => "by adjudication",
            Termination::RulesInfraction => "by a breach of the rules",
        }
    }
}

fn has_fifty_idle_moves(replay: &Replay) -> bool {
    [&replay.pawn_stretches, &replay.piece_stretches]
        .iter()
        .all(|all| all.last().is_some_and(|last| last.plies() > 100))
}
