//! One game that is shared between Telegram and Discord.

use serde_json::json;

use crate::{
    bot::{Bot, until},
    discord::stand_in::{self as discord, ANN, CAI, GENERAL, StandIn},
    telegram::{self, Person, SUPERGROUP, Server},
};

/// The marks of each guess on a board. The labels are left out, because they are translated.
fn rows(board: &str) -> Vec<String> {
    let bare = |line: &str| line.chars().filter(|it| "🟩🟧⬜".contains(*it)).collect::<String>();
    board.lines().map(bare).filter(|marks| marks.chars().count() == 20).collect()
}

#[tokio::test]
async fn a_telegram_group_and_a_discord_channel_share_an_idiom_through_a_kill() {
    let (server, stand_in) = (Server::start().await, StandIn::start().await);
    let config = format!(
        "pictures = false\nhttp.listen = '127.0.0.1:0'\ngames.idiom.answers_file = 'answers.txt'\n\
         telegram = {{ token = '{}', api_url = '{}' }}\ndiscord = {{ token = '{}', api_url = 'http://{}' }}",
        telegram::TOKEN,
        server.url,
        discord::TOKEN,
        stand_in.state().address
    );
    let mut bot = Bot::start(&config, &[("answers.txt", "足不出户")]);
    let bob = Person { server: server.clone(), id: 7, name: "Bob", chat: SUPERGROUP, topic: None };
    server.lock().admins.insert((SUPERGROUP, bob.id));
    let on_discord = |text: &'static str| {
        let stand_in = &stand_in;
        until(move || stand_in.state().shown(GENERAL).rfind(|post| post.content.contains(text)).cloned())
    };
    let connected = || until(|| (!stand_in.state().commands.is_empty()).then_some(()));
    connected().await;

    let board = bob.starts_idiom().await;
    bob.reply(&board, "一心一意");
    bob.say("/invite");
    let offer = bob.sees("/join ").await.content;
    let code = offer.text.split_once("/join ").unwrap().1.trim();
    let link = offer.buttons().next().unwrap()["url"].as_str().unwrap();
    assert_eq!(link, format!("https://t.me/tea_bot?start=j-{}", code.to_lowercase()));
    stand_in.state().slash(ANN, GENERAL, "join", &[json!(code)]);
    assert!(on_discord("Only this chat's admins").await.is_private());
    stand_in.state().slash(CAI, GENERAL, "join", &[json!(code)]);
    bob.sees("Cai has brought another chat").await;
    stand_in.state().slash(ANN, GENERAL, "guess", &[json!("举足轻重")]);
    on_discord("舉足輕重").await;

    bot.kill();
    stand_in.state().commands.clear();
    bob.say("/guess 安居乐业");
    bot.restart();
    connected().await;
    on_discord("安居樂業").await;
    stand_in.state().slash(ANN, GENERAL, "guess", &[json!("足不出户")]);
    let (here, there) = (bob.sees("Ann got it on guess 4").await, on_discord("Ann 在第 4 次猜中").await);
    assert_eq!((rows(&here.content.text).len(), rows(&here.content.text)), (4, rows(&there.content)));
    assert_eq!([&server.lock().violations, &stand_in.state().violations], [&[""; 0]; 2]);
}
