//! A game's mistakes and turning points, in words, in JSON and in PGN.

use serde::Serialize;
use shakmaty::{Chess, Move, Position, san::SanPlus};

use super::{
    Report,
    evaluation::{pawns, score_words},
    report::side_name,
};
use crate::{
    features::{Stretch, evaluation::Advantage, role_name},
    game::{Ply, ScoreSource, Turn},
    ideas::Motif,
    mistakes::{Gain, Mistake, Winnings, turning_points},
};

/// Stands among a mistake's motifs where a piece could simply be taken.
const HANGING_PIECE: &str = "hanging-piece";

const MOST_PLIES_TOLD: usize = 10;

/// What the comment on a mistake begins with, and that on a turning point.
const TITLES: [&str; 2] = ["mistake", "turning point"];

/// "16...Qc7 17.Rfd1 Nf6". `gap` follows each number.
pub(super) fn numbered_line(start: &Chess, moves: &[Move], gap: &str) -> String {
    let mut position = start.clone();
    let mut write = |(place, &played): (usize, &Move)| {
        let number = match position.turn() {
            side if side.is_white() || place == 0 => {
                format!("{}{}{gap}", position.fullmoves(), side.fold_wb(".", "..."))
            }
            _ => String::new(),
        };
        format!("{number}{}", SanPlus::from_move_and_play_unchecked(&mut position, played))
    };
    moves.iter().enumerate().map(&mut write).collect::<Vec<_>>().join(" ")
}

fn change_words(mistake: &Mistake) -> &'static str {
    match (Advantage::of(mistake.before), Advantage::of(mistake.after)) {
        (Advantage::Won, Advantage::Lost) => "turns a win into a loss",
        (Advantage::Won, _) => "lets the win slip",
        (_, Advantage::Lost) => "loses",
        (Advantage::Better, _) => "gives up the advantage",
        _ => "gives the opponent the advantage",
    }
}

/// "17.Nc7+ Kd8 18.Nxa8 (knight fork)"
fn gain_words(start: &Chess, line: &[Move], gain: Gain) -> String {
    let is_implied =
        |motif: Motif| motif == Motif::Checkmate || (motif == Motif::Fork && gain.motifs.contains(Motif::KnightFork));
    let names: Vec<_> = gain.motifs.iter().filter(|&motif| !is_implied(motif)).map(Motif::words).collect();
    let moves = numbered_line(start, &line[..gain.plies], "");
    match gain.prize {
        _ if !names.is_empty() => format!("{moves} ({})", names.join(", ")),
        Winnings::Mate => moves,
        Winnings::Material(_) => format!("{moves}, which wins material"),
    }
}

/// "the queen on h4"
fn victim_words(capture: Move) -> String {
    format!("the {} on {}", capture.capture().map_or("piece", role_name), capture.to())
}

/// What a mistake adds to a game's PGN.
pub(super) struct MistakeNotes {
    pub ply: Ply,
    /// The number of the standard's glyph for `?` or `??`.
    glyph: u8,
    san: String,
    verdict: String,
    cause: String,
    variation: String,
}

impl MistakeNotes {
    /// The move's own annotations with these added. An annotator's glyph or line stands, as do an earlier export's notes.
    pub fn added_to(&self, own: &str) -> String {
        let MistakeNotes { glyph, verdict, cause, variation, .. } = self;
        if TITLES.iter().any(|title| own.contains(&format!("{{ {title}: {}", self.san))) {
            return own.into();
        }
        let (glyphs, rest) = own.split_at(own.find(['{', '(']).unwrap_or(own.len()));
        let is_marked = glyphs.split_whitespace().any(|glyph| ["$1", "$2", "$3", "$4", "$5", "$6"].contains(&glyph));
        let glyph = if is_marked { String::new() } else { format!(" ${glyph}") };
        let first_move = variation.split_inclusive(' ').take(2).collect::<String>();
        let is_given = rest.contains(&format!("( {first_move}"));
        let variation = if is_given { String::new() } else { format!(" ( {variation} )") };
        format!("{glyph}{glyphs} {{ {verdict} }} {{ {cause} }} {rest}{variation}")
    }
}

/// A move that cost its side much. The scores are White's, in pawns.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameMistake {
    pub side: &'static str,
    pub ply: Ply,
    pub san: String,
    pub before: f64,
    pub after: f64,
    pub better: String,
    pub motifs: Vec<&'static str>,
    pub source: ScoreSource,
    pub text: String,
}

/// A game's mistakes, and the greatest of them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameMistakes {
    pub turning_points: Vec<GameMistake>,
    /// Left out where the game was not searched, since an empty list would say that there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistakes: Option<Vec<GameMistake>>,
}

/// Before the move and after it.
fn scores_for_white(mistake: &Mistake) -> [i32; 2] {
    [mistake.before, mistake.after].map(|score| mistake.side.fold_wb(score, -score))
}

