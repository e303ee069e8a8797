//! A board in SVG.

use std::fmt::Write;

use shakmaty::{Board, Color, File, Rank, Square};

use super::report::side_name;

/// Defines the squares and the pieces.
pub(super) const PIECES: &str = include_str!("pieces.svg");
pub(super) const VIEW_BOX: &str = "-44 -6 850 856";
/// The side of a square, in the units of `pieces.svg`.
const SQUARE: u32 = 100;
const STYLE: &str = "text{fill:#444;font:34px sans-serif;text-anchor:middle} \
    .white{fill:#fff;color:#111} .black{fill:#222;color:#eee} .played{fill:#fc0;opacity:.45}";

fn left(file: File, viewer: Color) -> u32 {
    SQUARE * viewer.fold_wb(file, file.flip_horizontal()).to_u32()
}

fn top(rank: Rank, viewer: Color) -> u32 {
    SQUARE * viewer.fold_wb(rank.flip_vertical(), rank).to_u32()
}

/// What goes into an `svg` element that can see [`PIECES`].
pub(super) fn board_shapes(fen: &str, viewer: Color, marked: &[Square]) -> String {
    let board: Board = fen.split(' ').next().and_then(|pieces| pieces.parse().ok()).unwrap_or_else(Board::empty);
    let corner = |square: Square| format!(r#"x="{}" y="{}""#, left(square.file(), viewer), top(square.rank(), viewer));
    let mut svg = String::from(r##"<use href="#squares"/>"##);
    for &square in marked {
        _ = write!(svg, r#"<rect class="played" {} width="{SQUARE}" height="{SQUARE}"/>"#, corner(square));
    }
    for file in File::ALL {
        _ = write!(svg, r#"<text x="{}" y="842">{file}</text>"#, left(file, viewer) + SQUARE / 2);
    }
    for rank in Rank::ALL {
        _ = write!(svg, r#"<text x="-24" y="{}">{rank}</text>"#, top(rank, viewer) + 62);
    }
    for (square, piece) in Square::ALL.into_iter().filter_map(|square| Some((square, board.piece_at(square)?))) {
        let (role, colour) = (piece.role.char(), side_name(piece.color));
        _ = write!(svg, r##"<use href="#{role}" class="{colour}" {}/>"##, corner(square));
    }
    svg
}

/// A position as an image of its own, from White's side, with some squares marked. It holds none of the given text.
pub fn board_svg(fen: &str, marked: &[impl AsRef<str>]) -> String {
    let marked: Vec<Square> = marked.iter().filter_map(|square| square.as_ref().parse().ok()).collect();
    let shapes = board_shapes(fen, Color::White, &marked);
    let head = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{VIEW_BOX}"><style>{STYLE}</style>"#);
    format!(r##"{head}<rect x="-44" y="-6" width="850" height="856" fill="#fff"/>{PIECES}{shapes}</svg>"##)
}
