//! A plug-in that counts cups of tea, and times the brewing. Run `cargo run --example plugin`, and type `/tea 5`.

use std::time::Duration;

use teahouse::plugin::{
    Argument, Arguments, Context, Event, Manifest, Outcome, Plugin, Schedule, Scope, Spec,
};
use teahouse::view::{Button, View};
use teahouse::{App, Error, Lang, Load, Phrase, async_trait};
use teahouse_terminal::Terminal;

const TEXTS: &str = "
cmd-tea = Brew a cup of tea
cmd-tea-seconds = How long to brew it
brewing = Brewing cup { $cups } for { $name }.
ready = 🍵 The tea is ready.
again = Another
";

pub(crate) struct Tea;

#[async_trait]
impl Plugin for Tea {
    type Settings = ();

    fn manifest() -> Manifest {
        let tea = Spec::new("tea").argument(Argument::number("seconds", 1..=600).optional());
        Manifest::new("tea").command(tea).texts(Lang::En, TEXTS)
    }

    fn new((): (), _: &Load) -> Result<Self, Error> {
        Ok(Self)
    }

    async fn command(&self, args: &Arguments, cx: &mut Context) -> Outcome {
        let (player, seconds) = (args.caller(), args.number("seconds").unwrap_or(180));
        let cups = cx.update(Scope::Player(player.id), "cups", |cups: &mut u32| *cups += 1).await?;
        cx.schedule("ready", Schedule::after(Duration::from_secs(seconds.unsigned_abs())))?;
        cx.reply(View::new(cx.say(Phrase::new("brewing").with("cups", cups).with("name", &player.name))));
        Ok(())
    }

    async fn event(&self, _: &Event, cx: &mut Context) -> Outcome {
        Ok(cx.post(View::new(cx.say("ready")).row([Button::command(cx.say("again"), "tea")]))?)
    }
}

#[tokio::main]
async fn main() -> Result<(), Error> {
    App::new().plugin::<Tea>().run_on(Terminal::new()).await
}
