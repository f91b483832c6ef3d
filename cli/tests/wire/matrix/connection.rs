//! Tokens, `check --online`, the proxy, TLS, and a server that goes away.

use serde_json::json;
use sqlx::{Connection, SqliteConnection};
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    sync::watch,
    task::{JoinSet, block_in_place},
};

use super::{
    Account,
    account::synapse_url,
    fixture::{ANSWERS, Fixture, NEW_BOARD, TEXT_BOARDS, config},
};
use crate::{
    bot::{Bot, until},
    proxy::{LOGIN, Proxy, closed_port},
    tls::{authority, in_front_of},
};

fn synapse_address() -> String {
    synapse_url().replace("http://", "").replace("localhost", "127.0.0.1")
}

/// A config that reaches Synapse at another URL.
fn config_through(url: &str, settings: &str, tea: &Account) -> String {
    config(settings, &tea.unpaced_config().replace(&synapse_url(), url))
}

/// Runs the check beside the bot, and returns its report or its error.
fn check(bot: &Bot) -> Result<String, String> {
    let output = block_in_place(|| bot.command(&["check", "--online"]));
    let [report, error] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    if output.status.success() { Ok(report) } else { Err(error) }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Synapse"]
async fn the_check_names_the_account_and_warns_of_encryption_keys() {
    let fixture = Fixture::start("").await;
    let Fixture { bot, ann, tea } = &fixture;
    ann.group(tea, &[]).await;
    let report = check(bot).unwrap();
    assert!(report.contains(&format!("{}. Rooms joined: 1.", tea.id)), "{report}");
    assert!(!report.contains("encryption keys") && !report.contains(&tea.token), "{report}");

    let device = &tea.get("account/whoami").await["device_id"];
    let keys =
        json!({"user_id": tea.id, "device_id": device, "algorithms": [], "keys": {}, "signatures": {}});
    tea.post("keys/upload", json!({"device_keys": keys})).await;
    assert!(check(bot).unwrap().contains("encryption keys"));
    fixture.finish();
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Synapse"]
async fn a_token_that_is_logged_out_stops_the_bot_and_fails_the_check() {
    let Fixture { mut bot, tea, ann } = Fixture::start("").await;
    tea.post("logout", json!({})).await;
    // This ends the sync that is waiting.
    ann.create_room(&tea, json!({"invite": [tea.id]})).await;
    assert!(!bot.exit().await.success());
    bot.restart();
    assert!(!bot.exit().await.success());
    for said in [bot.log(), check(&bot).unwrap_err()] {
        assert!(said.contains("refused the token") && !said.contains(&tea.token), "{said}");
    }
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn it_is_played_through_the_proxy() {
    // The URL names a closed port, so only the proxy leads to the server.
    let ((closed, _held), (pem, tls)) = (closed_port(), authority());
    let server = in_front_of(synapse_address(), tls).await;
    for (scheme, request) in [("socks5", closed.to_string()), ("http", format!("CONNECT {closed} "))] {
        let (tea, ann) = tokio::join!(Account::register("Tea"), Account::register("Ann"));
        let proxy = Proxy::to(&server).await;
        let settings = format!("ca_file = 'ca.pem'\nproxy = '{scheme}://{LOGIN}@{}'", proxy.address);
        let config = config_through(&format!("https://{closed}"), &settings, &tea);
        let fixture =
            Fixture { bot: Bot::start(&config, &[ANSWERS[0], ("ca.pem", &pem)]), tea: tea.clone(), ann };
        fixture.ann.ask(&fixture.ann.direct_room(&tea).await, "!handle", NEW_BOARD).await;
        assert!(proxy.saw(&request), "{scheme}");
        fixture.finish();
    }
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn it_is_played_over_tls_only_if_ca_file_names_the_authority() {
    let ((pem, tls), tea, ann) =
        (authority(), Account::register("Tea").await, Account::register("Ann").await);
    let url = format!("https://{}", in_front_of(synapse_address(), tls).await);
    let mut bot = Bot::start(&config_through(&url, "", &tea), &[ANSWERS[0], ("ca.pem", &pem)]);
    until(|| bot.log().contains("cannot reach Matrix: invalid peer certificate").then_some(())).await;
    bot.rewrite_config(&config_through(&url, "ca_file = 'ca.pem'", &tea));
    bot.restart();
    ann.ask(&ann.direct_room(&tea).await, "!handle", NEW_BOARD).await;
}

/// A relay to Synapse, which closes every connection while the switch that it returns is off.
async fn relay() -> (String, watch::Sender<bool>) {
    let (listener, (switch, mut is_on)) =
        (TcpListener::bind("127.0.0.1:0").await.unwrap(), watch::channel(true));
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move {
        let mut connections = JoinSet::new();
        loop {
            tokio::select! {
                Ok(()) = is_on.changed() => connections.abort_all(),
                Ok((mut client, _)) = listener.accept() => if *is_on.borrow() {
                    let server = TcpStream::connect(synapse_address());
                    connections.spawn(async move { copy_bidirectional(&mut client, &mut server.await?).await });
                },
            }
        }
    });
    (url, switch)
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn moves_and_invitations_during_an_outage_are_not_lost() {
    let (tea, (url, switch)) = (Account::register("Tea").await, relay().await);
    let fixture = Fixture::start_as(&tea, &config_through(&url, TEXT_BOARDS, &tea)).await;
    let (ann, room) = (&fixture.ann, fixture.ann.group(&tea, &[]).await);
    ann.ask(&room, "!handle", NEW_BOARD).await;
    switch.send_replace(false);
    until(|| fixture.bot.log().contains("cannot reach Matrix").then_some(())).await;
    assert!(fixture.bot.get("/readyz").await.starts_with("HTTP/1.1 503"));

    ann.say(&room, "一心一意").await;
    let other = ann.create_room(&tea, json!({"invite": [tea.id]})).await;
    switch.send_replace(true);
    tokio::join!(room.sees("9 guesses left"), other.sees("👋"));
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_sync_token_that_the_server_does_not_know_is_replaced() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    let room = fixture.ann.group(&fixture.tea, &[]).await;
    fixture.bot.kill();
    let url = format!("sqlite://{}", fixture.bot.folder().join("teahouse.db").display());
    let mut store = SqliteConnection::connect(&url).await.unwrap();
    let damage = "UPDATE key_values SET value = json_set(value, '$.since', 'junk') WHERE key LIKE 'sync/%'";
    assert_eq!(sqlx::query(damage).execute(&mut store).await.unwrap().rows_affected(), 1);
    store.close().await.unwrap();

    fixture.bot.restart();
    fixture.has_connected(2).await;
    fixture.ann.ask(&room, "!handle", NEW_BOARD).await;
    assert!(fixture.bot.log().contains("no longer knows the stored sync token"));
}
