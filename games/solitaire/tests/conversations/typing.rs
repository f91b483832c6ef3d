//! Playing with no buttons, and the questions before a loss.

use crate::{
    fixtures::{TEXT, bot},
    player::piles,
};

#[tokio::test]
async fn each_control_is_a_command_in_english_and_chinese() {
    let bot = bot(TEXT).await;
    let ann = bot.group().user("Ann");
    let dealt = piles(&ann.say("/solitaire").await.board());
    for [flip, next, undo, finish] in
        [["/flip", "/next", "/undo", "/finish"], ["/翻牌", "/下一張", "/撤销", "/自动完成"]]
    {
        ann.say(flip).await.assert_shows("🂠(4): ❤5");
        assert_ne!(piles(&ann.say(next).await.board())[4], ["❤5"]);
        ann.say(finish).await.assert_refused("not certain");
        ann.say(undo).await.assert_shows("🂠(4): ❤5");
        assert_eq!(piles(&ann.say(undo).await.board()), dealt);
    }
}

#[tokio::test]
async fn a_move_needs_no_command_when_it_is_said_to_the_bot() {
    let bot = bot(TEXT).await;
    let ann = bot.group().user("Ann");
    ann.say("/solitaire").await;
    for chat in ["jh", "5 11"] {
        ann.say(chat).await.assert_silent();
    }
    ann.say("@testbot jh").await.assert_shows("from 5 to 11");

    let bot = self::bot(TEXT).await;
    let ann = bot.private("Ann");
    ann.say("/solitaire").await;
    for request in ["jh", "红桃J", "♥J→♠Q", "5 11", "５ ０ １１"] {
        ann.say(request).await.assert_shows("from 5 to 11");
        ann.say("/undo").await;
    }
    ann.say("7d").await.assert_refused("♦7 has nowhere to go");
    for chat in ["ha", "Ha ha", "5", "thanks", "restart"] {
        ann.say(chat).await.assert_refused("isn't a move");
    }
}

#[tokio::test]
async fn a_loss_is_never_recorded_unasked_after_going_back_to_the_start() {
    for back in ["/undo", "/replay yes"] {
        let bot = bot(TEXT).await;
        let ann = bot.private("Ann");
        ann.say("/solitaire").await;
        ann.say("jh").await;
        let board = ann.say(back).await.assert_shows("0 moves").board();
        ann.press(&board, "Restart").await.assert_shows("Give up this game");
        ann.say("/restart").await.assert_shows("/restart yes");
        for stop in ["/stop", "/stop"] {
            ann.say(stop).await.assert_shows("/stop yes");
        }
        ann.say("/stats").await.assert_shows("has finished no game");
        assert_ne!(piles(&ann.say("/重玩 确定").await.board()), piles(&board));
        ann.say("/restart").await.assert_shows("Tap a move");
        ann.say("/stats").await.assert_shows("Played: 1 · Won (0%)");
    }
}

#[tokio::test]
async fn giving_up_the_daily_asks_exactly_once() {
    let bot = bot(TEXT).await;
    for (name, ask) in [("Ann", "/stop"), ("Bob", "/restart"), ("Cy", "/stop")] {
        let player = bot.private(name);
        player.say("/solitaire daily").await;
        let asked = player.say(ask).await.assert_shows("End this game? It counts as a loss").board();
        let ended = match name {
            "Cy" => player.say("/stop yes").await,
            _ => player.press(&asked, "End the game").await,
        };
        ended.assert_shows("Game ended");
    }
}

#[tokio::test]
async fn a_controls_name_needs_no_slash_in_private() {
    let bot = teahouse::testing::TestBot::new().game::<teahouse_solitaire::Solitaire>().start().await;
    let ann = bot.private("Ann");
    let dealt = ann.say("/solitaire 1").await.board().picture().map(<[u8]>::to_vec);
    assert_ne!(ann.say("翻牌").await.board().picture(), dealt.as_deref());
    ann.say("Undo").await;
    ann.say("撤销").await.assert_refused("undo");
}
