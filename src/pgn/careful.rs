//! Reads the main line from tokens, and says what kept it from reading all of it.

use shakmaty::{Chess, Position};

use super::{
    MAX_PLIES,
    spelling::{Language, essence, is_move_like, meanings},
    text::{decode, excerpt},
    tokens::{Kind, Movetext, Token},
};
use crate::game::{GameResult, LineBuilder};

/// Each ambiguous move is tried every way, so only this many are allowed for.
const MAX_GUESSES: usize = 4;

/// A place in the text, and what is wrong there.
pub(super) type Flaw = (usize, String);

pub(super) struct MainLine {
    pub line: LineBuilder,
    pub language: Language,
    /// Why the line stops short.
    pub cut: Option<Flaw>,
    /// Something that the user should hear of, although no move was lost to it.
    pub doubt: Option<Flaw>,
}

/// A word of the main line, with the number written just before it.
type Word = (Token, Option<u32>);

pub(super) fn read(text: &[u8], movetext: &Movetext, start: &Chess) -> MainLine {
    let mut words: Vec<Word> = Vec::with_capacity(movetext.tokens.len());
    let mut number = None;
    for &token in movetext.tokens.iter().filter(|token| token.depth == 0) {
        match token.kind {
            Kind::Number(value) => number = Some(value),
            Kind::Word => words.push((token, number.take())),
            _ => {}
        }
    }
    let attempt = |language| {
        let begun = MainLine { line: LineBuilder::new(start.clone()), language, cut: None, doubt: None };
        play(text, &words, begun, None, MAX_GUESSES)
    };
    let mut best = attempt(Language::ENGLISH);
    if best.cut.is_some() || best.doubt.is_some() {
        // A language is tried only if it explains more of the piece letters than English does.
        let initials: Vec<char> =
            words.iter().filter_map(|(token, _)| decode(token.text(text)).chars().next()).collect();
        let explained = |language: Language| initials.iter().filter(|&&letter| language.role(letter).is_some()).count();
        let english = explained(Language::ENGLISH);
        let mut languages: Vec<_> =
            Language::ALL.into_iter().filter(|&language| explained(language) > english).collect();
        // Pf3 is a pawn's move in most languages and a knight's in Dutch, which explains more.
        languages.sort_by_key(|&language| std::cmp::Reverse(explained(language)));
        for language in languages {
            let other = attempt(language);
            if other.line.plies() > best.line.plies() || (other.cut.is_none() && best.cut.is_some()) {
                best = other;
            }
        }
    }
    if best.cut.is_none() {
        let mut letters = Vec::new();
        let mut hides_moves = |text: &[u8]| {
            decode(text).split([' ', '\n', '.']).any(|word| {
                essence(word, &mut letters);
                is_move_like(&letters)
            })
        };
        if let Some(at) = movetext.open_variation {
            best.cut = Some((at, "a variation is never closed".into()));
        } else if let Some(token) = movetext.tokens.last().filter(|token| token.kind == Kind::OpenComment) {
            let flaw = Some((token.start(), "a comment is never closed".into()));
            *(if hides_moves(token.text(text)) { &mut best.cut } else { &mut best.doubt }) = flaw;
        }
        for token in movetext.tokens.iter().filter(|token| token.kind == Kind::Comment && token.depth == 0) {
            let (comment, opener) = (token.text(text), text[..token.start()].last());
            let has_result =
                || GameResult::ALL.iter().any(|result| comment.trim_ascii_end().ends_with(result.text().as_bytes()));
            let is_unclosed =
                || memchr::memchr_iter(b'{', comment).count() > memchr::memchr_iter(b'}', comment).count();
            if opener == Some(&b';') && movetext.result.is_none() && has_result() && hides_moves(comment) {
                best.cut = Some((token.start(), "a semicolon makes the rest of the moves a comment".into()));
            } else if opener == Some(&b'{') && is_unclosed() && hides_moves(comment) {
                best.doubt.get_or_insert((
                    token.start(),
                    "a comment opens within another, so the first may hide moves".into(),
                ));
            }
        }
    }
    best
}

/// `offset` is how far the written move numbers run ahead of the position's.
fn play(text: &[u8], words: &[Word], mut main: MainLine, mut offset: Option<i64>, guesses: usize) -> MainLine {
    let (mut letters, mut turns) = (Vec::new(), Vec::new());
    for (index, &(token, number)) in words.iter().enumerate() {
        let position = main.line.position();
        let word = decode(token.text(text));
        essence(&word, &mut letters);
        meanings(&word, &letters, main.language, position, &mut turns);
        let due = i64::from(position.fullmoves().get());
        if let Some(number) = number
            && *offset.get_or_insert(i64::from(number) - due) != i64::from(number) - due
        {
            let expected = due + offset.unwrap_or(0);
            main.doubt.get_or_insert((
                token.start(),
                format!("move {expected} is numbered {number}, so moves may be missing"),
            ));
        }
        let flaw = |what: &str| {
            let dots = position.turn().fold_wb(".", "...");
            Some((token.start(), format!("{what} {}{dots}{}", due + offset.unwrap_or(0), excerpt(token.text(text)))))
        };
        match turns[..] {
            _ if main.line.plies() > MAX_PLIES => break,
            [turn] => main.line.push(turn),
            [] => {
                let is_last = index + 1 == words.len();
                let goes_on = number.is_some()
                    || words[index..].iter().any(|(token, _)| {
                        essence(&decode(token.text(text)), &mut letters);
                        is_move_like(&letters)
                    });
                if is_last && number.is_none() && word == "0-0" {
                    // The result of a game that both sides lost.
                } else if goes_on {
                    essence(&word, &mut letters);
                    main.cut = flaw(if is_move_like(&letters) { "illegal move" } else { "unreadable move" });
                } else {
                    let remark = excerpt(&text[token.start()..]);
                    main.doubt.get_or_insert((
                        token.start(),
                        format!("the words after the last move are no move: `{remark}`"),
                    ));
                }
                break;
            }
            _ => {
                let branches = turns.iter().take(if guesses > 0 { turns.len() } else { 0 }).map(|&turn| {
                    let mut line = main.line.clone();
                    line.push(turn);
                    let doubt =
                        main.doubt.clone().or(flaw("the rest of the game shows what is meant by the ambiguous move"));
                    play(
                        text,
                        &words[index + 1..],
                        MainLine { line, language: main.language, cut: None, doubt },
                        offset,
                        guesses - 1,
                    )
                });
                let mut whole: Vec<_> = branches.filter(|branch| branch.cut.is_none()).collect();
                if whole.len() == 1 {
                    return whole.remove(0);
                }
                main.cut = flaw("ambiguous move");
                break;
            }
        }
    }
    main
}
