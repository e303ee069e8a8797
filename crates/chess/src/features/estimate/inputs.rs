//! What the net is told of each position: its choices, and how the game went just before and after.

use super::{
    LANES,
    lanes::Lanes,
    tracks::{Track, Tracks},
};
use crate::features::{Replay, replay::sign};

pub const INPUTS: usize = 48;
/// A lead of this many pawns that lasts decides a game, and leaves no tension.
const DECISIVE: i16 = 6;
/// Counts of plies stop here, so that sums of them fit in 16 bits.
const MANY_PLIES: usize = 1000;

/// The `LANES` positions of a game from ply `first` on, which must be a multiple of `LANES`.
pub struct Block<'a> {
    pub replay: &'a Replay,
    pub tracks: &'a Tracks,
    pub first: usize,
}

/// 0, 1, 2 and so on.
#[inline(always)]
fn lane_numbers() -> Lanes {
    Lanes::from_fn(|lane| lane as i16)
}

/// 1 where the side to move is the one that moved first in the game, and -1 where it is not.
#[inline(always)]
fn side() -> Lanes {
    Lanes::from_fn(|lane| if lane % 2 == 0 { 1 } else { -1 })
}

impl Block<'_> {
    #[inline(always)]
    fn after(&self, plies: usize, track: Track) -> Lanes {
        let window = self.tracks.window(track, self.first);
        Lanes::from_fn(|lane| window[plies + lane])
    }

    #[inline(always)]
    fn now(&self, track: Track) -> Lanes {
        self.after(0, track)
    }

    /// That of the side that is to move now.
    #[inline(always)]
    fn lead_after(&self, plies: usize) -> Lanes {
        side() * self.after(plies, Track::Lead)
    }

    /// Negative past the end of the game.
    #[inline(always)]
    fn plies_left(&self) -> Lanes {
        Lanes::all((self.replay.plies() - self.first).min(MANY_PLIES) as i16) - lane_numbers()
    }

    /// 0 where there is no move to find, and otherwise 1.
    #[inline(always)]
    pub fn counts_for_sharpness(&self) -> [i16; LANES] {
        let fewest_left = i16::from(self.replay.mate.is_some());
        self.plies_left().is(|left| left >= fewest_left).0
    }

    /// Also 0 in check, and where the game is decided.
    #[inline(always)]
    pub fn counts_for_tension(&self) -> [i16; LANES] {
        let short_of_decisive = |plies| self.lead_after(plies).map(i16::abs).short_of(DECISIVE);
        let is_undecided = (short_of_decisive(0) + short_of_decisive(4)).clamp(0, 1);
        (Lanes(self.counts_for_sharpness()) * self.now(Track::Check).short_of(1) * is_undecided).0
    }

    #[inline(always)]
    pub fn inputs(&self) -> [[i16; LANES]; INPUTS] {
        let mut inputs = [[0; LANES]; INPUTS];
        let mut number = 0;
        self.each_input(|_name, row| {
            inputs[number] = row.0;
            number += 1;
        });
        inputs
    }

    /// They label the rows of the weights.
    pub fn input_names(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        self.each_input(|name, _row| names.push(name));
        names
    }

    /// A net this small cannot multiply, so some inputs are products.
    #[inline(always)]
    fn each_input(&self, mut input: impl FnMut(&'static str, Lanes)) {
        use Track::*;
        let in_check = self.now(Check);
        let mover = self.after(1, MoverValue);
        let takes = self.after(1, CapturedValue);
        let takes_back = self.after(1, Recapture);
        let lead = self.lead_after(0);
        let deficit = lead.short_of(0).clamp(0, 12);
        let first_movers_result = self.replay.winner().map_or(0, |winner| sign(winner) * sign(self.replay.turn(0)));
        let result = side() * Lanes::all(first_movers_result as i16);
        // Sharpness counts a gap double where missing the best move turns the score's sign.
        let likely_sign = (Lanes::all(2) * self.lead_after(4) + side() + result).clamp(-1, 1);
        let played = Lanes::all(self.first.min(MANY_PLIES) as i16) + lane_numbers();
        let end_is_near = self.plies_left().short_of(16);
        let end_is_in_sight = self.plies_left().short_of(64).map(|plies| plies >> 2);
        let gaps = self.now(SecondGap) + self.now(ThirdGap) + self.now(FourthGap) + self.now(FifthGap);
        let score = side() * self.now(Score);
        let sign_of_score = score.clamp(-32, 32).map(|score| score >> 3);

        input("in check", in_check);
        input("gives check", self.after(1, Check));
        input("is checked in reply", self.after(2, Check));
        input("checks on the next move", self.after(3, Check));
        input("missing moves", self.now(MissingMoves));
        input("has only one move", self.now(MissingMoves).is(|missing| missing == 4));
        input("best gain", self.now(BestGain));
        input("gap to the second move", self.now(SecondGap));
        input("gap to the third move", self.now(ThirdGap));
        input("gap to the fourth move", self.now(FourthGap));
        input("gap to the fifth move", self.now(FifthGap));
        input("gaps, by the sign of the score", (gaps * sign_of_score).map(|product| product >> 3));
        input("threat", self.now(Threat));
        input("second threat", self.now(SecondThreat));
        input("escapes", self.now(Escapes).clamp(0, 6));
        input("can be guarded", self.now(CanBeGuarded));
        input("our threat after the move", self.after(1, Threat));
        input("their threat after the reply", self.after(2, Threat));
        input("sign of the score", sign_of_score);
        input("score near equality", score.clamp(-160, 160).map(|score| score >> 4));
        input("score", score.map(|score| score >> 6));
        input("size of the score", score.map(|score| score.abs() >> 6));
        input("pawns", self.now(Pawns));
        input("pieces", self.now(Pieces));
        input("lack of pieces", self.now(Pieces).short_of(8));
        input("value of their last mover", self.now(MoverValue));
        input("value of the mover", mover);
        input("moves a pawn", mover.is(|value| value == 1));
        input("value that they took", self.now(CapturedValue));
        input("value taken", takes);
        input("value taken, by the likely sign of the score", takes * likely_sign);
        input("value taken, by the sign of the score", (takes * sign_of_score).map(|product| product >> 1));
        input("takes back", takes_back);
        input("value taken back", takes_back * takes);
        input("value taken in reply", self.after(2, CapturedValue));
        input("value taken on the next move", self.after(3, CapturedValue));
        input("lead", lead.clamp(-12, 12));
        input("deficit", deficit);
        input("deficit that is soon made good", deficit.clamp(0, 9) * self.lead_after(4).is(|lead| lead >= 0));
        input("material won lately", (side() * self.now(RecentGain)).clamp(-9, 9));
        input("lead after four plies", self.lead_after(4).clamp(-6, 6));
        input("lead after ten plies", self.lead_after(10).clamp(-6, 6));
        input("material won in six plies", (self.lead_after(6) - lead).clamp(-9, 9));
        input("size of the lead after ten plies", self.lead_after(10).map(|lead| lead.abs().min(12)));
        input("way through the opening", played.map(|plies| plies.min(32) >> 1));
        input("way through a long game", played.map(|plies| plies.min(160) >> 3));
        input("nearness of a decisive end", end_is_near * result * result);
        input("nearness of a win", (end_is_near + end_is_in_sight).map(|sum| sum >> 1) * result);
    }
}
