//! Lays the moves of two passages side by side, key move against key move.

use shakmaty::Role;

use crate::{
    features::{Replay, regions::seen_by, value},
    likeness::tactics::from_king,
    moments::Passage,
};

/// How many of its side's moves before the key and after it stand for a passage.
const MOST_MOVES: usize = 6;
/// What the key move weighs, and each move by its distance from the key.
const KEY_WEIGHT: f32 = 3.0;
const WEIGHTS: [f32; MOST_MOVES] = [1.5, 1.2, 1.0, 0.8, 0.7, 0.6];

/// A move and the reply to it, as its side sees the board.
#[derive(Clone, Copy)]
pub(super) struct Sketch {
    role: Role,
    victim: Option<Role>,
    check: bool,
    /// The piece is taken at once, and was worth more than what it took.
    is_given: bool,
    from: u8,
    to: u8,
    /// Where it lands, from the enemy king.
    from_king: [i8; 2],
    reply: Option<Role>,
}

fn points(holds: bool, points: u8) -> u8 {
    u8::from(holds) * points
}

impl Sketch {
    pub fn of(replay: &Replay, ply: usize) -> Sketch {
        let step = &replay.steps[ply];
        let reply = replay.steps.get(ply + 1);
        Sketch {
            role: step.role,
            victim: step.capture,
            check: step.check,
            is_given: reply.is_some_and(|reply| reply.to == step.to) && value(step.role) > step.captured(),
            from: seen_by(step.side, step.from),
            to: seen_by(step.side, step.to),
            from_king: from_king(replay.king(ply, !step.side), step.to, step.side).map(|offset| offset as i8),
            reply: reply.map(|reply| reply.role),
        }
    }

    /// From 0 to 1. The same move on the other wing is the same move.
    pub fn likeness(self, other: Sketch) -> f32 {
        const OTHER_WING: u8 = 7;
        const ALL: f32 = 20.0;
        let is_same = |own: u8, others: u8| own == others || own == others ^ OTHER_WING;
        let place = points(is_same(self.to, other.to), 4).max(points(self.from_king == other.from_king, 3));
        let points = points(self.role == other.role, 6)
            + place.max(points(self.to / 8 == other.to / 8, 1))
            + points(is_same(self.from, other.from), 1)
            + points(self.victim.is_some() == other.victim.is_some(), 1)
            + points(self.victim == other.victim, 1)
            + points(self.check == other.check, 2)
            + points(self.is_given == other.is_given, 3)
            + points(self.reply == other.reply, 2);
        // Any two moves have half of the points, so only those above that count.
        (2.0 * f32::from(points) / ALL - 1.0).max(0.0)
    }
}

/// The moves of a passage's side.
#[derive(Clone)]
pub(super) struct Moves {
    key: Sketch,
    /// Both lead away from the key.
    before: Vec<Sketch>,
    after: Vec<Sketch>,
}

/// The best sum over pairs of moves that keep their order. A move that only one passage has is passed over.
fn best_alignment(ours: &[Sketch], theirs: &[Sketch]) -> f32 {
    let mut best = [0.0f32; MOST_MOVES + 1];
    for (own, own_weight) in ours.iter().zip(WEIGHTS) {
        let without_own = best;
        for (place, (others, others_weight)) in theirs.iter().zip(WEIGHTS).enumerate() {
            let paired = without_own[place] + own.likeness(*others) * own_weight.min(others_weight);
            best[place + 1] = paired.max(without_own[place + 1]).max(best[place]);
        }
    }
    best[theirs.len()]
}

impl Moves {
    pub fn of(replay: &Replay, Passage { key, span, .. }: Passage) -> Moves {
        let sketch = |ply| Sketch::of(replay, ply);
        Moves {
            key: sketch(key),
            before: (span.first..=key).rev().step_by(2).skip(1).take(MOST_MOVES).map(sketch).collect(),
            after: (key..=span.last).step_by(2).skip(1).take(MOST_MOVES).map(sketch).collect(),
        }
    }

    fn mass(&self) -> f32 {
        KEY_WEIGHT + WEIGHTS[..self.before.len()].iter().chain(&WEIGHTS[..self.after.len()]).sum::<f32>()
    }

    /// From 0 to 1.
    pub fn align(&self, other: &Moves) -> f32 {
        let sum = KEY_WEIGHT * self.key.likeness(other.key)
            + best_alignment(&self.before, &other.before)
            + best_alignment(&self.after, &other.after);
        sum / (self.mass() * other.mass()).sqrt()
    }

    /// How well these moves fit a game's with the key at a ply, move for move. `game` has a sketch for each ply.
    pub fn fit_at(&self, game: &[Sketch], key: usize) -> f32 {
        let fit = |((own, others), weight): ((&Sketch, &Sketch), f32)| weight * own.likeness(*others);
        let before = self.before.iter().zip(game[1..=key].iter().rev().step_by(2).skip(1)).zip(WEIGHTS);
        let after = self.after.iter().zip(game[key..].iter().step_by(2).skip(1)).zip(WEIGHTS);
        KEY_WEIGHT * self.key.likeness(game[key]) + before.map(fit).sum::<f32>() + after.map(fit).sum::<f32>()
    }
}
