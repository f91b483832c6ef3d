//! An adapter for a made-up platform, where each line of standard input is a message.
//!
//! Try `printf 'Ann /help\nAnn /id\n' | cargo run --example adapter`. A line is a name, a space, and what
//! that person says. It has no buttons, so Teahouse numbers the choices: `Ann /do 1` presses one.

use std::time::SystemTime;

use teahouse::{
    App, Error,
    adapter::{Abilities, Adapter, Chat, Event, Failure, Host, Identity, Input, Message, MessageId, Sender},
    async_trait,
};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, stdin, stdout};

struct Lines;

/// Makes an id that does not repeat after a restart. A real platform supplies its own ids.
fn new_id() -> u128 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos()
}

#[async_trait]
impl Adapter for Lines {
    fn platform(&self) -> &'static str {
        "lines"
    }

    fn abilities(&self) -> Abilities {
        let mut abilities = Abilities::default();
        (abilities.buttons, abilities.edits, abilities.deletes) = (false, false, false);
        abilities
    }

    async fn run(&self, host: Host) -> Result<(), Failure> {
        host.online(Identity::new("bot", "bot"));
        let mut lines = BufReader::new(stdin()).lines();
        while let Some(line) =
            lines.next_line().await.map_err(|error| Failure::Rejected(error.to_string()))?
        {
            let Some((name, text)) = line.split_once(' ') else { continue };
            let input = Input::Text(text.into());
            host.submit(Event::new(new_id(), Chat::group("room"), Sender::new(name, name), input));
            host.idle().await;
        }
        Ok(())
    }

    async fn send(&self, _: &Chat, message: &Message) -> Result<MessageId, Failure> {
        let text = format!("{}\n", message.text);
        let mut out = stdout();
        let written = out.write_all(text.as_bytes()).await.and(out.flush().await);
        written.map(|()| MessageId::new(new_id())).map_err(|error| Failure::Transient(error.to_string()))
    }
}

#[tokio::main]
async fn main() -> Result<(), Error> {
    App::new().run_on(Lines).await
}
