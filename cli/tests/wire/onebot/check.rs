//! `teahouse check --online`.

use tokio::task::block_in_place;

use super::{NapCat, TOKEN, fixture::Fixture, stand_in::BOT};

/// Runs the check beside the bot, and returns its report or its error.
fn check(fixture: &Fixture) -> Result<String, String> {
    let output = block_in_place(|| fixture.bot.command(&["check", "--online"]));
    let [report, error] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(!report.contains(TOKEN) && !error.contains(TOKEN));
    if output.status.success() { Ok(report) } else { Err(error) }
}

#[tokio::test(flavor = "multi_thread")]
async fn it_names_the_account_and_the_client_or_says_what_is_wrong() {
    let fixture = Fixture::start_with(NapCat::serve().await, "").await;
    let report = check(&fixture).unwrap();
    for fact in ["qq: The token is good: \"茶馆 Tea\"", &BOT.to_string(), "NapCat.Onebot", "accept_friends"]
    {
        assert!(report.contains(fact), "{fact}: {report}");
    }
    assert!(
        fixture.napcat.lock().actions.iter().all(|it| it["action"].as_str().unwrap().starts_with("get_"))
    );
    fixture.ann.asks("/id", "qq:").await;

    fixture.napcat.lock().is_logged_out = true;
    assert!(check(&fixture).unwrap_err().contains("is logged out"));
    fixture.bot.rewrite_config(&fixture.napcat.config().replace(TOKEN, "wrong"));
    assert!(check(&fixture).unwrap_err().contains("refused the token"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bot_that_listens_says_what_to_give_the_client() {
    let report = check(&Fixture::start("onebot.accept_friends = true").await).unwrap();
    for fact in ["The token was not tried", "/onebot/v11/ws", "Every friend request is accepted"] {
        assert!(report.contains(fact), "{fact}: {report}");
    }
}

#[test]
fn a_config_that_cannot_work_is_refused_before_the_start() {
    let refusal = |config| {
        crate::terminal::BotFolder::new(&[("config/teahouse.toml", config)]).refusal(&["check"], &[])
    };
    assert!(refusal("onebot.token = 'a'\nhttp.listen = 'off'").contains("needs the HTTP port"));
    assert!(refusal("onebot.access_token = 'a'").contains("did you mean onebot.token?"));
}
