//! A game in the PGN standard's export form.

use std::borrow::Cow;

use super::{Report, comments::Comment, mistakes::MistakeNotes, pgn_tags::tag_lines};
use crate::{
    features::Replay,
    game::{Extras, Game, Ply},
    pgn::evaluation_command,
    text::plain,
};

pub(super) const WIDTH: usize = 79;
/// Most games take no more.
const USUAL_BYTES: usize = 1536;

/// Breaks at spaces, but not before a word that would make the next line a tag or an escape.
pub fn wrap(text: &str, width: usize) -> String {
    let text: Cow<str> = match text.contains("  ") {
        true => text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").into(),
        false => text.trim_matches(' ').into(),
    };
    let mut wrapped = String::with_capacity(text.len());
    let mut rest = &text[..];
    while rest.len() > width {
        let is_break = |&at: &usize| {
            matches!(rest.as_bytes()[at..], [b' ', next, ..] if next != b'[' && next != b'%')
                && !follows_command(&rest[..at])
        };
        let Some(cut) = (0..=width).rev().chain(width + 1..rest.len()).find(is_break) else { break };
        wrapped.extend([&rest[..cut], "\n"]);
        rest = &rest[cut + 1..];
    }
    wrapped + rest
}

/// Whether a space lies within `[%clk 0:03:00]` or its like, which some programs read only from one line.
fn follows_command(before: &str) -> bool {
    before.rsplit(' ').next().is_some_and(|word| word.starts_with("[%") && !word.contains(']'))
}

/// A move's evaluations and clock as comments. Our engine's evaluation comes first, since readers take the first.
fn numbers(extras: &Extras, ply: Ply) -> String {
    let own = extras.eval(ply);
    let measured = extras.measured_score(ply).filter(|&score| own.is_none_or(|own| own.score != score));
    let clock = extras.clock(ply).map(|clock| format!("[%clk {clock}]"));
    let from_file: Vec<_> = own.map(evaluation_command).into_iter().chain(clock).collect();
    let comments = [measured.map_or(String::new(), |score| evaluation_command(score.into())), from_file.join(" ")];
    comments.iter().filter(|comment| !comment.is_empty()).flat_map(|comment| [" { ", comment, " }"]).collect()
}

/// What follows a move: its own annotations, its numbers, and our comments on it.
fn notes(own: &str, numbers: &str, comments: &[Comment]) -> String {
    // Glyphs must follow the move at once, and a comment on it comes before its variations.
    let (glyphs, rest) = own.split_at(own.find(['{', '(']).unwrap_or(own.len()));
    let mut text = glyphs.trim_end().to_owned() + numbers;
    for comment in comments.iter().filter(|comment| !own.contains(&comment.gist)) {
        text.extend([" { ", &comment.text, " }"]);
    }
    if !rest.is_empty() {
        text.extend([" ", rest]);
    }
    text
}

/// What we add to a game's own annotations, in order of ply.
#[derive(Default)]
struct Additions {
    comments: Vec<Comment>,
    mistakes: Vec<MistakeNotes>,
}

/// `numbers` gives the comments that hold a move's evaluation and clock.
fn movetext(game: &Game, replay: &Replay, additions: &Additions, numbers: impl Fn(Ply) -> String) -> String {
    let mut annotations = game.extras().annotations.iter().peekable();
    let mut mistakes = additions.mistakes.iter().peekable();
    let mut comments = additions.comments.chunk_by(|a, b| a.ply == b.ply).peekable();
    let mut text = String::with_capacity(USUAL_BYTES);
    let mut needs_number = true;
    for index in 0..=replay.plies() {
        if index > 0 {
            if replay.steps[index].side.is_white() || needs_number {
                text.push(' ');
                replay.write_number(index, &mut text);
            }
            text.push(' ');
            replay.write_san(index, &mut text);
            needs_number = false;
        }
        let ply = Ply::at(index);
        let own = annotations.next_if(|(at, _)| *at == ply).map_or("", |(_, own)| own);
        let ours = comments.next_if(|comments| comments[0].ply == ply).unwrap_or_default();
        let marked = mistakes.next_if(|mistake| mistake.ply == ply).map(|mistake| mistake.added_to(own));
        let own = marked.as_deref().unwrap_or(own);
        let numbers = numbers(ply);
        if !own.is_empty() || !ours.is_empty() || !numbers.is_empty() {
            let notes = notes(&plain(own), &numbers, ours);
            needs_number |= notes.contains(['{', '(']);
            text.push_str(&notes);
        }
    }
    text + " " + game.tags.result().text()
}

fn export(game: &Game, replay: &Replay, additions: &Additions) -> String {
    let movetext = movetext(game, replay, additions, |ply| numbers(game.extras(), ply));
    tag_lines(game) + "\n" + &wrap(&movetext, WIDTH) + "\n\n"
}

/// With no comments of ours.
pub fn pgn_as_read(game: &Game, replay: &Replay) -> String {
    export(game, replay, &Additions::default())
}

impl Report {
    fn additions(&self) -> Additions {
        Additions { comments: self.comments(), mistakes: self.mistake_notes() }
    }

    /// The moves for a person to read, with their annotations and our comments.
    pub fn movetext(&self) -> String {
        movetext(&self.game, &self.features().replay, &self.additions(), |_| String::new())
    }

    pub fn pgn(&self) -> String {
        export(&self.game, &self.features().replay, &self.additions())
    }
}

#[cfg(test)]
mod round_trips;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{EngineSearch, Limit, Measurement, Score},
        testing::game,
    };

    /// On one line.
    fn export(game: Game) -> String {
        Report::new(game.line.id().into(), game).pgn().split("\n\n").nth(1).unwrap().replace('\n', " ")
    }

    #[test]
    fn our_engines_evaluation_comes_before_the_files() {
        let mut measured = game("1. e4 {[%eval 0.25] [%clk 0:01:00]} e5 2. Qh5 Ke7 {[%eval #1]} *");
        let search = |ply, score| EngineSearch { ply: Ply(ply), scores: vec![score], best_target: None };
        let searches =
            vec![search(0, Score::BlackMates), search(1, Score::Centipawns(-5)), search(4, Score::WhiteMates)];
        let limit = Limit::Depth(1);
        measured.offer_measurement(&Measurement {
            engine: "E".into(),
            limit,
            whole_game: false,
            searches,
            deeper: None,
        });
        assert_eq!(
            export(measured),
            "{ [%eval -327.67] } 1. e4 { [%eval -0.05] } { [%eval 0.25] [%clk 0:01:00] } 1... e5 2. Qh5 Ke7 { [%eval #1] } *"
        );
    }

    #[test]
    fn every_note_comes_back_and_a_second_export_is_the_same() {
        let exported = export(game(
            "1. e4! {[%clk 1:30:00] mine [%eval 0.3]} (1. d4 {[%eval 0.2]}) e5 {-0.25/9} (1... -- 2. d4 Z0 3. c4!) *",
        ));
        assert_eq!(
            exported,
            "1. e4 $1 { [%eval 0.30] [%clk 1:30:00] } { mine } ( 1. d4 { [%eval 0.2] } ) \
            1... e5 { [%eval 0.25,9] } { -0.25/9 } ( 1... -- 2. d4 -- 3. c4 $1 ) *"
        );
        assert_eq!(export(game(&exported)), exported);
    }

    #[test]
    fn no_line_breaks_within_a_command() {
        assert_eq!(wrap("1. e4 { [%clk 0:03:00] } e5", 14), "1. e4\n{ [%clk 0:03:00]\n} e5");
    }
}
