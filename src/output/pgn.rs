//! A game in the PGN standard's export form.

use std::{borrow::Cow, collections::BTreeMap, fmt::Write};

use super::{Report, evaluation::change_words, plain};
use crate::{
    features::{Sacrifice, evaluation::TurningPoint},
    game::{Date, Game, GameResult, Ply, Score, Tag, Tags},
    ideas::Idea,
    pgn::{evaluation_command, first_evaluation},
};

pub(super) const WIDTH: usize = 79;
/// Most games take no more.
const USUAL_BYTES: usize = 1536;
/// The names of the usual rules that other programs know. Any other would make them refuse the game.
const PLAIN_VARIANTS: [&str; 2] = ["Standard", "From Position"];

/// Breaks at spaces, but not before a word that would make the next line a tag or an escape.
pub(super) fn wrap(text: &str, width: usize) -> String {
    let text: Cow<str> = match text.contains("  ") {
        true => text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").into(),
        false => text.trim_matches(' ').into(),
    };
    let mut wrapped = String::with_capacity(text.len());
    let mut rest = &text[..];
    while rest.len() > width {
        let is_break = |&at: &usize| matches!(rest.as_bytes()[at..], [b' ', next, ..] if next != b'[' && next != b'%');
        let Some(cut) = (0..=width).rev().chain(width + 1..rest.len()).find(is_break) else { break };
        wrapped.extend([&rest[..cut], "\n"]);
        rest = &rest[cut + 1..];
    }
    wrapped + rest
}

/// The tags beyond the roster, each once, in the standard's order: by name.
fn further_tags(game: &Game) -> BTreeMap<Cow<'_, str>, Cow<'_, str>> {
    let mut tags = BTreeMap::new();
    for (name, value) in game.tags.iter() {
        let value = match Tag::named(name) {
            Some(tag) if Tag::ROSTER.contains(&tag) => continue,
            Some(Tag::Fen | Tag::SetUp | Tag::Truncated) => continue,
            Some(Tag::Variant) if !PLAIN_VARIANTS.contains(&value) => continue,
            Some(Tag::EventDate | Tag::UtcDate) => Date::from_text(value).to_string().into(),
            _ => value.into(),
        };
        let is_odd = |c: char| !c.is_ascii_alphanumeric();
        tags.entry(if name.contains(is_odd) { name.replace(is_odd, "_").into() } else { name.into() }).or_insert(value);
    }
    // The start is written as it was read, which may have meant mending the FEN or naming the variant.
    let mut set = |tag: Tag, value| tags.insert(tag.name().into(), Cow::Borrowed(value));
    if let Some(fen) = game.line.fen() {
        set(Tag::SetUp, "1");
        set(Tag::Fen, fen);
    }
    if game.line.castling_mode().is_chess960() {
        set(Tag::Variant, "Chess960");
    }
    if game.truncated {
        set(Tag::Truncated, "1");
    }
    tags
}

pub(super) fn write_tag(text: &mut String, name: &str, value: &str) {
    let mut value = if value.is_empty() { "?".into() } else { plain(value) };
    if value.contains(['\\', '"']) {
        value = value.replace('\\', "\\\\").replace('"', "\\\"").into();
    }
    text.extend(["[", name, " \"", &value, "\"]\n"]);
}

pub(super) fn write_roster(text: &mut String, tags: &Tags, result: GameResult) {
    for tag in Tag::ROSTER {
        match tag {
            Tag::Date => write_tag(text, tag.name(), &tags.date().to_string()),
            Tag::Result => write_tag(text, tag.name(), result.text()),
            _ => write_tag(text, tag.name(), tags.get(tag).unwrap_or("")),
        }
    }
}

fn tag_lines(game: &Game) -> String {
    let mut text = String::with_capacity(USUAL_BYTES);
    write_roster(&mut text, &game.tags, game.tags.result());
    further_tags(game).iter().for_each(|(name, value)| write_tag(&mut text, name, value));
    text
}

/// Those from the game's comments, and in their place our own engine's where it has measured.
fn evaluations(game: &Game) -> BTreeMap<Ply, Score> {
    let extras = game.extras();
    let searches = extras.measurement.iter().flat_map(|measurement| &measurement.searches);
    let measured = searches.filter_map(|search| Some((search.ply, *search.scores.first()?)));
    extras.evals.iter().copied().chain(measured).collect()
}

struct Comment {
    ply: Ply,
    text: String,
    /// A move whose own annotations say this has the comment already, from an earlier export.
    gist: String,
}

impl Report {
    /// Finding the turning points takes a search of every position, which is too slow for a whole archive.
    fn turning_point_comments(&self) -> Vec<(Ply, String)> {
        let replay = &self.features.replay;
        let points = if self.is_picked { self.evaluation().turning_points(replay) } else { Vec::new() };
        let comment = |point: &TurningPoint| {
            let source = self.evaluation().source();
            (point.ply, format!("turning point: {} {} ({source})", replay.san(point.ply.index()), change_words(point)))
        };
        points.iter().map(comment).collect()
    }

    /// Ours, each with its move, and in the order in which those on one move are written.
    fn comments(&self) -> Vec<Comment> {
        let on_sacrifice = |sacrifice: &Sacrifice| Comment {
            ply: sacrifice.ply,
            text: sacrifice.words(),
            gist: format!("{} on {}", sacrifice.title(), sacrifice.square),
        };
        let on_idea = |(idea, sentence): (Idea, String)| {
            let name = idea.motif.words();
            let is_named = sentence.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
            let text = if is_named { sentence.clone() } else { format!("{name}: {sentence}") };
            Comment { ply: idea.ply, text, gist: sentence }
        };
        let others = self.pattern_comments.iter().cloned().chain(self.turning_point_comments());
        let mut comments: Vec<_> = (self.features.sacrifices.iter().map(on_sacrifice))
            .chain(others.map(|(ply, text)| Comment { ply, gist: text.clone(), text }))
            .chain(self.ideas_worth_a_comment().into_iter().map(on_idea))
            .collect();
        comments.sort_by_key(|comment| comment.ply);
        comments
    }

