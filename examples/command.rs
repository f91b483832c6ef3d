//! A command that is not a game, with a stored count: `cargo run --example command`, and then `/tea`.

use teahouse::{
    App, Error, Lang, Phrase, async_trait,
    command::{Command, CommandError, Request, Spec},
    view::{Button, View},
};
use teahouse_terminal::Terminal;

struct Tea;

#[async_trait]
impl Command for Tea {
    fn spec(&self) -> Spec {
        Spec::new("tea").aliases(&["茶"])
    }

    fn texts(&self) -> Vec<(Lang, &'static str)> {
        vec![(Lang::En, "cmd-tea = Have a cup of tea\npoured = 🍵 That is cup { $cups }.\nmore = Another")]
    }

    async fn run(&self, cx: &Request) -> Result<View, CommandError> {
        let cups = cx.stored("cups").await?.and_then(|cups| cups.parse().ok()).unwrap_or(0_u64) + 1;
        cx.store("cups", Some(cups.to_string())).await?;
        let text = cx.say(Phrase::new("poured").with("cups", cups));
        Ok(View::new(text).row([Button::menu(cx.say("more"), "tea")]))
    }
}

#[tokio::main]
async fn main() -> Result<(), Error> {
    App::new().command(Tea).run_on(Terminal::new()).await
}
