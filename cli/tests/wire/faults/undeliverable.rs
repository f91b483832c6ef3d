//! What cannot be delivered is logged, counted, and explained to whoever can be reached.

use std::time::Duration;

use super::{
    play::{ADMIN, ANSWER, ANSWERS, config, person},
    two_platforms::{SQLITE, TwoPlatforms},
};
use crate::{
    bot::Bot,
    discord::stand_in::{ANN, BOT, DM, GENERAL, SEND_MESSAGES, StandIn},
    telegram::{Call, Refusal, SUPERGROUP, Server},
};

const PICTURES: [(&str, &str); 1] = [("TEAHOUSE_PICTURES", "true")];

#[tokio::test]
async fn a_muted_bot_says_so_in_private_in_a_toast_in_the_log_and_in_the_metrics() {
    let fixture = TwoPlatforms::start("").await;
    let (bob, group) = (fixture.person(7, "Bob"), fixture.person(7, "Bob").at(SUPERGROUP));
    let board = group.starts_idiom().await;
    group.sees("Make me an admin").await;
    let muted = Refusal::bad("not enough rights to send text messages to the chat");
    fixture.telegram.lock().closed.insert(SUPERGROUP, muted);
    group.say("/guess 一心一意");
    bob.sees("I can't write in the group").await;
    assert_eq!(fixture.metric(r#"undelivered_total{platform="telegram"}"#).await, 1);
    assert!(group.press(&board, "Hint").await.contains("ask an admin to let it send messages"));
    group.say(&format!("/guess {ANSWER}"));
    fixture.database().await.wait_until_no_rows("boards WHERE live = 1 OR due_at IS NOT NULL").await;
    fixture.telegram.lock().closed.clear();
    group.say("/board");
    group.sees("Bob got it on guess 2").await;
    assert_eq!(fixture.bot.log().matches(&format!("cannot write in the chat {SUPERGROUP}")).count(), 1);
    assert_eq!(bob.posts().len(), 1);
}

#[tokio::test]
async fn a_discord_channel_that_forbids_all_messages_does_not_switch_pictures_off() {
    let fixture = TwoPlatforms::start_on(SQLITE, "", &PICTURES).await;
    fixture.discord.state().denied.insert(GENERAL.channel, SEND_MESSAGES);
    fixture.discord.state().say(ANN, GENERAL, &format!("<@{BOT}> handle"));
    fixture.on_discord(DM, "I can't write in the group").await;
    assert_eq!(fixture.metric(r#"undelivered_total{platform="discord"}"#).await, 1);
    fixture.discord.state().denied.clear();
    fixture.discord.state().say(ANN, GENERAL, &format!("<@{BOT}> board"));
    assert_eq!(fixture.on_discord(GENERAL, "guesses left").await.files.len(), 1);
}

#[tokio::test]
async fn a_rejected_picture_becomes_a_text_board_and_the_next_is_a_picture_again() {
    let fixture = TwoPlatforms::start_on(SQLITE, "", &PICTURES).await;
    let bob = fixture.person(7, "Bob");
    bob.starts_idiom().await;
    fixture.telegram.lock().faults.push(("sendPhoto", Refusal::bad("IMAGE_PROCESS_FAILED")));
    bob.say("一心一意");
    assert_eq!(bob.sees("1. 一心一意").await.content.photo, None);
    fixture.logs("IMAGE_PROCESS_FAILED").await;
    bob.say("举足轻重");
    assert!(bob.sees("8 guesses left").await.content.photo.is_some());
}

#[tokio::test]
async fn a_platform_with_a_bad_token_stops_no_other_and_the_admins_hear_of_it() {
    let (telegram, discord) = (Server::start().await, StandIn::start().await);
    let keys =
        format!("discord = {{ token = 'a.wrong.token', api_url = 'http://{}' }}", discord.state().address);
    let bot = Bot::start(&config(&telegram, SQLITE, &keys), ANSWERS);
    let bot_admin = person(&telegram, ADMIN, "Root");
    assert!(bot_admin.sees("has stopped serving discord").await.content.text.contains("refused the token"));
    bot_admin.starts_idiom().await;
    let metrics = bot.get("/metrics").await;
    assert!(
        metrics.contains("online{platform=\"discord\"} 0")
            && metrics.contains("online{platform=\"telegram\"} 1")
    );
    assert_eq!(bot_admin.posts().len(), 2);
}

#[tokio::test]
#[ignore = "waits out a real time-out"]
async fn the_admins_hear_of_a_platform_that_stays_down_or_fails_every_message_and_of_its_return() {
    let outage = async |method: &'static str| {
        let fixture = TwoPlatforms::start_on(SQLITE, "", &[("TEAHOUSE_ADMINS", "discord:1")]).await;
        let fails = move |call: &Call| (call.method == method).then(|| Refusal::new(502, "Bad Gateway"));
        fixture.telegram.lock().rules.push(Box::new(fails));
        fixture.bot_admin().say("/handle");
        fixture.logs("Bad Gateway").await;
        tokio::time::sleep(Duration::from_secs(110)).await;
        assert!(fixture.on_discord(DM, "unable to reach telegram").await.content.contains("Bad Gateway"));
        fixture.telegram.lock().rules.clear();
        tokio::time::sleep(Duration::from_secs(30)).await;
        fixture.on_discord(DM, "connected to telegram again").await;
        assert_eq!(
            (fixture.discord.state().shown(DM).count(), fixture.bot.log().matches("Bad Gateway").count()),
            (2, 1)
        );
    };
    tokio::join!(outage("getupdates"), outage("sendmessage"));
}
