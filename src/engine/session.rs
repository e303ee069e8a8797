//! Speaks UCI with one engine: the greeting, its options, and the search of a game's positions.

use shakmaty::{CastlingMode, Chess, EnPassantMode, FromSetup, Move, Position, fen::Fen, uci::UciMove};

use super::{
    process::{Process, Stop},
    settings::{EngineJob, EngineSettings, Measured},
    uci::{Info, MultiPv, parse_info, parse_multipv_option},
};
use crate::game::{EngineSearch, Limit, Measurement, Ply, Score};

const HASH_MEGABYTES: usize = 16;
const LONGEST_NAME: usize = 100;
/// A run of only moves is followed this far, since one can go on for ever.
const MOST_FORCED_PLIES: usize = 8;

/// Engines assume a position that a game can reach, and may crash on any other.
pub(super) fn refuse_impossible(job: &EngineJob) -> Result<(), String> {
    for (ply, position) in &job.positions {
        Chess::from_setup(position.to_setup(EnPassantMode::Legal), job.mode).map_err(|defect| {
            format!("no game can reach the position after ply {ply} ({defect}), so it is not sent to the engine")
        })?;
    }
    Ok(())
}

pub(super) struct Session<'a> {
    process: Process,
    settings: &'a EngineSettings,
    stop: Stop<'a>,
    name: String,
    /// What its MultiPV option allows, if it declares one.
    most_lines: Option<usize>,
}

/// What a search of one position gave.
pub(super) struct EngineAnswer {
    /// Best first.
    pub lines: Vec<Info>,
    pub best: Move,
}

impl<'a> Session<'a> {
    pub fn start(settings: &'a EngineSettings, stop: Stop<'a>) -> Result<Session<'a>, String> {
        let mut process = Process::start(&settings.path, settings.patience)?;
        let mut name = settings.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut most_lines = None;
        process.ask("uci", "uciok", stop, |line| {
            if let Some(given) = line.strip_prefix("id name ") {
                name = given.chars().take(LONGEST_NAME).collect();
            }
            most_lines = most_lines.or(parse_multipv_option(line));
        })?;
        Ok(Session { process, settings, stop, name, most_lines })
    }

    /// Whether it gives as many lines as the settings need. An engine that does not declare the option is tried.
    pub fn has_enough_lines(&mut self) -> bool {
        let wanted = self.settings.lines();
        if wanted == 1 || self.most_lines.is_some() {
            return self.most_lines.is_none_or(|most| most >= wanted);
        }
        let start = Chess::default();
        let commands = format!("setoption name MultiPV value {wanted}\n{}", go(&start, Limit::Depth(2)));
        let mut given = None;
        // A trial that fails in another way proves nothing, and the first game will show that fault.
        _ = self.process.ask(&commands, "bestmove", self.stop, |line| {
            given = given.max(parse_info(line, start.turn()).map(|info| info.line));
        });
        given.is_none_or(|given| given >= wanted)
    }

    /// Each game starts from a cleared engine, so its values do not depend on the games before it.
    fn new_game(&mut self, mode: CastlingMode, lines: usize) -> Result<(), String> {
        let commands = [
            "setoption name Threads value 1".to_owned(),
            format!("setoption name Hash value {HASH_MEGABYTES}"),
            format!("setoption name MultiPV value {lines}"),
            format!("setoption name UCI_Chess960 value {}", mode.is_chess960()),
            "ucinewgame".into(),
            "isready".into(),
        ];
        self.process.ask(&commands.join("\n"), "readyok", self.stop, |_| {}).map(drop)
    }

    pub fn measure(&mut self, job: &EngineJob) -> Measured {
        self.new_game(job.mode, self.settings.lines())?;
        let searches =
            job.positions.iter().map(|(ply, position)| self.search(*ply, position)).collect::<Result<_, _>>()?;
        let EngineSettings { limit, whole_game, .. } = *self.settings;
        Ok(Measurement { engine: self.name.clone(), limit, whole_game, searches, deeper: None })
    }

    /// For a position on its own, which must have a legal move.
    pub fn best_two(&mut self, position: &Chess) -> Result<EngineAnswer, String> {
        self.new_game(position.castles().mode(), 2)?;
        self.ask_about(&format!("in {}", Fen::from_position(position, EnPassantMode::Legal)), position, 2)
    }

    fn ask_in_game(&mut self, ply: Ply, position: &Chess) -> Result<(Vec<Score>, Move), String> {
        let EngineAnswer { lines, best } =
            self.ask_about(&format!("after ply {ply}"), position, self.settings.lines())?;
        Ok((lines.iter().filter_map(|info| info.score).collect(), best))
    }

    fn search(&mut self, ply: Ply, position: &Chess) -> Result<EngineSearch, String> {
        if position.legal_moves().is_empty() {
            return Ok(EngineSearch { ply, scores: Vec::new(), best_target: None });
        }
        let (mut scores, best) = self.ask_in_game(ply, position)?;
        if scores.is_empty() {
            scores.extend(self.score_after_only_move(ply, position.clone(), best)?);
        }
        Ok(EngineSearch { ply, scores, best_target: Some(best.to().into()) })
    }

    /// Some engines play an only move without a search. The position is then worth what the next one is.
    fn score_after_only_move(
        &mut self,
        ply: Ply,
        mut position: Chess,
        mut only: Move,
    ) -> Result<Option<Score>, String> {
        for _ in 0..MOST_FORCED_PLIES {
            position.play_unchecked(only);
            if position.is_checkmate() {
                return Ok(Some(Score::mate_by(!position.turn())));
            } else if position.is_stalemate() {
                return Ok(Some(Score::Centipawns(0)));
            }
            let (scores, best) = self.ask_in_game(ply, &position)?;
            if let Some(&score) = scores.first() {
                return Ok(Some(score));
            }
            only = best;
        }
        Ok(None)
    }

    /// The position must have a legal move. Only one that has no second may come back without scores.
    /// `place` names it in a message.
    fn ask_about(&mut self, place: &str, position: &Chess, lines: usize) -> Result<EngineAnswer, String> {
        let legal = position.legal_moves().len();
        let wanted = lines.min(legal);
        let mut heard = MultiPv::new(wanted, self.settings.limit);
        let last_line = self.process.ask(&go(position, self.settings.limit), "bestmove", self.stop, |line| {
            if let Some(info) = parse_info(line, position.turn()) {
                heard.hear(info);
            }
        })?;
        let legal_move = |uci: UciMove| uci.to_move(position).ok();
        let Some(played) = last_line.split_whitespace().nth(1).and_then(|word| legal_move(word.parse().ok()?)) else {
            return Err(self.process.blame(&format!("the engine's best move {place} is not legal")));
        };
        if heard.complete.is_empty() && legal > 1 {
            return Err(self.process.blame(&format!("the engine gave no exact scores for {wanted} lines {place}")));
        }
        // The move that it plays may come from a later depth than the scores do.
        let scored_best = heard.complete.first().and_then(|info| legal_move(info.first_move?));
        Ok(EngineAnswer { lines: heard.complete, best: scored_best.unwrap_or(played) })
    }
}

/// The FEN is written from the position, so no text of a user's reaches the engine.
fn go(position: &Chess, limit: Limit) -> String {
    format!("position fen {}\ngo {limit}", Fen::from_position(position, EnPassantMode::Legal))
}
