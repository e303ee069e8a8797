//! A whole query: its words, its reference, its filters, and the order and number of its hits.

use std::{num::NonZeroUsize, ops::Range, sync::LazyLock};

use super::{
    Condition, Filters, GameChoice, MoveChoice, Note, Precedence, Reference, SearchOption, SortKey,
    merge::merge,
    parameter::{Parameter, Parameters, Positional},
    reference::AspectWeights,
};
use crate::{
    deadline::Deadline,
    error::{Error, Result},
    game::GameId,
    likeness::Aspect,
    plan::Plan,
};

const DEFAULT_LIMIT: usize = 10;

/// What to search for. Start from [`Query::new`] and narrow it, or read flags with [`Query::parse`].
///
/// Each method does what the flag of the same name does in `pgnlike query`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Query {
    pub words: Vec<String>,
    pub id: Vec<GameId>,
    pub filters: Filters,

    /// References as `--like` names them: files, ids or standard input.
    pub like: Vec<String>,
    /// References that are in the index. They are never taken for files.
    pub ids: Vec<GameId>,
    /// References that have been read, and what was wrong with them.
    pub references: Vec<Reference>,
    pub(crate) notes: Vec<Note>,
    pub game: Option<GameChoice>,
    pub each: bool,
    pub at_move: Option<MoveChoice>,
    pub moment: Option<NonZeroUsize>,
    pub fen: Option<String>,
    pub moves: Option<String>,
    pub exact: bool,
    pub next: Option<String>,
    pub(crate) plan: Option<Plan>,
    pub by: Option<Aspect>,
    pub weights: Option<AspectWeights>,

    pub limit: Option<usize>,
    pub offset: Option<usize>,
    pub sort: Option<SortKey>,
    pub reverse: bool,
    pub no_annotations: bool,
    pub deadline: Deadline,
}

type QueryParameter = Parameter<Query>;

#[rustfmt::skip]
fn reference_rows() -> [QueryParameter; 12] {
    [
        QueryParameter::value("like", "FILE|ID|-", "Rank by likeness to this game: a PGN file, an id, or - for standard input; repeat to find what several share", |query, like| query.like.push(like)).repeated(),
        QueryParameter::value("game", "N", "Which games of the file, counted from 1: 2, 2,5, 1-10 or all", |query, choice| query.game = Some(choice)).in_urls(),
        QueryParameter::switch("each", "Give hits for each reference in turn, and not for what they share", |query| query.each = true),
        QueryParameter::value("move", "N", "Use the reference's position after White's move N, or with Nb after Black's; or a passage: 30-34, 30b-34", |query, choice| query.at_move = Some(choice)).in_urls(),
        QueryParameter::value("moment", "N", "Use one of the reference's key moments, counted from 1 as `show` lists them", |query, number| query.moment = Some(number)).in_urls(),
        QueryParameter::value("fen", "FEN", "Rank by likeness to this position", |query, fen| query.fen = Some(fen)).in_urls(),
        QueryParameter::value("moves", "MOVES", "The same for the position after these moves: \"1. e4 e5 2. f4\"", |query, moves| query.moves = Some(moves)).in_urls(),
        QueryParameter::switch("exact", "Only games that reached the very position, by any order of moves", |query| query.exact = true).in_urls(),
        QueryParameter::value("next", "MOVE", "With --exact, only games that went on with this move", |query, text| query.next = Some(text)).in_urls(),
        QueryParameter::value("plan", "PLAN", "Only games with this plan in the 12 moves after the position, as `explore` writes it: b4, ...Nf6, \"break c5\"", |query, plan| query.plan = Some(plan)).in_urls(),
        QueryParameter::choice("by", "ASPECT", "Compare by one aspect alone", |query, aspect| query.by = Some(aspect)).in_urls(),
        QueryParameter::value("weights", "WEIGHTS", "Blend the aspects yourself: tactics=3,structure=1", |query, weights| query.weights = Some(weights)).in_urls(),
    ]
    .map(|row| row.under("Reference"))
}

#[rustfmt::skip]
fn output_rows() -> [QueryParameter; 5] {
    [
        QueryParameter::value("limit", "N", "How many games to give; 0 for all [default: 10, or all with --id]", |query, count| query.limit = Some(count)),
        QueryParameter::value("offset", "N", "How many games to pass over", |query, count| query.offset = Some(count)),
        QueryParameter::value("sort", "KEY", "The order, greatest first; with a reference, of its 100 closest games [default: score, clarity for motifs, beauty for sacrifices, or date]", |query, key| query.sort = Some(key))
            .with_choices(SortKey::all().map(SortKey::name).collect()),
        QueryParameter::switch("reverse", "Sort least first", |query| query.reverse = true),
        QueryParameter::switch("no-annotations", "Leave out the games' comments, glyphs, variations and clocks", |query| query.no_annotations = true),
    ]
    .map(|row| row.in_urls().under("Output"))
}

