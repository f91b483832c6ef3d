//! What a game shows, as plain data: text, a picture and buttons.

mod button;
mod color;
pub(crate) mod font;
mod names;
mod scene;
mod text;

pub use button::{Button, Emphasis};
pub use color::Color;
pub use scene::{Label, Rect, Scene};
pub use text::{Account, Span, Style, Text};

pub(crate) use button::Action;
pub(crate) use names::{Legend, is_invisible};
pub(crate) use scene::{Align, Shape};

/// One message: text, perhaps a picture, and rows of buttons that make moves of type `M`.
#[derive(Clone, Debug, PartialEq)]
pub struct View<M = std::convert::Infallible> {
    pub(crate) text: Text,
    pub(crate) picture: Option<(Scene, Text)>,
    pub(crate) rows: Vec<Vec<Button<M>>>,
}

impl<M> View<M> {
    /// A view with this text, which is shown with the picture or under its equivalent.
    pub fn new(text: impl Into<Text>) -> Self {
        Self { text: text.into(), picture: None, rows: Vec::new() }
    }

    /// Adds a picture. `equivalent` stands in where pictures are off, and is its alt text elsewhere.
    #[must_use]
    pub fn picture(mut self, scene: Scene, equivalent: impl Into<Text>) -> Self {
        self.picture = Some((scene, equivalent.into()));
        self
    }

    /// Adds a row of buttons, unless it is empty. Five rows of five fit on every platform.
    #[must_use]
    pub fn row(mut self, buttons: impl IntoIterator<Item = Button<M>>) -> Self {
        let row: Vec<_> = buttons.into_iter().collect();
        if !row.is_empty() {
            self.rows.push(row);
        }
        self
    }

    /// The same view with its moves as the text that travels in buttons.
    pub(crate) fn erase(self) -> View<String>
    where
        M: std::fmt::Display,
    {
        let rows = self.rows.into_iter().map(|row| row.into_iter().map(Button::erase).collect()).collect();
        View { text: self.text, picture: self.picture, rows }
    }
}
