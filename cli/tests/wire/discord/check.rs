//! `teahouse check --online`.

use serde_json::json;
use tokio::task::block_in_place;

use super::{
    fixture::Fixture,
    stand_in::{StandIn, State, TOKEN},
};

const WANTED: &str = "discord.message_content = true";

/// Runs the check, and returns its report or its one-line error. The check may only read, and must not start
/// a session.
async fn check(token: &str, settings: &str, arrange: impl FnOnce(&mut State)) -> Result<String, String> {
    // This bot exits at once, so it makes no more requests. The check runs in its folder.
    let mut fixture = Fixture::launch(StandIn::start().await, "wrong", settings);
    fixture.bot.exit().await;
    std::fs::write(fixture.bot.folder().join("token"), token).unwrap();
    arrange(&mut fixture.discord());
    let output = block_in_place(|| fixture.bot.command(&["check", "--online"]));
    let [report, error] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(!report.contains(token) && !error.contains(token));
    assert!(fixture.discord().requests.iter().all(|(request, _)| request.starts_with("GET ")));
    assert!(fixture.discord().sessions.is_empty());
    assert_eq!(error.lines().count(), usize::from(!output.status.success()), "{error}");
    fixture.finish().await;
    if output.status.success() { Ok(report) } else { Err(error) }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_report_has_the_name_the_invite_link_and_the_session_limit() {
    let report =
        check(TOKEN, "", |discord| (discord.shards, discord.sessions_spent) = (2, 100)).await.unwrap();
    let link = "https://discord.com/oauth2/authorize?client_id=901&scope=bot%20applications.commands\
                &permissions=274878024704\n";
    for fact in ["\"Tea\"", link, "intent is off", "Shards: 2", "900 of 1000"] {
        assert!(report.contains(fact), "{fact}: {report}");
    }
    assert!(
        !["too few", "Public Bot", "Code Grant", "Installation"].iter().any(|it| report.contains(it)),
        "{report}"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn the_intent_in_the_portal_is_compared_with_the_config() {
    let error = check(TOKEN, WANTED, |_| ()).await.unwrap_err();
    assert!(error.contains("4014") && error.contains("discord.message_content = false"), "{error}");
    let report = check(TOKEN, "", |discord| discord.content_allowed = true).await.unwrap();
    assert!(report.contains("but unused") && report.contains(WANTED), "{report}");
    // One flag means that Discord granted the intent after a review, and the other that it needed no review.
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
async fn the_install_settings_are_compared_with_what_the_bot_needs() {
    let guild = |scopes: &[&str], permissions: &str| json!({ "oauth2_install_params": { "scopes": scopes, "permissions": permissions } });
    let (commands, both) = (["applications.commands"], ["applications.commands", "bot"]);
    for (config, said, unsaid) in [
        (
            json!({ "0": guild(&commands, "0"), "1": {} }),
            "add the bot scope and these",
            "User Install is off",
        ),
        (
            json!({ "0": guild(&both, "274877926400"), "1": {} }),
            "add: Attach Files, Read Message History.",
            "bot scope",
        ),
        (json!({ "0": guild(&both, "8") }), "User Install is off", "Add App"),
        (json!({ "0": guild(&both, "8"), "1": {} }), "client_id=901&integration_type=1", "Installation"),
        (json!({ "1": {} }), "Guild Install is off", "Add App"),
    ] {
        let arrange = |discord: &mut State| discord.portal.push(("integration_types_config", config));
        let report = check(TOKEN, "", arrange).await.unwrap();
        assert!(report.contains(said) && !report.contains(unsaid), "{report}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_interactions_endpoint_fails() {
    let endpoint = ("interactions_endpoint_url", json!("https://hook.example/"));
    let error = check(TOKEN, "", |discord| discord.portal.push(endpoint)).await.unwrap_err();
    assert!(error.contains("Interactions Endpoint URL"), "{error}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_temporary_error_fails_the_check() {
    let error =
        check(TOKEN, "", |discord| discord.fail("GET /gateway/bot", 403, json!("No"))).await.unwrap_err();
    assert!(error.contains("403 Forbidden"), "{error}");
    let error = check(TOKEN, "", |discord| discord.address = "localhost:1".into()).await.unwrap_err();
    assert!(error.contains("is not on the API's own host"), "{error}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bad_token_is_one_line() {
    let error = check("some.other.token", "", |_| ()).await.unwrap_err();
    assert!(error.contains("refused the token") && error.contains("discord.token"), "{error}");
}
