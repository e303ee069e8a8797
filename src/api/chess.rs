//! The games, moves and motifs that results are made of.
//!
//! They are for programs that draw or describe games in their own way. Unlike the rest of the API, they can change
//! from one release to the next.

pub use crate::{
    evaluator::{is_mate, winning_chances},
    features::{
        EndingKind, Features, Opening, Replay, Sacrifice, Sharpness, role_name,
        sacrifice::{Fate, Phase, SacrificeOutcome, Verdict, declined_offers},
    },
    game::{Game, GameId, GameResult, Link, Ply, ScoreSource, Speed, Tag, Tags, WrittenPosition, is_meant_as_board},
    ideas::{Motif, Motifs},
    mistakes::Rivals,
    moments::MOST_MOMENTS,
    pgn::{Entry, ReadOptions, WantedGames},
};
