//! Rewrites a game's comments, glyphs and variations as standard PGN.

use std::{borrow::Cow, collections::BTreeMap, fmt::Write, vec};

use shakmaty::{Chess, Position};

use super::{
    spelling::{Language, Speller},
    text::as_text,
    tokens::{Token, TokenKind},
};
use crate::game::{Cursor, Game, Line, Played, Ply, Turn};

fn push_comment(out: &mut String, comment: &str) {
    let words: Vec<_> = comment.split_whitespace().collect();
    if !words.is_empty() {
        _ = write!(out, " {{ {} }}", words.join(" ").replace('{', "(").replace('}', ")"));
    }
}

/// The annotations of a game without variations, from its glyphs and its comments. On each move the glyphs come first.
pub(super) fn of_main_line<'a>(
    glyphs: &[(Ply, u8)],
    comments: impl Iterator<Item = (Ply, Cow<'a, str>)>,
) -> Vec<(Ply, String)> {
    let mut notes: BTreeMap<Ply, String> = BTreeMap::new();
    for &(ply, glyph) in glyphs {
        _ = write!(notes.entry(ply).or_default(), " ${glyph}");
    }
    for (ply, comment) in comments.filter(|(_, comment)| !comment.trim().is_empty()) {
        push_comment(notes.entry(ply).or_default(), &comment);
    }
    notes.into_iter().collect()
}

/// Adds a comment before all of the game's others.
pub(super) fn prepend_comment(game: &mut Game, comment: &str) {
    let mut text = String::new();
    push_comment(&mut text, comment);
    if text.is_empty() {
        return;
    }
    match &mut game.extras_mut().annotations[..] {
        [(Ply(0), first), ..] => first.insert_str(0, &text),
        _ => game.extras_mut().annotations.insert(0, (Ply(0), text)),
    }
}