    /// What follows a move: its own annotations, its evaluation unless they give it, and our comments on it.
    fn notes(&self, ply: Ply, own: &str, evaluation: Option<Score>, comments: &[Comment]) -> String {
        // Glyphs must follow the move at once, and a comment on it comes before its variations.
        let (glyphs, rest) = own.split_at(own.find(['{', '(']).unwrap_or(own.len()));
        let mut text = glyphs.to_owned();
        let mover = (ply.index() > 0).then(|| self.features.replay.steps[ply.index()].side);
        if let Some(score) = evaluation.filter(|&score| first_evaluation(own, mover) != Some(score)) {
            _ = write!(text, " {{ {} }}", evaluation_command(score));
        }
        for comment in comments.iter().filter(|comment| !own.contains(&comment.gist)) {
            text.extend([" { ", &comment.text, " }"]);
        }
        if !rest.is_empty() {
            text.extend([" ", rest]);
        }
        text
    }

    fn movetext_with(&self, evaluations: &BTreeMap<Ply, Score>) -> String {
        let replay = &self.features.replay;
        let mut annotations = self.game.extras().annotations.iter().peekable();
        let comments = self.comments();
        let mut comments = comments.chunk_by(|a, b| a.ply == b.ply).peekable();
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
            let evaluation = evaluations.get(&ply).copied();
            if !own.is_empty() || !ours.is_empty() || evaluation.is_some() {
                let notes = self.notes(ply, &plain(own), evaluation, ours);
                needs_number |= notes.contains(['{', '(']);
                text.push_str(&notes);
            }
        }
        text + " " + self.game.tags.result().text()
    }

    /// The moves for a person to read, with their annotations and comments on sacrifices and ideas.
    pub(super) fn movetext(&self) -> String {
        self.movetext_with(&BTreeMap::new())
    }

    pub fn pgn(&self) -> String {
        tag_lines(&self.game) + "\n" + &wrap(&self.movetext_with(&evaluations(&self.game)), WIDTH) + "\n\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{Limit, Measurement, Search},
        pgn::ReadOptions,
        source::{Source, read_text},
        testing::game,
    };

    fn export(game: Game) -> String {
        Report::new(game.line.id().into(), game).pgn()
    }

    #[test]
    fn tags_come_out_in_the_standards_form() {
        let tags = "[Event \"\"]\n[Date \"15.03.1960\"]\n[White \"Ann\"]\n[Team-A \"1\"]\n[Team-A \"2\"]\n[Board \"\"]\n\
            [EventDate \"1960-3-1\"]\n[Variant \"Blitz\"]\n[SetUp \"1\"]\n[FEN \"?\"]";
        assert_eq!(
            export(game(&format!("{tags}\n\n1. e4 *"))),
            "[Event \"?\"]\n[Site \"?\"]\n[Date \"1960.03.15\"]\n[Round \"?\"]\n[White \"Ann\"]\n[Black \"?\"]\n\
            [Result \"*\"]\n[Board \"?\"]\n[EventDate \"1960.03.01\"]\n[Team_A \"1\"]\n\n1. e4 *\n\n"
        );
    }

    #[test]
    fn a_fen_comes_out_mended_with_setup_and_no_variant() {
        let exported = export(game("[FEN \"r4rk1/8/8/8/8/8/8/R4RK1 w KQkq e6\"]\n\n1. Rfe1 *"));
        assert!(
            exported.contains("\"*\"]\n[FEN \"r4rk1/8/8/8/8/8/8/R4RK1 w - - 0 1\"]\n[SetUp \"1\"]\n\n"),
            "{exported}"
        );
    }

    #[test]
    fn evaluations_from_comments_and_from_our_engine_read_back() {
        let mut measured = game("1. e4 {+0.30/12} e5 {[%eval 0.25]} 2. Qh5 Ke7 {[%eval #1]} *");
        let search = |ply, score| Search { ply: Ply(ply), scores: vec![Score::Centipawns(score)], best_target: None };
        let searches = vec![search(0, 15), search(2, -5)];
        measured.offer_measurement(&Measurement {
            engine: "E".into(),
            limit: Limit::Depth(1),
            whole_game: false,
            searches,
        });
        let expected = [Score::Centipawns(15), Score::Centipawns(30), Score::Centipawns(-5), Score::WhiteMates];
        let again = game(&export(measured));
        assert_eq!(again.extras().evals, [0, 1, 2, 4].map(Ply).into_iter().zip(expected).collect::<Vec<_>>());
    }

    #[test]
    fn an_evaluation_that_a_kept_comment_gives_is_not_doubled() {
        let source = Source::Text("test".into(), "1. e4 {[%eval 0.3]} (1. d4 {[%eval 0.2]}) e5 {-0.25/9} *".into());
        let mut entries = read_text(&source, ReadOptions { keep_annotations: true, ..ReadOptions::default() });
        let exported = export(entries.next().unwrap().unwrap().game.unwrap());
        assert!(
            exported.ends_with("1. e4 { [%eval 0.3] } ( 1. d4 { [%eval 0.2] } ) 1... e5 { -0.25/9 } *\n\n"),
            "{exported}"
        );
    }
}
