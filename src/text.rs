//! Users' text, made harmless for a terminal or a line of a file.

use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Control characters, and those that reorder the text around them.
pub(crate) fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    let harmless = |c: char| match c {
        c if !is_command(c) => c,
        c if c.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    if text.contains(is_command) { text.chars().map(harmless).collect() } else { text.into() }
}

/// Harmless, and cut short with an ellipsis if it is wider than so many columns.
pub(crate) fn cut(text: &str, width: usize) -> String {
    let text = plain(text);
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < width
    };
    if text.width() <= width { text.into_owned() } else { text.chars().take_while(fits).chain(['…']).collect() }
}

/// 1,234,567
pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// "1 game", "1,200 games"
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// The end of a message about an unknown name. Empty if nothing is near.
pub(crate) fn did_you_mean(near: &[impl AsRef<str>]) -> String {
    let quoted: Vec<_> = near.iter().map(|name| format!("\"{}\"", name.as_ref())).collect();
    if near.is_empty() { String::new() } else { format!(" (did you mean {}?)", quoted.join(" or ")) }
}

/// A message without what [`did_you_mean`] added to it, and each near name after the quoted text that it is near.
pub(crate) fn split_did_you_mean(message: &str) -> (String, Vec<(&str, &str)>) {
    let mut text = String::new();
    let mut near = Vec::new();
    let mut rest = message;
    while let Some((before, after)) = rest.split_once("\" (did you mean \"")
        && let Some((names, after)) = after.split_once("\"?)")
    {
        let typed = before.rsplit('"').next().unwrap_or_default();
        near.extend(names.split("\" or \"").map(|name| (typed, name)));
        text.extend([before, "\""]);
        rest = after;
    }
    (text + rest, near)
}
