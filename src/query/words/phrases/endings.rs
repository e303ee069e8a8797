//! Endings by their kind, as in "rook endgame", and by their pieces, as in "two knights vs pawn" or "KRBvKR".

use std::ops::Range;

use crate::{
    features::EndingKind,
    query::{
        Condition, MaterialWanted, Measure,
        words::{
            cursor::WordCursor,
            meaning::{Meaning, Sense, Verb},
        },
    },
};

const ENDING: &str = "endgame|ending|finale";
const VERSUS: &str = "v|vs|versus|against";

/// These are endings only with `ENDING` after them.
const KINDS: [(&str, EndingKind); 17] = [
    ("king? and|&|+? pawn", EndingKind::Pawn),
    ("k and|&|+ p", EndingKind::Pawn),
    ("knight and|&|+? pawn?", EndingKind::Knight),
    ("bishop and|&|+? pawn?", EndingKind::Bishop),
    ("minor piece?", EndingKind::Minor),
    ("rook and|&|+? pawn?", EndingKind::Rook),
    ("queen and|&|+? pawn?", EndingKind::Queen),
    ("rook and|&|+ minor piece?", EndingKind::RookAndMinor),
    ("rook and|&|+ piece", EndingKind::RookAndMinor),
    ("queen and|&|+ minor piece?", EndingKind::QueenAndMinor),
    ("queen and|&|+ piece", EndingKind::QueenAndMinor),
    ("q", EndingKind::Queen),
    ("r and|&|+? p?", EndingKind::Rook),
    ("n", EndingKind::Knight),
    ("b", EndingKind::Bishop),
    ("kp", EndingKind::Pawn),
    ("any", EndingKind::Any),
];
/// And these with or without.
const PAIRINGS: [(&str, EndingKind); 10] = [
    ("opposite|opp colour|color|coloured|colored? bishop", EndingKind::OppositeBishops),
    ("bishop of opposite colour|color", EndingKind::OppositeBishops),
    ("ocb", EndingKind::OppositeBishops),
    ("bishop|b v|vs|versus|against knight|n", EndingKind::BishopVKnight),
    ("knight|n v|vs|versus|against bishop|b", EndingKind::BishopVKnight),
    ("rook v|vs|versus|against a|two|2? minor|piece piece?", EndingKind::RookVMinor),
    ("two|2? minor piece? v|vs|versus|against a? rook", EndingKind::RookVMinor),
    ("queen v|vs|versus|against other|minor? piece", EndingKind::QueenVPieces),
    ("rook and minor", EndingKind::RookAndMinor),
    ("queen and minor", EndingKind::QueenAndMinor),
];
const SAME_BISHOPS: &str = "same colour|color|coloured|colored bishop";

const PIECES: [(&str, char); 6] =
    [("king", 'K'), ("queen", 'Q'), ("rook", 'R'), ("bishop", 'B'), ("knight", 'N'), ("pawn", 'P')];
const COUNTS: [(&str, usize); 5] =
    [("a|one|1|lone|bare|single", 1), ("two|2|double|both", 2), ("three|3", 3), ("four|4", 4), ("five|5", 5)];

pub(super) fn by_kind(cursor: &mut WordCursor) -> Option<Meaning> {
    if cursor.take(SAME_BISHOPS) || cursor.take("bishop endgame|ending? with|of|on? the? same colour|color") {
        cursor.take(ENDING);
        return Some(Meaning::Other(Sense::of([
            Condition::Endgame(EndingKind::Bishop),
            Condition::NoEndgame(EndingKind::OppositeBishops),
        ])));
    }
    let kinds = KINDS.map(|(pieces, kind)| (format!("{pieces} {ENDING}"), kind));
    let pairings = PAIRINGS.map(|(pieces, kind)| (format!("{pieces} {ENDING}?"), kind));
    let kind = cursor.take_one_of(kinds.into_iter().chain(pairings).chain([(ENDING.into(), EndingKind::Any)]))?;
    cursor.take("technique|play|phase");
    if cursor.take("grind|grinding") {
        let long = Sense::of([Condition::Endgame(kind), Condition::AtLeast(Measure::Moves, 60.0)]);
        return Some(Meaning::Several(vec![Meaning::Other(long), Meaning::Verb(Verb::Prevails)]));
    }
    Some(Meaning::Other(Sense::of([Condition::Endgame(kind)]).or_else(Condition::NoEndgame(kind))))
}

