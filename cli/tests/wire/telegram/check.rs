//! `teahouse check --online`.

use tokio::task::block_in_place;

use super::{
    Server, TOKEN,
    fixture::{ANSWERS, Fixture, TEXT_BOARDS, config},
    server::SECRET,
};
use crate::bot::Bot;

/// Runs the check, and returns its report or its one-line error. It may call only the two read-only methods.
async fn check(server: &Server, token: &str) -> Result<String, String> {
    // This bot exits at once, so it makes no more calls. The check runs in its folder.
    let mut bot = Bot::start(&config(&server.url, "1:wrong", TEXT_BOARDS), ANSWERS);
    bot.exit().await;
    bot.rewrite_config(&config(&server.url, token, TEXT_BOARDS));
    let output = block_in_place(|| bot.command(&["check", "--online"]));
    let [report, error] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(!report.contains(SECRET) && !error.contains(SECRET));
    assert!(server.lock().calls.iter().all(|call| ["getme", "getwebhookinfo"].contains(&&*call.method)));
    assert_eq!(error.lines().count(), usize::from(!output.status.success()), "{error}");
    if output.status.success() { Ok(report) } else { Err(error) }
}

#[tokio::test(flavor = "multi_thread")]
async fn privacy_mode_and_groups_are_reported_as_they_stand() {
    let server = Server::start().await;
    let report = check(&server, TOKEN).await.unwrap();
    let link = "https://t.me/tea_bot?startgroup=true";
    for fact in ["\"Tea\", @tea_bot", "Privacy mode is on", "/guess@tea_bot", "/setprivacy", link] {
        assert!(report.contains(fact), "{fact}: {report}");
    }

    server.lock().privacy_off = true;
    server.lock().groups_barred = true;
    let report = check(&server, TOKEN).await.unwrap();
    assert!(report.contains("Privacy mode is off") && report.contains("/setjoingroups"), "{report}");
    assert!(!report.contains(link), "{report}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_webhook_fails_and_is_not_quoted() {
    let server = Server::start().await;
    server.lock().webhook = format!("https://hook.example/{TOKEN}");
    let error = check(&server, TOKEN).await.unwrap_err();
    assert!(error.contains("has a webhook") && error.contains("deleteWebhook"), "{error}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bad_token_is_one_line() {
    let error = check(&Server::start().await, &format!("1:{SECRET}")).await.unwrap_err();
    assert!(error.contains("refused the token") && error.contains("@BotFather"), "{error}");
}

#[tokio::test(flavor = "multi_thread")]
async fn it_works_beside_a_running_bot() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let board = fixture.ann.starts_solitaire().await;
    assert!(block_in_place(|| fixture.bot.command(&["check", "--online"])).status.success());
    fixture.ann.flips(&board).await;
}
