//! What surrounds the moves: evaluations in comments, and annotations rewritten as standard PGN.

use std::fmt::Write;

use shakmaty::{Chess, Color, Position};

use super::{
    spelling::{Language, essence, meanings},
    text::decode,
    tokens::{Kind, Token},
};
use crate::game::{Game, Line, Played, Ply, Score, Turn};

/// Each token with the ply of the main line's last move so far. Unread moves end the list.
fn with_plies(tokens: &[Token], plies: usize) -> impl Iterator<Item = (usize, Token)> {
    let counted = tokens.iter().scan(0, |ply, &token| {
        *ply += usize::from(token.depth == 0 && token.kind == Kind::Word);
        Some((*ply, token))
    });
    counted.take_while(move |&(ply, _)| ply <= plies)
}

/// Reads `0.31`, `-1.2`, `#-3` and `-M5`.
fn score(text: &[u8]) -> Option<Score> {
    let length = text.iter().take_while(|byte| byte.is_ascii_digit() || b"+-.#M".contains(byte)).count();
    let text = str::from_utf8(&text[..length]).ok()?;
    if text.contains(['#', 'M']) {
        let has_moves = text.ends_with(|c: char| c.is_ascii_digit()) && text != "#0";
        return has_moves.then(|| Score::mate_by(Color::from_white(!text.contains('-'))));
    }
    Some(Score::centipawns((text.parse::<f64>().ok()? * 100.0).round() as i64))
}

/// Lichess and TCEC write from White's side, and cutechess from the mover's.
fn evaluation(comment: &[u8], mover: Color) -> Option<Score> {
    for at in memchr::memchr2_iter(b'%', b'=', comment) {
        if let Some(value) = comment[at..].strip_prefix(b"%eval") {
            return score(value.trim_ascii_start());
        } else if let [.., b' ' | b',' | b'\n', b'w' | b'e', b'v'] | [b'w' | b'e', b'v'] = comment[..at] {
            return score(&comment[at + 1..]);
        }
    }
    let comment = comment.trim_ascii_start();
    let slash = comment.iter().take(10).position(|&byte| byte == b'/')?;
    let is_score =
        comment[..slash].iter().any(|byte| matches!(byte, b'.' | b'M')) && comment.get(slash + 1)?.is_ascii_digit();
    Some(score(comment).filter(|_| is_score)?.seen_by(mover))
}

/// The main line's comments, each with the ply that it follows.
pub(super) fn comments<'a>(text: &'a [u8], tokens: &[Token], plies: usize) -> impl Iterator<Item = (usize, &'a [u8])> {
    let is_wanted = |(_, token): &(usize, Token)| token.depth == 0 && token.kind == Kind::Comment;
    with_plies(tokens, plies).filter(is_wanted).map(|(ply, token)| (ply, token.text(text)))
}

pub(super) fn evaluations<'a>(
    comments: impl Iterator<Item = (usize, &'a [u8])>,
    first_mover: Color,
) -> Vec<(Ply, Score)> {
    let mut evals: Vec<_> = comments
        .filter(|(ply, _)| *ply > 0)
        .filter_map(|(ply, comment)| Some((Ply::at(ply), evaluation(comment, first_mover ^ (ply % 2 == 0))?)))
        .collect();
    evals.dedup_by_key(|(ply, _)| *ply);
    evals.shrink_to_fit();
    evals
}

fn push_comment(out: &mut String, comment: &str) {
    let words: Vec<_> = comment.split_whitespace().collect();
    if !words.is_empty() {
        _ = write!(out, " {{ {} }}", words.join(" ").replace('{', "(").replace('}', ")"));
    }
}

pub(super) fn append_comment(game: &mut Game, comment: &str) {
    let (last, notes) = (Ply::at(game.line.plies()), &mut game.extras_mut().annotations);
    let mut text = notes.pop_if(|(ply, _)| *ply == last).unwrap_or_default().1;
    push_comment(&mut text, comment);
    notes.push((last, text));
}

/// The standard number of a glyph.
fn nag(glyph: &str) -> Option<u8> {
    Some(match glyph {
        "!" => 1,
        "?" => 2,
        "!!" | "‼" => 3,
        "??" | "⁇" => 4,
        "!?" | "⁉" => 5,
        "?!" | "⁈" => 6,
        "□" => 7,
        "=" => 10,
        "∞" | "~" => 13,
        "+=" | "+/=" | "⩲" | "²" => 14,
        "=+" | "=/+" | "⩱" | "³" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" | "µ" => 17,
        "+-" | "+−" | "+–" => 18,
        "-+" | "−+" | "–+" => 19,
        _ => return glyph.strip_prefix('$')?.parse().ok(),
    })
}

fn push_glyph(out: &mut String, glyph: &str, follows_move: bool) {
    let bare = glyph.trim_start_matches(['+', '#']);
    match nag(glyph).or_else(|| nag(bare)) {
        Some(number) if follows_move => _ = write!(out, " ${number}"),
        _ if bare.trim_matches([')', '}', ']', ',', '.']).is_empty() || bare.starts_with("e.p") => {}
        _ => push_comment(out, glyph),
    }
}

