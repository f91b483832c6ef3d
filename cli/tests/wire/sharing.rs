//! One game that is shared between platforms.

use serde_json::json;

use crate::{
    bot::{Bot, until},
    discord::stand_in::{self as discord, ANN, CAI, GENERAL, StandIn},
    matrix::Account,
    onebot::{self, NapCat},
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

#[tokio::test]
#[ignore = "needs Synapse"]
async fn four_platforms_play_one_idiom_through_a_kill() {
    let (server, stand_in, napcat) = (Server::start().await, StandIn::start().await, NapCat::serve().await);
    let (tea, eve) = (Account::register_limited("Tea").await, Account::register("Eve").await);
    let config = format!(
        "pictures = false\nhttp.listen = '127.0.0.1:0'\ngames.idiom.answers_file = 'answers.txt'\n\
         telegram = {{ token = '{}', api_url = '{}' }}\ndiscord = {{ token = '{}', api_url = 'http://{}' }}\n{}{}",
        telegram::TOKEN,
        server.url,
        discord::TOKEN,
        stand_in.state().address,
        napcat.config(),
        tea.config()
    );
    let mut bot = Bot::start(&config, &[("answers.txt", "足不出户")]);
    let all_online = async |bot: &Bot, starts: usize| {
        until(|| (bot.log().matches(" online ").count() >= 4 * starts).then_some(())).await;
    };
    let on_discord = |text: &'static str| {
        let stand_in = &stand_in;
        until(move || stand_in.state().shown(GENERAL).rfind(|post| post.content.contains(text)).cloned())
    };
    all_online(&bot, 1).await;
    let bob = Person { server: server.clone(), id: 7, name: "Bob", chat: SUPERGROUP, topic: None };
    server.lock().admins.insert((SUPERGROUP, bob.id));
    let dan = napcat.person(onebot::BOB, "Dan");
    napcat.lock().roles.insert(dan.id, "owner");
    let room = eve.group(&tea, &[]).await;

    bob.starts_idiom().await;
    bob.say("/invite");
    let offer = bob.sees("/join ").await.content.text;
    let code = offer.split_once("\nmatrix: !join ").unwrap().1.trim();
    stand_in.state().slash(CAI, GENERAL, "join", &[json!(code)]);
    dan.asks(&format!("/join {code}"), "10 guesses left").await;
    eve.ask(&room, &format!("!join {code}"), "10 guesses left").await;
    bob.sees("Cai has brought another chat").await;

    // All four guess at once.
    eve.say(&room, "画蛇添足").await;
    bob.say("/guess 一心一意");
    stand_in.state().slash(ANN, GENERAL, "guess", &[json!("举足轻重")]);
    dan.say("出人头地");
    dan.sees("6 guesses left").await;

    // Telegram and Matrix keep what is said while the bot is dead.
    bot.kill();
    bob.say("/guess 安居乐业");
    eve.say(&room, "!do guess 家喻户晓").await;
    bot.restart();
    all_online(&bot, 2).await;
    let board = dan.sees("4 guesses left").await;
    dan.reply(&board, &format!("{} 足不出户", board.choice("Guess").unwrap()));

    let ending = "Dan got it on guess 7";
    let boards = [
        bob.sees(ending).await.content.text,
        on_discord("Dan 在第 7 次猜中").await.content,
        dan.sees(ending).await.text,
        room.sees(ending).await.text,
    ];
    assert_eq!(rows(&boards[0]).len(), 7);
    assert!(boards.iter().all(|board| rows(board) == rows(&boards[0])), "{boards:#?}");
    assert_eq!(
        [&server.lock().violations, &stand_in.state().violations, &napcat.lock().violations],
        [&[""; 0]; 3]
    );
}
