//! The pretend players and their chats. The lists are fixed, so no request can add to them.

use teahouse::adapter::{Chat, Sender};

/// Ids, names, and whether each is an admin of the groups. `page/players.js` has the same.
const PLAYERS: [(&str, &str, bool); 8] = [
    ("ann", "Ann", true),
    ("bob", "Bob", true),
    ("ming", "小明", true),
    ("cy", "Cy", false),
    ("dee", "Dee", false),
    ("eli", "Eli", false),
    ("flo", "Flo", false),
    ("lan", "小兰", false),
];
const GROUPS: [&str; 2] = ["hall", "garden"];

pub(crate) fn player(id: &str) -> Option<Sender> {
    PLAYERS.iter().find(|it| it.0 == id).map(|&(id, name, admin)| Sender::new(id, name).admin(admin))
}

/// A group, or the player's own private chat, which has their id.
pub(crate) fn chat(id: &str, player: &Sender) -> Option<Chat> {
    if id == player.id { Some(Chat::private(id)) } else { GROUPS.contains(&id).then(|| Chat::group(id)) }
}
