//! What a game declares to be secret, so that a test can look for leaks.

/// A text that only some seats may see. [`Game::secrets`](super::Game::secrets) lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SecretText {
    /// The text, such as a player's word.
    pub text: String,
    /// The seats that may see it.
    pub seats: Vec<usize>,
}

impl SecretText {
    /// A text that only these seats may see.
    pub fn new(text: impl Into<String>, seats: impl IntoIterator<Item = usize>) -> Self {
        Self { text: text.into(), seats: seats.into_iter().collect() }
    }
}
