//! The one way to find the highest set bit. `clippy.toml` bans the others, and says why.

/// The place of the highest set bit, which on a bitboard is the last square. It is 0 also where no bit is set.
#[inline(always)]
pub fn highest_bit(bits: u64) -> u32 {
    (bits | 1).ilog2()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_board_leaves_the_scans_beside_it_alone() {
        let boards = std::hint::black_box([0, 1 << 63, 0, 0b110, 1, 0, u64::MAX, 1 << 8]);
        assert_eq!(boards.map(highest_bit), [0, 63, 0, 2, 0, 0, 63, 8]);
    }
}
