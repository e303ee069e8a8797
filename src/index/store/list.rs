//! A sorted list of numbers in Elias-Fano code, which takes about two bits a number more than its gaps.
//!
//! Each number is split in two. The high parts come first, in unary: the nth number sets bit n plus its
//! high part. The low parts follow, each in the same few bits.

use std::ops::Range;

/// The shape of a list, which follows from its length and the range of its numbers.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    length: usize,
    low_bits: u32,
    unary_bits: usize,
}

impl Layout {
    /// For `length` numbers below `bound`.
    #[inline(always)]
    pub fn new(length: usize, bound: usize) -> Layout {
        // The logarithm of their quotient, without a division.
        let at_most = bound.max(1).ilog2().saturating_sub(length.max(1).ilog2());
        let low_bits = at_most.saturating_sub((length << at_most > bound).into());
        Layout { length, low_bits, unary_bits: length + (bound >> low_bits) }
    }

    #[inline(always)]
    pub fn bytes(self) -> usize {
        (self.unary_bits + self.length * self.low_bits as usize).div_ceil(8)
    }

    #[inline(always)]
    fn low_part(self, number: u64) -> u64 {
        number & ((1 << self.low_bits) - 1)
    }

    /// `numbers` must not decrease.
    pub fn encode(self, numbers: &[u32], out: &mut Vec<u8>) {
        let start = out.len();
        // The spare word lets whole words be written at any byte.
        out.resize(start + self.bytes() + 8, 0);
        let list = &mut out[start..];
        let mut at = self.unary_bits / 8;
        let mut pending = 0;
        let mut pending_bits = self.unary_bits % 8;
        for &number in numbers {
            pending |= self.low_part(number.into()) << pending_bits;
            pending_bits += self.low_bits as usize;
            list[at..at + 8].copy_from_slice(&pending.to_le_bytes());
            at += pending_bits / 8;
            pending >>= pending_bits / 8 * 8;
            pending_bits %= 8;
        }
        for (index, &number) in numbers.iter().enumerate() {
            let bit = (number >> self.low_bits) as usize + index;
            list[bit / 8] |= 1 << (bit % 8);
        }
        out.truncate(out.len() - 8);
    }

    /// At least seven bytes must follow the list in `bytes`.
    pub fn numbers(self, bytes: &[u8]) -> NumberReader<'_> {
        let mut numbers = NumberReader { layout: self, bytes, first_bit: 0, set_bits: 0, index: 0 };
        numbers.set_bits = numbers.unary_word();
        numbers
    }
}

/// Reads a list from its start to its end, and can leap over parts of it.
#[derive(Clone, Copy)]
pub(super) struct NumberReader<'a> {
    layout: Layout,
    bytes: &'a [u8],
    /// Where the unary word in hand starts, and those of its bits that are still to be read.
    first_bit: usize,
    set_bits: u64,
    /// That of the next number.
    index: usize,
}

impl NumberReader<'_> {
    #[inline(always)]
    fn word(&self, at: usize) -> u64 {
        self.bytes.get(at..at + 8).and_then(<[u8]>::first_chunk).map_or(0, |&word| u64::from_le_bytes(word))
    }

    #[inline(always)]
    fn unary_word(&self) -> u64 {
        let bits_past_the_end = (self.first_bit + 64).saturating_sub(self.layout.unary_bits);
        self.word(self.first_bit / 8) & u64::MAX.unbounded_shr(bits_past_the_end as u32)
    }

    /// Passes over the rest of the word in hand, and tells whether there is another.
    #[inline(always)]
    fn next_word(&mut self) -> bool {
        self.index += self.set_bits.count_ones() as usize;
        self.first_bit += 64;
        self.set_bits = self.unary_word();
        self.first_bit < self.layout.unary_bits
    }

    /// That of the next number, which must be in the word in hand.
    #[inline(always)]
    fn high_part(&self) -> usize {
        self.first_bit + self.set_bits.trailing_zeros() as usize - self.index
    }

    #[inline(always)]
    fn step(&mut self) {
        self.set_bits &= self.set_bits - 1;
        self.index += 1;
    }

    /// Passes over the numbers with a lower high part, a word of them at a time where it can.
    #[inline(always)]
    fn leap_to(&mut self, high_part: usize) {
        let highest_in_word = |own: &Self| own.first_bit + 64 - own.index - own.set_bits.count_ones() as usize;
        while highest_in_word(self) < high_part && self.next_word() {}
        while self.set_bits != 0 && self.high_part() < high_part {
            self.step();
        }
    }

    /// Calls `visit` with each number in a range. No range may start before the last one's end.
    #[inline(always)]
    pub fn for_each_in(&mut self, range: Range<u64>, mut visit: impl FnMut(u64)) {
        // A copy stays in registers.
        let mut own = *self;
        let Layout { low_bits, unary_bits, .. } = own.layout;
        own.leap_to((range.start >> low_bits) as usize);
        // In a narrow range this often settles it, and the low part would be a wait for memory.
        if own.set_bits != 0 && (own.high_part() as u64) << low_bits >= range.end {
            *self = own;
            return;
        }
        'words: loop {
            while own.set_bits != 0 {
                let low_at = unary_bits + own.index * low_bits as usize;
                let low_part = own.layout.low_part(own.word(low_at / 8) >> (low_at % 8));
                let number = (own.high_part() as u64) << low_bits | low_part;
                if number >= range.end {
                    break 'words;
                } else if number >= range.start {
                    visit(number);
                }
                own.step();
            }
            if !own.next_word() {
                break;
            }
        }
        *self = own;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_low_bits_are_the_logarithm_of_the_mean_gap() {
        for (length, bound) in (0..70).flat_map(|length| (0..300).map(move |bound| (length, bound))) {
            assert_eq!(Layout::new(length, bound).low_bits, (bound / length.max(1)).max(1).ilog2());
        }
    }

    #[test]
    fn any_ranges_in_order_give_the_numbers_within_them() {
        let mut rng = fastrand::Rng::with_seed(6);
        for _ in 0..400 {
            let bound = 1 << rng.u32(..16);
            let mut numbers: Vec<u32> = (0..rng.u32(..1 << rng.clone().u32(..11))).map(|_| rng.u32(..bound)).collect();
            numbers.sort_unstable();
            let layout = Layout::new(numbers.len(), bound as usize);
            let mut bytes = Vec::new();
            layout.encode(&numbers, &mut bytes);
            bytes.extend([0xFF; 8]);

            let mut ends: Vec<u64> = (0..2 * rng.usize(1..20)).map(|_| rng.u64(..=u64::from(bound))).collect();
            ends.sort_unstable();
            let mut reader = layout.numbers(&bytes);
            for &[start, end] in ends.as_chunks().0 {
                let mut found = Vec::new();
                reader.for_each_in(start..end, |number| found.push(number));
                let expected = numbers.iter().map(|&number| u64::from(number)).filter(|it| (start..end).contains(it));
                assert_eq!(found, expected.collect::<Vec<_>>());
            }
        }
    }
}
