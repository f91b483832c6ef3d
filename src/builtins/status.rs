//! `/status`.

use std::time::Duration;

use async_trait::async_trait;

use crate::{
    Phrase,
    command::{CommandError, Request, Role, Spec},
    house::{Builtin, Caller, House},
    metrics::Fault,
    view::{Text, View},
};

pub(super) struct Status;

#[async_trait]
impl Builtin for Status {
    fn spec(&self) -> Spec {
        Spec::new("status").aliases(&["状态", "狀態"]).role(Role::BotAdmin)
    }

    async fn run(&self, house: &House, cx: &Request, _: &Caller) -> Result<View, CommandError> {
        let (census, metrics) = (house.store.census().await?, &house.metrics);
        let uptime =
            Duration::from_secs(((house.clock.now() - house.started_at) / 1000).max(0).unsigned_abs());
        let uptime =
            Phrase::new("status-uptime").with("time", humantime::format_duration(uptime).to_string());
        let platforms = house.links.iter().map(|link| {
            Phrase::new(if link.is_online() { "status-online" } else { "status-offline" })
                .with("platform", link.platform)
                .with("events", metrics.events(link.platform).get())
                .with("limits", metrics.rate_limits(link.platform).get())
        });
        let games = cx.directory.games.iter().map(|game| {
            Phrase::new("status-games")
                .with("game", game.title.get(cx.lang))
                .with("count", census.active(game.id))
        });
        let errors: u64 = Fault::ALL.map(|it| metrics.errors(it).get()).iter().sum();
        let health = Phrase::new("status-health").with("owed", census.owed).with("errors", errors);
        let lines =
            [uptime].into_iter().chain(platforms).chain(games).chain([health]).map(|line| cx.say(line));
        Ok(View::new(
            lines.fold(Text::new().bold(concat!("Teahouse ", env!("CARGO_PKG_VERSION"))), Text::line),
        ))
    }
}
