//! Who may connect, and what happens when a connection or the account's login ends.

use super::{
    NapCat, TOKEN,
    fixture::{Fixture, NEW_BOARD, TEXT_BOARDS},
};
use crate::bot::{Bot, until};

const PATH: &str = "/onebot/v11/ws";

async fn both_directions() -> [NapCat; 2] {
    [NapCat::client(), NapCat::serve().await]
}

#[tokio::test]
async fn only_a_client_with_the_token_gets_in() {
    let napcat = NapCat::client();
    let fixture = Fixture::unconnected(napcat.clone(), &napcat.config(), &[]);
    let (address, bearer) = (fixture.bot.address().await, format!("Bearer {TOKEN}"));
    let authorization = |value| ("authorization", value);
    for (path, headers, status) in [
        (PATH, vec![], 401),
        (PATH, vec![authorization("Bearer ")], 401),
        (PATH, vec![authorization(TOKEN)], 401),
        (PATH, vec![authorization(&bearer[..bearer.len() - 1])], 403),
        ("/onebot/v11/ws?access_token=", vec![], 403),
        (PATH, vec![authorization(&bearer), ("x-client-role", "Event")], 400),
        (PATH, vec![authorization(&bearer), ("x-self-id", "")], 400),
        ("/onebot/v12/ws", vec![authorization(&bearer)], 404),
    ] {
        assert_eq!(napcat.connect_with(&address, path, &headers).await, Err(status), "{path} {headers:?}");
    }
    fixture.logs("refused: it gave no token").await;
    fixture.logs("refused: its token differs from onebot.token").await;
    fixture.serves("/readyz", "qq: down").await;

    let (old_scheme, query) =
        (format!("Token {TOKEN}"), format!("{PATH}?a=b&access_token={}", TOKEN.replace('+', "%2B")));
    for (path, value) in [("/onebot/v11/", &*bearer), ("/onebot/v11/ws/", &old_scheme), (&query, "Bearer ")] {
        napcat.lock().hang_up();
        napcat.connect_with(&address, path, &[("authorization", value)]).await.unwrap();
        fixture.ann.asks("/id", "qq:").await;
    }
}

#[tokio::test]
async fn a_refused_token_or_a_missing_port_stops_the_bot_with_advice() {
    let wrong_token = NapCat::serve().await.config().replace(TOKEN, "wrong");
    for (config, advice) in
        [(wrong_token, "refused the token"), (NapCat::client().config(), "set http.listen")]
    {
        let mut bot = Bot::start(&format!("{config}http.listen = 'off'"), &[]);
        assert!(!bot.exit().await.success());
        assert!(bot.log().contains(advice));
    }
}

#[tokio::test]
async fn a_game_goes_on_after_a_lost_connection_and_after_a_kill() {
    for napcat in both_directions().await {
        let mut fixture = Fixture::start_with(napcat, TEXT_BOARDS).await;
        fixture.ann.asks("/handle", NEW_BOARD).await;
        fixture.napcat.lock().hang_up();
        fixture.logs("the connection to the OneBot client broke").await;
        fixture.reconnect().await;
        fixture.bob.asks("一心一意", "9 guesses left").await;
        fixture.restart().await;
        fixture.ann.asks("举足轻重", "8 guesses left").await;
    }
}

#[tokio::test]
async fn a_board_whose_connection_broke_is_sent_on_the_next() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.ann.asks("/handle", NEW_BOARD).await;
    fixture.bob.say("一心一意");
    fixture.napcat.lock().hang_up();
    fixture.logs("waiting for it to connect again").await;
    fixture.reconnect().await;
    fixture.bob.sees("9 guesses left").await;
}

#[tokio::test]
async fn a_new_connection_replaces_the_old_but_another_account_must_wait() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (Fixture { ann, napcat, .. }, address) = (&fixture, fixture.bot.address().await);
    ann.asks("/handle", NEW_BOARD).await;
    fixture.reconnect().await;
    until(|| (napcat.lock().open_connections() == 1).then_some(())).await;
    ann.asks("一心一意", "9 guesses left").await;

    let other = NapCat::client();
    other.lock().account += 1;
    assert_eq!(other.connect(&address).await, Err(409));
    fixture.logs("another QQ account is connected").await;
    ann.asks("举足轻重", "8 guesses left").await;

    napcat.lock().hang_up();
    fixture.serves("/readyz", "qq: down").await;
    other.connect(&address).await.unwrap();
    other.person(ann.id, "Ann").asks("三心二意", "7 guesses left").await;
}

#[tokio::test]
async fn missed_heartbeats_and_an_oversized_frame_each_end_the_connection() {
    for napcat in both_directions().await {
        let fixture = Fixture::start_with(napcat, "").await;
        fixture.serves("/readyz", "qq: up").await;
        fixture.napcat.lock().heartbeat(1000);
        fixture.logs("heartbeats have stopped").await;
        fixture.napcat.lock().hang_up();
        fixture.reconnect().await;
        fixture.ann.asks("/id", "qq:").await;

        fixture.ann.say(&"a".repeat(3 << 20));
        fixture.logs("Message too long").await;
        fixture.napcat.lock().hang_up();
        fixture.reconnect().await;
        fixture.ann.asks("/id", "qq:").await;
    }
}

#[tokio::test]
async fn a_logged_out_account_is_down_in_the_metrics_until_a_heartbeat_says_otherwise() {
    const ONLINE: &str = "online{platform=\"qq\"} 1";
    const OFFLINE: &str = "online{platform=\"qq\"} 0";
    let napcat = NapCat::client();
    napcat.lock().is_logged_out = true;
    let fixture = Fixture::start_with(napcat.clone(), "").await;
    fixture.logs("the QQ account is logged out").await;
    for has_notice in [true, false] {
        fixture.serves("/metrics", OFFLINE).await;
        napcat.lock().is_logged_out = false;
        napcat.lock().heartbeat(30_000);
        fixture.serves("/metrics", ONLINE).await;
        fixture.ann.asks("/id", "qq:").await;
        if has_notice {
            napcat.lock().log_out();
        } else {
            napcat.lock().is_logged_out = true;
            napcat.lock().heartbeat(30_000);
        }
    }
    fixture.serves("/metrics", OFFLINE).await;
    fixture.serves("/metrics", "events_total{platform=\"qq\"} 2").await;
}
