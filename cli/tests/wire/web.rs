//! The playground, over HTTP. Its page is tested in a browser, by `adapters/web/browser`.

use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::{
    bot::{Bot, until},
    telegram::{Server, TOKEN},
};

const ANSWER: &str = "足不出户";
const JSON: &str = "Host: localhost\r\nContent-Type: application/json";

struct Site {
    bot: Bot,
    address: String,
}

impl Site {
    /// Waits for the port, whether or not the playground is on.
    async fn listen(more: &str) -> Self {
        let config = format!("http.listen = '127.0.0.1:0'\ngames.idiom.answers_file = 'answers.txt'\n{more}");
        let bot = Bot::start(&config, &[("answers.txt", ANSWER)]);
        let address =
            until(|| Some(bot.log().split_once("address=")?.1.split_once('\n')?.0.to_owned())).await;
        Self { bot, address }
    }

    async fn start(more: &str) -> Self {
        let site = Self::listen(more).await;
        until(|| site.bot.log().find(&format!("The playground is at http://{}/", site.address))).await;
        site
    }

    /// The status, and the whole response.
    async fn request(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut response) = (TcpStream::connect(&self.address).await.unwrap(), String::new());
        let head =
            format!("{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).await.unwrap();
        stream.read_to_string(&mut response).await.unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    /// Posts an action, by default Ann's in her private chat.
    async fn act(&self, id: &str, more: Value) -> u16 {
        let mut action = json!({ "id": id, "player": "ann", "chat": "ann" });
        action.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.request("POST /api/act", JSON, &action.to_string()).await.0
    }

    async fn news(&self, cursor: &str) -> Value {
        let (_, response) =
            self.request(&format!("GET /api/news?after={cursor}"), "Host: localhost", "").await;
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    /// Polls for new messages until one contains `text`.
    async fn sees(&self, text: &str) -> Value {
        let mut cursor = String::new();
        loop {
            let news = self.news(&cursor).await;
            let mut messages = news["messages"].as_array().unwrap().iter();
            if let Some(message) = messages.find(|it| it["content"]["spans"].to_string().contains(text)) {
                return message.clone();
            }
            assert_ne!(news["cursor"], cursor, "nothing says {text:?}");
            cursor = news["cursor"].as_str().unwrap().into();
        }
    }
}

#[tokio::test]
async fn a_game_is_won_on_one_board_and_a_copy_of_a_guess_is_ignored() {
    let site = Site::start("").await;
    assert_eq!(site.act("1", json!({ "text": "/handle" })).await, 200);
    let board = site.sees("10 guesses left").await;
    assert!(board["content"]["picture"]["png"].as_str().unwrap().starts_with("iVBOR"));
    let guess = |text| json!({ "message": board["id"], "data": board["content"]["rows"][0][0]["data"], "text": text });
    for (id, text) in [("2", "一心一意"), ("2", "三心二意"), ("3", ANSWER)] {
        assert_eq!(site.act(id, guess(text)).await, 200);
    }
    assert_eq!(site.sees("Ann got it on guess 2").await["id"], board["id"]);
}

#[tokio::test]
async fn a_groups_board_is_edited_near_the_foot_and_posted_again_when_buried() {
    let site = Site::start("").await;
    let say = async |id, text: &str| site.act(id, json!({ "chat": "hall", "text": text })).await;
    say("1", "/handle").await;
    let board = site.sees("10 guesses left").await;
    say("2", "/guess 一心一意").await;
    assert_eq!(site.sees("9 guesses left").await["id"], board["id"]);
    for id in ["3", "4", "5"] {
        say(id, "hello").await;
    }
    say("6", "/guess 三心二意").await;
    assert_ne!(site.sees("8 guesses left").await["id"], board["id"]);
}

#[tokio::test]
async fn one_pretend_player_is_no_admin() {
    let site = Site::start("").await;
    site.act("1", json!({ "player": "cy", "chat": "hall", "text": "/settings" })).await;
    assert_eq!(site.sees("admin").await["only"], "cy");
    site.act("2", json!({ "chat": "hall", "text": "/settings" })).await;
    assert_eq!(site.sees("Language").await["chat"], "hall");
}

#[tokio::test]
async fn foreign_hosts_and_origins_are_refused() {
    let site = Site::start("web.hosts = ['tea.example']").await;
    let action = r#"{"id": "1", "player": "ann", "chat": "ann", "text": "/id"}"#;
    for foreign in [
        "Host: other.example",
        "Host: other.example\r\nOrigin: http://other.example",
        "Host: localhost\r\nOrigin: http://other.example",
        "Host: localhost\r\nOrigin: http://localhost:3000",
        "Host: localhost\r\nOrigin: null",
    ] {
        let headers = format!("{foreign}\r\nContent-Type: application/json");
        for line in ["GET /", "GET /api/news", "POST /api/act"] {
            assert_eq!(site.request(line, &headers, action).await.0, 403, "{line} {foreign}");
        }
    }
    assert_eq!(site.news("").await["messages"], json!([]));

    let (status, page) = site.request("GET /", "Host: tea.example\r\nOrigin: https://tea.example", "").await;
    assert_eq!(status, 200);
    for header in ["default-src 'none'", "frame-ancestors 'none'", "x-content-type-options: nosniff"] {
        assert!(page.contains(header), "{header}");
    }
}

#[tokio::test]
async fn bad_requests_are_refused_and_leave_no_trace() {
    let site = Site::start("").await;
    for body in ["", "{", "[]", "null", r#"{"id": 1}"#, &"[".repeat(10_000)] {
        assert_eq!(site.request("POST /api/act", JSON, body).await.0, 400, "{body}");
    }
    for action in [
        json!({}),
        json!({ "text": " " }),
        json!({ "text": "x".repeat(2001) }),
        json!({ "text": "hi", "id": "a b" }),
        json!({ "text": "hi", "player": "eve" }),
        json!({ "text": "hi", "chat": "bob" }),
        json!({ "data": "1" }),
        json!({ "data": "1".repeat(65), "message": "1" }),
    ] {
        assert_eq!(site.act("1", action.clone()).await, 400, "{action}");
    }
    assert_eq!(
        site.request("POST /api/act", "Host: localhost\r\nContent-Type: text/plain", "{}").await.0,
        415
    );
    assert_eq!(site.request("GET /api/act", JSON, "").await.0, 405);
    assert_eq!(site.news("nonsense").await["messages"], json!([]));
}

#[tokio::test]
async fn pretend_players_cannot_join_the_bot_wide_leaderboard() {
    let site = Site::start("").await;
    site.act("1", json!({ "chat": "hall", "text": "/top join" })).await;
    assert_eq!(site.sees("Pretend players can't join").await["only"], "ann");
}

#[tokio::test]
async fn it_is_off_beside_a_platform_unless_switched_on() {
    let server = Server::start().await;
    let telegram = format!("telegram.token = '{TOKEN}'\ntelegram.api_url = '{}'\n", server.url);
    let off = Site::listen(&telegram).await;
    assert_eq!(off.request("GET /", "Host: localhost", "").await.0, 404);
    drop(off);
    let on = Site::start(&format!("{telegram}web.enabled = true")).await;
    assert_eq!(on.request("GET /", "Host: localhost", "").await.0, 200);
}

#[tokio::test]
async fn a_bad_setup_stops_the_start_and_says_why() {
    for (config, cause) in [
        ("http.listen = 'off'", "the playground needs the HTTP port"),
        ("http.listen = 'off'\nweb.enabled = false", "no platform is switched on"),
        ("http.listen = 'off'\nweb.hosts = ['http://tea.example']", "is not a host name"),
    ] {
        let mut bot = Bot::start(config, &[]);
        assert!(!bot.exit().await.success());
        assert!(bot.log().contains(cause), "{cause}");
    }
}

#[tokio::test]
async fn a_pretend_player_cannot_be_linked() {
    let site = Site::start("").await;
    site.act("1", json!({ "text": "/link" })).await;
    site.sees("Pretend players can't be linked").await;
}
