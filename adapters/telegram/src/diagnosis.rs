//! What `check --online` says about the bot. It never polls, which would cut off a running copy.

use teahouse::adapter::Failure;

use crate::{
    api::{Api, WebhookInfo},
    clock::now,
    failure::HAS_WEBHOOK,
    settings::UpdateSource,
    webhook::{PATH, Webhook},
};

/// Fails on whatever would keep the bot from going online.
pub async fn report(api: &Api, source: &UpdateSource) -> Result<Vec<String>, Failure> {
    let me = api.me().await?;
    let found = api.webhook().await?;
    let username = me.username.escape_debug();
    let mut lines = vec![format!("The token is good: {:?}, @{username}.", me.first_name)];
    match source {
        UpdateSource::Webhook(wanted) => lines.extend(webhook(wanted, &found)),
        UpdateSource::Polling { .. } if found.url.is_empty() => lines.push("No webhook is set.".into()),
        UpdateSource::Polling { remove_webhook: true } => {
            lines.push("A webhook is set. Starting the bot removes it, and polls.".into());
        }
        UpdateSource::Polling { remove_webhook: false } => return Err(Failure::Rejected(HAS_WEBHOOK.into())),
    }
    if me.can_read_all_group_messages {
        lines.push("Privacy mode is off, so plain guesses count in groups.".into());
        lines.push("If it was on when the bot joined a group, remove the bot and add it again.".into());
    } else {
        lines.push(format!(
            "Privacy mode is on, so plain guesses in groups do not arrive. Buttons, replies to a board and \
             /guess@{username} do."
        ));
        lines.push(
            "To change that, make the bot an admin of the group; or send /setprivacy to @BotFather, choose \
             Disable, restart Teahouse, and remove the bot from each group and add it again."
                .into(),
        );
    }
    lines.push(if me.can_join_groups {
        format!("Add it to a group: https://t.me/{username}?startgroup=true")
    } else {
        "It cannot be added to groups. To allow that, send /setjoingroups to @BotFather.".into()
    });
    Ok(lines)
}

/// Quotes no URL, as one may hold a secret.
fn webhook(wanted: &Webhook, found: &WebhookInfo) -> Vec<String> {
    let state = match found.url.as_str() {
        "" => "No webhook is set yet. Starting the bot sets it.",
        url if url == wanted.url.as_str() => "The webhook is set to telegram.webhook_url.",
        _ => "The webhook is set to another URL. Starting the bot replaces it.",
    };
    let mut lines = vec![format!("{state} Updates waiting: {}.", found.pending_update_count)];
    if let Some(error) = &found.last_error_message {
        let when = found.last_error_date.map(|date| format!(", {} min ago", now().saturating_sub(date) / 60));
        let (when, error) = (when.unwrap_or_default(), wanted.secret.redact(error));
        lines.push(format!("Telegram's last delivery error{when}: {error:?}."));
    }
    if wanted.url.path() != PATH {
        lines.push(format!("The URL has a path of its own, which your proxy must rewrite to {PATH}."));
    }
    lines
}
