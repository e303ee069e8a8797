//! Moves and pieces on the board: "1.e4 c5", "6.Bg5", "knight on d5", "castles long", "a pawn up".

use shakmaty::{Role, Square};

use super::{endings, numbers::number};
use crate::{
    game::GameResult,
    query::{
        Condition, Measure, OpeningMoves, ResultWanted, WantedMove,
        played::piece_and_square,
        words::{
            cursor::WordCursor,
            meaning::{Meaning, Placement, Sense},
        },
    },
};

/// With no number, only these are surely a first move.
const USUAL_FIRST_MOVES: [&str; 4] = ["e4", "d4", "c4", "nf3"];
pub(super) const EARLY: u16 = 10;

const ROLES: [(&str, Role); 6] = [
    ("pawn", Role::Pawn),
    ("knight", Role::Knight),
    ("bishop", Role::Bishop),
    ("rook", Role::Rook),
    ("queen", Role::Queen),
    ("king", Role::King),
];
const BOTH_LONG: &str = "(O-O-O then o-o-o) or (o-o-o then O-O-O)";
const BOTH_SHORT: &str = "(O-O then o-o) or (o-o then O-O)";
const SAME_SIDE: &str = "(O-O then o-o) or (o-o then O-O) or (O-O-O then o-o-o) or (o-o-o then O-O-O)";
const EN_PASSANT: &str = "(pa7--a5 then Pxpa6 within 1) or (pb7--b5 then Pxpb6 within 1) or (pc7--c5 then Pxpc6 within 1) \
    or (pd7--d5 then Pxpd6 within 1) or (pe7--e5 then Pxpe6 within 1) or (pf7--f5 then Pxpf6 within 1) \
    or (pg7--g5 then Pxpg6 within 1) or (ph7--h5 then Pxph6 within 1)";
/// The check is given by another kind of piece than the one that moved.
const DISCOVERED_CHECK: &str = "([NK]--a-h1-8 [BRQ] attacks k) or (P--a-h2-7 [BRQ] attacks k) \
    or (B--a-h1-8 [RQ] attacks k) or (R--a-h1-8 [BQ] attacks k)";
const TRIPLED_PAWNS: &str = "(#Pa1-8 > 2 or #Pb1-8 > 2 or #Pc1-8 > 2 or #Pd1-8 > 2 or #Pe1-8 > 2 or #Pf1-8 > 2 \
    or #Pg1-8 > 2 or #Ph1-8 > 2) for 4";
const CLOSED_CENTRE: &str = "(Pd5 pd6 Pe4 pe5 or Pe5 pe6 Pd4 pd5) for 12";
const DOUBLED_PAWNS: &str = "(#Pa1-8 > 1 or #Pb1-8 > 1 or #Pc1-8 > 1 or #Pd1-8 > 1 or #Pe1-8 > 1 or #Pf1-8 > 1 \
    or #Pg1-8 > 1 or #Ph1-8 > 1) for 10";

/// Words, and what `--pattern` makes of them.
const PATTERNS: [(&str, &str); 28] = [
    ("castle|castled|castling on|to? the? queenside|long", "O-O-O"),
    ("queenside|long castle|castled|castling", "O-O-O"),
    ("o-o-o|0-0-0", "O-O-O"),
    ("castle|castled|castling on|to? the? kingside|short", "O-O"),
    ("kingside|short castle|castled|castling", "O-O"),
    ("o-o|0-0", "O-O"),
    ("castle|castled|castling", "O-O or O-O-O"),
    ("both side|player|king? castle|castled|castling on? the? queenside|long", BOTH_LONG),
    ("both side|player|king? castle|castled|castling on? the? kingside|short", BOTH_SHORT),
    ("same side castling", SAME_SIDE),
    ("castle|castled|castling on the? same side|wing", SAME_SIDE),
    ("double check mate|checkmate", "double-check mate"),
    ("tripled pawn", TRIPLED_PAWNS),
    ("discovered check", DISCOVERED_CHECK),
    ("en passant capture?", EN_PASSANT),
    ("pawn? promotion|promote|promoted|promoting|queening a? pawn?", "P--a-h8"),
    ("knight promotion|underpromotion", "P--a-h8 Na-h8"),
    (
        "pawn? promotion|promote|promoted|promoting|underpromotion|underpromote|underpromoted to a? knight",
        "P--a-h8 Na-h8",
    ),
    ("two|2|second|extra queen on? the? board?", "#Q > 1 for 2"),
    ("three|3 queen on? the? board?", "#[Qq] > 2 for 2"),
    ("four|4 queen on? the? board?", "#[Qq] > 3 for 2"),
    ("kingside? fianchetto|fianchettoed bishop?", "(Bg2 Pg3 or Bb2 Pb3) for 6"),
    ("double fianchetto", "(Bg2 Pg3 Bb2 Pb3) for 2"),
    ("locked|closed|blocked|fixed centre|center|position|structure pawn? chain?", CLOSED_CENTRE),
    ("locked|closed|blocked|fixed? pawn chain", CLOSED_CENTRE),
    ("doubled pawn", DOUBLED_PAWNS),
    ("the|an? exchange up|ahead", "(#R > #r #[NB] < #[nb]) for 10"),
    ("the|an? exchange down|behind", "(#R < #r #[NB] > #[nb]) for 10"),
];
/// In pawns.
const WORTHS: [(&str, u32); 5] =
    [("pawn", 1), ("material|exchange", 2), ("minor? piece|knight|bishop", 3), ("rook", 5), ("queen", 8)];

