//! Reads the words that name pieces, squares and moves, which are written as in CQL.

use shakmaty::{Bitboard, Color, File, Piece, Rank, Role, Square};
use winnow::{
    Parser,
    ascii::space0,
    combinator::{alt, delimited, opt, preceded, repeat, separated},
    error::EmptyError,
    token::any,
};

use super::{
    condition::PiecePath,
    pieces::{PieceSet, Roles},
};

type Designated<T> = Result<T, EmptyError>;

/// One letter or digit, or a range of them in either order, as their numbers from 0.
fn span<'a>(first: char) -> impl Parser<&'a str, std::ops::RangeInclusive<u32>, EmptyError> {
    let one =
        move || any.verify_map(move |c: char| u32::from(c).checked_sub(first.into()).filter(|&number| number < 8));
    (one(), opt(preceded('-', one()))).map(|(from, to): (u32, Option<u32>)| {
        let to = to.unwrap_or(from);
        from.min(to)..=from.max(to)
    })
}

/// `d5`, `a-h7`, `c1-8`
fn rectangle(text: &mut &str) -> Designated<Bitboard> {
    let (files, ranks) = (span('a'), span('1')).parse_next(text)?;
    let on_file = |file| ranks.clone().map(move |rank| Square::from_coords(File::new(file), Rank::new(rank)));
    Ok(files.flat_map(on_file).collect())
}

/// A rectangle, a colour of square, or a list such as `[c4,e4]`.
fn squares(text: &mut &str) -> Designated<Bitboard> {
    let list = separated(1.., delimited(space0, rectangle, space0), ',');
    let union = list.map(|all: Vec<Bitboard>| all.into_iter().fold(Bitboard::EMPTY, |union, part| union | part));
    alt((
        "light".value(Bitboard::LIGHT_SQUARES),
        "dark".value(Bitboard::DARK_SQUARES),
        rectangle,
        delimited('[', union, ']'),
    ))
    .parse_next(text)
}

fn kind(text: &mut &str) -> Designated<PieceSet> {
    let of_letter = |letter| match letter {
        '_' => Some(PieceSet { or_nobody: true, ..PieceSet::NO_KIND }),
        'A' => Some(PieceSet::of_side(Color::White, Roles::ALL)),
        'a' => Some(PieceSet::of_side(Color::Black, Roles::ALL)),
        _ => Piece::from_char(letter).map(|piece| PieceSet::of_side(piece.color, Roles::only(piece.role))),
    };
    any.verify_map(of_letter).parse_next(text)
}

/// `N`, `[QR]h7`, `_e4`, or squares alone. Squares are tried first, so that `b2` is no bishop.
fn pieces(text: &mut &str) -> Designated<PieceSet> {
    let kinds = delimited('[', repeat(1.., kind).fold(|| PieceSet::NO_KIND, PieceSet::or_kinds_of), ']');
    alt((
        squares.map(|squares| PieceSet { squares, ..PieceSet::ANYTHING }),
        (alt((kind, kinds)), opt(squares))
            .map(|(pieces, squares)| PieceSet { squares: squares.unwrap_or(pieces.squares), ..pieces }),
    ))
    .parse_next(text)
}

/// `--f5`, `xh7`, `xq`
fn step(text: &mut &str) -> Designated<PieceSet> {
    let target = || opt(pieces).map(|pieces| pieces.unwrap_or(PieceSet::ANYTHING));
    // Word processors and phones turn two hyphens into a dash.
    let moves_to = alt(("--", "–", "—"));
    alt((preceded(moves_to, target()), preceded('x', target()).map(|pieces| PieceSet { or_nobody: false, ..pieces })))
        .parse_next(text)
}

/// Pieces with the moves that they make, which may be none. The error is the offset at which the word goes wrong.
pub(super) fn path(word: &str) -> Result<PiecePath, usize> {
    (pieces, repeat(0.., step))
        .map(|(mover, steps)| PiecePath { mover, steps })
        .parse(word)
        .map_err(|error| error.offset())
}

/// Where a sacrifice is made, and with what.
pub(super) struct SacrificePlace {
    pub role: Option<Role>,
    pub must_capture: bool,
    pub squares: Bitboard,
}

/// `h7`, `Bh7`, `Bxh7+`
pub(super) fn place(word: &str) -> Option<SacrificePlace> {
    let role = any.verify(char::is_ascii_uppercase).verify_map(Role::from_char);
    let (role, capture, squares) = (opt(role), opt('x'), squares).parse(word.trim_end_matches('+')).ok()?;
    Some(SacrificePlace { role, must_capture: capture.is_some(), squares })
}
