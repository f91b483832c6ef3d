//! What a failing platform does to the bot, and to the others.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Serialize};
use teahouse::{
    App, Error, Load,
    adapter::{Abilities, Adapter, Chat, Configured, Failure, Host, Identity, Message, MessageId},
    async_trait,
};

/// A platform that follows a script, which says what happens to each connection.
struct Scripted<const N: usize> {
    script: Vec<String>,
    runs: AtomicUsize,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    script: Vec<String>,
}

#[async_trait]
impl<const N: usize> Adapter for Scripted<N> {
    fn platform(&self) -> &'static str {
        Self::SECTION
    }

    fn abilities(&self) -> Abilities {
        Abilities::default()
    }

    async fn run(&self, host: Host) -> Result<(), Failure> {
        match self.script[self.runs.fetch_add(1, Ordering::SeqCst)].as_str() {
            "reject" => Err(Failure::Rejected("bad token".into())),
            "drop" => Err(Failure::Transient("dropped".into())),
            "panic" => panic!("a cursed adapter"),
            "revoke" => {
                host.online(Identity::new(1, "bot"));
                Err(Failure::Rejected("revoked".into()))
            }
            _ => Ok(()),
        }
    }

    async fn send(&self, _: &Chat, _: &Message) -> Result<MessageId, Failure> {
        Err(Failure::ChatGone)
    }
}

impl<const N: usize> Configured for Scripted<N> {
    const SECTION: &'static str = ["one", "two"][N];
    type Settings = Settings;

    fn new(Settings { script }: Settings, _: &Load) -> Result<Option<Self>, Error> {
        Ok(Some(Self { script, runs: 0.into() }).filter(|it| !it.script.is_empty()))
    }
}

async fn run(one: &str, two: &str) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    let (config, store) = (folder.path().join("c.toml"), folder.path().join("t.db"));
    let text = format!(
        "http.listen = 'off'\nstorage.url = 'sqlite://{}'\none.script = [{one}]\ntwo.script = [{two}]",
        store.display()
    );
    std::fs::write(&config, text).unwrap();
    App::new()
        .config(config)
        .adapter::<Scripted<0>>()
        .adapter::<Scripted<1>>()
        .run()
        .await
        .map_err(|it| it.to_string())
}

#[tokio::test]
async fn a_rejection_at_start_up_leaves_the_other_platform_running() {
    assert_eq!(run("'reject'", "'drop', 'finish'").await, Ok(()));
    assert_eq!(run("'reject'", "").await, Err("one: bad token".into()));
}

#[tokio::test]
async fn a_later_failure_leaves_the_other_platform_running() {
    assert_eq!(run("'revoke'", "'panic', 'finish'").await, Ok(()));
}

#[tokio::test]
async fn the_bot_stops_when_no_platform_is_left() {
    assert_eq!(run("'revoke'", "").await, Err("one: revoked".into()));
    assert!(run("", "").await.unwrap_err().contains("a token, in [one] or [two]"));
}
