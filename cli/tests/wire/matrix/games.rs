//! Every bundled game, played to its end.

use super::{
    Account, Post, Room,
    account::eventually,
    fixture::{ANSWER, Fixture, NEW_BOARD, TEXT_BOARDS, idioms},
};

#[tokio::test]
#[ignore = "needs Synapse"]
async fn the_idiom_is_guessed_on_picture_boards() {
    let (fixture, bob) = (Fixture::start("").await, Account::register("Bob").await);
    let Fixture { ann, tea, .. } = &fixture;
    let room = ann.group(tea, &[&bob]).await;
    let first = ann.ask(&room, "!handle", NEW_BOARD).await;
    let second = bob.ask(&room, "一心一意", "9 guesses left").await;
    assert!(second.id != first.id && !second.is_edit);

    let (content, info) = (&second.content, &second.content["info"]);
    assert!(content["msgtype"] == "m.image" && content["filename"] == "board.png", "{content}");
    let png = bob.download(content["url"].as_str().unwrap()).await;
    let picture = image::load_from_memory(&png).unwrap();
    assert!(
        info["w"] == picture.width() && info["h"] == picture.height() && info["size"] == png.len(),
        "{info}"
    );

    let won = room.sees_after(&bob.reply(&room, &second, ANSWER).await, "Bob got it").await;
    ann.choose(&room, &won, "Play again", NEW_BOARD).await;
    assert_eq!(fixture.metric("events").await, 5);
    fixture.finish();
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn solitaire_is_won_by_bare_numbers_in_private() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let (ann, room) = (&fixture.ann, fixture.ann.direct_room(&fixture.tea).await);
    ann.ask(&room, "!solitaire 1", "Deal 1").await;
    let mut board = ann.ask(&room, "!do hint", "Presses left").await;
    while let Some(number) = board.choice("👉") {
        board = ann.ask(&room, &number.to_string(), "").await;
    }
    room.sees("You win!").await;
    fixture.finish();
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_chain_race_is_won() {
    let fixture = Fixture::start("games.chain = { target = 5, time = '5m' }").await;
    let (ann, room) = (&fixture.ann, fixture.ann.group(&fixture.tea, &[]).await);
    let (mut board, mut used) = (ann.ask(&room, "!chain", "➡️").await, Vec::new());
    while !board.text.contains("Ann wins!") {
        let line = board.text.lines().find_map(|line| line.strip_prefix("➡️ ")).unwrap();
        let (last, sound) = line.split_once(" → ").unwrap();
        used.push(last.to_owned());
        let follows = |&(idiom, reading): &(&str, &str)| {
            reading.split(char::is_numeric).next() == Some(sound) && !used.iter().any(|it| it == idiom)
        };
        let (idiom, _) = idioms().find(follows).unwrap();
        used.push(idiom.to_owned());
        ann.say(&room, idiom).await;
        let is_next = |post: &Post| {
            post.text.contains("Ann wins!") || post.text.contains("➡️") && !post.text.contains(line)
        };
        board = eventually(async || room.posts().await.pop().filter(is_next)).await;
    }
    fixture.finish();
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn five_letters_are_found() {
    let fixture = Fixture::start("games.word.answers = ['crane']").await;
    let (ann, room) = (&fixture.ann, fixture.ann.group(&fixture.tea, &[]).await);
    ann.ask(&room, "!word", "6 guesses left").await;
    let board = ann.ask(&room, "!guess moist", "5 guesses left").await;
    room.sees_after(&ann.reply(&room, &board, "crane").await, "Ann got it on guess 2").await;
    fixture.finish();
}

/// Has each player take a seat and open their private chat, and returns those chats with the lobby.
async fn take_seats(players: &[&Account], room: &Room, tea: &Account) -> (Vec<Room>, Post) {
    let (mut lobby, mut private) = (players[0].ask(room, "!undercover", "1. Ann").await, Vec::new());
    for (seat, player) in players.iter().enumerate().skip(1) {
        lobby = player.choose(room, &lobby, "Join", &format!("{}. {}", seat + 1, player.name)).await;
    }
    for player in players {
        player.say(room, &format!("!do {}", lobby.choice("Private chat").unwrap())).await;
        let chat = player.accept_direct_room(tea).await;
        chat.sees("I can reach you here").await;
        private.push(chat);
    }
    (private, lobby)
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn the_undercover_is_voted_out_and_no_word_reaches_the_room_before() {
    let fixture = Fixture::start("").await;
    let (bob, cai, dan) =
        tokio::join!(Account::register("Bob"), Account::register("Cai"), Account::register("Dan"));
    let players = [&fixture.ann, &bob, &cai, &dan];
    let room = fixture.ann.group(&fixture.tea, &players[1..]).await;
    let (private, lobby) = take_seats(&players, &room, &fixture.tea).await;
    let mut board = fixture.ann.choose(&room, &lobby, "Start", "Round 1 · Clues").await;

    let mut words = Vec::new();
    for chat in &private {
        let secret = chat.sees("Your word: ").await.text;
        words.push(secret.lines().find_map(|line| line.strip_prefix("Your word: ")).unwrap().to_owned());
    }
    let undercover =
        (0..4).find(|&seat| words.iter().filter(|word| **word == words[seat]).count() == 1).unwrap();
    for turn in 0..4 {
        let line = board.text.lines().find(|line| line.starts_with("🎤")).unwrap();
        let speaker = players.iter().find(|player| line.ends_with(player.name)).unwrap();
        board = speaker.ask(&room, &format!("!clue q{turn} @room <b>"), &format!("q{turn}")).await;
        assert!(!board.content.to_string().contains("@room") && board.text.contains("<b>"), "{board:?}");
        assert!(board.content["formatted_body"].as_str().unwrap().contains("&lt;b&gt;"));
    }
    for (seat, player) in players.iter().enumerate() {
        let target = if seat == undercover { (seat + 1) % 4 } else { undercover };
        player.say(&room, &format!("!do {}", board.choice(players[target].name).unwrap())).await;
    }
    let ending = room.sees("The civilians win!").await;
    assert!(words.iter().all(|word| ending.text.contains(word)), "{ending:?}");

    let posts = room.posts().await;
    assert!(posts.iter().all(|post| !post.text.contains("Your word: ")));
    let pings = |post: &Post| post.content["m.mentions"]["user_ids"].as_array().cloned().unwrap_or_default();
    assert!(posts.iter().flat_map(pings).any(|user| players.iter().any(|player| user == player.id)));
    fixture.finish();
}
