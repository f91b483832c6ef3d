//! A command that says how to brew a tea. Run `cargo run --example command`, and type `/tea green`.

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
        Spec::new("tea").aliases(&["茶"]).text("kind").suggestions(&["green", "black"])
    }

    fn texts(&self) -> Vec<(Lang, &'static str)> {
        vec![(
            Lang::En,
            "cmd-tea = How to brew a tea\ncmd-tea-kind = Which\nbrew = 🍵 Use water at { $degrees } °C.",
        )]
    }

    async fn run(&self, cx: &Request) -> Result<View, CommandError> {
        let degrees = if cx.call().text() == "green" { 80 } else { 95 };
        let text = cx.say(Phrase::new("brew").with("degrees", degrees));
        Ok(View::new(text).row(["green", "black"].map(|kind| Button::menu(kind, format!("tea {kind}")))))
    }
}

#[tokio::main]
async fn main() -> Result<(), Error> {
    App::new().command(Tea).run_on(Terminal::new()).await
}