fn pattern(text: String) -> Option<Meaning> {
    text.parse().ok().map(Meaning::Pattern)
}

pub(super) fn named_pattern(cursor: &mut WordCursor) -> Option<Meaning> {
    let is_mate = cursor.take("mate|checkmate by|with|via");
    let text = cursor.take_one_of(PATTERNS)?;
    // In "en passant mate" it is that very move which mates.
    let is_move = !text.contains(" for ");
    pattern(if is_move && (is_mate || cursor.take("with|giving|is? mate|checkmate")) {
        format!("({text}) mate")
    } else {
        (!is_mate).then_some(text)?.into()
    })
}

/// The traps that every beginner learns.
pub(super) fn early_mate(cursor: &mut WordCursor) -> Option<Meaning> {
    let (text, moves) =
        cursor.take_one_of([("scholar mate", ("Qxf7 mate", 8.0)), ("fool mate", ("Q--h5 mate ke8", 4.0))])?;
    let length = Meaning::Other(Sense::of([Condition::AtMost(Measure::Moves, moves)]));
    Some(Meaning::Several(vec![pattern(text.into())?, length]))
}

/// "saved a lost rook ending". The index has no evaluations, so it goes by material.
pub(super) fn rescue(cursor: &mut WordCursor) -> Option<Meaning> {
    let start = cursor.at;
    cursor.take("save|saved|saving|hold|held|holding|defend|defended|defending|drew|draw|drawing|escaped|escaping from? a|the? lost|losing|worse|bad|difficult").then_some(())?;
    let draw = Meaning::Other(Sense::of([Condition::Result(ResultWanted::Is(GameResult::Draw))]));
    let pawns = if cursor.has("endgame|ending|ocb") { 1 } else { 2 };
    Some(Meaning::Several(vec![
        draw,
        lasting(&format!("lead <= -{pawns}"), start, *cursor)?,
        Meaning::Widened("a draw with less material".into()),
    ]))
}

/// In "rook ending a pawn down" it is the ending in which the pawn must be missing.
fn lasting(lead: &str, start: usize, cursor: WordCursor) -> Option<Meaning> {
    let ending = endings::terms_of_named(cursor, start..cursor.at).map_or(String::new(), |terms| format!(" {terms}"));
    pattern(format!("({lead}{ending}) for 8"))
}

/// "a pawn up", "down a piece", "two extra pawns"
pub(super) fn material_lead(cursor: &mut WordCursor) -> Option<Meaning> {
    let start = cursor.at;
    cursor.take("despite|while|from being?");
    let before = cursor.take_one_of([("up", true), ("down", false)]);
    cursor.take("a|an|the|in");
    let count = cursor.attempt(number).unwrap_or(1.0) as u32;
    cursor.take("whole|full");
    let before = before.or(cursor.take("extra").then_some(true));
    let pawns = count.checked_mul(cursor.take_one_of(WORTHS)?)?;
    let is_ahead = before.or_else(|| cursor.take_one_of([("up|ahead", true), ("down|behind|less", false)]))?;
    lasting(&if is_ahead { format!("lead >= {pawns}") } else { format!("lead <= -{pawns}") }, start, *cursor)
}

