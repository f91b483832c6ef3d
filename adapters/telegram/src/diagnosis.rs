//! What `check --online` says about the bot. It never polls, which would cut off a running copy.

use teahouse::adapter::Failure;

use crate::{api::Api, failure::HAS_WEBHOOK};

/// Fails on whatever would stop start-up.
pub async fn report(api: &Api) -> Result<Vec<String>, Failure> {
    let me = api.me().await?;
    if api.has_webhook().await? {
        return Err(Failure::Rejected(HAS_WEBHOOK.into()));
    }
    let username = me.user.username.as_deref().unwrap_or_default().escape_debug();
    let mut lines =
        vec![format!("The token is good: {:?}, @{username}. No webhook is set.", me.user.first_name)];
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
