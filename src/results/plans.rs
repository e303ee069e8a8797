//! A plan in words, and as the pattern that finds it.

use shakmaty::{Color, Role};

use crate::{
    explore::{Deed, Plan, TypicalPlan},
    features::role_name,
};

fn letter(role: Role) -> char {
    role.upper_char()
}

pub(super) fn words(typical: &TypicalPlan) -> String {
    let Plan { side, deed } = typical.plan;
    let dots = side.fold_wb("", "...");
    match deed {
        Deed::Push { to } => {
            let kind = if typical.is_break() { "break" } else { "advance" };
            let first = typical.earlier_push().map_or(String::new(), |square| format!("{square}-"));
            format!("the {kind} {dots}{first}{to}")
        }
        Deed::Post { role, to } => format!("{} to {to}", role_name(role)),
        Deed::Route { role, from, via, to } => format!("the manoeuvre {dots}{}{from}-{via}-{to}", letter(role)),
        Deed::PawnTrade { from, on } => format!("the trade {dots}{from}x{on}"),
        Deed::MinorTrade { role, on } => format!("the trade {dots}{}x{on}", letter(role)),
        Deed::HeavyTrade { role } => format!("trading {}s", role_name(role)),
        Deed::Castling { is_long } => format!("castling {}", if is_long { "long" } else { "short" }),
        Deed::Sacrifice { role, on, captures: true } => format!("the sacrifice {dots}{}x{on}", letter(role)),
        Deed::Sacrifice { role, on, captures: false } => format!("giving up the {} on {on}", role_name(role)),
    }
}

/// For `--side` set to the plan's side, and so written as if that were White.
pub(super) fn pattern(plan: Plan) -> String {
    let for_white = if plan.side == Color::White { plan } else { plan.mirrored() };
    match for_white.deed {
        Deed::Push { to } => format!("P--{to}"),
        Deed::Post { role, to } => format!("{}--{to}", letter(role)),
        Deed::Route { role, from, via, to } => format!("{}{from}--{via}--{to}", letter(role)),
        Deed::PawnTrade { from, on } => format!("P{from}1-8x{on}"),
        Deed::MinorTrade { role, on } => format!("{}x[nb]{on}", letter(role)),
        Deed::HeavyTrade { role } => format!("{}x{}", letter(role), role.char()),
        Deed::Castling { is_long } => if is_long { "O-O-O" } else { "O-O" }.into(),
        Deed::Sacrifice { role, on, captures } => {
            format!("sacrifice {}{}{on}", letter(role), if captures { "x" } else { "" })
        }
    }
}
