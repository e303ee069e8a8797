//! A condition at work on a game: it is shown one stretch after another, and remembers what it must.

use shakmaty::{Bitboard, Color, Position, Role, attacks::pawn_attacks};

use super::{
    condition::{Amount, Condition, Fact, Path},
    outlook::{Marks, Outlook},
    pieces::PieceSet,
    stretch::{Moment, Plies, Stretch},
};
use crate::game::{QuickPosition, Turn, exchange, moves_of};

pub(super) enum Trial {
    Is(Fact),
    /// `done` has, for each step, the squares of the pieces whose last move was that step.
    Path {
        path: Path,
        done: Vec<Bitboard>,
    },
    Not(Box<Trial>),
    All(Vec<Trial>),
    Any(Vec<Trial>),
    /// `run` is how long it has held so far.
    For {
        held: Box<Trial>,
        plies: usize,
        run: usize,
    },
    /// The second part counts at any ply before `open_until`.
    Then {
        first: Box<Trial>,
        second: Box<Trial>,
        within: usize,
        open_until: usize,
    },
}

/// Longer than any game.
const FOR_EVER: usize = 1 << 20;

impl Trial {
    pub fn new(condition: &Condition) -> Trial {
        let boxed = |part: &Condition| Box::new(Trial::new(part));
        let cheapest_first = |parts: &[Condition]| {
            let mut tests: Vec<_> = parts.iter().map(Trial::new).collect();
            tests.sort_by_key(Trial::cost);
            tests
        };
        match condition {
            Condition::Is(fact) => Trial::Is(*fact),
            Condition::Path(path) => Trial::Path { path: path.clone(), done: vec![Bitboard::EMPTY; path.steps.len()] },
            Condition::Not(denied) => Trial::Not(boxed(denied)),
            Condition::All(parts) => Trial::All(cheapest_first(parts)),
            Condition::Any(parts) => Trial::Any(cheapest_first(parts)),
            Condition::For { held, plies } => Trial::For { held: boxed(held), plies: usize::from(*plies), run: 0 },
            Condition::Then { first, second, within } => Trial::Then {
                first: boxed(first),
                second: boxed(second),
                within: within.map_or(FOR_EVER, usize::from),
                open_until: 0,
            },
        }
    }

    /// Low for a test that is quick and seldom holds, since it spares the tests after it.
    fn cost(&self) -> usize {
        match self {
            Trial::Is(Fact::Sacrifice(_) | Fact::Motif { .. } | Fact::Mate | Fact::Stalemate) => 0,
            Trial::Path { .. } | Trial::Is(Fact::Castles { .. }) => 1,
            Trial::Is(Fact::Stands(pieces)) => 2 + pieces.squares.count(),
            _ => 100,
        }
    }

    /// Makes it ready for another game.
    pub fn forget(&mut self) {
        match self {
            Trial::Is(_) => {}
            Trial::Path { done, .. } => done.fill(Bitboard::EMPTY),
            Trial::Not(denied) => denied.forget(),
            Trial::All(parts) | Trial::Any(parts) => parts.iter_mut().for_each(Trial::forget),
            Trial::For { held, run, .. } => {
                held.forget();
                *run = 0;
            }
            Trial::Then { first, second, open_until, .. } => {
                first.forget();
                second.forget();
                *open_until = 0;
            }
        }
    }

    /// Those of the asked plies at which it holds. It must be shown every stretch, even if nothing is asked.
    pub fn holds(&mut self, stretch: &Stretch, asked: Plies, marks: &Marks) -> Plies {
        match self {
            Trial::Is(_) if asked == Plies::NONE => asked,
            Trial::Is(fact) => fact_holds(fact, stretch, asked, marks),
            Trial::Path { path, done } => {
                let followed = if path.steps.len() == 1 { asked } else { stretch.all() };
                asked & stretch.which(followed, |moment| follow(path, done, moment))
            }
            Trial::Not(denied) => asked & !denied.holds(stretch, asked, marks),
            Trial::All(parts) => parts.iter_mut().fold(asked, |left, part| part.holds(stretch, left, marks)),
            Trial::Any(parts) => {
                parts.iter_mut().fold(Plies::NONE, |found, part| found | part.holds(stretch, asked & !found, marks))
            }
            Trial::For { held, plies, run } => {
                let holding = held.holds(stretch, stretch.all(), marks);
                asked & long_runs(holding, stretch.moments.len(), *plies, run)
            }
            Trial::Then { first, second, within, open_until } => {
                let mut open = Plies::before(open_until.saturating_sub(stretch.first_ply));
                if *open_until < FOR_EVER {
                    for place in first.holds(stretch, stretch.all(), marks).places() {
                        open = open | (Plies::before(place + 1 + *within) & !Plies::before(place + 1));
                        *open_until = stretch.first_ply + place + 1 + *within;
                    }
                }
                second.holds(stretch, asked & open, marks)
            }
        }
    }

