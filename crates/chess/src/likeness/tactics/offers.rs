//! Clues of the pieces that a side offered: what and where, what followed, and what it was for.

use shakmaty::{ByColor, File, Role};

use super::{king::from_king, sacrifices};
use crate::{
    features::{
        Features, Replay, is_middlegame,
        regions::{Wing, seen_by},
        role_code,
        sacrifice::{Fate, Offer},
        value,
    },
    ideas::{
        Ideas, Motif,
        tactics::{Combination, clarity},
    },
    likeness::{
        family::Family,
        tally::{Occurrence, Tally, pack},
    },
};

/// Moves that are at most this many plies apart belong to one attack.
const ONE_ATTACK: usize = 12;
/// The plies that count as the last moves of a game.
const LAST_PLIES: usize = 8;
/// A perpetual check that ends the game within this many plies of an offer is what the offer was for.
const DRAWING_PLIES: usize = 16;
/// With fewer pieces than this, in pawns, a side that gives one up is not attacking.
const LEAST_FORCE: i32 = 14;
/// An offer below this level is noted only by its square.
const TELLING_LEVEL: usize = 3;

/// An offer in its setting: the game that it was made in.
#[derive(Clone, Copy)]
struct Setting<'a> {
    replay: &'a Replay,
    offer: &'a Offer,
    /// How much it mattered, from 0 to 7.
    level: usize,
}

