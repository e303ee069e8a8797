//! Users' text, made harmless for a terminal or a line of a file.

use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Control characters, and those that reorder the text around them.
pub(crate) fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// With no character that a terminal would obey.
pub fn plain(text: &str) -> Cow<'_, str> {
    let harmless = |c: char| match c {
        c if !is_command(c) => c,
        c if c.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    if text.contains(is_command) { text.chars().map(harmless).collect() } else { text.into() }
}

/// Harmless, and cut short with an ellipsis if it is wider than so many columns.
pub fn cut(text: &str, width: usize) -> String {
    let text = plain(text);
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < width
    };
    if text.width() <= width { text.into_owned() } else { text.chars().take_while(fits).chain(['…']).collect() }
}

/// 1,234,567
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// "1 game", "1,200 games"
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// An argument as the user would type it. Double quotes work in cmd, PowerShell and sh alike.
pub fn shell_word(value: &str) -> Cow<'_, str> {
    let is_bare = |c: char| c.is_alphanumeric() || "-/,._".contains(c);
    if !value.is_empty() && value.chars().all(is_bare) {
        value.into()
    } else if !value.contains(['"', '“', '”', '„', '$', '`', '\\', '!', '%']) {
        format!("\"{value}\"").into()
    } else if cfg!(windows) {
        // No quotes hide these signs from every shell. PowerShell's are single, and it takes curly ones for the same.
        let doubled = |c: char| if "'‘’‚‛".contains(c) { vec![c, c] } else { vec![c] };
        format!("'{}'", value.chars().flat_map(doubled).collect::<String>()).into()
    } else {
        format!("'{}'", value.replace('\'', "'\\''")).into()
    }
}

/// The end of a message about an unknown name. Empty if nothing is near.
pub(crate) fn did_you_mean(near: &[impl AsRef<str>]) -> String {
    let quoted: Vec<_> = near.iter().map(|name| format!("\"{}\"", name.as_ref())).collect();
    if near.is_empty() { String::new() } else { format!(" (did you mean {}?)", quoted.join(" or ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_get_double_quotes_where_they_need_any() {
        assert_eq!(
            ["Réti", "1. e4 c5", "O'Kelly", ""].map(shell_word),
            ["Réti", "\"1. e4 c5\"", "\"O'Kelly\"", "\"\""]
        );
    }

    #[test]
    #[cfg(unix)]
    fn a_shell_reads_any_argument_back_as_it_was() {
        let mut rng = fastrand::Rng::with_seed(5);
        let signs: Vec<char> = "ab é\"'$`\\!%#*?~&|;<>(){}[]".chars().collect();
        let mut word = |_| (0..rng.usize(..6)).map(|_| signs[rng.usize(..signs.len())]).collect::<String>();
        let words: Vec<String> = (0..500).map(&mut word).collect();
        let typed: Vec<_> = words.iter().map(|word| shell_word(word)).collect();
        let script = format!("printf '%s\\n' {}", typed.join(" "));
        let printed = std::process::Command::new("sh").args(["-c", &script]).output().unwrap().stdout;
        assert_eq!(String::from_utf8(printed).unwrap().lines().collect::<Vec<_>>(), words);
    }
}