fn square(cursor: &mut WordCursor) -> Option<Square> {
    cursor.take_word(|word| word.parse().ok())
}

/// "pawn mate", "mate with a knight", "mate on h7"
pub(super) fn mate(cursor: &mut WordCursor) -> Option<Meaning> {
    const MATE: &str = "mate|checkmate|mated|checkmated|mating";
    let by_role = |role: Role| pattern(format!("mate {} attacks k", role.upper_char()));
    // "bishop and knight mate" is an ending.
    if let Some(role) = cursor.take_one_of(ROLES) {
        return by_role(role).filter(|_| role != Role::King && cursor.take(MATE));
    }
    cursor.take(MATE).then_some(())?;
    if cursor.take("on") {
        let square = square(cursor)?;
        return pattern(format!(
            "mate A--{}",
            if u8::from(square.rank()) < 4 { square.flip_vertical() } else { square }
        ));
    }
    cursor.take("delivered|given? with|by a|the").then_some(())?;
    by_role(cursor.take_one_of(ROLES)?).filter(|_| !cursor.sees("sacrifice|sac|and|fork"))
}

/// "1.e4 c5 2.Nf3", "e4 e5". It takes words for as long as they are legal moves.
pub(super) fn opening(cursor: &mut WordCursor) -> Option<Meaning> {
    let first = cursor.plain();
    let is_numbered = first.starts_with("1.") || cursor.word()?.is_move_number();
    let mut moves = OpeningMoves::default();
    let mut next = |cursor: &mut WordCursor| {
        let word = cursor.word()?;
        let written =
            if word.is_move_number() { cursor.take_word(Some) } else { word.plain.split_once('.').map(|it| it.0) };
        written.is_none_or(|number| number.parse() == Ok(moves.plies() / 2 + 1)).then_some(())?;
        let text = cursor.word()?.typed;
        let is_blacks_first = text.contains("..") && moves.plies() == 0;
        cursor.at += 1;
        (!is_blacks_first && moves.push(text)).then_some(())
    };
    while cursor.attempt(&mut next).is_some() {}
    let is_sure = moves.plies() > 1 || (moves.plies() == 1 && (is_numbered || USUAL_FIRST_MOVES.contains(&first)));
    is_sure.then_some(Meaning::Moves { moves, is_numbered })
}

/// "6.Bg5", "6...e5", "early h4"
pub(super) fn numbered(cursor: &mut WordCursor) -> Option<Meaning> {
    let word = cursor.word()?;
    let written = if cursor.take("an? early") {
        format!("1-{EARLY}.{}", cursor.take_word(Some)?)
    } else if word.is_move_number() {
        let start = *cursor;
        cursor.at += 1;
        cursor.take_word(Some)?;
        start.typed_until(cursor.at).into()
    } else {
        cursor.take_word(Some)?.into()
    };
    written.parse::<WantedMove>().ok().map(Meaning::Played)
}

/// "knight on d5", "a d5 knight", "Nd5", "knight to f5", "h4", "the f5 break". A capture is a sacrifice.
pub(super) fn placement(cursor: &mut WordCursor) -> Option<Meaning> {
    if let Some(role) = cursor.take_one_of(ROLES) {
        let is_move = cursor.take_one_of([("on|at", false), ("to", true)])?;
        return Some(Meaning::Placement(Placement { role, square: square(cursor)?, is_move }));
    }
    let follows_on = cursor.follows("on|at");
    let is_outpost = cursor.at >= 2 && cursor.moved_to(cursor.at - 2).sees("outpost|octopus");
    let (role, square) =
        cursor.take_word(|word| piece_and_square(word).filter(|_| word.len() <= 4 && !word.contains('x')))?;
    let stander = if role == Role::Pawn { cursor.take_one_of(ROLES.into_iter().skip(1)) } else { None };
    if let Some(role) = stander.or((is_outpost || cursor.sees("outpost")).then_some(Role::Knight)) {
        return Some(Meaning::Placement(Placement { role, square, is_move: false }));
    }
    cursor.take("pawn? break|push|pushes|thrust|advance|lever|move");
    (!follows_on).then_some(Meaning::Placement(Placement { role, square, is_move: true }))
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    PATTERNS
        .into_iter()
        .map(|(words, _)| words)
        .chain(WORTHS.map(|(words, _)| words))
        .chain(["despite extra ahead behind"])
}
