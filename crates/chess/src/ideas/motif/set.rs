//! Sets of motifs, as the index keeps them.

use super::Motif;

/// A set of motifs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Motifs(u128);

impl Motifs {
    pub fn contains(self, motif: Motif) -> bool {
        self.0 >> motif as u8 & 1 == 1
    }

    pub fn with(self, motif: Motif) -> Motifs {
        Motifs(self.0 | 1 << motif as u8)
    }

    /// Those that either set has.
    pub fn and(self, others: Motifs) -> Motifs {
        Motifs(self.0 | others.0)
    }

    /// Those that both sets have.
    pub fn among(self, others: Motifs) -> Motifs {
        Motifs(self.0 & others.0)
    }

    pub fn has_all(self, others: Motifs) -> bool {
        self.0 & others.0 == others.0
    }

    pub fn has_any(self, others: Motifs) -> bool {
        self.0 & others.0 != 0
    }

    /// In the order of their numbers.
    pub fn iter(self) -> impl Iterator<Item = Motif> {
        let without_lowest = |&bits: &u128| Some(bits & bits.wrapping_sub(1));
        let remaining = std::iter::successors(Some(self.0), without_lowest).take_while(|&bits| bits != 0);
        remaining.filter_map(|bits| Motif::numbered(bits.trailing_zeros()))
    }

    /// A bit for each of the motifs numbered below 64.
    pub fn low(self) -> u64 {
        self.0 as u64
    }

    /// A bit for each of the rest.
    pub fn high(self) -> u64 {
        (self.0 >> 64) as u64
    }

    pub fn from_halves(low: u64, high: u64) -> Motifs {
        Motifs(u128::from(high) << 64 | u128::from(low))
    }
}

impl FromIterator<Motif> for Motifs {
    fn from_iter<I: IntoIterator<Item = Motif>>(motifs: I) -> Motifs {
        Motifs(motifs.into_iter().fold(0, |bits, motif| bits | 1 << motif as u8))
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn a_set_holds_every_motif() {
        let all: Motifs = Motif::VARIANTS.iter().copied().collect();
        assert_eq!(Motifs::from_halves(all.low(), all.high()).iter().count(), Motif::VARIANTS.len());
    }
}
