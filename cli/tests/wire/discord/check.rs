//! `teahouse check --online`.

use serde_json::json;
use tokio::task::block_in_place;

use super::{
    World,
    stand_in::{StandIn, State, TOKEN},
};

const WANTED: &str = "discord.message_content = true";

/// The report, or else the one line of the error. It may only read, and start no session.
async fn check(token: &str, settings: &str, arrange: impl FnOnce(&mut State)) -> Result<String, String> {
    // A bot that has given up lends its folder, and makes no more requests.
    let mut world = World::launch(StandIn::start().await, "wrong", settings);
    world.bot.exit().await;
    std::fs::write(world.bot.folder().join("token"), token).unwrap();
    arrange(&mut world.discord());
    let output = block_in_place(|| world.bot.command(&["check", "--online"]));
    let [report, error] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(!report.contains(token) && !error.contains(token));
    assert!(world.discord().requests.iter().all(|(request, _)| request.starts_with("GET ")));
    assert!(world.discord().sessions.is_empty());
    assert_eq!(error.lines().count(), usize::from(!output.status.success()), "{error}");
    world.finish().await;
    if output.status.success() { Ok(report) } else { Err(error) }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_new_bot_gets_its_name_link_and_allowance() {
    let report =
        check(TOKEN, "", |discord| (discord.shards, discord.sessions_spent) = (2, 100)).await.unwrap();
    let link = "https://discord.com/oauth2/authorize?client_id=901&scope=bot%20applications.commands\
                &permissions=274878024704\n";
    for fact in ["\"Tea\"", link, "intent is off", "Shards: 2", "900 of 1000"] {
        assert!(report.contains(fact), "{fact}: {report}");
    }
    assert!(!["too few", "Public Bot", "Code Grant"].iter().any(|it| report.contains(it)), "{report}");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_portal_s_intent_is_held_against_the_config_s() {
    let error = check(TOKEN, WANTED, |_| ()).await.unwrap_err();
    assert!(error.contains("4014") && error.contains("discord.message_content = false"), "{error}");
    let report = check(TOKEN, "", |discord| discord.content_allowed = true).await.unwrap();
    assert!(report.contains("but unused") && report.contains(WANTED), "{report}");
    // Granted by review, or switched on without one.
    for flag in [1 << 18, 1 << 19] {
        let report = check(TOKEN, WANTED, |discord| discord.portal.push(("flags", json!(flag)))).await;
        assert!(report.unwrap().contains("intent is on, so plain guesses count"));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn obstacles_to_inviting_and_connecting_are_named() {
    let arrange = |discord: &mut State| {
        discord.portal = vec![("bot_public", json!(false)), ("bot_require_code_grant", json!(true))];
        discord.sessions_spent = 995;
    };
    let report = check(TOKEN, "", arrange).await.unwrap();
    assert!(["too few", "Public Bot", "Code Grant"].iter().all(|it| report.contains(it)), "{report}");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_interactions_endpoint_fails() {
    let endpoint = ("interactions_endpoint_url", json!("https://hook.example/"));
    let error = check(TOKEN, "", |discord| discord.portal.push(endpoint)).await.unwrap_err();
    assert!(error.contains("Interactions Endpoint URL"), "{error}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bad_token_is_one_line() {
    let error = check("some.other.token", "", |_| ()).await.unwrap_err();
    assert!(error.contains("refused the token") && error.contains("discord.token"), "{error}");
}
