//! Private and temporary chats, and the secrets that go there.

use super::{
    GROUP, Person, Place, Post,
    fixture::{ANSWER, Fixture, NEW_BOARD, TEXT_BOARDS},
};
use crate::bot::until;

const CAI: i64 = 2_500_000_003;
const DAN: i64 = 2_500_000_004;

#[tokio::test]
async fn a_temporary_chat_is_private_and_keeps_the_players_nickname() {
    let Fixture { napcat, .. } = &Fixture::start(TEXT_BOARDS).await;
    let (cai, dan) = (Person { card: "Group name", ..napcat.person(CAI, "Cai") }, napcat.person(DAN, "Dan"));
    cai.say("hello");
    for (player, name) in [(cai.in_private(), "Cai"), (dan.in_private(), "QQ0004")] {
        player.asks("/handle", NEW_BOARD).await;
        player.asks(ANSWER, &format!("{name} got it")).await;
    }
    assert_eq!(napcat.posts(Place::Group(GROUP)), []);
}

#[tokio::test]
async fn a_stranger_is_not_written_to_until_the_friend_request_is_accepted() {
    for accepts in [false, true] {
        let Fixture { napcat, .. } = &Fixture::start(&format!("onebot.accept_friends = {accepts}")).await;
        let cai = napcat.person(CAI, "Cai");
        cai.asks("/handle daily", "the results appear here").await;
        napcat.lock().request_friendship(DAN);
        cai.asks("/do play today", "This is played in private").await;
        assert_eq!(cai.in_private().posts(), []);
        if accepts {
            napcat.lock().request_friendship(CAI);
            until(|| napcat.lock().friends.contains(&CAI).then_some(())).await;
        } else {
            napcat.lock().befriend(CAI);
        }
        cai.say("/do play today");
        cai.in_private().sees(NEW_BOARD).await;
        assert_eq!(napcat.lock().count("set_friend_add_request"), if accepts { 2 } else { 0 });
    }
}

#[tokio::test]
async fn undercover_is_played_to_its_end_and_each_word_goes_only_to_its_player() {
    let Fixture { ann, bob, napcat, .. } = &Fixture::start(TEXT_BOARDS).await;
    let players = [ann.clone(), bob.clone(), napcat.person(CAI, "Cai"), napcat.person(DAN, "Dan")];
    ann.asks("/undercover", "1. Ann").await;
    for (seat, player) in players.iter().enumerate().skip(1) {
        player.asks("/do join", &format!("{}. {}", seat + 1, player.nickname)).await;
    }
    ann.asks("/do start", "I can't write to Ann, Bob").await;
    for player in &players {
        if player.id >= CAI {
            player.asks("/do private chat", "Open a chat with me").await;
            player.in_private().asks("/id", "qq:").await;
        }
        player.say("/do private chat");
        player.in_private().sees("I can reach you here").await;
    }
    let mut board = ann.asks("/do start", "Round 1 · Clues").await;

    let mut words = Vec::new();
    for player in &players {
        let secret = player.in_private().sees("Your word: ").await.body();
        words.push(secret.split_once("Your word: ").unwrap().1.lines().next().unwrap().to_owned());
    }
    let is_alone = |seat: &usize| words.iter().filter(|word| **word == words[*seat]).count() == 1;
    let undercover = (0..4).find(is_alone).unwrap();

    for turn in 0..4 {
        let line = board.text.lines().find(|line| line.starts_with("🎤")).unwrap();
        let speaker = players.iter().find(|it| line.contains(it.nickname)).unwrap();
        let is_ping = |post: &Post| post.mentions == [speaker.id];
        // Nobody is pinged by their own move, and the start was Ann's.
        if turn > 0 || speaker.id != ann.id {
            until(|| ann.posts().into_iter().find(is_ping)).await;
        }
        let clue = format!("[CQ:face,id={turn}]");
        speaker.reply(&board, &clue);
        let is_next = |post: &Post| post.text.contains(&clue) && !post.choices().is_empty();
        board = until(|| ann.posts().into_iter().rfind(is_next)).await;
    }
    assert!(ann.posts().iter().all(|post| !post.text.contains("Your word: ")));
    for (seat, player) in players.iter().enumerate() {
        let target = &players[if seat == undercover { (seat + 1) % 4 } else { undercover }];
        player.say(&format!("/do {}", board.choice(target.nickname).unwrap()));
    }
    let ending = ann.sees("The civilians win!").await.text;
    assert!(words.iter().all(|word| ending.contains(word)), "{words:?}");
}
