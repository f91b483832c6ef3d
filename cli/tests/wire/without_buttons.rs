//! Each bundled game, played to its end by typing alone, on a platform with no buttons, edits or deletions.

use std::time::Duration;

use teahouse::{
    adapter::Abilities,
    testing::{Shown, TestBot, TestChat, TestUser},
};

async fn bot() -> TestBot {
    let mut can = Abilities::default();
    (can.buttons, can.edits, can.deletes, can.prefix) = (false, false, false, "!");
    let setup = TestBot::new().game::<teahouse_idiom::Idiom>().game::<teahouse_solitaire::Solitaire>();
    let setup = setup.game::<teahouse_chain::Chain>().game::<teahouse_word::FiveLetters>();
    let setup = setup.game::<teahouse_undercover::Undercover>().plugin::<teahouse_daily::Daily>();
    let config = "games.idiom.answers_file = 'answers.txt'";
    setup.abilities(can).config(config).file("answers.txt", "足不出户").start().await
}

fn board(chat: &TestChat<'_>) -> Shown {
    chat.messages().into_iter().rfind(|it| !it.labels().is_empty()).unwrap()
}

/// Nothing that the chat was sent has a button, or a command with another platform's prefix.
fn assert_all_can_be_typed(chat: &TestChat<'_>) {
    for shown in chat.messages() {
        let has_slash = shown.text().split_whitespace().any(|word| word.starts_with('/') && word.len() > 1);
        assert!(shown.message().rows.is_empty() && !has_slash, "{shown:?}");
    }
}

#[tokio::test]
async fn the_idiom_game_is_won_reviewed_and_played_again() {
    let bot = bot().await;
    let ann = bot.group().user("Ann");
    ann.say("!help").await;
    ann.say("!do idiom wordle").await.assert_shows("Guess");
    ann.say("!do guess yi xin yi yi").await.assert_shows("] 一心一意");
    ann.say("!do 一心一意").await.assert_shows("1. 一心一意");
    ann.say("!do hint").await;
    ann.say("足不出户").await.assert_shows("got it on guess 2");
    ann.say("!do review").await.assert_shows("一心一意");
    ann.say("!do play again").await.assert_shows("Guess");
    assert_all_can_be_typed(ann.chat());
}

#[tokio::test]
async fn solitaire_is_won_with_bare_numbers() {
    let bot = bot().await;
    let ann = bot.private("Ann");
    ann.say("!solitaire 1").await;
    for _ in 0..400 {
        let board = board(ann.chat());
        let find = |mark| board.message().choices.iter().find(|key| key.label.contains(mark));
        let Some(key) = find("👉").or(find("Hint")) else { break };
        ann.say(&key.number.unwrap().to_string()).await;
    }
    assert!(board(ann.chat()).text().contains("You win"), "{:?}", board(ann.chat()));
    assert_all_can_be_typed(ann.chat());
}

#[tokio::test]
async fn five_letters_and_the_chain_end() {
    let bot = bot().await;
    let ann = bot.group().user("Ann");
    ann.say("!word").await;
    for word in ["crane", "moist", "jumpy", "fjord", "vixen", "glyph"] {
        ann.say(&format!("!do guess {word}")).await;
    }
    assert!(board(ann.chat()).labels().contains(&"Play again"));

    let bob = ann.chat().user("Bob");
    ann.say("!chain turns").await;
    bob.say("!do join").await;
    ann.say("!do start").await.assert_shows("Ann's turn");
    for _ in 0..12 {
        bot.advance(Duration::from_secs(60)).await;
    }
    ann.say("!do rematch").await.assert_shows("Join");
    assert_all_can_be_typed(ann.chat());
}

#[tokio::test]
async fn undercover_deals_in_private_and_says_who_cannot_be_reached() {
    let bot = bot().await;
    let (group, names) = (bot.group(), ["Ann", "Bob", "Cy", "Di"]);
    let players: [TestUser; 4] = names.map(|name| group.user(name));
    players[0].say("!undercover").await.assert_shows("Private chat");
    for player in &players[1..] {
        player.say("!do join").await;
    }
    players[0].say("!do start").await.assert_refused("can't write to Ann, Bob, Cy +1 in private");
    for player in &players[1..] {
        player.say("!do private chat").await.assert_shows("in private");
    }
    players[0].say("!do start").await.assert_refused("can't write to Ann in private");
    players[0].say("!do private chat").await;
    players[0].say("!do start").await.assert_shows("Your word is in our private chat");
    let words = names.map(|name| board(bot.private(name).chat()).text());
    let words = words.map(|text| text.lines().find(|it| it.starts_with("Your word: ")).unwrap().to_owned());
    let odd = (0..4).find(|&seat| words.iter().filter(|word| **word == words[seat]).count() == 1).unwrap();

    for turn in 0..4 {
        let text = board(&group).text();
        let seat = names.iter().position(|name| text.contains(&format!("{name}'s turn"))).unwrap();
        players[seat].say(&format!("!do give clue number {turn}")).await;
    }
    let vote = board(&group);
    let first = players[odd].press(&vote, names[(odd + 1) % 4]).await;
    first.assert_refused("Your vote is in");
    for player in (0..4).filter(|&seat| seat != odd).map(|seat| &players[seat]) {
        player.say(&format!("!do {}", names[odd])).await;
    }
    assert!(board(&group).labels().contains(&"Rematch"), "{:?}", board(&group));
    // The lobby and the deal are all that a private chat is sent.
    assert_eq!(names.map(|name| bot.private(name).chat().messages().len()), [2; 4]);
    assert!(group.messages().iter().all(|shown| !shown.text().contains("Your word: ")));
    assert_all_can_be_typed(&group);
}
