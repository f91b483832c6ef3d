//! SQL for a player's name in a chat, and for the accounts that they have linked.

/// SQL for the name of the player `p` in the chat whose row's id is `chat`.
pub(super) fn name_in(chat: &str) -> String {
    format!(
        "COALESCE((SELECT nickname FROM nicknames n WHERE n.player_id = p.id AND n.chat_id = {chat}), p.name)"
    )
}

/// SQL for the ids of the player `$1` and of those that are linked to them.
pub(super) const LINKED: &str =
    "(SELECT $1 UNION SELECT o.id FROM players i JOIN players o ON o.person = i.person WHERE i.id = $1)";

/// SQL for the ids of the chats in the server of the chat whose row's id is `chat`.
pub(super) fn server_chats(chat: &str) -> String {
    format!(
        "(SELECT o.id FROM chats c JOIN chats o ON o.platform = c.platform AND o.server = c.server WHERE c.id = {chat})"
    )
}