impl Parameters for Query {
    const POSITIONAL: Option<Positional<Query>> = Some(Positional {
        value_name: "WORDS",
        help: "Plain words, such as: Tal queen sacrifice wins",
        values: |query| &mut query.words,
    });

    fn all() -> &'static [QueryParameter] {
        static ROWS: LazyLock<Vec<QueryParameter>> = LazyLock::new(|| {
            let help = "Only these games, in this order; repeat it or use commas, or give ids in the place of words";
            let id = QueryParameter::value("id", "ID", help, |query, id| query.id.push(id)).list().in_urls();
            let filters = Filters::rows_within(|query: &mut Query| &mut query.filters);
            [id].into_iter().chain(reference_rows()).chain(filters).chain(output_rows()).collect()
        });
        &ROWS
    }
}

impl Query {
    /// Reads the words and flags of `pgnlike query`, one to an item, apart from `--count` and `--from`.
    pub fn parse(arguments: impl IntoIterator<Item = impl Into<String>>) -> Result<Query, Error> {
        let query = Query::of_arguments(&arguments.into_iter().map(Into::into).collect::<Vec<_>>())?;
        query.check().map(|()| query)
    }

    /// Sets what a flag of `pgnlike query` sets, by its name without the dashes: `("min-elo", "2600")`.
    ///
    /// `_` may stand for `-`, and a switch takes `true` or `false`. To repeat a flag, call it again.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        Parameters::set(self, name, value)
    }

    /// The places of the results that it asks for, counted from 0.
    pub(crate) fn page(&self) -> Range<usize> {
        let offset = self.offset.unwrap_or(0);
        match self.limit.unwrap_or(if self.id.is_empty() { DEFAULT_LIMIT } else { 0 }) {
            0 => offset..usize::MAX,
            limit => offset..offset.saturating_add(limit),
        }
    }

    /// Whether it filters or sorts by one of the measures of sharpness.
    pub(crate) fn is_about_sharpness(&self) -> bool {
        self.conditions().iter().any(|condition| match condition {
            Condition::AtLeast(measure, _)
            | Condition::AtMost(measure, _)
            | Condition::Search(SearchOption::Sort(SortKey::Measure(measure))) => measure.describe().is_estimated,
            _ => false,
        })
    }

    /// Refuses two ways of giving the same thing.
    pub(crate) fn check(&self) -> Result<()> {
        let has_game = !self.like.is_empty() || !self.ids.is_empty() || !self.references.is_empty();
        let references = [has_game, self.fen.is_some(), self.moves.is_some()];
        if references.into_iter().filter(|&is_given| is_given).count() > 1 {
            let cause = "a search is like a game or like one position";
            return Err(Error::query_with_flags(cause, "give only one of --like, --fen and --moves"));
        }
        if self.by.is_some() && self.weights.is_some() {
            return Err(Error::query_with_flags("the aspects are given twice", "give either --by or --weights"));
        }
        Ok(())
    }

    /// All of it that words can say too.
    pub fn conditions(&self) -> Vec<Condition> {
        let single = [
            self.at_move.map(SearchOption::Move),
            self.moment.map(SearchOption::Moment),
            self.sort.map(SearchOption::Sort),
            self.reverse.then_some(SearchOption::Reverse),
            self.limit.map(SearchOption::Limit),
        ];
        let games =
            self.id.iter().copied().map(SearchOption::Id).chain(self.ids.iter().copied().map(SearchOption::Like));
        self.filters.iter().cloned().chain(games.chain(single.into_iter().flatten()).map(Condition::Search)).collect()
    }

    fn set_conditions(&mut self, conditions: Vec<Condition>) {
        self.filters.retain(|_| false);
        self.id.clear();
        self.ids.clear();
        (self.at_move, self.moment, self.sort, self.reverse, self.limit) = Default::default();
        for condition in conditions {
            match condition {
                Condition::Search(SearchOption::Sort(key)) => self.sort = Some(key),
                Condition::Search(SearchOption::Reverse) => self.reverse = true,
                Condition::Search(SearchOption::Limit(count)) => self.limit = Some(count),
                Condition::Search(SearchOption::Move(choice)) => self.at_move = Some(choice),
                Condition::Search(SearchOption::Moment(number)) => self.moment = Some(number),
                Condition::Search(SearchOption::Id(id)) => self.id.push(id),
                Condition::Search(SearchOption::Like(id)) => self.ids.push(id),
                filter => self.filters.put(filter),
            }
        }
    }

    /// Takes in more conditions. Where two cannot both hold, `precedence` says which stays.
    pub fn merge(&mut self, added: Vec<Condition>, precedence: Precedence, notes: &mut Vec<Note>) {
        self.merge_with_exclusions(added, &[], precedence, notes);
    }

    /// The same, where the conditions that `exclusions` names only rule something out, and so loosen nothing.
    pub(super) fn merge_with_exclusions(
        &mut self,
        added: Vec<Condition>,
        exclusions: &[String],
        precedence: Precedence,
        notes: &mut Vec<Note>,
    ) {
        self.set_conditions(merge(self.conditions(), added, exclusions, precedence, notes));
    }
}
