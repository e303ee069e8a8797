//! One player's side of one game, as the columns have it.

use std::sync::LazyLock;

use shakmaty::{ByColor, Color};

use crate::{
    derived::{Endings, Order, SacrificeKinds, SacrificeMark, SharpnessValue, Tenths},
    features::{Opening, sacrifice::Kind},
    game::GameResult,
    ideas::Motifs,
    index::store::{
        Address, Values,
        column::{self, Cell, Column},
        table::Table,
    },
};

/// A whole point, in the unit in which scores are summed. Whole numbers add up alike in any order of shards.
pub(crate) const POINT: i64 = 10_000;
/// A greater difference of ratings counts as this.
const WIDEST_GAP: i32 = 1000;

/// The score that Elo's formula expects, by the difference of ratings plus `WIDEST_GAP`.
static EXPECTED: LazyLock<Vec<i64>> = LazyLock::new(|| {
    let expected = |gap: i32| (POINT as f64 / (1.0 + 10f64.powf(f64::from(-gap) / 400.0))).round() as i64;
    (-WIDEST_GAP..=WIDEST_GAP).map(expected).collect()
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayerResult {
    Loss,
    Draw,
    Win,
}

impl PlayerResult {
    pub const ALL: [PlayerResult; 3] = [PlayerResult::Loss, PlayerResult::Draw, PlayerResult::Win];

    pub fn points(self) -> i64 {
        self as i64 * POINT / 2
    }
}

/// The motifs of a game, by who had them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SidedMotifs {
    pub own: Motifs,
    pub opponents: Motifs,
}

#[derive(Clone, Debug)]
pub(crate) struct Appearance {
    pub address: Address,
    pub order: Order,
    pub side: Color,
    pub result: GameResult,
    /// Of a `POINT`; `None` unless both players have a rating.
    pub expected: Option<i64>,
    pub year: Option<u32>,
    /// The year lies far from the player's others, so the game is misdated or somebody else's.
    pub has_stray_year: bool,
    pub moves: u64,
    pub sharpness: SharpnessValue,
    pub tension: Tenths,
    /// `None` for a game that ends before the middlegame.
    pub middlegame_tension: Option<Tenths>,
    pub beauty: Tenths,
    pub opening: Option<Opening>,
    /// Of either side.
    pub motifs: Motifs,
    /// Empty unless they were asked for.
    pub sided: SidedMotifs,
    pub endings: Endings,
    /// The player's own.
    pub sacrifices: Vec<SacrificeMark>,
}

impl Appearance {
    /// `None` for an unfinished game.
    pub fn own_result(&self) -> Option<PlayerResult> {
        match self.result.winner() {
            Some(winner) => Some(if winner == self.side { PlayerResult::Win } else { PlayerResult::Loss }),
            None => (self.result != GameResult::Unknown).then_some(PlayerResult::Draw),
        }
    }

    pub fn sacrifices_a_piece(&self) -> bool {
        self.sacrifices.iter().any(|mark| mark.kind != Kind::Pawn)
    }
}

/// What a ranking of players can go by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Figure {
    Games,
    Results,
    Sacrifices,
    Sharpness,
    Tension,
    MiddlegameTension,
    Moves,
    Endgames,
    Beauty,
}

/// How much of an appearance to read. The rest is left unknown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Just enough to rank by it. One player's games lie far apart, so each column costs a wait for memory.
    Only(Figure),
    Figures,
    /// Also who had each motif, which doubles the cost.
    Ideas,
}

impl Depth {
    /// Whether to read a fact that these figures need.
    fn takes(self, figures: &[Figure]) -> bool {
        !matches!(self, Depth::Only(figure) if !figures.contains(&figure))
    }

    fn column<'a, T: Cell>(self, table: &'a Table, column: Column<T>, figures: &[Figure]) -> Option<Values<'a, T>> {
        if self.takes(figures) { table.values(&column) } else { Some(Values::blank()) }
    }
}

fn expected(own: Option<u16>, opponents: Option<u16>) -> Option<i64> {
    let gap = (i32::from(own?) - i32::from(opponents?)).clamp(-WIDEST_GAP, WIDEST_GAP);
    Some(EXPECTED[(gap + WIDEST_GAP) as usize])
}

