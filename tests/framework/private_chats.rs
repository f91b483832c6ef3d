//! Secrets and secret moves where there are no buttons, and private chats that gain members.

use teahouse::testing::{TestBot, TestUser};

use crate::{rounds::start, rps::Rps, setup::text_only, village::Village};

fn newest(user: &TestUser<'_>) -> teahouse::testing::Shown {
    user.chat().messages().pop().unwrap()
}

#[tokio::test]
async fn moves_that_must_be_hidden_are_made_in_private_and_post_no_board() {
    let bot = TestBot::new().game::<Rps>().abilities(text_only()).start().await;
    let group = bot.group();
    let players = start(&group, "/rps", 3).await;
    let board = newest(&players[0]);
    assert_eq!(board.labels(), ["Private chat", "Forfeit"]);
    players[0].say("/do ✊").await.assert_refused("no such choice");
    for player in &players {
        player.press(&board, "Private chat").await.assert_shows("✊");
    }
    let (alone, before) = (["P0", "P1", "P2"].map(|name| bot.private(name)), group.messages().len());
    for player in &alone[..2] {
        assert_eq!(player.press(&newest(player), "✊").await.messages().len(), 1);
    }
    assert_eq!((group.messages().len(), alone[2].chat().messages().len()), (before, 1));
    // After a draw, each is asked again.
    alone[2].say("/do ✊").await;
    for (player, sign) in alone.iter().zip(["✋", "✊", "✊"]) {
        assert!(newest(player).text().contains("'s turn"), "{:?}", newest(player));
        player.press(&newest(player), sign).await;
    }
    assert!(newest(&players[0]).text().contains("✋ P0 🏆"));
}

#[tokio::test]
async fn a_secret_goes_by_private_chat_and_never_to_one_that_has_gained_a_member() {
    let bot = TestBot::new().game::<Village>().abilities(text_only()).start().await;
    let group = bot.group();
    let players = start(&group, "/village", 3).await;
    players[0].say("/do my role").await.assert_shows("sent that to you in private");
    assert!(newest(&bot.private("P0")).text().contains("moonlight"));

    let room = bot.private("P0").chat().gain_member();
    players[0].say("/do my role").await.assert_refused("can't write to you in private");
    assert!(group.messages().iter().chain(&room.messages()).all(|it| !it.text().contains("moonlight")));
}

#[tokio::test]
async fn a_game_is_not_dealt_to_a_private_chat_that_has_gained_a_member() {
    let bot = TestBot::new().game::<Village<true>>().abilities(text_only()).start().await;
    let players = start(&bot.group(), "/village", 3).await;
    for player in &players {
        player.say("/do private chat").await;
    }
    let room = bot.private("P0").chat().gain_member();
    room.user("Eve").say("/board").await.assert_refused("No such game");
    room.user("P0").say("/board").await.assert_refused("No such game");
    players[1].say("/do start").await.assert_refused("can't write to P0 in private");
}

#[tokio::test]
async fn a_chat_that_gains_a_member_unseen_is_sent_no_role() {
    let bot = TestBot::new().game::<Village<true>>().abilities(text_only()).start().await;
    let players = start(&bot.group(), "/village", 3).await;
    for player in &players {
        player.say("/do private chat").await;
    }
    let _room = bot.private("P0").chat().gain_member();
    let dealt = players[1].say("/do start").await;
    assert!(dealt.text().contains("You are a villager") && !dealt.text().contains("moonlight"), "{dealt:?}");
}

#[tokio::test]
async fn a_hidden_move_is_asked_for_with_a_new_message_even_where_text_can_be_edited() {
    let mut can = text_only();
    can.edits = true;
    let bot = TestBot::new().game::<Rps>().abilities(can).start().await;
    for player in start(&bot.group(), "/rps", 2).await {
        player.say("/do private chat").await;
    }
    let ann = bot.private("P0");
    ann.say("/do ✊").await;
    let before = newest(&ann);
    bot.private("P1").say("/do ✊").await;
    assert!(newest(&ann).id() != before.id() && !newest(&ann).message().silent);
}
