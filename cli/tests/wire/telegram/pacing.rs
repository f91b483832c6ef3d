//! Keeping a group's board current within Telegram's limits.

use std::time::Duration;

use serde_json::json;

use super::{
    Person, Post, Refusal, Server, TOKEN,
    fixture::{ANSWER, ANSWERS, BASIC_GROUP, Fixture, SUPERGROUP, TEXT_BOARDS, config},
    objects::BOT,
};
use crate::bot::{Bot, until};

const VARIABLE: &str = "TEAHOUSE_TELEGRAM__GROUP_MESSAGES_PER_MINUTE";

async fn start_with_limit(limit: &str) -> Fixture {
    let server = Server::start().await;
    let bot = Bot::start_with_env(&config(&server.url, TOKEN, TEXT_BOARDS), ANSWERS, &[(VARIABLE, limit)]);
    Fixture::with_bot(bot, server)
}

/// Has 25 players each make a guess that is too short, and returns their names and messages.
fn guess_badly(ann: &Person) -> Vec<(&'static str, i64)> {
    let guess = |player: Person| {
        (player.name, player.say("/guess 三个字")["message"]["message_id"].as_i64().unwrap())
    };
    ann.crowd(25).into_iter().map(guess).collect()
}

/// Makes a guess, and returns the board that shows it.
async fn guess(ann: &Person, idiom: &str) -> Post {
    ann.say(&format!("/guess {idiom}"));
    ann.finds(|post| post.content.text.contains(&format!(". {idiom}"))).await
}

fn chatter(person: &Person, lines: usize) {
    (0..lines).for_each(|_| drop(person.say_with("", json!({"sticker": {"emoji": "🍵"}}))));
}

#[tokio::test]
async fn a_limit_that_is_no_whole_number_is_refused() {
    let server = Server::start().await;
    let config = config(&server.url, TOKEN, "");
    let in_file = ["-1", "2.5", "true", "'lots'", "99999999999"]
        .map(|value| Bot::start(&format!("{config}group_messages_per_minute = {value}"), ANSWERS));
    for mut bot in in_file.into_iter().chain([Bot::start_with_env(&config, ANSWERS, &[(VARIABLE, "20/min")])])
    {
        assert!(!bot.exit().await.success());
        assert!(bot.log().contains("telegram.group_messages_per_minute: must be a whole number"));
    }
}

#[tokio::test]
async fn with_pacing_off_every_refusal_has_its_own_message() {
    let fixture = start_with_limit("0").await;
    let (ann, _) = fixture.group();
    ann.starts_idiom().await;
    ann.crowd(12).iter().for_each(|player| drop(player.say("/guess 三个字")));
    let refusals = || ann.posts().iter().filter(|post| post.content.text.contains("that has 3")).count();
    until(|| (refusals() == 12).then_some(())).await;
    assert!(fixture.server.lock().reactions.is_empty());
}

#[tokio::test]
async fn a_board_is_edited_near_the_foot_and_reposted_in_silence_above_it() {
    // In a supergroup, the gap in the ids shows even the messages that privacy mode withholds.
    for (chat, is_admin) in [(SUPERGROUP, false), (SUPERGROUP, true), (BASIC_GROUP, true)] {
        let fixture = start_with_limit("0").await;
        fixture.server.lock().admins.extend(is_admin.then_some((chat, BOT)));
        let ann = fixture.ann.at(chat);
        let first = ann.starts_idiom().await;
        assert_eq!(guess(&ann, "一心一意").await.id, first.id);
        chatter(&ann, 3);
        let second = guess(&ann, "举足轻重").await;
        assert_ne!(second.id, first.id);
        ann.say(&format!("/guess {ANSWER}"));
        let ending = ann.sees("got it").await;
        assert_eq!([first.silent, second.silent, ending.silent], [false, true, false]);
    }
}

#[tokio::test]
async fn a_board_is_reposted_in_a_basic_group_that_the_bot_cannot_hear() {
    let fixture = start_with_limit("0").await;
    let ann = fixture.ann.at(BASIC_GROUP);
    let first = ann.starts_idiom().await;
    assert_ne!(guess(&ann, "一心一意").await.id, first.id);
}

