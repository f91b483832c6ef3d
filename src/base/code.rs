//! The codes that players carry from one chat to another, for `/join` and `/link`.

use super::rng::Rng;

/// Without 0, 1, I and O, which look alike. Eight of these make 40 bits.
const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const LENGTH: usize = 8;

pub(crate) fn new_code(rng: &mut Rng) -> String {
    (0..LENGTH).map(|_| char::from(ALPHABET[rng.below(ALPHABET.len())])).collect()
}

/// A code as it was made, whatever case and punctuation it was typed with.
pub(crate) fn read_code(typed: &str) -> String {
    typed.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_uppercase()
}
