//! `/status`.

use std::time::Duration;

use async_trait::async_trait;

use crate::Phrase;
use crate::base::Fault;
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
        let uptime = Duration::from_secs(
            ((who.services.clock.steady() - who.services.started_at) / 1000).max(0).unsigned_abs(),
        );
        let uptime =
            Phrase::new("status-uptime").with("time", humantime::format_duration(uptime).to_string());
        let platforms = who.services.connections.iter().map(|connection| {
            Phrase::new(if connection.is_online() { "status-online" } else { "status-offline" })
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
        let lines =
            [uptime].into_iter().chain(platforms).chain(games).chain([health]).map(|line| cx.say(line));
        Ok(View::new(
            lines.fold(Text::new().bold(concat!("Teahouse ", env!("CARGO_PKG_VERSION"))), Text::line),
        ))
    }
}
