//! Buttons, and what pressing them does.

/// A button under a view. Its move, page or command must print in at most 40 bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Button<M> {
    pub(crate) label: String,
    pub(crate) emphasis: Emphasis,
    pub(crate) action: Action<M>,
}

/// How much a button stands out, on platforms that colour them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Emphasis {
    /// An ordinary button.
    #[default]
    Plain,
    /// The one to press most.
    Primary,
    /// One that throws something away.
    Danger,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action<M> {
    Play(M),
    Page(String),
    PageApart(String),
    Secret(String),
    Ask {
        verb: String,
        prompt: String,
    },
    Command(String),
    Menu(String),
    Link(String),
    /// The yes to the framework's question whether to end the game.
    Stop,
    /// Starts the game that has this command again, as it was last started.
    Again(String),
}

impl<M> Button<M> {
    pub(crate) fn new(label: impl Into<String>, action: Action<M>) -> Self {
        Self { label: label.into(), emphasis: Emphasis::Plain, action }
    }

    /// Makes a move.
    pub fn play(label: impl Into<String>, mv: M) -> Self {
        Self::new(label, Action::Play(mv))
    }

    /// Turns the board to a [page](crate::game::Viewer::page), which changes no state.
    /// The empty name turns back to the board, as any move does.
    pub fn page(label: impl Into<String>, page: impl Into<String>) -> Self {
        Self::new(label, Action::Page(page.into()))
    }

    /// Shows a [page](crate::game::Viewer::page) in a message of its own, and leaves the board as it is. Only
    /// the presser sees it where the platform allows. Elsewhere the chat does, so it must hold no secret. Of
    /// its buttons, only commands, menus and links are shown. This button also works once the game is over.
    pub fn page_apart(label: impl Into<String>, page: impl Into<String>) -> Self {
        Self::new(label, Action::PageApart(page.into()))
    }

    /// Shows a seated player the text of a [page](crate::game::Viewer::page), drawn for their
    /// [seat](crate::game::Viewer::seat), at any time. They alone see it, or else it is not sent. It must fit in 200
    /// characters, and needs no private chat on Telegram or Discord.
    pub fn secret(label: impl Into<String>, page: impl Into<String>) -> Self {
        Self::new(label, Action::Secret(page.into()))
    }

    /// Asks for a word with `prompt` (30 characters at most), and passes it to the game's `verb`. Outside a game,
    /// `verb` is a command line without its prefix, and the answer is added to its end.
    pub fn ask(label: impl Into<String>, verb: impl Into<String>, prompt: impl Into<String>) -> Self {
        Self::new(label, Action::Ask { verb: verb.into(), prompt: prompt.into() })
    }

    /// Runs a command as if the player had typed it. `line` has no prefix: `"help"`.
    pub fn command(label: impl Into<String>, line: impl Into<String>) -> Self {
        Self::new(label, Action::Command(line.into()))
    }

    /// As [`command`](Self::command), but the answer takes the place of the message that was pressed,
    /// unless that is a board.
    pub fn menu(label: impl Into<String>, line: impl Into<String>) -> Self {
        Self::new(label, Action::Menu(line.into()))
    }

    /// Opens a web address.
    pub fn link(label: impl Into<String>, url: impl Into<String>) -> Self {
        Self::new(label, Action::Link(url.into()))
    }

    /// Sets how much the button stands out.
    #[must_use]
    pub fn emphasis(mut self, emphasis: Emphasis) -> Self {
        self.emphasis = emphasis;
        self
    }

    pub(super) fn erase(self) -> Button<String>
    where
        M: std::fmt::Display,
    {
        let action = match self.action {
            Action::Play(mv) => Action::Play(mv.to_string()),
            Action::Page(page) => Action::Page(page),
            Action::Ask { verb, prompt } => Action::Ask { verb, prompt },
            Action::Command(line) => Action::Command(line),
            Action::Menu(line) => Action::Menu(line),
            Action::Link(url) => Action::Link(url),
            Action::PageApart(page) => Action::PageApart(page),
            Action::Secret(page) => Action::Secret(page),
            Action::Stop => Action::Stop,
            Action::Again(name) => Action::Again(name),
        };
        Button { label: self.label, emphasis: self.emphasis, action }
    }
}
