//! The pretend players and their chats. The lists are fixed, so no request can add to them.

use teahouse::adapter::{Chat, Sender};

/// Ids and names. `page/cast.js` has the same.
const PLAYERS: [(&str, &str); 3] = [("ann", "Ann"), ("bob", "Bob"), ("ming", "小明")];
const GROUPS: [&str; 2] = ["hall", "garden"];

/// Everyone is an admin of the groups, so that anyone can try `/settings` and `/invite`.
pub(crate) fn player(id: &str) -> Option<Sender> {
    PLAYERS.iter().find(|(known, _)| *known == id).map(|&(id, name)| Sender::new(id, name).admin(true))
}

/// A group, or the player's own private chat, which has their id.
pub(crate) fn chat(id: &str, player: &Sender) -> Option<Chat> {
    if id == player.id { Some(Chat::private(id)) } else { GROUPS.contains(&id).then(|| Chat::group(id)) }
}
