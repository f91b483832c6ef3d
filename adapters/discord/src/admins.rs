//! Who counts as a server's admin: its owner, and anyone with Administrator or Manage Server.

use serde::Deserialize;
use serenity::{
    all::{ChannelId, GuildId, RoleId, UserId},
    http::Route,
};
use teahouse::adapter::Failure;

use crate::{api_error::UNKNOWN_MEMBER, permissions::Granted, rest::Rest};

/// Asks Discord, because a plain message does not carry its author's permissions. That is rarely
/// needed, and spares a cache of every server's roles.
pub(crate) async fn look_up(rest: &Rest, channel_id: ChannelId, user_id: UserId) -> Result<bool, Failure> {
    let channel: Channel = rest.get(Route::Channel { channel_id }).await?;
    let Some(guild_id) = channel.guild_id else { return Ok(false) };
    let guild: Guild = rest.get(Route::Guild { guild_id }).await?;
    if guild.owner_id == user_id {
        return Ok(true);
    }
    let member: Member = match rest.get(Route::GuildMember { guild_id, user_id }).await {
        Err(error) if error.code == UNKNOWN_MEMBER => return Ok(false),
        member => member?,
    };
    let held = |role: &Role| role.id == guild_id.everyone_role() || member.roles.contains(&role.id);
    Ok(guild.roles.iter().any(|role| held(role) && role.permissions.is_admin()))
}

#[derive(Deserialize)]
struct Channel {
    guild_id: Option<GuildId>,
}

#[derive(Deserialize)]
struct Guild {
    owner_id: UserId,
    roles: Vec<Role>,
}

#[derive(Deserialize)]
struct Role {
    id: RoleId,
    permissions: Granted,
}

#[derive(Deserialize)]
struct Member {
    roles: Vec<RoleId>,
}