/// What is written onto a move after its last square or letter, such as `+!?`.
fn suffix(word: &str) -> &str {
    &word[word.trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && c != ')').len()..]
}

/// A line that is being written: the main line or a variation.
struct Branch {
    position: Chess,
    /// Where a variation on the last move starts.
    previous: Option<Chess>,
}

impl Branch {
    fn play(&mut self, turn: Turn) {
        self.previous = Some(self.position.clone());
        turn.play(&mut self.position);
    }
}

/// Variations get standard moves. From a move that cannot be played, the rest becomes a comment.
pub(super) fn rewrite(text: &[u8], tokens: &[Token], line: &Line, language: Language) -> Vec<(Ply, String)> {
    let mut cursor = line.cursor();
    let mut branches = vec![Branch { position: line.start(), previous: None }];
    let mut notes = vec![(Ply(0), String::new())];
    let (mut letters, mut turns) = (Vec::new(), Vec::new());
    let mut rest = tokens;
    while let Some((&token, after)) = rest.split_first() {
        let (Some(branch), Some((ply, out))) = (branches.last_mut(), notes.last_mut()) else { break };
        let word = decode(token.text(text));
        // The tokens from here to the end of the variation, as a comment.
        let as_comment = |out: &mut String, tokens: &[Token]| {
            let length = tokens
                .iter()
                .position(|other| other.kind == Kind::Close && other.depth == token.depth)
                .unwrap_or(tokens.len());
            let words: Vec<_> = tokens[..length].iter().map(|token| decode(token.text(text))).collect();
            push_comment(out, &words.join(" "));
            length
        };
        let mut read_move = |word: &str, position: &Chess| {
            essence(word, &mut letters);
            meanings(word, &letters, language, position, &mut turns);
            turns.first().copied().filter(|&turn| turns.len() == 1 && turn != Turn::Pass)
        };
        match token.kind {
            Kind::Number(_) => {}
            Kind::Comment | Kind::OpenComment => push_comment(out, &word),
            Kind::Glyph => push_glyph(out, &word, branch.previous.is_some() && !out.ends_with(')')),
            Kind::Word if token.depth == 0 => {
                let Some(turn) = cursor.advance().map(Played::turn) else {
                    as_comment(out, rest);
                    break;
                };
                branch.play(turn);
                let mut note = (Ply(ply.0 + 1), String::new());
                push_glyph(&mut note.1, if turn == Turn::Pass { "" } else { suffix(&word) }, true);
                notes.push(note);
            }
            Kind::Word => {
                let Some(turn) = read_move(&word, &branch.position) else {
                    rest = &rest[as_comment(out, rest)..];
                    continue;
                };
                let position = &branch.position;
                if position.turn().is_white() || out.ends_with(['(', ')', '}']) {
                    _ = write!(out, " {}{}", position.fullmoves(), position.turn().fold_wb(".", "..."));
                }
                _ = write!(out, " {}", turn.san(position));
                push_glyph(out, suffix(&word), true);
                branch.play(turn);
            }
            Kind::Open => {
                let first = after
                    .iter()
                    .take_while(|next| next.depth == token.depth && next.kind != Kind::Close)
                    .find(|next| next.kind == Kind::Word);
                let start = branch
                    .previous
                    .clone()
                    .filter(|start| first.is_some_and(|first| read_move(&decode(first.text(text)), start).is_some()));
                let Some(position) = start else {
                    rest = after.get(as_comment(out, after) + 1..).unwrap_or_default();
                    continue;
                };
                out.push_str(" (");
                branches.push(Branch { position, previous: None });
            }
            Kind::Close => {
                out.push_str(" )");
                branches.pop();
            }
        }
        rest = after;
    }
    if let Some((_, out)) = notes.last_mut() {
        out.push_str(&" )".repeat(branches.len().saturating_sub(1)));
    }
    notes.retain(|(_, text)| !text.is_empty());
    notes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evaluations_come_out_from_whites_side() {
        for (comment, expected) in [
            ("[%clk 0:01:00] [%eval -0.31]", Some(Score::Centipawns(-31))),
            ("[%eval #-3]", Some(Score::BlackMates)),
            ("[%eval 0.5,20]", Some(Score::Centipawns(50))),
            ("+1.25/14 0.5s", Some(Score::Centipawns(-125))),
            ("+M5/20 0.1s", Some(Score::BlackMates)),
            ("d=20, pv=Nf3, wv=0.40, R50=49", Some(Score::Centipawns(40))),
            (" ev=-1.85, d=29", Some(Score::Centipawns(-185))),
            ("d=9, wv=-M7,", Some(Score::BlackMates)),
            ("1/2 was agreed", None),
            ("[%clk 0:01:00]", None),
        ] {
            assert_eq!(evaluation(comment.as_bytes(), Color::Black), expected, "{comment}");
        }
    }
}
