//! Being added to a group, and commands that are tapped there.

use serde_json::{Value, json};

use super::{
    Person, Post,
    fixture::{Fixture, SUPERGROUP, TEXT_BOARDS},
    objects::{BOT, chat, user},
};

const HELLO: &str = "Hello!";

/// Changes the bot's status in a chat.
fn change_status(by: &Person, chat: &Value, old: &Value, new: &Value) {
    let member = |status: &Value| {
        let mut member = if status.is_string() { json!({"status": status}) } else { status.clone() };
        member["user"] = user(BOT, "Tea");
        member
    };
    let change = json!({
        "chat": chat, "from": user(by.id, by.name), "date": by.compose("", json!({}))["date"],
        "old_chat_member": member(old), "new_chat_member": member(new),
    });
    by.server.lock().push("my_chat_member", change);
}

/// What tapping the highlighted command `/name` sends.
fn command_in<'a>(post: &'a Post, name: &str) -> &'a str {
    let is_named = |word: &&str| word.split('@').next() == Some(name);
    post.content.text.split_whitespace().find(is_named).unwrap()
}

#[tokio::test]
async fn the_link_that_adds_the_bot_greets_once_and_a_bare_start_deals() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, _) = fixture.group();
    change_status(&ann, &chat(SUPERGROUP), &json!("left"), &json!("member"));
    ann.say("/start@Tea_Bot true");
    ann.say("/start@other_bot true");
    ann.say("/id@tea_bot");
    ann.sees("Your id").await;
    let [greeting, _] = ann.posts().try_into().unwrap();
    assert!(greeting.content.text.contains(HELLO) && greeting.content.text.contains("Make me an admin"));
    ann.starts_solitaire().await;
}

#[tokio::test]
async fn the_link_greets_a_group_that_has_the_bot_already() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, _) = fixture.group();
    ann.say("/start@tea_bot true");
    ann.press(&ann.sees(HELLO).await, "Idiom Wordle").await;
    ann.board("Hint").await;
    fixture.ann.say("/start true");
    fixture.ann.sees("No game is called").await;
}

#[tokio::test]
async fn only_entering_a_group_is_greeted() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let restricted = |is_member| json!({"status": "restricted", "is_member": is_member});
    let changes = [
        ("supergroup", json!("kicked"), json!("administrator"), true),
        ("group", json!("left"), json!("member"), true),
        ("supergroup", restricted(false), restricted(true), true),
        ("supergroup", json!("member"), json!("administrator"), false),
        ("supergroup", restricted(true), json!("member"), false),
        ("supergroup", json!("left"), json!("kicked"), false),
        ("supergroup", json!("left"), restricted(false), false),
        ("channel", json!("left"), json!("administrator"), false),
    ];
    for ((kind, old, new, greets), id) in changes.iter().zip(SUPERGROUP..) {
        let ann = fixture.ann.at(id);
        change_status(&ann, &json!({"id": id, "type": kind}), old, new);
        ann.say("/id@tea_bot");
        ann.sees("Your id").await;
        assert_eq!(ann.posts()[0].content.text.contains(HELLO), *greets, "{kind} {old} {new}");
    }
}

#[tokio::test]
async fn a_tapped_command_reaches_this_bot_among_others() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, _) = fixture.group();
    fixture.server.lock().other_bot_posted_last.insert(SUPERGROUP);
    assert_eq!(ann.say("/help"), Value::Null);
    ann.say("/start@tea_bot true");
    ann.say(command_in(&ann.sees(HELLO).await, "/handle"));
    ann.board("Hint").await;

    ann.say("/help@tea_bot");
    let help = ann.sees("Tap a game to play it.").await;
    let mut listed = help.content.text.lines().filter(|line| line.starts_with('/'));
    assert!(listed.all(|line| line.contains("@tea_bot – ")), "{}", help.content.text);
    // Telegram highlights no command inside code or a link.
    assert!(help.content.entities.iter().all(|entity| entity["type"] == "bold"));
    ann.say(command_in(&help, "/solitaire"));
    ann.board("Flip").await;

    fixture.ann.say("/help");
    assert_eq!(command_in(&fixture.ann.sees("Tap a game").await, "/handle"), "/handle");
}
