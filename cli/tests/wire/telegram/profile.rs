//! The command menus, and the descriptions in the bot's profile.

use serde_json::Value;

use super::{
    Refusal, Server, TOKEN,
    fixture::{ANSWERS, Fixture, TEXT_BOARDS, config},
    profile_state::{LONG, SHORT},
};
use crate::bot::{Bot, until};

const WITHOUT_SOLITAIRE: &str = "games.solitaire.enabled = false";

async fn published(fixture: &Fixture) {
    until(|| (fixture.server.lock().profile.menus.len() == 8).then_some(())).await;
}

fn description(fixture: &Fixture, field: &'static str, language: &str) -> String {
    fixture.server.lock().profile.description(field, language).to_owned()
}

/// Waits until the bot has asked for the short description in Chinese so often. That comes last.
async fn has_read_profile(fixture: &Fixture, times: usize) {
    let count = || {
        let service = fixture.server.lock();
        service.calls_to("getMyShortDescription").filter(|call| call.params["language_code"] == "zh").count()
    };
    until(|| (count() >= times).then_some(())).await;
}

#[tokio::test]
async fn each_reader_gets_a_translated_menu_of_what_they_may_use() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    published(&fixture).await;
    let menus = fixture.server.lock().profile.menus.clone();
    let about = |scope: &str, language: &str, name: &str| -> Option<Value> {
        let menu = &menus[&(scope.to_owned(), language.to_owned())];
        menu.iter().find(|entry| entry["command"] == name).map(|entry| entry["description"].clone())
    };
    for (scope, has_settings) in [
        ("default", false),
        ("all_private_chats", true),
        ("all_group_chats", false),
        ("all_chat_administrators", true),
    ] {
        for name in ["start", "help", "handle", "guess", "move"] {
            assert_ne!(about(scope, "", name).unwrap(), about(scope, "zh", name).unwrap(), "{name}");
        }
        for language in ["", "zh"] {
            assert_eq!(about(scope, language, "settings").is_some(), has_settings, "{scope}");
            assert_eq!(about(scope, language, "reload"), None);
        }
    }
}

#[tokio::test]
async fn descriptions_follow_the_games_until_the_operator_writes_one() {
    let mut fixture = Fixture::start("").await;
    has_read_profile(&fixture, 1).await;
    for language in ["", "zh"] {
        assert!(description(&fixture, LONG, language).contains("/solitaire"));
    }
    until(|| description(&fixture, SHORT, "zh").contains("猜成语").then_some(())).await;
    assert!(description(&fixture, SHORT, "de").contains("Idiom Wordle"));

    let operators = "The Tea Room's own bot";
    fixture.bot.kill();
    fixture.server.lock().profile.descriptions.insert((SHORT, String::new()), operators.into());
    fixture.bot.restart();
    until(|| (description(&fixture, SHORT, "zh") == operators).then_some(())).await;

    fixture.bot.rewrite_config(&config(&fixture.server.url, TOKEN, WITHOUT_SOLITAIRE));
    fixture.bot.restart();
    has_read_profile(&fixture, 3).await;
    for language in ["", "zh"] {
        let long = description(&fixture, LONG, language);
        assert!(long.contains("/handle") && !long.contains("/solitaire"), "{long}");
        assert_eq!(description(&fixture, SHORT, language), operators);
    }
}

#[tokio::test]
async fn descriptions_that_were_there_first_are_kept_and_not_hidden() {
    let server = Server::start().await;
    server.lock().profile.descriptions.insert((LONG, String::new()), "Mine".into());
    server.lock().profile.descriptions.insert((LONG, "zh".into()), "我的".into());
    let fixture = Fixture::with_bot(Bot::start(&config(&server.url, TOKEN, ""), ANSWERS), server);
    has_read_profile(&fixture, 1).await;
    assert_eq!(["", "zh"].map(|language| description(&fixture, LONG, language)), ["Mine", "我的"]);
    assert_eq!(fixture.server.lock().calls_to("setMyDescription").count(), 0);
}

#[tokio::test]
async fn a_refused_description_does_not_hold_up_the_menu() {
    let server = Server::start().await;
    server.lock().faults.push(("setMyDescription", Refusal::flood(86_400)));
    let fixture = Fixture::with_bot(Bot::start(&config(&server.url, TOKEN, ""), ANSWERS), server);
    fixture.logs("descriptions will be set later").await;
    fixture.bot.rewrite_config(&config(&fixture.server.url, TOKEN, WITHOUT_SOLITAIRE));
    fixture.bot.signal("HUP");
    let is_listed = || {
        let service = fixture.server.lock();
        service.profile.menus.values().flatten().any(|entry| entry["command"] == "solitaire")
    };
    until(|| (!is_listed()).then_some(())).await;
    assert!(!fixture.bot.log().contains("the command list will be published later"));
}
