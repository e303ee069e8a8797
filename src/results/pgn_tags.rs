//! A game's tags in the PGN standard's export form.
//!
//! A value that the standard has no place for is kept in a tag of its own, such as `DateText`.

use std::borrow::Cow;

use crate::{
    game::{Date, Game, GameResult, Tag, Tags},
    text::plain,
};

/// The names of the usual rules that other programs know. Any other would make them refuse the game.
const PLAIN_VARIANTS: [&str; 2] = ["Standard", "From Position"];

type Pair<'a> = (Cow<'a, str>, Cow<'a, str>);

/// Whether the text is more than the numbers of the date that was read from it, in their order.
fn is_odd_date(text: &str) -> bool {
    let date = Date::from_text(text);
    let is_blank = |part: &&str| part.bytes().all(|byte| matches!(byte, b'?' | b'0' | b'*'));
    let parts = text.split(['.', '-', '/', ' ']).filter(|part| !is_blank(part)).map(|part| part.parse().ok());
    !parts.eq([date.year(), date.month(), date.day()].into_iter().filter(Option::is_some))
}

/// The tags beyond the roster, in the standard's order: by name.
fn further_tags(game: &Game) -> Vec<Pair<'_>> {
    let is_chess960 = game.line.castling_mode().is_chess960();
    let mut tags: Vec<Pair> = Vec::new();
    for (name, value) in game.tags.iter() {
        let tag = Tag::named(name);
        let is_odd = match tag {
            Some(Tag::Date | Tag::EventDate | Tag::UtcDate) => is_odd_date(value),
            Some(Tag::Variant) => !is_chess960 && !PLAIN_VARIANTS.contains(&value) && value.len() > 1,
            _ => false,
        };
        if is_odd {
            tags.push((format!("{name}Text").into(), value.into()));
        }
        let value = match tag {
            Some(tag) if Tag::ROSTER.contains(&tag) => continue,
            Some(Tag::Fen | Tag::SetUp | Tag::Truncated) => continue,
            Some(Tag::Variant) if is_chess960 || !PLAIN_VARIANTS.contains(&value) => continue,
            Some(Tag::EventDate | Tag::UtcDate) => Date::from_text(value).to_string().into(),
            _ => value.into(),
        };
        let is_sign = |c: char| !c.is_ascii_alphanumeric();
        tags.push((if name.contains(is_sign) { name.replace(is_sign, "_").into() } else { name.into() }, value));
    }
    // The start is written as it was read, which may have meant mending the FEN or naming the variant.
    let mut add = |tag: Tag, value| tags.push((tag.name().into(), Cow::Borrowed(value)));
    if let Some(fen) = game.line.fen() {
        add(Tag::SetUp, "1");
        add(Tag::Fen, fen);
    }
    if is_chess960 {
        add(Tag::Variant, "Chess960");
    }
    if game.truncated {
        add(Tag::Truncated, "1");
    }
    tags.sort_by(|a, b| a.0.cmp(&b.0));
    tags.dedup();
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
        let first = tags.get(tag).unwrap_or("");
        match tag {
            Tag::Date => write_tag(text, tag.name(), &tags.date().to_string()),
            Tag::Result => write_tag(text, tag.name(), result.text()),
            _ => write_tag(text, tag.name(), first),
        }
        // Further down, a second Event would start another game.
        tags.all(tag).filter(|&value| value != first).for_each(|value| write_tag(text, tag.name(), value));
    }
}

pub(super) fn tag_lines(game: &Game) -> String {
    let mut text = String::with_capacity(2 * game.tags.size());
    write_roster(&mut text, &game.tags, game.tags.result());
    further_tags(game).iter().for_each(|(name, value)| write_tag(&mut text, name, value));
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    fn export(tags: &str) -> String {
        tag_lines(&game(&format!("{tags}\n\n1. e4 *")))
    }

    #[test]
    fn tags_come_out_in_the_standards_form_and_lose_no_text() {
        let exported = export(
            "[Event \"\"]\n[Event \"Cup\"]\n[Date \"Spring 1960\"]\n[White \"Ann\"]\n[White \"Ann\"]\n[Team-A \"2\"]\n\
            [Team-A \"1\"]\n[Board \"\"]\n[EventDate \"1960-3-1\"]\n[Variant \"Blitz\"]\n[SetUp \"1\"]\n[FEN \"?\"]",
        );
        assert_eq!(
            exported,
            "[Event \"?\"]\n[Event \"Cup\"]\n[Site \"?\"]\n[Date \"1960.??.??\"]\n[Round \"?\"]\n[White \"Ann\"]\n\
            [Black \"?\"]\n[Result \"*\"]\n[Board \"?\"]\n[DateText \"Spring 1960\"]\n[EventDate \"1960.03.01\"]\n\
            [Team_A \"2\"]\n[Team_A \"1\"]\n[VariantText \"Blitz\"]\n"
        );
        assert_eq!(export(&exported), exported);
    }

    #[test]
    fn a_date_is_odd_unless_it_is_a_year_a_month_and_a_day() {
        for text in ["03/04/1960", "196?.??.??", "1960.02.31", "????.03.15", "2020-03-04T10:00:00", "c. 1850"] {
            assert!(is_odd_date(text), "{text}");
        }
        for text in ["1960.03.15", "1960-3-5", "1960", "1960.00.00", "1960.??.??", "????.??.??", "?", ""] {
            assert!(!is_odd_date(text), "{text}");
        }
    }

    #[test]
    fn a_fen_comes_out_mended_with_setup_and_no_variant() {
        let exported = tag_lines(&game("[FEN \"r4rk1/8/8/8/8/8/8/R4RK1 w KQkq e6\"]\n\n1. Rfe1 *"));
        assert!(
            exported.ends_with("\"*\"]\n[FEN \"r4rk1/8/8/8/8/8/8/R4RK1 w - - 0 1\"]\n[SetUp \"1\"]\n"),
            "{exported}"
        );
    }
}
