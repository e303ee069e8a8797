//! Clues of a combination, by the roles of its pieces and not by their squares.

use super::king::from_king;
use crate::{
    features::{Replay, role_code},
    ideas::tactics::{Combination, HalfMove, Prize, Tactic, clarity},
    likeness::{
        family::Family,
        tally::{Occurrence, Tally, pack},
    },
};

/// A tactic is paired with this many before it. All the pairs of a long combination would outweigh its motifs.
const MOST_PAIRS: usize = 2;
/// A square this near the king is told by where it lies from him.
const NEAR_KING: u32 = 3;

fn occurrence(replay: &Replay, line: &Combination, tactic: &Tactic) -> Occurrence {
    Occurrence::event(line.ply_in_game(tactic), line.side, clarity(replay, line, tactic) / 2)
}

/// A move without its squares: the piece, and whether it captures, checks and is taken.
fn sketch(line: &Combination, own: &HalfMove) -> u8 {
    let traits = [own.capture.is_some(), own.check, line.is_taken(own)];
    traits.into_iter().fold(own.role as u8, |code, holds| code << 1 | u8::from(holds))
}

fn note_device(line: &Combination, tactic: &Tactic, occurrence: Occurrence, tally: &mut Tally) {
    let Some(making) = line.at(tactic.ply) else { return };
    let Some(point) = line.at(tactic.last_ply) else { return };
    let motif = tactic.motif as u8;
    let actor = tactic.actor.role as u8;
    let target = tactic.target.role as u8;
    let mut note = |family, what| tally.note(occurrence, family, what);
    note(Family::DevicePieces, pack([motif, actor, target, role_code(tactic.other.map(|other| other.role))]));
    note(Family::DeviceAim, pack([motif, line.is_given_up(making).into(), (line.prize == Prize::Mate).into()]));
    note(Family::DeviceMoves, pack([motif, sketch(line, making), sketch(line, point)]));
    let king = making.enemy_king().square;
    if making.to.distance(king) <= NEAR_KING {
        let [file, rank] = from_king(king, making.to, line.side).map(|offset| offset as u8);
        note(Family::DeviceAtKing, pack([motif, making.role as u8, file, rank]));
    }
}

/// The clearest tactic of the game's clearest combination is what the game is remembered for.
fn note_main_motif(replay: &Replay, lines: &[Combination], tally: &mut Tally) {
    let tactics = || lines.iter().flat_map(|line| line.tactics.iter().map(move |tactic| (line, tactic)));
    let clearest = tactics().map(|(line, tactic)| clarity(replay, line, tactic)).max();
    for (line, tactic) in tactics().filter(|(line, tactic)| Some(clarity(replay, line, tactic)) == clearest) {
        tally.note(occurrence(replay, line, tactic), Family::MainMotif, tactic.motif as u64);
    }
}

pub(super) fn gather(replay: &Replay, lines: &[Combination], tally: &mut Tally) {
    note_main_motif(replay, lines, tally);
    for line in lines {
        for (index, tactic) in line.tactics.iter().enumerate() {
            let occurrence = occurrence(replay, line, tactic);
            if !tactic.motif.is_mate_pattern() {
                note_device(line, tactic, occurrence, tally);
            }
            for earlier in line.tactics[..index].iter().rev().take(MOST_PAIRS) {
                let motifs = pack([earlier.motif as u8, tactic.motif as u8]);
                tally.note(occurrence, Family::MotifPair, motifs);
            }
        }
    }
}
