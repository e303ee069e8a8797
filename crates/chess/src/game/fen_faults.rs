//! Tells a text that is meant as a FEN, and says in plain words what is wrong with one.

use shakmaty::fen::ParseFenError;

/// A board has eight. One with fewer may have been cut short in copying.
const FEWEST_RANKS: usize = 4;
/// Of the user's text, in a message.
const LONGEST_QUOTE: usize = 16;
const PIECES: &str = "KQRBNPkqrbnp";

/// How many squares a character of a board stands for.
fn squares_of(letter: char) -> Option<u32> {
    if PIECES.contains(letter) { Some(1) } else { letter.to_digit(10).filter(|count| (1..=8).contains(count)) }
}

/// Whether a word is the first field of a FEN, though perhaps a faulty one. Paths and dates have slashes too.
pub fn is_meant_as_board(word: &str) -> bool {
    let is_whole = |rank: &&str| rank.chars().take(9).map(squares_of).sum::<Option<u32>>() == Some(8);
    let ranks = word.split('/').count();
    ranks >= FEWEST_RANKS && 2 * word.split('/').filter(is_whole).count() > ranks
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.chars().take(LONGEST_QUOTE).collect::<String>())
}

fn fault_of_rank(number: usize, rank: &str) -> Option<String> {
    if let Some(letter) = rank.chars().find(|&letter| squares_of(letter).is_none()) {
        return Some(format!(
            "rank {number} has \"{letter}\", which is neither one of {PIECES} nor a number from 1 to 8"
        ));
    }
    let squares: u64 = rank.chars().filter_map(squares_of).map(u64::from).sum();
    (squares != 8).then(|| format!("rank {number}, {}, needs 8 squares and has {squares}", quoted(rank)))
}

fn fault_of_board(board: &str) -> String {
    let ranks = board.split('/').filter(|rank| !rank.is_empty()).count();
    let of_a_rank = (1..=8).rev().zip(board.split('/')).find_map(|(number, rank)| fault_of_rank(number, rank));
    match of_a_rank {
        Some(fault) if ranks == 8 => fault,
        None if ranks == 8 => "the board has a slash too many".into(),
        _ => format!("the board needs 8 ranks, with slashes between them, and has {ranks}"),
    }
}

pub(super) fn fault_in_words(fields: &[&str], error: &ParseFenError) -> String {
    let field = |place: usize| fields.get(place).copied().unwrap_or_default();
    let misplaced = |place: usize, wanted: &str| format!("{} stands in the place of {wanted}", quoted(field(place)));
    match error {
        ParseFenError::InvalidTurn => misplaced(1, "the side to move, w or b"),
        ParseFenError::InvalidCastling => misplaced(2, "the castling rights, such as KQkq or -"),
        ParseFenError::InvalidEpSquare => misplaced(3, "the en passant square, such as e3 or -"),
        _ => fault_of_board(field(0)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::WrittenPosition;

    const BOARD: &str = "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4";

    fn fault(fen: &str) -> String {
        WrittenPosition::read(fen).and_then(WrittenPosition::likeliest).unwrap_err()
    }

    #[test]
    fn damage_to_any_rank_is_named() {
        for place in 0..8 {
            let with = |change: fn(&str) -> Option<String>| {
                let changed = |(own, rank): (usize, &str)| if own == place { change(rank) } else { Some(rank.into()) };
                let board = BOARD.split('/').enumerate().filter_map(changed).collect::<Vec<_>>().join("/");
                assert!(is_meant_as_board(&board), "{board}");
                fault(&format!("{board} w"))
            };
            let rank = format!("rank {}", 8 - place);
            assert_eq!(with(|_| None), "the board needs 8 ranks, with slashes between them, and has 7");
            assert_eq!(with(|_| Some("3p3".into())), format!("{rank}, \"3p3\", needs 8 squares and has 7"));
            assert_eq!(with(|_| Some("8p".into())), format!("{rank}, \"8p\", needs 8 squares and has 9"));
            assert!(with(|own| Some(format!("S{own}"))).starts_with(&format!("{rank} has \"S\"")));
        }
    }

    #[test]
    fn other_faults_are_named() {
        for (fen, words) in [
            (format!("{BOARD} white"), "\"white\" stands in the place of the side to move"),
            (format!("{BOARD} w O-O"), "the castling rights"),
            (format!("{BOARD} w - z9"), "the en passant square"),
            ("8/8/8/8/8/8/8/8 w".into(), "the board is empty"),
            ("8/8/8/8/8/8/8/K7 w".into(), "a king is missing"),
            ("k7/8/8/8/8/8/8/K6K w".into(), "more than one king"),
            ("k6P/8/8/8/8/8/8/K7 w".into(), "a pawn stands on the first or last rank"),
            ("k6R/8/8/8/8/8/8/K7 w".into(), "the side that is not to move is in check"),
        ] {
            assert!(fault(&fen).contains(words), "{fen}: {}", fault(&fen));
        }
    }

    #[test]
    fn slashes_alone_make_no_board() {
        for word in ["4/3/2024", "1/2-1/2", "/usr/share/games/pgn/k/8", "https://a.test/game/live/8", "1/2/3/4/5"] {
            assert!(!is_meant_as_board(word), "{word}");
        }
    }
}
