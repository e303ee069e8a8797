//! `pgnlike motifs`

use terminal_size::{Width, terminal_size};

use super::{args::Common, terminal::Status};
use crate::{ExplainedMotif, Result, render::motifs_text};

pub(super) fn run(common: &Common) -> Result<Status> {
    let motifs = ExplainedMotif::all();
    // In a pipe or a file each motif keeps to one line, so that it can be searched for.
    let terminal = terminal_size().filter(|_| common.output.is_terminal());
    let width = terminal.map_or(usize::MAX, |(Width(columns), _)| columns.into());
    let text = || motifs_text(&motifs, width, common.output.paint());
    common.output.print_records(common.format, &motifs, text).map(|()| Status::Done)
}
