//! Sorts the few dozen terms of a vector. Their hashes come in no order, so a usual sort guesses half of its branches
//! wrong, and it is quicker to compare every two keys without a branch.

/// How many keys are ranked together, in vector registers.
const LANES: usize = 16;
/// Past this many items, the comparisons cost more than the wrong guesses.
const MOST_COMPARED: usize = 192;

/// For each key, how many are less. The keys are signed, since AVX2 compares no others.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn ranks(keys: &[i32; MOST_COMPARED], count: usize) -> [u8; MOST_COMPARED] {
    let mut ranks = [0; MOST_COMPARED];
    let rows = keys.as_chunks::<LANES>().0.iter().zip(ranks.as_chunks_mut::<LANES>().0);
    for (row, ranks) in rows.take(count.div_ceil(LANES)) {
        let mut lesser = [0; LANES];
        for other in &keys[..count] {
            // Hiding it stops the compiler from putting the others in the lanes instead.
            let other = *std::hint::black_box(other);
            lesser = std::array::from_fn(|lane| lesser[lane] + i32::from(other < row[lane]));
        }
        *ranks = lesser.map(|rank| rank as u8);
    }
    ranks
}

/// Items with equal keys keep their order.
pub(super) fn sorted_by_key<T: Copy>(items: &[T], key: impl Fn(&T) -> u32) -> Vec<T> {
    let mut sorted = items.to_vec();
    if !(2..=MOST_COMPARED).contains(&items.len()) {
        sorted.sort_by_key(key);
        return sorted;
    }
    let mut keys = [0; MOST_COMPARED];
    for (signed, item) in keys.iter_mut().zip(items) {
        *signed = i32::MIN.wrapping_add_unsigned(key(item));
    }
    let mut placed = [0u8; MOST_COMPARED];
    for (item, rank) in items.iter().zip(ranks(&keys, items.len())) {
        let equals_before = &mut placed[usize::from(rank)];
        sorted[usize::from(rank + *equals_before)] = *item;
        *equals_before += 1;
    }
    sorted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_items_comes_out_as_from_a_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(4);
        for count in 0..MOST_COMPARED + 3 {
            let shift = rng.u32(..32);
            let mut items: Vec<_> = (0..count).map(|place| (rng.u32(..) >> shift << shift, place)).collect();
            let sorted = sorted_by_key(&items, |&(key, _)| key);
            items.sort_by_key(|&(key, _)| key);
            assert_eq!(sorted, items);
        }
    }
}
