//! `/status`.

use std::time::Duration;

use async_trait::async_trait;

use crate::Phrase;
use crate::base::{Fault, SECOND, VERSION};
use crate::command::{Request, Role, Spec};
use crate::session::{Builtin, Caller, Halt};
use crate::view::{Text, View};

pub(super) struct Status;

#[async_trait]
impl Builtin for Status {
    fn spec(&self) -> Spec {
        Spec::new("status").aliases(&["状态", "狀態"]).role(Role::BotAdmin)
    }

    async fn run(&self, cx: &Request, who: &Caller) -> Result<View, Halt> {
        let (counts, metrics) = (who.store().counts().await?, &who.services.metrics);
        let (usage, clock) = (who.store().usage().await?, &who.services.clock);
        let uptime = Phrase::new("status-uptime")
            .with("time", span((clock.steady() - who.services.started_at) / SECOND));
        let platforms = who.services.connections.iter().map(|connection| {
            Phrase::new(if connection.is_up() { "status-online" } else { "status-offline" })
                .with("platform", connection.platform)
                .with("events", metrics.events(connection.platform).get())
                .with("limits", metrics.rate_limits(connection.platform).get())
        });
        let games = cx.directory.games.iter().map(|game| {
            Phrase::new("status-games")
                .with("game", game.title.get(cx.lang))
                .with("count", counts.active(game.id))
        });
        let errors: u64 = Fault::ALL.map(|it| metrics.errors(it).get()).iter().sum();
        let health = Phrase::new("status-health").with("owed", counts.pending).with("errors", errors);
        let day = Phrase::new("status-day")
            .with("players", usage.players)
            .with("chats", usage.chats)
            .with("games", usage.finished);
        let size = Phrase::new("status-store")
            .with("size", format!("{:.1}", usage.bytes as f64 / f64::from(1 << 20)));
        let delivery =
            match who.services.connections.iter().map(|it| metrics.last_delivery(it.platform).get()).max() {
                Some(at @ 1..) => {
                    Phrase::new("status-delivery").with("time", span(clock.now() / SECOND - at))
                }
                _ => Phrase::new("status-no-delivery"),
            };
        let lines = [uptime]
            .into_iter()
            .chain(platforms)
            .chain(games)
            .chain([day, size, delivery, health])
            .map(|line| cx.say(line));
        Ok(View::new(lines.fold(Text::new().bold(format!("Teahouse {VERSION}")), Text::line)))
    }
}

fn span(seconds: i64) -> String {
    humantime::format_duration(Duration::from_secs(seconds.max(0).unsigned_abs())).to_string()
}
