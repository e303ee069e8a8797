//! The list of motifs, under its headings.

use super::Paint;
use crate::{ExplainedMotif, wrap};

fn section_text(motifs: &[ExplainedMotif], width: usize, paint: Paint) -> String {
    let name_width = motifs.iter().map(|motif| motif.value.len()).max().unwrap_or_default();
    let mut text = paint.bold(motifs[0].section) + "\n";
    for motif in motifs {
        let name = format!("  {:name_width$}  ", motif.value);
        let next_line = format!("\n{}", " ".repeat(name.len()));
        let explanation = wrap(motif.explanation, width.saturating_sub(name.len())).replace('\n', &next_line);
        text += &format!("{name}{explanation}\n");
    }
    text
}

/// An explanation that would pass `width` columns goes on in the next line.
pub(crate) fn motifs_text(motifs: &[ExplainedMotif], width: usize, paint: Paint) -> String {
    let sections = motifs.chunk_by(|a, b| a.section == b.section).map(|section| section_text(section, width, paint));
    sections.collect::<Vec<_>>().join("\n")
        + "\nSquares are given for one colour, but either side can have any motif.\n\
           Find examples with: pgnlike query --motif NAME\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn explanations_wrap_in_their_own_column() {
        let text = motifs_text(&ExplainedMotif::all(), 80, Paint::default());
        assert_eq!(text.lines().find(|line| line.len() > 80), None);
        assert!(text.contains(
            "  isolated-queen-pawn   A d-pawn with no c- or e-pawn beside it, and no enemy\n\
             \x20                       pawn on its file\n"
        ));
    }
}
