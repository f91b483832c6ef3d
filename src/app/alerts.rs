//! Telling the bot's admins, through a platform that works, of one that does not.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::Phrase;
use crate::delivery::{Delivery, Notice, NoticeKind};
use crate::services::{Connection, Services, request};

/// How long a platform may be offline, or fail every message, before the admins are told. They are told at once if it stops for good.
const TELL_AFTER: Duration = Duration::from_secs(120);
const LOOK_EVERY: Duration = Duration::from_secs(1);

pub(super) async fn watch(services: Arc<Services>, delivery: Arc<Delivery>, connection: Arc<Connection>) {
    let (mut seen_online, mut is_told) = (Instant::now(), false);
    loop {
        sleep(LOOK_EVERY).await;
        let status = connection.status.borrow().clone();
        let phrase = |key: &'static str| Phrase::new(key).with("platform", connection.platform);
        let problem = status.problem.or(status.send_problem);
        if connection.is_up() && problem.is_none() {
            seen_online = Instant::now();
            if std::mem::take(&mut is_told) {
                tell(&services, &delivery, &phrase("alert-back"), "").await;
            }
        } else if status.has_stopped {
            if tell(&services, &delivery, &phrase("alert-stopped"), &problem.unwrap_or_default()).await {
                return;
            }
        } else if !is_told && seen_online.elapsed() > TELL_AFTER {
            is_told =
                tell(&services, &delivery, &phrase("alert-offline"), &problem.unwrap_or_default()).await;
        }
    }
}

/// False if no admin has an account on a platform that works.
async fn tell(services: &Services, delivery: &Arc<Delivery>, phrase: &Phrase, detail: &str) -> bool {
    let (registry, mut is_told) = (services.registry(), false);
    let text =
        format!("{}\n{detail}", registry.catalog.say(registry.config.locale().unwrap_or_default(), phrase));
    let notice = |chat| Notice::text(chat, text.trim_end().into(), NoticeKind::Lasting);
    for (platform, account) in registry.config.admins.iter().filter_map(|admin| admin.split_once(':')) {
        let works = |connection: &&Arc<Connection>| {
            connection.is_online() && connection.status.borrow().send_problem.is_none()
        };
        let Some(connection) = services.connection(platform).filter(works) else { continue };
        is_told = true;
        match request(connection.adapter.private_chat(account)).await {
            Ok(chat) => delivery.tell(connection, notice(chat), None),
            Err(error) => services.platform_failed(connection, "an admin cannot be told", error),
        }
    }
    is_told
}