/// "rook", "two pawns", "RB" or "2R", as letters. "rooks" without a number is none of these.
fn pieces(cursor: &mut WordCursor) -> Option<String> {
    let count = cursor.take_one_of(COUNTS);
    let is_plural = cursor.plain().ends_with('s');
    if let Some(letter) = cursor.take_one_of(PIECES) {
        // "rook vs pawns" has any number of them.
        let count = count.or((!is_plural).then_some(1)).or((letter == 'P').then_some(0))?;
        return Some(letter.to_string().repeat(count));
    }
    cursor.take_word(|word| {
        let letters = word.trim_start_matches(|c: char| c.is_ascii_digit()).to_uppercase();
        let count = count.or(word.get(..1)?.parse().ok()).unwrap_or(1);
        (!letters.is_empty() && letters.chars().all(|letter| "KQRBNP".contains(letter))).then(|| letters.repeat(count))
    })
}

/// One side's pieces, as letters.
fn army(cursor: &mut WordCursor) -> Option<String> {
    let mut army = pieces(cursor)?;
    let more = |cursor: &mut WordCursor| {
        cursor.take("and|&|+|plus");
        pieces(cursor).filter(|pieces| !cursor.sees("sacrifice|sac|fork") && !pieces.is_empty())
    };
    while let Some(pieces) = cursor.attempt(more) {
        army += &pieces;
    }
    Some(army)
}

/// The value of `--material` for two armies. Textbook endings are exact, and others may have pawns.
fn material(ours: &str, theirs: &str, is_ending: bool) -> String {
    let names_kings_or_pawns = [ours, theirs].iter().any(|army| army.contains(['K', 'P']));
    let is_against_pawns = ours.is_empty() || theirs.is_empty();
    let [ours, theirs] = [ours, theirs].map(|army| army.replace('K', ""));
    let has_like_pieces = ours.chars().any(|piece| theirs.contains(piece));
    let pieces = ours.len() + theirs.len();
    let is_textbook =
        (has_like_pieces && pieces == 3) || ["QR", "RQ"].contains(&[&*ours, &*theirs].concat().as_str()) && pieces == 2;
    match () {
        _ if is_against_pawns => format!("K{ours}vK{theirs}*"),
        _ if names_kings_or_pawns || is_textbook => format!("K{ours}vK{theirs}"),
        _ if is_ending || has_like_pieces => format!("K{ours}vK{theirs}*"),
        _ => format!("{ours}v{theirs}"),
    }
}

fn two_armies(cursor: &mut WordCursor) -> Option<String> {
    let ours = army(cursor)?;
    // "queen for two rooks"
    if cursor.take(VERSUS) || (!ours.contains('P') && !cursor.has("pawn") && cursor.take("for")) {
        let theirs = army(cursor)?;
        Some(material(&ours, &theirs, cursor.take(ENDING)))
    } else if ["BN", "NB", "BB", "NN"].contains(&ours.trim_start_matches('K')) && cursor.sees("mate|checkmate|mating") {
        Some(material(&ours, "K", true))
    } else {
        // In a "double rook ending" each side has them.
        (["RR", "QR", "RQ"].contains(&ours.as_str()) && cursor.take(ENDING)).then(|| material(&ours, &ours, true))
    }
}

/// "two bishops endgame", "rook and knight ending": one side has just these pieces, and the other has others.
pub(super) fn of_one_side(cursor: &mut WordCursor) -> Option<Meaning> {
    let army = if cursor.take("bishop pair") { "BB".into() } else { army(cursor)? };
    (army.len() == 2 && !army.contains(['K', 'P']) && cursor.take("in? the|an? endgame|ending")).then_some(())?;
    let own = "QRBN".chars().map(|letter| format!("#{letter} == {}", army.matches(letter).count()));
    let enemy = if army == "BB" { "#b < 2 #[qrbn] <= 3 not q" } else { "#[qrbn] <= 2" };
    let pattern = format!("({} {enemy}) for 6", own.collect::<Vec<_>>().join(" ")).parse().ok()?;
    let ending = Meaning::Other(Sense::of([Condition::Endgame(EndingKind::Any)]));
    Some(Meaning::Several(vec![Meaning::Pattern(pattern), ending]))
}

