//! Plays Teahouse games in a terminal, or from a pipe: text boards and numbered buttons.

mod print;

use std::{
    io::{BufRead, IsTerminal, Read},
    time::SystemTime,
};

use teahouse::{
    Lang,
    adapter::{
        Abilities, Adapter, Chat, Event, Failure, Host, Identity, Input, Key, KeyAction, Message, MessageId,
        Sender,
    },
    async_trait,
};
use tokio::{
    io::AsyncWriteExt,
    sync::{Mutex, mpsc},
};

/// The longest line that is read whole.
const MAX_LINE_BYTES: u64 = 64 << 10;
/// What the ids of the players that `:as` makes up start with.
const PRETEND: &str = "as-";

/// One player's private chat on standard input and output. Run it with [`App::run_on`](teahouse::App::run_on).
///
/// For games with several players, the line `:as NAME` speaks as that player in a group, and `:as` goes back.
pub struct Terminal {
    interactive: bool,
    colour: bool,
    screen: Mutex<Screen>,
}

#[derive(Default)]
struct Screen {
    /// Each chat's last message that had buttons, and those buttons; the newest last.
    keys: Vec<(MessageId, Chat, Vec<Key>)>,
    /// The prompt that the next line answers.
    prompt: Option<MessageId>,
    last_id: u128,
}

impl Screen {
    /// Ids are stored, so they must differ from those of earlier runs.
    fn next_id(&mut self) -> u128 {
        self.last_id = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().max(self.last_id + 1);
        self.last_id
    }

    /// A number presses that button, and what follows it answers the button's question.
    fn press(&self, line: &str, here: &Chat, sender: &Sender) -> Option<(MessageId, Chat, Input)> {
        let (message, chat, keys) =
            self.keys.iter().rfind(|(_, chat, _)| chat == here || chat.id == sender.id)?;
        let (number, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let input = match (&keys.get(number.parse::<usize>().ok()?.checked_sub(1)?)?.action, rest) {
            (KeyAction::Press(data) | KeyAction::Ask { data, .. }, "") => Input::Press(data.clone()),
            (KeyAction::Ask { data, .. }, text) => Input::Answer { data: data.clone(), text: text.into() },
            _ => return None,
        };
        Some((message.clone(), chat.clone(), input))
    }

    fn event(&mut self, line: &str, (chat, sender): (Chat, Sender)) -> Event {
        let (id, prompt) = (self.next_id(), self.prompt.take());
        match self.press(line, &chat, &sender) {
            Some((message, chat, input)) => Event::new(id, chat, sender, input).message(Some(message)),
            None => Event::new(id, chat, sender, Input::Text(line.into())).reply_to(prompt),
        }
    }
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
            colour: on_screen && variable(&["NO_COLOR"]).is_none(),
            screen: Mutex::default(),
        }
    }

    async fn show(
        &self,
        chat: &Chat,
        id: Option<&MessageId>,
        message: &Message,
    ) -> Result<MessageId, Failure> {
        let mut screen = self.screen.lock().await;
        let id = id.cloned().unwrap_or_else(|| MessageId::new(screen.next_id()));
        // A menu that has closed must not act on a stray number.
        let has_keys = !message.rows.is_empty();
        screen.keys.retain(|(keyed, there, _)| *keyed != id && !(has_keys && there == chat));
        if has_keys {
            screen.keys.push((id.clone(), chat.clone(), message.rows.concat()));
        }
        if let Some(name) = chat.id.strip_prefix(PRETEND) {
            write(&format!("(to {name} alone)\n")).await?;
        }
        if message.asks.is_some() {
            screen.prompt = Some(id.clone());
        }
        write(&print::message(message, self.colour)).await?;
        Ok(id)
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
        abilities
    }

    async fn run(&self, host: Host) -> Result<(), Failure> {
        let lang = variable(&["LC_ALL", "LC_MESSAGES", "LANG"]).and_then(|tag| Lang::from_tag(&tag));
        let name = variable(&["USER", "USERNAME"]).unwrap_or_else(|| "Player".into());
        let you = (Chat::private("you"), Sender::new("you", name).lang(lang));
        let mut speaker = you.clone();
        host.online(Identity::new("teahouse", "teahouse"));
        let mut lines = lines();
        let mut next = Some(if self.interactive { "/help".to_owned() } else { String::new() });
        let mut advice = self.interactive.then(|| print::advice(lang));
        while let Some(line) = next {
            let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if line == ":as" {
                speaker = you.clone();
            } else if let Some(name) = line.strip_prefix(":as ").map(str::trim) {
                speaker = (
                    Chat::group("group"),
                    Sender::new(format!("{PRETEND}{name}"), name).lang(lang).admin(true),
                );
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
        self.show(chat, None, message).await
    }

    async fn edit(&self, chat: &Chat, id: &MessageId, message: &Message) -> Result<(), Failure> {
        self.show(chat, Some(id), message).await.map(drop)
    }

    async fn private_chat(&self, account: &str) -> Result<Chat, Failure> {
        Ok(Chat::private(account))
    }
}

fn variable(names: &[&str]) -> Option<String> {
    names.iter().filter_map(|name| std::env::var(name).ok()).find(|value| !value.is_empty())
}

async fn write(text: &str) -> Result<(), Failure> {
    let mut out = tokio::io::stdout();
    out.write_all(text.as_bytes()).await.and(out.flush().await).map_err(|_| Failure::ChatGone)
}

/// Reads on a thread of its own, since a read in the runtime's pool would hold up the exit.
fn lines() -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel(1);
    std::thread::spawn(move || {
        let (mut input, mut line) = (std::io::stdin().lock(), Vec::new());
        while input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
            if line.len() as u64 == MAX_LINE_BYTES
                && !line.ends_with(b"\n")
                && input.skip_until(b'\n').is_err()
            {
                break;
            }
            if sender.blocking_send(String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned()).is_err()
            {
                break;
            }
        }
    });
    receiver
}