/// Adds a comment after the game's last move.
pub(super) fn append_comment(game: &mut Game, comment: &str) {
    if comment.trim().is_empty() {
        return;
    }
    let last = Ply::at(game.line.plies());
    let notes = &mut game.extras_mut().annotations;
    let mut text = notes.pop_if(|(ply, _)| *ply == last).map_or(String::new(), |(_, text)| text);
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
    match nag(glyph).or_else(|| nag(bare.trim_end_matches('.'))) {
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
struct OpenLine {
    position: Chess,
    /// Where a variation on the last move starts.
    previous: Option<Chess>,
}

impl OpenLine {
    fn play(&mut self, turn: Turn) {
        self.previous = Some(self.position.clone());
        turn.play(&mut self.position);
    }
}

struct Rewriter<'a> {
    text: &'a [u8],
    language: Language,
    speller: Speller,
    /// The main line's moves, which have been read already.
    moves: Cursor<'a>,
    /// The main line's comments, without the clocks and evaluations that were taken from them.
    comments: vec::IntoIter<Cow<'a, str>>,
    branch: OpenLine,
    /// The lines that wait for the end of a variation, the main line first.
    waiting: Vec<OpenLine>,
    /// What follows the main line's latest move.
    out: String,
    ply: usize,
    notes: Vec<(Ply, String)>,
}

impl Rewriter<'_> {
    fn finish_ply(&mut self) {
        if !self.out.is_empty() {
            self.notes.push((Ply::at(self.ply), std::mem::take(&mut self.out)));
        }
        self.ply += 1;
    }

    fn read_move(&mut self, token: Token, position: &Chess) -> Option<Turn> {
        match self.speller.meanings(&as_text(token.text(self.text)), self.language, position) {
            &[turn] => Some(turn),
            _ => None,
        }
    }

    /// Makes a comment of the tokens up to the end of the line at `depth`, and gives how many they were.
    fn rest_as_comment(&mut self, tokens: &[Token], depth: u16) -> usize {
        let rest = tokens.iter().take_while(|token| !(token.kind == TokenKind::Close && token.depth == depth));
        let words: Vec<_> = rest.map(|token| as_text(token.text(self.text))).collect();
        // An evaluation or a clock in it is of another position than the comment's.
        push_comment(&mut self.out, &words.join(" ").replace("%eval", "eval").replace("%clk", "clk"));
        words.len()
    }

    fn main_move(&mut self, turn: Turn, word: &str) {
        self.finish_ply();
        self.play(turn, word);
    }

    fn variation_move(&mut self, turn: Turn, word: &str) {
        let position = &self.branch.position;
        if position.turn().is_white() || self.out.ends_with(['(', ')', '}']) {
            _ = write!(self.out, " {}{}", position.fullmoves(), position.turn().fold_wb(".", "..."));
        }
        _ = write!(self.out, " {}", turn.san(position));
        self.play(turn, word);
    }

    fn play(&mut self, turn: Turn, word: &str) {
        self.branch.play(turn);
        // All of `--` would pass for a suffix.
        if turn != Turn::Pass {
            push_glyph(&mut self.out, suffix(word), true);
        }
    }

    /// The position that a variation starts from, if its first move can be played there.
    fn variation_start(&mut self, inside: &[Token], depth: u16) -> Option<Chess> {
        let mut own = inside.iter().take_while(|token| token.depth == depth && token.kind != TokenKind::Close);
        let first_move = own.find(|token| token.kind == TokenKind::Word)?;
        let start = self.branch.previous.clone()?;
        self.read_move(*first_move, &start).map(|_| start)
    }

    /// Writes the first of the tokens, and gives how many it took to do so.
    fn take(&mut self, tokens: &[Token]) -> usize {
        let token = tokens[0];
        let word = as_text(token.text(self.text));
        match token.kind {
            TokenKind::Number(_) => {}
            TokenKind::Comment if token.depth == 0 => {
                push_comment(&mut self.out, &self.comments.next().unwrap_or(word))
            }
            TokenKind::Comment | TokenKind::OpenComment | TokenKind::OpenBracket => push_comment(&mut self.out, &word),
            TokenKind::Glyph => {
                let follows_move = self.branch.previous.is_some() && !self.out.ends_with(')');
                push_glyph(&mut self.out, &word, follows_move);
            }
            TokenKind::Word if token.depth == 0 => match self.moves.advance().map(Played::turn) {
                Some(turn) => self.main_move(turn, &word),
                None => return self.rest_as_comment(tokens, 0),
            },
            TokenKind::Word => match self.read_move(token, &self.branch.position.clone()) {
                Some(turn) => self.variation_move(turn, &word),
                None => return self.rest_as_comment(tokens, token.depth),
            },
            TokenKind::Open => {
                let Some(position) = self.variation_start(&tokens[1..], token.depth) else {
                    return self.rest_as_comment(&tokens[1..], token.depth) + "()".len();
                };
                self.out.push_str(" (");
                self.waiting.push(std::mem::replace(&mut self.branch, OpenLine { position, previous: None }));
            }
            TokenKind::Close => self.close_variation(),
        }
        1
    }

    fn close_variation(&mut self) {
        if let Some(outer) = self.waiting.pop() {
            self.out.push_str(" )");
            self.branch = outer;
        }
    }
}

/// The annotations after each ply that has any. From a move that cannot be played, the rest of its line is a comment.
pub(super) fn rewrite(
    text: &[u8],
    tokens: &[Token],
    line: &Line,
    language: Language,
    comments: Vec<Cow<str>>,
) -> Vec<(Ply, String)> {
    let mut rewriter = Rewriter {
        text,
        language,
        speller: Speller::default(),
        moves: line.cursor(),
        comments: comments.into_iter(),
        branch: OpenLine { position: line.start(), previous: None },
        waiting: Vec::new(),
        out: String::new(),
        ply: 0,
        notes: Vec::new(),
    };
    let mut done = 0;
    while done < tokens.len() {
        done += rewriter.take(&tokens[done..]);
    }
    while !rewriter.waiting.is_empty() {
        rewriter.close_variation();
    }
    rewriter.finish_ply();
    rewriter.notes
}
