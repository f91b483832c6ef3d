//! No move is lost or overtaken while it waits for the store, an admin check or its platform.

use std::time::Duration;

use serde_json::json;
use tokio::time::sleep;

use super::{
    play::{ANSWER, WRONG_GUESSES, flip, guesses},
    postgres::Postgres,
    two_platforms::{TwoPlatforms, now},
};
use crate::{
    bot::until,
    discord::stand_in::{ANN, DM, GENERAL},
    telegram::{Refusal, SUPERGROUP},
};

/// Long enough for the bot to check its timers several times.
const SEVERAL_TIMER_CHECKS: Duration = Duration::from_secs(3);

#[tokio::test]
async fn guesses_wait_for_a_locked_store_in_their_order_and_their_players_are_told() {
    let fixture = TwoPlatforms::start("").await;
    let bob = fixture.person(7, "Bob");
    tokio::join!(bob.starts_idiom(), fixture.start_idiom_on_discord(DM));
    let lock = fixture.database().await.lock().await;
    for guess in [WRONG_GUESSES[0], WRONG_GUESSES[1], ANSWER] {
        bob.say(guess);
        fixture.discord.state().say(ANN, DM, guess);
    }
    tokio::join!(
        bob.sees("can't save anything just now"),
        fixture.on_discord(DM, "can't save anything just now")
    );
    assert!(fixture.bot.get("/readyz").await.contains("store: down"));
    lock.close().await;
    let (here, there) = tokio::join!(bob.sees("got it"), fixture.on_discord(DM, "got it"));
    for board in [here.content.text, there.content.replace('\\', "")] {
        assert_eq!(guesses(&board), [WRONG_GUESSES[0], WRONG_GUESSES[1], ANSWER]);
    }
    assert_eq!(fixture.bot.log().matches("waiting for the store").count(), 1);
}

