//! A condition at work on a game: it is shown one block after another, and remembers what it must.

use shakmaty::{Bitboard, Color, Position, Role, Square, attacks::pawn_attacks};

use super::{
    block::{ByPly, Moment, Plies, PlyBlock},
    condition::{Expression, Operand, PiecePath, Predicate},
    outlook::{Marks, Outlook},
};
use crate::game::{Played, QuickPosition, Turn, exchange, moves_of};

pub(super) enum RunningTest {
    Is(Predicate),
    /// `done` has, for each step, the squares of the pieces whose last move was that step.
    Path {
        path: PiecePath,
        done: Vec<Bitboard>,
    },
    Not(Box<RunningTest>),
    All(Vec<RunningTest>),
    Any(Vec<RunningTest>),
    /// `run` is how long it has held so far.
    For {
        held: Box<RunningTest>,
        plies: usize,
        run: usize,
    },
    /// The second part counts at any ply before `open_until`.
    Then {
        first: Box<RunningTest>,
        second: Box<RunningTest>,
        within: usize,
        open_until: usize,
    },
}

/// Longer than any game.
const FOR_EVER: usize = 1 << 20;

impl RunningTest {
    pub fn new(condition: &Expression) -> RunningTest {
        let boxed = |part: &Expression| Box::new(RunningTest::new(part));
        let cheapest_first = |parts: &[Expression]| {
            let mut tests: Vec<_> = parts.iter().map(RunningTest::new).collect();
            tests.sort_by_key(RunningTest::cost);
            tests
        };
        match condition {
            Expression::Is(fact) => RunningTest::Is(*fact),
            Expression::Path(path) => {
                RunningTest::Path { path: path.clone(), done: vec![Bitboard::EMPTY; path.steps.len()] }
            }
            Expression::Not(denied) => RunningTest::Not(boxed(denied)),
            Expression::All(parts) => RunningTest::All(cheapest_first(parts)),
            Expression::Any(parts) => RunningTest::Any(cheapest_first(parts)),
            Expression::For { held, plies } => {
                RunningTest::For { held: boxed(held), plies: usize::from(*plies), run: 0 }
            }
            Expression::Then { first, second, within } => RunningTest::Then {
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
            RunningTest::Is(
                Predicate::Sacrifice(_) | Predicate::Motif { .. } | Predicate::Mate | Predicate::Stalemate,
            ) => 0,
            RunningTest::Path { .. } | RunningTest::Is(Predicate::Castles { .. }) => 1,
            RunningTest::Is(Predicate::Stands(pieces)) => 2 + pieces.squares.count(),
            _ => 100,
        }
    }

    /// Makes it ready for another game.
    pub fn forget(&mut self) {
        match self {
            RunningTest::Is(_) => {}
            RunningTest::Path { done, .. } => done.fill(Bitboard::EMPTY),
            RunningTest::Not(denied) => denied.forget(),
            RunningTest::All(parts) | RunningTest::Any(parts) => parts.iter_mut().for_each(RunningTest::forget),
            RunningTest::For { held, run, .. } => {
                held.forget();
                *run = 0;
            }
            RunningTest::Then { first, second, open_until, .. } => {
                first.forget();
                second.forget();
                *open_until = 0;
            }
        }
    }

    /// Those of the asked plies at which it holds. It must be shown every block, even if nothing is asked.
    pub fn holds(&mut self, block: &PlyBlock, asked: Plies, marks: &Marks) -> Plies {
        match self {
            RunningTest::Is(_) if asked == Plies::NONE => asked,
            RunningTest::Is(fact) => fact_holds(fact, block, asked, marks),
            RunningTest::Path { path, done } => {
                let followed = if path.steps.len() == 1 { asked } else { block.all() };
                asked & path_ends(path, done, block, followed)
            }
            RunningTest::Not(denied) => asked & !denied.holds(block, asked, marks),
            RunningTest::All(parts) => parts.iter_mut().fold(asked, |left, part| part.holds(block, left, marks)),
            RunningTest::Any(parts) => {
                parts.iter_mut().fold(Plies::NONE, |found, part| found | part.holds(block, asked & !found, marks))
            }
            RunningTest::For { held, plies, run } => {
                let holding = held.holds(block, block.all(), marks);
                asked & long_runs(holding, block.moments.len(), *plies, run)
            }
            RunningTest::Then { first, second, within, open_until } => {
                let mut open = Plies::before(open_until.saturating_sub(block.first_ply));
                if *open_until < FOR_EVER {
                    for place in first.holds(block, block.all(), marks).places() {
                        open = open | (Plies::before(place + 1 + *within) & !Plies::before(place + 1));
                        *open_until = block.first_ply + place + 1 + *within;
                    }
                }
                second.holds(block, asked & open, marks)
            }
        }
    }

    /// `false` only if it cannot hold at any ply that is still to be tested.
    pub fn may_yet_hold(&self, outlook: &Outlook) -> bool {
        match self {
            RunningTest::Is(fact) => outlook.allows(fact),
            RunningTest::Path { path, done } => {
                let unfinished = &done[..done.len() - 1];
                let steps_made = unfinished.iter().rposition(|pieces| pieces.any()).map_or(0, |step| step + 1);
                let arrivals = outlook.arrivals(&path.mover);
                (steps_made > 0 || outlook.reach(&path.mover).any())
                    && path.steps[steps_made..].iter().all(|step| step.squares.intersects(arrivals))
            }
            RunningTest::Not(_) => true,
            RunningTest::All(parts) => parts.iter().all(|part| part.may_yet_hold(outlook)),
            RunningTest::Any(parts) => parts.iter().any(|part| part.may_yet_hold(outlook)),
            RunningTest::For { held, .. } => held.may_yet_hold(outlook),
            RunningTest::Then { first, second, open_until, .. } => {
                (*open_until > outlook.next_ply || first.may_yet_hold(outlook)) && second.may_yet_hold(outlook)
            }
        }
    }
}

/// The plies that end a run of at least `least`. `run` carries the last one over to the next block.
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

/// Those of the followed plies that end the path.
fn path_ends(path: &PiecePath, done: &mut [Bitboard], block: &PlyBlock, followed: Plies) -> Plies {
    // Only a move to or from the squares of a step can change what is done.
    let on_the_way = path.steps.iter().fold(Bitboard::EMPTY, |squares, step| squares | step.squares);
    let touches = |played: Played| on_the_way.intersects(Bitboard::from(played.from).with(played.to));
    let touching = block.which(followed, |moment| moment.played.is_some_and(touches));
    block.which(touching, |moment| follow(path, done, moment))
}

/// Takes note of one move. Gives whether it ends the path.
#[inline]
fn follow(path: &PiecePath, done: &mut [Bitboard], moment: &Moment) -> bool {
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

#[inline]
fn lead(side: Color, position: &QuickPosition) -> i32 {
    let mut lead = 0;
    for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        let count = |side| (position.by_role(role) & position.by_color(side)).count() as i32;
        lead += exchange::value(role) * (count(side) - count(!side));
    }
    lead
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn amounts(amount: &Operand, block: &PlyBlock) -> ByPly<i32> {
    let mut amounts = [0; _];
    match amount {
        Operand::Number(number) => amounts.fill(*number),
        Operand::Count(pieces) => {
            for (amount, squares) in amounts.iter_mut().zip(block.squares(pieces)) {
                *amount = squares.count() as i32;
            }
        }
        Operand::Lead(side) => {
            for (amount, moment) in amounts.iter_mut().zip(&block.moments) {
                *amount = lead(*side, &moment.position);
            }
        }
    }
    amounts
}

#[inline]
pub(super) fn attacked_from(square: Square, position: &QuickPosition) -> Bitboard {
    match position.role_at(square) {
        None => Bitboard::EMPTY,
        Some(Role::Pawn) => pawn_attacks(Color::from_white(position.by_color(Color::White).contains(square)), square),
        Some(role) => moves_of(role, square, position.occupied()),
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn fact_holds(fact: &Predicate, block: &PlyBlock, asked: Plies, marks: &Marks) -> Plies {
    match fact {
        Predicate::Stands(pieces) => {
            let squares = block.squares(pieces);
            asked.which(|place| squares[place].any())
        }
        Predicate::Compares { left, comparison, right } => {
            let left = amounts(left, block);
            let right = amounts(right, block);
            asked.which(|place| comparison.holds(left[place], right[place]))
        }
        Predicate::Attacks { attackers, targets } => {
            let attackers = block.squares(attackers);
            let targets = block.squares(targets);
            asked.which(|place| attackers[place].any() & targets[place].any()).which(|place| {
                let position = &block.moments[place].position;
                attackers[place].into_iter().any(|square| attacked_from(square, position).intersects(targets[place]))
            })
        }
        Predicate::Check => block.which(asked, |Moment { position, .. }| position.is_in_check(position.turn)),
        Predicate::Mate | Predicate::Stalemate => {
            block.which(asked & block.last_if_final(), |Moment { position, .. }| {
                position.is_in_check(position.turn) == (*fact == Predicate::Mate)
                    && position.to_chess().is_some_and(|position| position.legal_moves().is_empty())
            })
        }
        Predicate::Castles { side, wing } => block.which(asked, |moment| {
            let castles = |turn| matches!(turn, Turn::Move(played) if played.castling_side() == Some(*wing));
            moment.position.turn != *side && moment.played.is_some_and(|played| castles(played.turn()))
        }),
        Predicate::Sacrifice(_) | Predicate::Motif { .. } => {
            asked & marks.plies(*fact).fold(Plies::NONE, |plies, ply| plies | block.only(ply.index()))
        }
    }
}
