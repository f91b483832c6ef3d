//! One player's view of any platform, so that a scenario is written once.

use crate::bot::until;

/// A message that the bot sent, without its markup.
#[derive(Clone, Debug, PartialEq)]
pub struct Shown {
    pub id: u64,
    pub text: String,
    pub buttons: Vec<String>,
    pub picture: Option<Vec<u8>>,
}

/// Ann's chat app on one platform, connected to a bot of her own. She starts in her private chat with it.
pub trait Client: Sized {
    const PICTURES: bool = true;
    /// Whether a message can change after it is shown.
    const EDITS: bool = true;

    /// Starts the bot with `settings`, which are dotted keys, and with `files` beside its config.
    async fn open(settings: &str, files: &[(&str, &str)]) -> Self;

    /// Sends a message. Text that starts with `/` is run as a command, in the platform's own way.
    fn say(&self, text: &str);

    async fn press(&self, message: &Shown, button: usize);

    /// The bot's messages in her current chat, oldest first.
    fn screen(&self) -> Vec<Shown>;

    /// Checks that the bot broke none of the platform's rules.
    async fn finish(self);
}

/// A client for a platform that has groups.
pub trait GroupClient: Client {
    /// Moves to the group, or back to the private chat.
    fn switch_chat(&mut self, to_group: bool);
}

/// Acts through a client, and remembers the old messages so that it can recognise the bot's answers.
pub struct Player<S> {
    pub client: S,
    before: Vec<Shown>,
}

impl<S: Client> Player<S> {
    pub async fn new(settings: &str, files: &[(&str, &str)]) -> Self {
        Self { client: S::open(settings, files).await, before: Vec::new() }
    }

    /// Says `text`, and waits for an answer that contains `answer`.
    pub async fn say(&mut self, text: &str, answer: &str) -> Shown {
        eprintln!("says {text:?}, for {answer:?}");
        self.before = self.client.screen();
        self.client.say(text);
        self.sees(answer).await
    }

    /// Presses the newest button that contains `label`, and waits for an answer that contains `answer`.
    pub async fn press(&mut self, label: &str, answer: &str) -> Shown {
        self.press_without_waiting(label).await;
        self.sees(answer).await
    }

    /// Presses the newest button that contains `label`, without waiting for an answer.
    pub async fn press_without_waiting(&mut self, label: &str) {
        eprintln!("presses {label:?}");
        let find = |shown: Shown| Some((shown.buttons.iter().position(|it| it.contains(label))?, shown));
        let (button, message) = until(|| self.client.screen().into_iter().rev().find_map(find)).await;
        self.before = self.client.screen();
        self.client.press(&message, button).await;
    }

    /// Waits for a message that contains `text`, and is new or changed since she last acted.
    pub async fn sees(&self, text: &str) -> Shown {
        let is_old =
            |new: &Shown| self.before.iter().any(|old| old.id == new.id && (!S::EDITS || old == new));
        until(|| self.client.screen().into_iter().rfind(|it| it.text.contains(text) && !is_old(it))).await
    }

    pub async fn finish(self) {
        self.client.finish().await;
    }
}

impl<S: GroupClient> Player<S> {
    /// Moves to the group or to the private chat. Every message there then counts as new.
    pub fn switch_chat(&mut self, to_group: bool) {
        self.client.switch_chat(to_group);
        self.before.clear();
    }
}
