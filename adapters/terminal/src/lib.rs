//! Plays Teahouse games in a terminal, or from a pipe: text boards and numbered buttons.

mod input;
mod print;
mod screen;

use std::io::IsTerminal;

use teahouse::{
    Lang,
    adapter::{Abilities, Adapter, Chat, Failure, Host, Identity, Message, MessageId, Sender},
    async_trait,
};
use tokio::{io::AsyncWriteExt, sync::Mutex};

use crate::{
    print::Colour,
    screen::{Screen, Speaker},
};

/// The start of the id of each pretend player that `:as` creates.
const PRETEND_PREFIX: &str = "as-";

/// One player's private chat on standard input and output. Run it with [`App::run_on`](teahouse::App::run_on).
///
/// For games with several players, the line `:as NAME` speaks as that player in a group, and `:as` goes back.
pub struct Terminal {
    interactive: bool,
    colour: Colour,
    lang: Option<Lang>,
    screen: Mutex<Screen>,
}

impl Default for Terminal {
    fn default() -> Self {
        Self::new()
    }
}

impl Terminal {
    /// Colours its output if that is a terminal and `NO_COLOR` is not set.
    pub fn new() -> Self {
        let on_screen = std::io::stdout().is_terminal();
        Self {
            interactive: on_screen && std::io::stdin().is_terminal(),
            colour: if on_screen && env_var(&["NO_COLOR"]).is_none() { Colour::On } else { Colour::Off },
            lang: env_var(&["LC_ALL", "LC_MESSAGES", "LANG"]).and_then(|tag| Lang::from_tag(&tag)),
            screen: Mutex::default(),
        }
    }
}

#[async_trait]
impl Adapter for Terminal {
    fn platform(&self) -> &'static str {
        "terminal"
    }

    fn abilities(&self) -> Abilities {
        let mut abilities = Abilities::default();
        (abilities.text_limit, abilities.throttled) = (usize::MAX, false);
        (abilities.buttons, abilities.scripted) = (false, !self.interactive);
        (abilities.edits, abilities.deletes) = (false, false);
        abilities
    }

    async fn run(&self, host: Host) -> Result<(), Failure> {
        let lang = self.lang;
        let name = env_var(&["USER", "USERNAME"]).unwrap_or_else(|| "Player".into());
        let you = Speaker { chat: Chat::private("you"), sender: Sender::new("you", name).lang(lang) };
        let mut speaker = you.clone();
        host.online(Identity::new("teahouse", "teahouse"));
        let mut lines = input::lines();
        let mut next = Some(if self.interactive { "/help".to_owned() } else { String::new() });
        let mut advice = self.interactive.then(|| print::advice(lang));
        while let Some(line) = next {
            let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if line == ":as" {
                speaker = you.clone();
            } else if let Some(name) = line.strip_prefix(":as ").map(str::trim) {
                speaker = Speaker {
                    chat: Chat::group("group"),
                    sender: Sender::new(format!("{PRETEND_PREFIX}{name}"), name).lang(lang).admin(true),
                };
            } else if !line.is_empty() {
                let event = self.screen.lock().await.event(line, speaker.clone());
                if !host.submit(event).settled().await {
                    return Err(Failure::Rejected(
                        "that was not saved; check the database and its disk".into(),
                    ));
                }
                // The next line may be the number of a button that has yet to be printed.
                host.idle().await;
            }
            if self.interactive {
                write(&format!("{}> ", advice.take().unwrap_or_default())).await?;
            }
            next = lines.recv().await;
        }
        Ok(())
    }

    async fn send(&self, chat: &Chat, message: &Message) -> Result<MessageId, Failure> {
        let mut screen = self.screen.lock().await;
        let id = MessageId::new(screen.next_id());
        screen.remember(chat, &id, message);
        let mut text = print::message(message, self.colour);
        if let Some(name) = chat.id.strip_prefix(PRETEND_PREFIX) {
            text.insert_str(0, &print::private_mark(name, self.lang));
        }
        write(&text).await.map(|()| id)
    }

    async fn private_chat(&self, account: &str) -> Result<Chat, Failure> {
        Ok(Chat::private(account))
    }
}

fn env_var(names: &[&str]) -> Option<String> {
    names.iter().filter_map(|name| std::env::var(name).ok()).find(|value| !value.is_empty())
}

async fn write(text: &str) -> Result<(), Failure> {
    let mut out = tokio::io::stdout();
    out.write_all(text.as_bytes()).await.and(out.flush().await).map_err(|_| Failure::ChatGone)
}