#[tokio::test]
async fn chat_in_another_topic_does_not_move_a_board() {
    let fixture = start_with_limit("0").await;
    fixture.server.lock().admins.insert((SUPERGROUP, BOT));
    let (ann, bob) = (fixture.group().0.new_topic(), fixture.group().1.new_topic());
    let first = ann.starts_idiom().await;
    chatter(&bob, 10);
    assert_eq!(guess(&ann, "一心一意").await.id, first.id);
}

#[tokio::test]
async fn bad_guesses_get_reactions_and_do_not_delay_the_board() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, _) = fixture.group();
    ann.starts_idiom().await;
    let bad = guess_badly(&ann);
    guess(&ann, "一心一意").await;
    {
        // The board is among the requests that a group may make at once, so it waited for no limit.
        let service = fixture.server.lock();
        let has_guess =
            |call: &&super::Call| call.params["text"].as_str().is_some_and(|it| it.contains("1. 一心一意"));
        let board = service.calls.iter().find(has_guess).unwrap();
        let before = service.calls.iter().filter(|call| call.method == board.method && call.at < board.at);
        assert!(before.count() < 5);
    }
    let is_told = |(name, message): &(&str, i64)| {
        let is_answer = |post: &Post| post.reply_to == Some(*message) || post.content.text.contains(name);
        ann.posts().iter().any(is_answer)
            || fixture.server.lock().reactions.contains_key(&(SUPERGROUP, *message))
    };
    until(|| bad.iter().all(is_told).then_some(())).await;
    let service = fixture.server.lock();
    assert!(!service.reactions.is_empty() && service.reactions.values().all(|emoji| emoji == "🤔"));
    assert_eq!(service.floods, 0);
}

#[tokio::test]
async fn a_group_that_forbids_reactions_gets_names_and_is_not_asked_again() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.server.lock().reactions_barred = true;
    let (ann, bob) = fixture.group();
    ann.starts_idiom().await;
    guess_badly(&ann);
    ann.sees(", Player").await;
    let asked = fixture.server.lock().calls_to("setMessageReaction").count();
    assert!(asked > 0);
    bob.say("/guess 两字");
    ann.sees("that has 2").await;
    assert_eq!(fixture.server.lock().calls_to("setMessageReaction").count(), asked);
}

#[tokio::test]
async fn a_press_is_told_how_long_its_board_must_wait() {
    // Three edits can be made at once, and the fourth half a minute after the first.
    let fixture = start_with_limit("4").await;
    let (ann, _) = fixture.group();
    let mut board = ann.starts_solitaire().await;
    for _ in 0..3 {
        board = ann.flips(&board).await;
    }
    let toast = ann.press(&board, "Flip").await;
    let seconds: u64 = toast.split(' ').find_map(|word| word.parse().ok()).expect(&toast);
    assert!(toast.starts_with("That counts.") && (2..=30).contains(&seconds), "{toast}");
    ann.finds(|post| post.id == board.id && post.content != board.content).await;
    let edits: Vec<_> = fixture.server.lock().calls_to("editMessageText").map(|call| call.at).collect();
    assert!(edits[3] - edits[0] >= Duration::from_secs(29));
}

#[tokio::test]
async fn a_flood_limit_lowers_the_pace() {
    // At 8 a minute, the fourth edit could follow the first by 10 seconds. At 6, it is 15.
    let fixture = start_with_limit("8").await;
    let (ann, _) = fixture.group();
    let mut board = ann.starts_solitaire().await;
    fixture.server.lock().faults.push(("editMessageText", Refusal::flood(1)));
    for _ in 0..3 {
        ann.press(&board, "Flip").await;
        board = ann.finds(|post| post.id == board.id && post.content != board.content).await;
    }
    let edits: Vec<_> = fixture.server.lock().calls_to("editMessageText").map(|call| call.at).collect();
    assert!(edits[3] - edits[0] >= Duration::from_secs(14), "{edits:?}");
}

#[tokio::test]
async fn a_prompt_is_deleted_once_it_is_answered() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, bob) = fixture.group();
    bob.press(&ann.starts_idiom().await, "Guess").await;
    let prompt = bob.finds(|post| post.content.markup["force_reply"] == true).await;
    assert!(prompt.silent);
    // A person takes a moment to reply. A later answer shows that the bot has had that moment to store the prompt.
    ann.say("/id");
    ann.sees("Your id").await;
    bob.reply(&prompt, "一心一意");
    bob.sees("1. 一心一意").await;
    until(|| bob.posts().iter().all(|post| post.id != prompt.id).then_some(())).await;
}