/// Visits the appearances of these sides in each game. `None` if the table lacks a column.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub(in crate::index::store) fn read(
    table: &Table,
    segment: u32,
    docs: &[u32],
    sides: &[Color],
    depth: Depth,
    mut visit: impl FnMut(&mut Appearance),
) -> Option<()> {
    let orders = depth.column(table, column::ORDER, &[])?;
    let finishes = depth.column(table, column::FINISH, &[Figure::Results])?;
    let ratings = ByColor {
        white: depth.column(table, column::rating(Color::White), &[])?,
        black: depth.column(table, column::rating(Color::Black), &[])?,
    };
    let dates = depth.column(table, column::DATE, &[])?;
    let lengths = depth.column(table, column::FULL_MOVES, &[Figure::Moves])?;
    let sharpness = depth.column(table, column::SHARPNESS, &[Figure::Sharpness])?;
    let tension = depth.column(table, column::TENSION, &[Figure::Tension])?;
    let middlegame = depth.column(table, column::MIDDLEGAME_TENSION, &[Figure::MiddlegameTension])?;
    let beauty = depth.column(table, column::BEAUTY, &[Figure::Beauty])?;
    let openings = depth.column(table, column::OPENING, &[])?;
    let endings = depth.column(table, column::ENDINGS, &[Figure::Endgames])?;
    let kinds = depth.column(table, column::SACRIFICE_KINDS, &[Figure::Sacrifices, Figure::Beauty])?;
    let motifs_of = if depth == Depth::Figures { Some(table.motifs()?) } else { None };
    let marks = table.sacrifices()?;
    let ideas = if depth == Depth::Ideas { Some(table.ideas()?) } else { None };
    let mut sacrifices = Vec::new();
    for &doc in docs {
        let mut motifs = ByColor::<Motifs>::default();
        if let Some(ideas) = ideas {
            for idea in ideas.of(doc) {
                motifs[idea.side] = motifs[idea.side].with(idea.motif);
            }
        }
        let mut appearance = Appearance {
            address: Address { segment, doc },
            order: orders.get(doc),
            result: finishes.get(doc).result,
            year: dates.get(doc).year(),
            has_stray_year: false,
            moves: lengths.get(doc),
            sharpness: sharpness.get(doc),
            tension: tension.get(doc),
            middlegame_tension: Some(middlegame.get(doc)).filter(|&tension| tension > Tenths(0)),
            beauty: beauty.get(doc),
            opening: openings.get(doc),
            motifs: motifs_of.map_or(motifs.white.and(motifs.black), |motifs_of| motifs_of(doc)),
            endings: endings.get(doc),
            // The rest is set for each side.
            side: Color::White,
            expected: None,
            sided: SidedMotifs::default(),
            sacrifices,
        };
        let ratings = ratings.map(|column| column.get(doc));
        let has_sacrifices = kinds.get(doc) != SacrificeKinds::NONE;
        for &side in sides {
            appearance.side = side;
            appearance.expected = expected(ratings[side], ratings[!side]);
            appearance.sided = SidedMotifs { own: motifs[side], opponents: motifs[!side] };
            appearance.sacrifices.clear();
            if has_sacrifices {
                appearance.sacrifices.extend(marks.of(doc).filter(|mark| mark.side == side));
            }
            visit(&mut appearance);
        }
        sacrifices = appearance.sacrifices;
    }
    Some(())
}

#[cfg(test)]
impl Appearance {
    /// Of a game about which nothing else is known.
    pub fn bare(side: Color, result: GameResult) -> Appearance {
        Appearance {
            address: Address { segment: 0, doc: 0 },
            order: Order(0),
            side,
            result,
            expected: None,
            year: None,
            has_stray_year: false,
            moves: 0,
            sharpness: SharpnessValue { tenths: Tenths(0), is_measured: false },
            tension: Tenths(0),
            middlegame_tension: None,
            beauty: Tenths(0),
            opening: None,
            motifs: Motifs::default(),
            sided: SidedMotifs::default(),
            endings: Endings(0),
            sacrifices: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_hundred_points_are_worth_three_quarters() {
        assert_eq!(expected(Some(2000), Some(1800)), Some(7597));
        assert_eq!(expected(Some(1800), Some(2000)), Some(POINT - 7597));
        assert_eq!(expected(Some(3500), Some(100)), Some(9968));
        assert_eq!(expected(None, Some(2000)), None);
    }
}
