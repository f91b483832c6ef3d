//! Randomness that a seed repeats.

/// A seeded generator (SplitMix64). A seed gives the same results from every method in every release, so a
/// game may name a shuffle by its seed.
///
/// Each move's generator has 64 fresh bits from the operating system, which is enough for hidden hands. It is
/// not cryptographic: never show players a whole [`next_u64`](Self::next_u64), from which the rest follow.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The generator for `seed`.
    pub fn seeded(seed: u64) -> Self {
        Self(seed)
    }

    /// Any 64 bits.
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number from 0 up to but not including `bound`; 0 if that is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sequence_is_splitmix64() {
        let mut rng = Rng::seeded(0);
        assert_eq!([rng.next_u64(), rng.next_u64()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn a_shuffle_reaches_every_order() {
        let mut rng = Rng::seeded(1);
        let shuffled = |_| {
            let mut items = [1, 2, 3, 4];
            rng.shuffle(&mut items);
            items
        };
        assert_eq!((0..500).map(shuffled).collect::<std::collections::HashSet<_>>().len(), 24);
    }
}