impl<'a> Setting<'a> {
    fn new(features: &'a Features, offer: &'a Offer) -> Setting<'a> {
        let replay = &features.replay;
        let ply = offer.ply;
        let is_near_end = replay.plies() <= ply + LAST_PLIES;
        let wins_soon = is_near_end && replay.winner() == Some(offer.side);
        let is_last_throw = is_near_end && replay.winner() == Some(!offer.side);
        let has_force = replay.steps[ply].material.pieces(offer.side) >= LEAST_FORCE;
        let level = match offer.fate {
            Fate::Sacrificed => features.sacrifice_at(ply).map_or(7, sacrifices::level),
            Fate::Failed if offer.is_unsound_sacrifice(replay) => 6,
            Fate::Failed if has_force && !is_last_throw => 4,
            Fate::WonBack | Fate::Failed if wins_soon => 4,
            Fate::Declined if wins_soon && has_force => 3,
            Fate::WonBack | Fate::Failed | Fate::Declined => 1,
        };
        Setting { replay, offer, level }
    }

    fn ply(self) -> usize {
        self.offer.ply
    }

    fn checks(self) -> bool {
        self.replay.steps[self.ply()].check
    }

    fn plies_left(self) -> usize {
        self.replay.plies() - self.ply()
    }

    fn wins(self) -> bool {
        self.replay.winner() == Some(self.offer.side)
    }

    /// In an ending, the same piece on the same square is another idea, so the code tells the two apart.
    fn piece_code(self) -> u8 {
        let is_ending = !is_middlegame(self.replay.steps[self.ply()].material);
        self.offer.role as u8 | u8::from(is_ending) << 3
    }

    fn is_at_king(self) -> bool {
        self.offer.square.distance(self.replay.king(self.ply(), !self.offer.side)) <= 2
    }

    /// The level of its clues by square. The classic squares are where a piece captures, stands in the
    /// centre or faces the king. Any other is an accident, however rare it is.
    fn square_level(self) -> usize {
        let is_central = (File::C..=File::F).contains(&self.offer.square.file());
        if self.offer.victim.is_some() || is_central || self.is_at_king() { self.level } else { self.level / 2 }
    }

    fn occurrence(self, level: usize) -> Occurrence {
        Occurrence::event(self.ply(), self.offer.side, level)
    }

    /// Whether the piece was put there, taken at once, and still missing three moves later.
    fn is_plain_sacrifice(self) -> bool {
        let Setting { replay, offer, .. } = self;
        let ply = self.ply();
        let is_missing = |later: usize| replay.piece_lead(later, offer.side) < replay.piece_lead(ply - 1, offer.side);
        replay.steps[ply].to == offer.square && offer.taken == Some(ply + 1) && (ply + 1..=ply + 6).all(is_missing)
    }

    fn note_place(self, tally: &mut Tally) {
        let Setting { replay, offer, level } = self;
        let piece = self.piece_code();
        let square = seen_by(offer.side, offer.square);
        let victim = role_code(offer.victim);
        let occurrence = self.occurrence(self.square_level());
        tally.note(occurrence, Family::OfferSquare, pack([piece, square, victim]));
        if level < TELLING_LEVEL {
            return;
        }
        let loses = replay.winner() == Some(!offer.side);
        let with_result = pack([piece, square, victim, self.wins().into(), loses.into()]);
        tally.note(occurrence, Family::OfferResult, with_result);
        if self.is_plain_sacrifice() {
            tally.note(occurrence, Family::OfferKept, pack([piece, square, victim]));
        }
        if self.is_at_king() {
            let king = replay.king(self.ply(), !offer.side);
            let [file, rank] = from_king(king, offer.square, offer.side).map(|offset| offset as u8);
            let what = pack([piece, file, rank, victim.min(2), (Wing::of(king) == Wing::Centre).into()]);
            tally.note(self.occurrence(level), Family::OfferAtKing, what);
        }
    }

    fn note_follow_up(self, tally: &mut Tally) {
        let Setting { replay, offer, level } = self;
        let Some(taken) = offer.taken else { return };
        let Some(next) = replay.steps.get(taken + 1) else { return };
        let squares =
            [self.piece_code(), seen_by(offer.side, offer.square), next.role as u8, seen_by(offer.side, next.to)];
        tally.note(self.occurrence(self.square_level()), Family::OfferThen, pack(squares));
        let victim = role_code(offer.victim).min(Role::Knight as u8);
        let taker = replay.steps[taken].role;
        let roles = [offer.role as u8, victim, self.checks().into(), taker as u8, next.role as u8, next.check.into()];
        tally.note(self.occurrence(level), Family::OfferRoles, pack(roles));
    }

    /// Each bound that the end of the game is within counts, so that quicker finishes are more alike.
    fn note_finish(self, tally: &mut Tally) {
        let Setting { replay, offer, level } = self;
        let occurrence = self.occurrence(level + 2);
        let is_taken = offer.taken.is_some();
        for bound in [6, 12].into_iter().filter(|&bound| self.plies_left() <= bound) {
            let what = pack([self.piece_code(), bound as u8, is_taken.into(), (bound == 6 && self.checks()).into()]);
            tally.note(occurrence, Family::OfferFinish, what);
        }
        if is_taken && self.plies_left() <= LAST_PLIES {
            let is_for_little = offer.victim.map_or(0, value) <= 1;
            let ends_behind = replay.lead(replay.plies(), offer.side) < 0;
            let what = pack([offer.role as u8, is_for_little.into(), ends_behind.into()]);
            tally.note(occurrence, Family::OfferDecides, what);
        }
    }

    /// The motifs that the offer makes, or that come within two moves of it.
    fn note_motifs(self, line: &Combination, tally: &mut Tally) {
        let role = self.offer.role;
        if line.side != self.offer.side || line.at(self.ply()).is_none() || self.ply() > line.last_played {
            return;
        }
        for tactic in line.tactics.iter().filter(|tactic| (self.ply()..=self.ply() + 4).contains(&tactic.ply)) {
            let occurrence = self.occurrence(clarity(self.replay, line, tactic) / 2);
            tally.note(occurrence, Family::OfferForMotif, pack([role as u8, tactic.motif as u8]));
        }
    }

    fn note_hunt_or_draw(self, ideas: &Ideas, tally: &mut Tally) {
        let Setting { replay, offer, level } = self;
        for idea in ideas.list.iter().filter(|idea| idea.side == offer.side && idea.last_ply.index() > offer.ply) {
            let deficit = -replay.lead(replay.plies(), offer.side);
            match idea.motif {
                Motif::PerpetualCheck if deficit > 0 && self.plies_left() <= DRAWING_PLIES => {
                    let occurrence = self.occurrence(level.max(5));
                    tally.note(occurrence, Family::OfferForDraw, 0);
                    // A draw that saves a game which was going badly is another story than an attack that only draws.
                    let earlier = replay.settled(replay.plies().saturating_sub(DRAWING_PLIES)).min(offer.ply - 1);
                    let was_behind = replay.lead(earlier, offer.side) <= -2;
                    let story = pack([was_behind.into(), (deficit >= 3).into()]);
                    tally.note(occurrence, Family::OfferForDraw, story);
                }
                Motif::KingHunt if level >= TELLING_LEVEL && idea.ply.index() <= self.ply() + ONE_ATTACK => {
                    let occurrence = self.occurrence(level.min(usize::from(idea.clarity / 2) + 1));
                    tally.note(occurrence, Family::OfferForHunt, self.wins().into());
                }
                _ => {}
            }
        }
    }

    fn note_series(self, earlier: Setting, tally: &mut Tally) {
        let occurrence = self.occurrence(self.level.min(earlier.level + 1));
        let taken = [earlier, self].iter().filter(|setting| setting.offer.taken.is_some()).count();
        tally.note(occurrence, Family::OfferSeries, pack([taken as u8, self.wins().into()]));
        let pieces = pack([earlier.offer.role as u8, self.offer.role as u8]);
        tally.note(occurrence, Family::OfferPair, pieces);
    }
}

pub(super) fn gather(features: &Features, ideas: &Ideas, tally: &mut Tally) {
    let mut latest = ByColor::<Option<Setting>>::default();
    for offer in &ideas.offers {
        let setting = Setting::new(features, offer);
        setting.note_place(tally);
        setting.note_hunt_or_draw(ideas, tally);
        for line in &ideas.combinations {
            setting.note_motifs(line, tally);
        }
        if setting.level < TELLING_LEVEL {
            continue;
        }
        setting.note_follow_up(tally);
        if setting.wins() {
            setting.note_finish(tally);
        }
        let earlier = latest[offer.side].replace(setting);
        if let Some(earlier) = earlier.filter(|earlier| setting.ply() <= earlier.ply() + ONE_ATTACK) {
            setting.note_series(earlier, tally);
        }
    }
}
