//! What is stored about people, and who is shown it.

use serde_json::json;

use super::{
    play::ANSWER,
    two_platforms::{TwoPlatforms, invite},
};
use crate::{
    discord::stand_in::{ANN, BOB, GENERAL, OTHER_SERVER},
    telegram::{Person, SUPERGROUP, objects::BOT},
};

async fn erase(person: &Person) {
    person.say("/forgetme");
    person.press(&person.board("Erase").await, "Erase").await;
    person.sees("is erased").await;
}

#[tokio::test]
async fn chat_beside_a_game_stores_nothing_about_its_speaker() {
    let fixture = TwoPlatforms::start("").await;
    fixture.telegram.lock().admins.insert((SUPERGROUP, BOT));
    let (bob, passer) =
        (fixture.person(7, "Bob").at(SUPERGROUP), fixture.person(424_242, "Passer").at(SUPERGROUP));
    let board = bob.starts_idiom().await;
    passer.say("今天好热");
    passer.reply(&board, "that looks hard");
    Person { name: "Renamed", ..bob.clone() }.say("今天好热");
    passer.at(passer.id).say("hello");
    passer.at(passer.id).sees("No such game").await;
    fixture.confirmed().await;
    let stored = fixture.database().await.dump().await;
    assert!(stored.contains("Bob"));
    for private in ["Passer", "424242", "Renamed", "今天好热"] {
        assert!(!stored.contains(private), "{private}");
    }
    passer.say(ANSWER);
    bob.sees("Passer got it").await;
}

#[tokio::test]
async fn a_nickname_stays_in_its_own_server() {
    let fixture = TwoPlatforms::start("").await;
    for (place, nickname) in [(GENERAL, "Tea Master"), (OTHER_SERVER, "Night Owl")] {
        fixture.discord.state().set_nickname(ANN, place, nickname);
        fixture.start_idiom_on_discord(place).await;
        fixture.discord.state().slash(ANN, place, "guess", &[json!(ANSWER)]);
        fixture.on_discord(place, &format!("{nickname} got it")).await;
    }
    fixture.discord.state().slash(ANN, OTHER_SERVER, "top", &[json!("join")]);
    fixture.on_discord(OTHER_SERVER, "🥇 Ann · 2").await;
    fixture.discord.state().slash(BOB, GENERAL, "top", &[]);
    fixture.on_discord(GENERAL, "🥇 Tea Master · 1").await;
    fixture.discord.state().slash(BOB, GENERAL, "top", &[json!("global")]);
    fixture.on_discord(GENERAL, "🥇 Ann · 2").await;
    assert!(fixture.discord.state().shown(GENERAL).all(|post| !post.content.contains("Night Owl")));
}

#[tokio::test]
async fn erasure_deletes_a_game_that_is_no_longer_shared_and_keeps_a_shared_one() {
    let fixture = TwoPlatforms::start("").await;
    let (bob, cy, di, group_admin) =
        (fixture.person(6, "Bob"), fixture.person(7, "Cy"), fixture.person(8, "Di"), fixture.group_admin());
    for (host, guest) in [(&bob, &group_admin), (&cy, &di)] {
        host.starts_idiom().await;
        guest.say(&format!("/join {}", invite(host).await));
        guest.board("Hint").await;
    }
    group_admin.say("/leave");
    group_admin.sees("has left the game").await;
    tokio::join!(erase(&bob), erase(&cy));
    assert_eq!(fixture.database().await.count("sessions").await, 1);
    di.say(ANSWER);
    di.sees("Di got it").await;
}

#[tokio::test]
async fn erasure_gives_no_second_attempt_at_the_daily() {
    let fixture = TwoPlatforms::start("").await;
    let bob = fixture.person(424_242, "Bob");
    bob.say("/handle daily");
    bob.say(ANSWER);
    bob.sees("Bob got it").await;
    erase(&bob).await;
    let stored = fixture.database().await.dump().await;
    assert!(!stored.contains("Bob") && !stored.contains("424242"), "{stored}");
    bob.say("/handle daily");
    bob.sees("already had today's puzzle").await;
    bob.starts_idiom().await;
}

#[tokio::test]
async fn an_ignored_player_cannot_reach_the_groups_game_from_private() {
    let fixture = TwoPlatforms::start("").await;
    let (early, late, group_admin) =
        (fixture.person(7, "Early"), fixture.person(8, "Late"), fixture.group_admin());
    group_admin.starts_idiom().await;
    let join = format!("/join {}", invite(&group_admin).await);
    early.say(&join);
    late.say("/id");
    tokio::join!(early.board("Hint"), late.sees("Your id"));
    group_admin.say("/settings ignore 7");
    group_admin.say("/settings ignore 8");
    // Late has shared no game with the group, so the group is not told their name.
    assert!(group_admin.board("🔇 8").await.content.button("🔇 Early").is_some());
    early.say(ANSWER);
    late.say(&join);
    tokio::join!(early.sees("has the bot ignore you"), late.sees("has the bot ignore you"));
    group_admin.say(&format!("/guess {ANSWER}"));
    group_admin.sees("Boss got it on the first guess").await;
}