    /// `false` only if it cannot hold at any ply that is still to be tested.
    pub fn may_yet_hold(&self, outlook: &Outlook) -> bool {
        match self {
            Trial::Is(fact) => outlook.allows(fact),
            Trial::Path { path, done } => {
                let unfinished = &done[..done.len() - 1];
                let steps_made = unfinished.iter().rposition(|pieces| pieces.any()).map_or(0, |step| step + 1);
                (steps_made > 0 || outlook.reach(&path.mover).any())
                    && path.steps[steps_made..].iter().all(|step| step.squares.intersects(outlook.arrivals))
            }
            Trial::Not(_) => true,
            Trial::All(parts) => parts.iter().all(|part| part.may_yet_hold(outlook)),
            Trial::Any(parts) => parts.iter().any(|part| part.may_yet_hold(outlook)),
            Trial::For { held, .. } => held.may_yet_hold(outlook),
            Trial::Then { first, second, open_until, .. } => {
                (*open_until > outlook.next_ply || first.may_yet_hold(outlook)) && second.may_yet_hold(outlook)
            }
        }
    }
}

/// The plies that end a run of at least `least`. `run` carries the last one over to the next stretch.
fn long_runs(holding: Plies, length: usize, least: usize, run: &mut usize) -> Plies {
    if holding == Plies::NONE {
        *run = 0;
        return holding;
    }
    (0..length).fold(Plies::NONE, |ends, place| {
        *run = if holding.contains(place) { *run + 1 } else { 0 };
        ends | Plies::only_if(place, *run >= least)
    })
}

/// Takes note of one move. Gives whether it ends the path.
#[inline(always)]
fn follow(path: &Path, done: &mut [Bitboard], moment: &Moment) -> bool {
    let Some(played) = moment.played else { return false };
    let side = !moment.position.turn;
    let victim = played.capture.map(|role| role.of(!side));
    let mut is_ready = path.mover.include(Some(played.role.of(side)), played.from);
    let mut has_arrived = false;
    for (step, done) in path.steps.iter().zip(done) {
        has_arrived = is_ready & step.include(victim, played.to);
        is_ready = done.contains(played.from);
        done.discard(played.from);
        done.set(played.to, has_arrived);
    }
    has_arrived
}

#[inline(always)]
fn amount(amount: &Amount, position: &QuickPosition) -> i32 {
    match amount {
        Amount::Number(number) => *number,
        Amount::Count(pieces) => pieces.on(position).count() as i32,
        Amount::Lead(side) => {
            let mut lead = 0;
            for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
                let count = |side| (position.by_role(role) & position.by_color(side)).count() as i32;
                lead += exchange::value(role) * (count(*side) - count(!*side));
            }
            lead
        }
    }
}

#[inline(always)]
fn attacks(attackers: &PieceSet, targets: &PieceSet, position: &QuickPosition) -> bool {
    let targets = targets.on(position);
    let attacked_from = |square| match position.role_at(square) {
        None => Bitboard::EMPTY,
        Some(Role::Pawn) => pawn_attacks(Color::from_white(position.by_color(Color::White).contains(square)), square),
        Some(role) => moves_of(role, square, position.occupied()),
    };
    targets.any() && attackers.on(position).into_iter().any(|square| attacked_from(square).intersects(targets))
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn fact_holds(fact: &Fact, stretch: &Stretch, asked: Plies, marks: &Marks) -> Plies {
    match fact {
        Fact::Stands(pieces) => stretch.which(asked, |moment| pieces.on(&moment.position).any()),
        Fact::Compares { left, comparison, right } => stretch
            .which(asked, |Moment { position, .. }| comparison.holds(amount(left, position), amount(right, position))),
        Fact::Attacks { attackers, targets } => {
            stretch.which(asked, |moment| attacks(attackers, targets, &moment.position))
        }
        Fact::Check => stretch.which(asked, |Moment { position, .. }| position.is_in_check(position.turn)),
        Fact::Mate | Fact::Stalemate => {
            stretch.which(asked & stretch.last_if_final(), |Moment { position, .. }| {
                position.is_in_check(position.turn) == (*fact == Fact::Mate)
                    && position.to_chess().is_some_and(|position| position.legal_moves().is_empty())
            })
        }
        Fact::Castles { side, wing } => stretch.which(asked, |moment| {
            let castles = |turn| matches!(turn, Turn::Move(played) if played.castling_side() == Some(*wing));
            moment.position.turn != *side && moment.played.is_some_and(|played| castles(played.turn()))
        }),
        Fact::Sacrifice(_) | Fact::Motif { .. } => {
            asked & marks.plies(*fact).fold(Plies::NONE, |plies, ply| plies | stretch.only(ply.index()))
        }
    }
}