pub(super) fn by_pieces(cursor: &mut WordCursor) -> Option<Meaning> {
    let typed = cursor.word()?.typed;
    let is_code = typed.chars().all(|c| "KQRBNPVS*".contains(c.to_ascii_uppercase()));
    let material = if is_code && typed.parse::<MaterialWanted>().is_ok() {
        cursor.at += 1;
        cursor.take(ENDING);
        typed.to_owned()
    } else {
        two_armies(cursor)?
    };
    cursor.take("imbalance");
    Some(Meaning::Other(Sense::of([Condition::Material(material.parse().ok()?)])))
}

/// The terms of a pattern that hold in an ending of this kind, as `EndingKind::covers` has it.
fn terms_of(kind: EndingKind) -> &'static str {
    match kind {
        EndingKind::Pawn => "#[QRBNqrbn] == 0",
        EndingKind::Knight => "#[QRBqrb] == 0 #[Nn] > 0",
        EndingKind::Bishop => "#[QRNqrn] == 0 #[Bb] > 0",
        EndingKind::OppositeBishops => "#[QRNqrn] == 0 #B == 1 #b == 1 (Blight bdark or Bdark blight)",
        EndingKind::BishopVKnight => "#[QRqr] == 0 #[BN] == 1 #[bn] == 1 #[Bb] == 1",
        EndingKind::Minor => "#[QRqr] == 0 #[BNbn] > 0",
        EndingKind::Rook => "#[QBNqbn] == 0 #[Rr] > 0",
        EndingKind::RookVMinor => "#[Qq] == 0 #[Rr] > 0 #[BNbn] > 0 (#[BNr] == 0 or #[Rbn] == 0)",
        EndingKind::RookAndMinor => "#[Qq] == 0 #[Rr] > 0 #[BNbn] > 0 #[BNr] > 0 #[Rbn] > 0 #[RBN] <= 3 #[rbn] <= 3",
        EndingKind::Queen => "#[RBNrbn] == 0 #[Qq] > 0 #Q <= 1 #q <= 1",
        EndingKind::QueenVPieces => {
            "#[Qq] == 1 #[RBNrbn] > 0 (#[Rq] == 0 #[BN] <= 1 #[rbn] <= 3 or #[Qr] == 0 #[bn] <= 1 #[RBN] <= 3)"
        }
        EndingKind::QueenAndMinor => "#Q == 1 #q == 1 #[Rr] == 0 #[BNbn] > 0 #[BN] <= 1 #[bn] <= 1",
        EndingKind::Any => "#[QRBNqrbn] <= 4",
    }
}

/// The terms of a pattern that hold in the first ending that the query asks for, outside the words of `own`.
pub(super) fn terms_of_named(query: WordCursor, own: Range<usize>) -> Option<&'static str> {
    let mut cursor = query.moved_to(0);
    while cursor.word().is_some() {
        let start = cursor;
        let fit = super::longest_fit(start, &[by_kind, by_pieces, of_one_side]).filter(|_| !own.contains(&start.at));
        cursor.at = fit.as_ref().map_or(start.at + 1, |fit| fit.end);
        let Some(fit) = fit.filter(|_| !start.follows("no|not|without|except|excluding")) else { continue };
        let named = match &fit.meaning {
            Meaning::Other(sense) => sense.conditions.first(),
            _ => None,
        };
        match named {
            Some(&Condition::Endgame(kind)) => return Some(terms_of(kind)),
            _ if query.has(ENDING) => return Some(terms_of(EndingKind::Any)),
            _ => {}
        }
    }
    None
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    KINDS.into_iter().chain(PAIRINGS).map(|(pattern, _)| pattern).chain([ENDING, SAME_BISHOPS, "king"])
}
