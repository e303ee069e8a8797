//! What happened in a game, worked out from one replay. Nothing here knows of files or the index.

mod appraisal;
mod beauty;
mod board_hash;
mod comeback;
mod ending;
pub mod estimate;
pub mod evaluation;
mod material;
mod middlegame;
pub mod net;
mod notation;
mod opening;
mod opening_layout;
mod pawns;
mod reach;
pub mod regions;
mod replay;
pub mod sacrifice;
pub mod sharpness;
mod termination;

pub use self::{
    appraisal::Appraiser,
    beauty::beauty,
    board_hash::{board_hash, mix},
    comeback::comeback,
    ending::{Ending, EndingKind},
    material::{Material, role_code, role_name},
    middlegame::{is_middlegame, is_set_up, middlegame},
    opening::{Eco, Opening},
    pawns::Pawns,
    reach::{below, beside, leaps, safe_squares},
    replay::{Replay, Step, Stretch},
    sacrifice::{KnownSacrifice, Sacrifice},
    sharpness::Sharpness,
    termination::Termination,
};
pub use crate::game::exchange::{self, value};
use crate::game::{Extras, Game};

pub struct Features {
    pub replay: Replay,
    pub opening: Option<Opening>,
    pub sacrifices: Vec<Sacrifice>,
    pub endings: Vec<Ending>,
}

impl Features {
    /// The features that follow from the moves and the result alone. Where the game's `sacrifices` are known
    /// already, no loss is judged.
    pub fn of_replay(replay: Replay, sacrifices: Option<&[KnownSacrifice]>) -> Features {
        Features {
            opening: Opening::of(&replay),
            sacrifices: sacrifice::find(&replay, sacrifices),
            endings: ending::find(&replay),
            replay,
        }
    }

    /// With verdicts on the sacrifices, where the game has evaluations.
    pub fn of(game: &Game) -> Features {
        Features::knowing(game, None)
    }

    /// The same, sooner, for a game whose sacrifices the index may know.
    pub fn knowing(game: &Game, sacrifices: Option<&[KnownSacrifice]>) -> Features {
        let mut features = Features::of_replay(Replay::new(&game.line, game.finish()), sacrifices);
        sacrifice::add_verdicts(&mut features.sacrifices, game.extras());
        features
    }

    /// Measured if an engine has been through the game, and estimated if not.
    pub fn sharpness(&self, extras: &Extras) -> Sharpness {
        match extras.measurement.as_ref().filter(|measurement| measurement.whole_game) {
            Some(measurement) => sharpness::measure(&self.replay, measurement),
            None => estimate::estimate(&self.replay),
        }
    }

    pub fn sacrifice_at(&self, ply: usize) -> Option<&Sacrifice> {
        self.sacrifices.iter().find(|sacrifice| sacrifice.ply.index() == ply)
    }

    /// The ending that lasted longest.
    pub fn main_ending(&self) -> Option<&Ending> {
        self.endings.iter().max_by_key(|ending| ending.span.plies())
    }
}
