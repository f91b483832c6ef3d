//! What the test bot did after an action.

use super::platform::Shown;

/// All that the bot sent, edited or said privately in answer to one action.
#[derive(Debug)]
pub struct Reaction(pub(super) Vec<Shown>);

impl Reaction {
    /// The messages, in the order that they were delivered.
    pub fn messages(&self) -> &[Shown] {
        &self.0
    }

    /// All their text.
    pub fn text(&self) -> String {
        self.0.iter().map(Shown::text).collect::<Vec<_>>().join("\n")
    }

    /// The last message with buttons or a picture, or else the first that the chat can see.
    #[track_caller]
    pub fn board(&self) -> Shown {
        let rich = self.0.iter().rfind(|shown| shown.keys().next().is_some() || shown.picture().is_some());
        match rich.or(self.0.iter().find(|shown| !shown.private)) {
            Some(board) => board.clone(),
            None => panic!("no board among {self:?}"),
        }
    }

    /// Asserts that some message contains `text`.
    #[track_caller]
    pub fn assert_shows(&self, text: &str) -> &Self {
        assert!(self.text().contains(text), "expected {text:?} in {self:?}");
        self
    }

    /// Asserts that the only answer was one plain notice, containing `text`.
    #[track_caller]
    pub fn assert_refused(&self, text: &str) -> &Self {
        let is_plain = |shown: &Shown| shown.keys().next().is_none() && shown.picture().is_none();
        assert!(matches!(&self.0[..], [only] if is_plain(only)), "expected a refusal, not {self:?}");
        self.assert_shows(text)
    }

    /// Asserts that the bot said nothing.
    #[track_caller]
    pub fn assert_silent(&self) {
        assert!(self.0.is_empty(), "expected silence, not {self:?}");
    }
}