#[tokio::test]
async fn a_press_that_waits_for_the_store_and_is_too_old_to_answer_adds_no_message() {
    let fixture = TwoPlatforms::start("").await;
    let bob = fixture.person(7, "Bob");
    bob.say("/solitaire");
    let board = bob.board("Flip").await;
    let mut db = fixture.database().await;
    db.delivered().await;
    let lock = db.lock().await;
    let too_old = Refusal::bad("query is too old and response timeout expired or query ID is invalid");
    fixture.telegram.lock().faults.push(("answerCallbackQuery", too_old));
    flip(&bob);
    until(|| fixture.telegram.lock().faults.is_empty().then_some(())).await;
    lock.close().await;
    bob.finds(|post| post.content.text != board.content.text && post.id == board.id).await;
    bob.say("/id");
    bob.sees("telegram:7").await;
    assert_eq!(bob.posts().len(), 2, "only the board and the answer to /id");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn discord_guesses_survive_a_restart_of_the_server() {
    let postgres = Postgres::new();
    let fixture = TwoPlatforms::start_on(&postgres.url(), "", &[]).await;
    fixture.start_idiom_on_discord(DM).await;
    postgres.stop();
    WRONG_GUESSES.iter().for_each(|guess| drop(fixture.discord.state().say(ANN, DM, guess)));
    fixture.on_discord(DM, "can't save anything just now").await;
    postgres.start();
    let board = fixture.on_discord(DM, &format!("7. {}", WRONG_GUESSES[6])).await;
    assert_eq!(guesses(&board.content.replace('\\', "")), WRONG_GUESSES);
}

#[tokio::test]
async fn a_command_that_needs_an_admin_check_keeps_its_place() {
    let fixture = TwoPlatforms::start("").await;
    let (bob, group_admin) = (fixture.person(7, "Bob").at(SUPERGROUP), fixture.group_admin());
    bob.starts_idiom().await;
    let check = fixture.telegram.hold(|call| call.method == "getchatadministrators");
    for line in ["/stop", "/handle", "/guess 一心一意"] {
        group_admin.say(line);
    }
    let check = check.reached().await;
    sleep(Duration::from_millis(500)).await;
    drop(check);
    bob.sees("1. 一心一意").await;
    let mut db = fixture.database().await;
    assert_eq!((db.count("sessions").await, db.count("sessions WHERE ended = 0").await), (2, 1));
}

/// The store accepts each event but refuses the change that it makes. Then the bot is killed.
#[tokio::test]
async fn settings_edits_and_erasure_are_confirmed_only_once_they_are_stored() {
    let mut fixture = TwoPlatforms::start("").await;
    let (bot_admin, group_admin, bob) =
        (fixture.bot_admin(), fixture.group_admin(), fixture.person(7, "Bob"));
    bob.say("/forgetme");
    let question = bob.board("Erase").await;
    bot_admin.say("/id");
    group_admin.say("/id");
    tokio::join!(bot_admin.sees("telegram:"), group_admin.sees("telegram:"), fixture.confirmed());
    let mut db = fixture.database().await;
    let changes = ["UPDATE ON chats", "INSERT ON generations", "DELETE ON players"];
    for (number, change) in changes.iter().enumerate() {
        // Each write hangs, so the kill comes in the middle of the first.
        let endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT COUNT(*) FROM n";
        db.run(&format!("CREATE TRIGGER stall{number} BEFORE {change} BEGIN SELECT * FROM ({endless}); END"))
            .await;
    }
    let erase = json!({
        "id": "1", "from": {"id": bob.id, "is_bot": false, "first_name": "Bob"}, "chat_instance": "1",
        "message": question.to_json(), "data": question.content.button("Erase"),
    });
    fixture.telegram.lock().presses.insert("1".into(), None);
    fixture.telegram.lock().push("callback_query", erase);
    group_admin.say("/settings language zh-TW");
    bot_admin.say("/idiom add 茶香四溢 cha2 xiang1 si4 yi4 Fragrant");
    sleep(SEVERAL_TIMER_CHECKS).await;
    fixture.bot.kill();
    assert_eq!(fixture.telegram.lock().unconfirmed.len(), 3);

    db.run("DROP TRIGGER stall0; DROP TRIGGER stall1; DROP TRIGGER stall2").await;
    fixture.bot.restart();
    tokio::join!(bob.sees("is erased"), bot_admin.sees("Added"), fixture.confirmed());
    for (rows, count) in [
        ("chats WHERE settings LIKE '%zh-TW%'", 1),
        ("key_values WHERE owner = 'idiom'", 1),
        ("players WHERE name = 'Bob'", 0),
    ] {
        assert_eq!(db.count(rows).await, count, "{rows}");
    }
}

#[tokio::test]
async fn a_timer_waits_for_a_winning_move_that_waits_for_the_store() {
    let fixture = TwoPlatforms::start("").await;
    fixture.start_idiom_on_discord(DM).await;
    let mut db = fixture.database().await;
    db.delivered().await;
    db.run(&format!("UPDATE sessions SET deadline = {}", now() + 2000)).await;
    let lock = db.lock().await;
    fixture.discord.state().say(ANN, DM, ANSWER);
    sleep(Duration::from_secs(7)).await;
    lock.close().await;
    fixture.on_discord(DM, "Ann got it").await;
}

#[tokio::test]
async fn a_shared_games_timer_waits_for_a_platform_that_is_down() {
    let fixture = TwoPlatforms::start("").await;
    let group_admin = fixture.group_admin();
    group_admin.starts_idiom().await;
    fixture.share(&group_admin, GENERAL).await;
    let outage =
        Box::new(|call: &crate::telegram::Call| (call.method == "getupdates").then(|| Refusal::flood(1)));
    fixture.telegram.lock().rules.push(outage);
    // This ends the poll that is under way.
    group_admin.say("/id");
    fixture.logs("not connected").await;
    group_admin.say(&format!("/guess {ANSWER}"));
    let mut db = fixture.database().await;
    db.run(&format!("UPDATE sessions SET deadline = {}", now())).await;
    sleep(SEVERAL_TIMER_CHECKS).await;
    fixture.telegram.lock().rules.clear();
    group_admin.sees("Boss got it").await;
}

#[tokio::test]
async fn a_timer_waits_while_its_board_cannot_be_sent() {
    let fixture = TwoPlatforms::start("").await;
    let bob = fixture.person(7, "Bob");
    bob.starts_idiom().await;
    let fails = |call: &crate::telegram::Call| {
        (call.method == "sendmessage").then(|| Refusal::new(502, "Bad Gateway"))
    };
    fixture.telegram.lock().rules.push(Box::new(fails));
    bob.say(WRONG_GUESSES[0]);
    let mut db = fixture.database().await;
    db.wait_until_no_rows("boards WHERE failures = 0").await;
    db.run(&format!("UPDATE sessions SET deadline = {}", now())).await;
    sleep(SEVERAL_TIMER_CHECKS).await;
    fixture.telegram.lock().rules.clear();
    bob.sees("9 guesses left").await;
    bob.say(ANSWER);
    bob.sees("Bob got it").await;
}

#[tokio::test]
async fn a_deadline_that_falls_due_while_its_game_is_off_fires_once_it_is_on() {
    let fixture = TwoPlatforms::start("").await;
    let bob = fixture.person(7, "Bob");
    bob.starts_idiom().await;
    fixture.bot.rewrite_config(&fixture.config("games.idiom.enabled = false"));
    fixture.bot.signal("HUP");
    fixture.logs("reloaded the config").await;
    fixture.database().await.run(&format!("UPDATE sessions SET deadline = {}", now())).await;
    sleep(SEVERAL_TIMER_CHECKS).await;
    fixture.bot.rewrite_config(&fixture.config(""));
    fixture.bot.signal("HUP");
    bob.sees("Time is up").await;
}

#[tokio::test]
async fn messages_in_flight_as_a_group_becomes_a_supergroup_delete_nothing_there() {
    let fixture = TwoPlatforms::start("").await;
    let (old, new) = (fixture.person(7, "Bob").at(-5), fixture.person(7, "Bob").at(SUPERGROUP));
    old.starts_idiom().await;
    let board =
        fixture.telegram.hold(|call| call.params["text"].as_str().is_some_and(|it| it.contains("一心一意")));
    old.say("/guess 一心一意");
    let board = board.reached().await;
    let notice = old.compose("", json!({"migrate_to_chat_id": SUPERGROUP}));
    fixture.telegram.lock().closed.insert(old.chat, Refusal::moved(SUPERGROUP));
    // In the supergroup, other people's messages have the same ids as the bot's messages in the old chat.
    while fixture.telegram.lock().message_id(SUPERGROUP) < 21 {}
    fixture.telegram.lock().push("message", notice);
    fixture.confirmed().await;
    drop(board);
    new.sees("1. 一心一意").await;
    new.say("/guess 举足轻重");
    new.sees("2. 举足轻重").await;
    until(|| {
        (new.posts().iter().filter(|post| post.content.button("Hint").is_some()).count() == 1).then_some(())
    })
    .await;
    fixture.database().await.delivered().await;
    let service = fixture.telegram.lock();
    let deleted = service.calls_to("deleteMessage").filter(|call| call.params["chat_id"] == SUPERGROUP);
    assert!(deleted.map(|call| &call.params["message_id"]).all(|id| id.as_i64() > Some(21)));
}
