//! The position that a game starts from, by its FEN and Variant tags.

use shakmaty::{CastlingMode, Chess};

use crate::game::{Tag, Tags, WrittenPosition};

/// Names under which the usual rules are played, without their spaces and signs.
const STANDARD: [&str; 17] = [
    "",
    "standard",
    "chess",
    "normal",
    "standardchess",
    "classical",
    "classic",
    "orthodox",
    "fromposition",
    "setup",
    "custom",
    "odds",
    "oddschess",
    "thematic",
    "blitz",
    "rapid",
    "bullet",
];

/// `None` for a variant with rules of its own.
fn castling_mode(variant: &str) -> Option<CastlingMode> {
    let name: String = variant.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
    if STANDARD.contains(&name.as_str()) || name == "none" {
        return Some(CastlingMode::Standard);
    }
    let is_shuffled = mentions(&["960", "fischer", "fisher", "freestyle", "9lx"])
        || matches!(name.as_str(), "frc" | "dfrc" | "wildfr");
    let has_other_rules = mentions(&["atomic", "crazy", "house", "anti", "check", "hill"]);
    (is_shuffled && !has_other_rules).then_some(CastlingMode::Chess960)
}

/// `has_castling` tells whether any move of the game is castling. Few games need to be asked.
pub(super) fn starting_position(tags: &Tags, has_castling: impl FnOnce() -> bool) -> Result<Chess, String> {
    let named_mode = match tags.get(Tag::Variant) {
        Some(variant) => castling_mode(variant).ok_or_else(|| format!("the variant `{variant}` is not supported"))?,
        None => CastlingMode::Standard,
    };
    let Some(fen) = tags.known(Tag::Fen) else {
        return Ok(Chess::default());
    };
    let invalid = |cause: String| format!("the FEN tag is not a valid position ({cause})");
    let written = WrittenPosition::read(fen).map_err(invalid)?;
    let is_chess960 =
        named_mode.is_chess960() || written.is_plainly_chess960() || (written.may_be_chess960() && has_castling());
    written.position(CastlingMode::from_chess960(is_chess960)).map_err(invalid)
}