impl Report {
    /// The first of some moves of the game, as far as any null move.
    pub(super) fn moves_in_words(&self, span: Stretch) -> String {
        let replay = &self.features().replay;
        let turns = replay.span(span.first..span.last + 1).iter().take(MOST_PLIES_TOLD).map(|step| step.turn());
        let moves: Vec<Move> =
            turns.map_while(|turn| if let Turn::Move(played) = turn { Some(played) } else { None }).collect();
        numbered_line(&replay.positions()[span.first - 1], &moves, "")
    }

    /// "it leaves the queen on h4 to 3.Nxh4; better is 2...Nc6"
    fn cause_words(&self, mistake: &Mistake) -> String {
        let positions = self.features().replay.positions();
        let (before, after) = (&positions[mistake.ply.index() - 1], &positions[mistake.ply.index()]);
        let better_move = numbered_line(before, &mistake.better[..1], "");
        let prize = |gain: Option<Gain>| gain.map(|gain| gain.prize);
        match (mistake.missed, mistake.allowed) {
            (missed, Some(gain)) if prize(missed) <= Some(gain.prize) && gain.is_hanging_piece => {
                let capture = numbered_line(after, &mistake.refutation[..1], "");
                format!("it leaves {} to {capture}; better is {better_move}", victim_words(mistake.refutation[0]))
            }
            (missed, Some(gain)) if prize(missed) <= Some(gain.prize) => {
                format!("it allows {}; better is {better_move}", gain_words(after, &mistake.refutation, gain))
            }
            (Some(gain), _) if gain.is_hanging_piece => {
                format!("it misses {better_move}, which takes {}", victim_words(mistake.better[0]))
            }
            (Some(gain), _) => format!("it misses {}", gain_words(before, &mistake.better, gain)),
            _ => format!("better is {better_move}"),
        }
    }

    /// "2...Qh4 loses (estimate: +0.3 to +9.1): it leaves…", with the scores for White.
    pub fn mistake_words(&self, mistake: &Mistake) -> String {
        let [before, after] = scores_for_white(mistake).map(score_words);
        let about = if mistake.source == ScoreSource::Estimate { "estimate: " } else { "" };
        let played = self.features().replay.numbered_san(mistake.ply);
        format!("{played} {} ({about}{before} to {after}): {}", change_words(mistake), self.cause_words(mistake))
    }

    fn game_mistake(&self, mistake: &Mistake) -> GameMistake {
        let [before, after] = scores_for_white(mistake).map(pawns);
        let mode = self.game.line.castling_mode();
        let is_hanging_piece = mistake.missed.iter().chain(&mistake.allowed).any(|gain| gain.is_hanging_piece);
        GameMistake {
            side: side_name(mistake.side),
            ply: mistake.ply,
            san: self.features().replay.san(mistake.ply.index()),
            before,
            after,
            better: mistake.better.iter().map(|played| played.to_uci(mode).to_string()).collect::<Vec<_>>().join(" "),
            motifs: is_hanging_piece
                .then_some(HANGING_PIECE)
                .into_iter()
                .chain(mistake.motifs().iter().map(Into::into))
                .collect(),
            source: mistake.source,
            text: self.mistake_words(mistake),
        }
    }

    pub(super) fn game_mistakes(&self) -> GameMistakes {
        let all = || self.mistakes().iter().map(|mistake| self.game_mistake(mistake)).collect();
        GameMistakes {
            turning_points: turning_points(self.mistakes()).into_iter().map(|point| self.game_mistake(point)).collect(),
            mistakes: self.examination().is_some().then(all),
        }
    }

    /// Each mistake, with whether it is a turning point.
    pub fn ranked_mistakes(&self) -> impl Iterator<Item = (&Mistake, bool)> {
        let points = turning_points(self.mistakes());
        self.mistakes().iter().map(move |mistake| (mistake, points.iter().any(|point| point.ply == mistake.ply)))
    }

    pub(super) fn mistake_notes(&self) -> Vec<MistakeNotes> {
        let replay = &self.features().replay;
        let notes = |(mistake, is_turning_point): (&Mistake, bool)| {
            let ply = mistake.ply.index();
            let title = TITLES[usize::from(is_turning_point)];
            let source: &str = mistake.source.into();
            let verdict = format!("{title}: {} {} ({source})", replay.san(ply), change_words(mistake));
            MistakeNotes {
                ply: mistake.ply,
                glyph: if mistake.is_blunder() { 4 } else { 2 },
                san: replay.san(ply),
                verdict,
                cause: self.cause_words(mistake),
                variation: numbered_line(&replay.positions()[ply - 1], &mistake.better, " "),
            }
        };
        self.ranked_mistakes().map(notes).collect()
    }
}
