//! One player's view of any platform, so that a scenario is written once.

use crate::bot::until;

/// A message of the bot's, without its markup.
#[derive(Clone, Debug, PartialEq)]
pub struct Shown {
    pub id: u64,
    pub text: String,
    pub buttons: Vec<String>,
    pub picture: Option<Vec<u8>>,
}

/// Ann, and a bot of her own. She starts in their private chat.
pub trait Seat: Sized {
    const PICTURES: bool = true;
    /// Whether a message can change after it is shown.
    const EDITS: bool = true;

    /// Starts the bot with `settings`, which are dotted keys, and with `files` beside its config.
    async fn open(settings: &str, files: &[(&str, &str)]) -> Self;

    /// Sends a message or, after a `/`, runs a command in the platform's own way.
    fn say(&self, text: &str);

    async fn press(&self, message: &Shown, button: usize);

    /// The bot's messages where she is, oldest first.
    fn screen(&self) -> Vec<Shown>;

    /// Checks that the bot broke none of the platform's rules.
    async fn finish(self);
}

/// A seat on a platform that has groups.
pub trait Social: Seat {
    /// Moves to the group, or back to the private chat.
    fn go(&mut self, to_group: bool);
}

/// A seat that tells the bot's answers from what was there before.
pub struct Player<S> {
    pub seat: S,
    before: Vec<Shown>,
}

impl<S: Seat> Player<S> {
    pub async fn new(settings: &str, files: &[(&str, &str)]) -> Self {
        Self { seat: S::open(settings, files).await, before: Vec::new() }
    }

    /// Says `text`, and waits for an answer that contains `answer`.
    pub async fn say(&mut self, text: &str, answer: &str) -> Shown {
        eprintln!("says {text:?}, for {answer:?}");
        self.before = self.seat.screen();
        self.seat.say(text);
        self.sees(answer).await
    }

    /// Presses the newest button that contains `label`, and waits for an answer that contains `answer`.
    pub async fn press(&mut self, label: &str, answer: &str) -> Shown {
        self.push(label).await;
        self.sees(answer).await
    }

    /// Presses it, and waits for nothing.
    pub async fn push(&mut self, label: &str) {
        eprintln!("presses {label:?}");
        let find = |shown: Shown| Some((shown.buttons.iter().position(|it| it.contains(label))?, shown));
        let (button, message) = until(|| self.seat.screen().into_iter().rev().find_map(find)).await;
        self.before = self.seat.screen();
        self.seat.press(&message, button).await;
    }

    /// Waits for a message that contains `text`, and is new or changed since she last acted.
    pub async fn sees(&self, text: &str) -> Shown {
        let is_old =
            |new: &Shown| self.before.iter().any(|old| old.id == new.id && (!S::EDITS || old == new));
        until(|| self.seat.screen().into_iter().rfind(|it| it.text.contains(text) && !is_old(it))).await
    }

    pub async fn finish(self) {
        self.seat.finish().await;
    }
}

impl<S: Social> Player<S> {
    /// Everything in the other chat counts as new.
    pub fn go(&mut self, to_group: bool) {
        self.seat.go(to_group);
        self.before.clear();
    }
}
