//! A plan as `--plan` takes it, in words, and as the pattern that is nearest to it.

use std::{fmt, str::FromStr};

use shakmaty::{Color, File, Role, Square};

use super::{Action, Plan};
use crate::features::role_name;

fn letter(role: Role) -> char {
    role.upper_char()
}

impl Action {
    /// What is written before its move.
    fn kind(self) -> &'static str {
        match self {
            Action::Break { .. } => "break ",
            Action::PawnTrade { .. } | Action::MinorTrade { .. } | Action::HeavyTrade { .. } => "trade ",
            Action::Sacrifice { .. } => "sacrifice ",
            Action::Push { .. } | Action::Post { .. } | Action::Route { .. } | Action::Castling { .. } => "",
        }
    }

    fn notation(self) -> String {
        match self {
            Action::Push { to } | Action::Break { to } => to.to_string(),
            Action::Post { role, to } => format!("{}{to}", letter(role)),
            Action::Route { role, from, via, to } => format!("{}{from}-{via}-{to}", letter(role)),
            Action::PawnTrade { from, on } => format!("{from}x{on}"),
            Action::MinorTrade { role, on } => format!("{}x{on}", letter(role)),
            Action::HeavyTrade { role } => format!("{}s", role_name(role)),
            Action::Castling { is_long } => if is_long { "O-O-O" } else { "O-O" }.into(),
            Action::Sacrifice { role, on, captures } => {
                format!("{}{}{on}", letter(role), if captures { "x" } else { "" })
            }
        }
    }

    fn read(kind: &str, notation: &str) -> Option<Action> {
        let square = |name: &[u8]| Square::from_ascii(name).ok();
        let piece = |letter: &u8| Role::from_char((*letter).into()).filter(|_| b"NBRQK".contains(letter));
        Some(match (kind, notation.as_bytes()) {
            ("", b"O-O") => Action::Castling { is_long: false },
            ("", b"O-O-O") => Action::Castling { is_long: true },
            ("", to @ [_, _]) => Action::Push { to: square(to)? },
            ("", [role, path @ ..]) => {
                let role = piece(role)?;
                let path: Vec<_> = path.split(|&sign| sign == b'-').map(square).collect::<Option<_>>()?;
                match path[..] {
                    [to] => Action::Post { role, to },
                    [from, via, to] => Action::Route { role, from, via, to },
                    _ => return None,
                }
            }
            ("break", to) => Action::Break { to: square(to)? },
            ("trade", b"rooks") => Action::HeavyTrade { role: Role::Rook },
            ("trade", b"queens") => Action::HeavyTrade { role: Role::Queen },
            ("trade", [file @ b'a'..=b'h', b'x', on @ ..]) => {
                Action::PawnTrade { from: File::from_char((*file).into())?, on: square(on)? }
            }
            ("trade", [role, b'x', on @ ..]) => Action::MinorTrade { role: piece(role)?, on: square(on)? },
            ("sacrifice", [role, place @ ..]) => {
                let on = square(place.strip_prefix(b"x").unwrap_or(place))?;
                Action::Sacrifice { role: piece(role)?, on, captures: place.starts_with(b"x") }
            }
            _ => return None,
        })
    }
}

impl Plan {
    fn dots(self) -> &'static str {
        self.side.fold_wb("", "...")
    }

    /// `pushed_from` names a pawn's earlier square too, as in "the break b4-b5".
    pub fn words(self, pushed_from: Option<Square>) -> String {
        let first = pushed_from.map_or(String::new(), |square| format!("{square}-"));
        let notation = format!("{}{first}{}", self.dots(), self.action.notation());
        match self.action {
            Action::Push { .. } => format!("the advance {notation}"),
            Action::Break { .. } => format!("the break {notation}"),
            Action::Post { role, to } => format!("{} to {to}", role_name(role)),
            Action::Route { .. } => format!("the manoeuvre {notation}"),
            Action::PawnTrade { .. } | Action::MinorTrade { .. } => format!("the trade {notation}"),
            Action::HeavyTrade { role } => format!("trading {}s", role_name(role)),
            Action::Castling { is_long } => format!("castling {}", if is_long { "long" } else { "short" }),
            Action::Sacrifice { captures: true, .. } => format!("the sacrifice {notation}"),
            Action::Sacrifice { role, on, .. } => format!("giving up the {} on {on}", role_name(role)),
        }
    }

    /// With whose it is: "Black's plan, knight to f6".
    pub fn title(self) -> String {
        format!("{}'s plan, {}", self.side.fold_wb("White", "Black"), self.words(None))
    }

    /// Finds its moves anywhere in a game. It is for `--side` set to the plan's side, and so written as White's.
    pub fn pattern(self) -> String {
        let action = if self.side == Color::White { self.action } else { self.mirrored().action };
        match action {
            Action::Push { to } | Action::Break { to } => format!("P--{to}"),
            Action::Post { role, to } => format!("{}--{to}", letter(role)),
            Action::Route { role, from, via, to } => format!("{}{from}--{via}--{to}", letter(role)),
            Action::PawnTrade { from, on } => format!("P{from}1-8x{on}"),
            Action::MinorTrade { role, on } => format!("{}x[nb]{on}", letter(role)),
            Action::HeavyTrade { role } => format!("Ax{}", role.char()),
            Action::Castling { .. } | Action::Sacrifice { .. } => format!("{}{}", action.kind(), action.notation()),
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.action.kind(), self.dots(), self.action.notation())
    }
}

impl FromStr for Plan {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Plan, Self::Err> {
        let text = text.replace('…', "...");
        let (kind, notation) = text.trim().split_once(' ').unwrap_or(("", text.trim()));
        let notation = notation.trim_start().trim_end_matches(['+', '#']);
        let side = Color::from_white(!notation.starts_with("..."));
        let action = Action::read(kind, notation.trim_start_matches("...")).ok_or(
            "write a plan as b4, Nd5, Nf3-e1-d3, O-O-O, \"break c5\", \"trade Bxc4\", \"trade queens\" or \
            \"sacrifice Rxc3\", with ... before a move of Black's",
        )?;
        Ok(Plan { side, action })
    }
}
