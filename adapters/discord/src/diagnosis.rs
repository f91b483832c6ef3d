//! What `check --online` says about the bot. It only reads, and starts no session.
//!
//! <https://discord.com/developers/docs/resources/application#application-object>

use serde::Deserialize;
use serenity::{
    all::{ApplicationFlags, ApplicationId},
    http::Route,
};
use teahouse::adapter::Failure;

use crate::{
    gateway, identify::SPARE_SESSIONS, install::Install, permissions::ASKED_FOR, rest::Rest,
    shard_range::ShardRange,
};

/// The intent is granted by review, or is switched on for a bot too small to need one.
const CONTENT_ALLOWED: ApplicationFlags =
    ApplicationFlags::GATEWAY_MESSAGE_CONTENT.union(ApplicationFlags::GATEWAY_MESSAGE_CONTENT_LIMITED);

#[derive(Deserialize)]
struct User {
    username: String,
}

#[derive(Deserialize)]
struct Application {
    id: ApplicationId,
    flags: Option<u64>,
    bot_public: Option<bool>,
    bot_require_code_grant: Option<bool>,
    interactions_endpoint_url: Option<String>,
    #[serde(flatten)]
    install: Install,
}

/// Fails on whatever would stop start-up, or keep commands from arriving.
pub(crate) async fn report(
    rest: &Rest,
    message_content: bool,
    fixed: Option<&ShardRange>,
) -> Result<Vec<String>, Failure> {
    let User { username } = rest.get(Route::UserMe).await?;
    let application: Application = rest.get(Route::Oauth2ApplicationCurrent).await?;
    if application.interactions_endpoint_url.is_some_and(|url| !url.is_empty()) {
        let text = "the application has an Interactions Endpoint URL, so commands and presses would not \
                    reach the bot; clear it under General Information in the Developer Portal";
        return Err(Failure::Rejected(text.into()));
    }
    let allowed = application.flags.unwrap_or(0) & CONTENT_ALLOWED.bits() != 0;
    let mut lines = vec![
        format!("The token is good: {username:?}."),
        intent(allowed, message_content)?.into(),
        format!(
            "Invite it: https://discord.com/oauth2/authorize?client_id={}&scope=bot%20applications.commands\
             &permissions={}",
            application.id,
            ASKED_FOR.bits()
        ),
    ];
    if application.bot_public == Some(false) {
        lines.push("Public Bot is off in the portal, so only its owner can use that link.".into());
    }
    if application.bot_require_code_grant == Some(true) {
        lines.push("That link will not work until Requires OAuth2 Code Grant is off in the portal.".into());
    }
    lines.extend(application.install.advice(application.id));
    let (_, recommended, limit) = gateway::locate(rest).await?;
    let shards = fixed.map_or(recommended.to_string(), |ShardRange { ids, count }| {
        format!("{}-{} of {count} on this node; Discord recommends {recommended}", ids.start(), ids.end())
    });
    lines.push(format!("Shards: {shards}. Sessions left today: {} of {}.", limit.remaining, limit.total));
    if limit.remaining < SPARE_SESSIONS + u64::from(fixed.map_or(recommended, |shards| shards.count)) {
        lines.push(format!(
            "That is too few, so the bot would wait {} min for more. Look for a crash loop or a second copy.",
            limit.reset_after.div_ceil(60_000)
        ));
    }
    Ok(lines)
}

/// What comes of the portal's switch and the config's.
fn intent(allowed: bool, wanted: bool) -> Result<&'static str, Failure> {
    match (allowed, wanted) {
        (true, true) => Ok("The Message Content intent is on, so plain guesses count in servers."),
        (true, false) => Ok("The Message Content intent is on in the portal, but unused. For plain guesses \
                             to count in servers, set discord.message_content = true."),
        (false, false) => Ok("The Message Content intent is off, so in servers players use /guess, buttons \
                              or a mention. For plain guesses, turn it on under Bot in the Developer Portal \
                              and set discord.message_content = true."),
        (false, true) => Err(Failure::Rejected(
            "the Message Content intent is off in the portal, so Discord would refuse the bot (close code \
             4014); turn it on under Bot in the Developer Portal, or set discord.message_content = false"
                .into(),
        )),
    }
}
