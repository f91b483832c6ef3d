//! Helpers for playing games whose boards show how many moves were made.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::telegram::{Person, Server, TOKEN};

pub const ANSWER: &str = "足不出户";
pub const ANSWERS: &[(&str, &str)] = &[("answers.txt", ANSWER)];
pub const WRONG_GUESSES: [&str; 7] =
    ["一心一意", "举足轻重", "安居乐业", "装腔作势", "不三不四", "足智多谋", "走马观花"];
/// The account of the bot's admin.
pub const ADMIN: i64 = 1;

/// A config with text boards and no rate limit. It is about noon in its time zone, so that no daily game
/// expires during a test. The `[telegram]` table comes last.
pub fn config(server: &Server, store: &str, more: &str) -> String {
    let hour = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() / 3600 % 24;
    config_in_zone(&format!("Etc/GMT{:+}", hour.cast_signed() - 12), server, store, more)
}

/// The same for a test that sets the clock, whose dates must not depend on the real hour.
pub fn config_in_zone(zone: &str, server: &Server, store: &str, more: &str) -> String {
    format!(
        "pictures = false\ntimezone = '{zone}'\nadmins = ['telegram:{ADMIN}']\nstorage.url = '{store}'\n\
         http.listen = '127.0.0.1:0'\nlimits.actions_per_minute = 0\ngames.idiom.answers_file = 'answers.txt'\n\
         {more}\n[telegram]\ntoken = '{TOKEN}'\napi_url = '{}'\n",
        server.url
    )
}

/// Someone in their private chat.
pub fn person(server: &Server, id: i64, name: &'static str) -> Person {
    Person { server: server.clone(), id, name, chat: id, topic: None }
}

/// Presses Flip on the person's newest board, even if it is out of date. Returns the update without waiting.
pub fn flip(person: &Person) -> Value {
    let board = person.posts().into_iter().rfind(|post| post.content.button("Flip").is_some()).unwrap();
    let mut service = person.server.lock();
    let id = format!("{}", 5_000_000_000_000 + service.presses.len());
    service.presses.insert(id.clone(), None);
    let press = json!({
        "id": id, "from": {"id": person.id, "is_bot": false, "first_name": person.name},
        "message": board.to_json(), "chat_instance": "1", "data": board.content.button("Flip"),
    });
    service.push("callback_query", press)
}

/// The count on a daily solitaire board, which each flip raises by one.
pub fn actions(board: &str) -> Option<usize> {
    let status = board.lines().find(|line| line.starts_with("Stock"))?;
    status.rsplit(' ').nth(1)?.parse().ok()
}

/// The guesses on an idiom board.
pub fn guesses(board: &str) -> Vec<String> {
    let rows = board.lines().filter_map(|line| line.split_once(". "));
    rows.filter(|row| row.0.parse::<u8>().is_ok()).map(|row| row.1.chars().take(4).collect()).collect()
}

/// Checks that the bot broke none of Telegram's rules. It may answer a press twice if the press came twice.
pub fn assert_no_violations(server: &Server) {
    let mut violations = server.lock().violations.clone();
    violations.retain(|it| !(it.starts_with("answercallbackquery") && it.contains("query is too old")));
    assert_eq!(violations, [""; 0]);
}

/// Reads a number such as `KILLS` or `SEED` from the environment.
pub fn env_number(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a number"))
}
