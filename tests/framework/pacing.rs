//! A group's budget, on a platform that takes 20 messages a minute and as many edits.

use teahouse::{
    adapter::Failure,
    testing::{Shown, TestBot, TestChat},
};

use crate::{
    setup::{seconds, tally_bot},
    sharing::{board_text, invitation},
};

async fn paced_bot() -> TestBot {
    tally_bot().config("games.tally.goal = 1000").group_messages_per_minute(20).start().await
}

fn board(chat: &TestChat<'_>) -> Shown {
    chat.messages().into_iter().rfind(|it| it.text().contains("Total")).unwrap()
}

/// Uses up all the sends that the answers to commands may have.
async fn make_busy(chat: &TestChat<'_>) {
    for _ in 0..3 {
        chat.user("Ann").say("/id").await.assert_shows("Your id");
    }
}

#[tokio::test]
async fn a_board_is_edited_near_the_foot_and_posted_silently_once_it_is_buried() {
    let bot = paced_bot().await;
    let group = &bot.group();
    let first = group.user("Ann").say("/tally").await.board();
    assert!(!first.message().silent);
    for _ in 0..3 {
        assert_eq!(group.user("Ann").say("+1").await.board().id(), first.id());
    }
    group.user("Ann").say("+1").await;
    assert!(board(group).id() != first.id() && board(group).message().silent && group.messages().len() == 1);

    let before = board(group);
    let ending = group.user("Ann").say("+1000").await.board();
    assert!(ending.id() != before.id() && !ending.message().silent);
}

#[tokio::test]
async fn a_buried_board_is_edited_while_sends_are_short_and_comes_down_later() {
    let bot = paced_bot().await;
    let group = bot.group();
    let first = group.user("Ann").say("/tally").await.board();
    make_busy(&group).await;
    assert_eq!(group.user("Ann").say("+2").await.assert_shows("Total 2 ").board().id(), first.id());
    assert_eq!(bot.advance(seconds(8)).await.assert_shows("Total 2 ").messages().len(), 1);
    assert!(group.messages().pop().unwrap().text().contains("Total 2 "));
    bot.advance(seconds(60)).await.assert_silent();
}

#[tokio::test]
async fn a_crowd_stays_under_the_limit_and_its_board_within_four_seconds() {
    let bot = paced_bot().await;
    let group = bot.group();
    group.user("Ann").say("/tally").await;
    group.user("Ann").say("+20").await;
    let (mut known, mut sends, mut edits, mut totals) =
        (vec![board(&group).id().clone()], vec![0], vec![0], vec![20]);
    for second in 0..180 {
        let number = if second % 3 == 0 { 0 } else { 2 };
        let said = group.user(&format!("Player {}", second % 50)).say(&format!("/add {number}")).await;
        for shown in said.messages().iter().chain(bot.advance(seconds(1)).await.messages()) {
            if known.contains(shown.id()) { &mut edits } else { &mut sends }.push(second);
            known.push(shown.id().clone());
        }
        totals.push(totals.last().unwrap() + number);
        let text = board(&group).text();
        assert!(
            totals.iter().rev().take(4).any(|total| text.contains(&format!("Total {total} "))),
            "{second} {text}"
        );
    }
    for made in [sends, edits] {
        assert!(made.len() > 30 && made.windows(21).all(|it| it[20] - it[0] >= 59), "{made:?}");
    }
}

#[tokio::test]
async fn a_burst_of_bad_moves_delays_no_board_and_each_is_answered() {
    let bot = paced_bot().await;
    let group = bot.group();
    group.user("Ann").say("/tally").await;
    for player in 1..=25 {
        group.user(&format!("P{player}")).say(if player % 2 == 0 { "/add 0" } else { "/add x" }).await;
    }
    group.user("Ann").say("+2").await.assert_shows("Total 2 ");
    group.user("Bob").say("/solo").await.assert_shows("Solo");
    assert_eq!(group.reactions(), 5);
    let told = bot.advance(seconds(12)).await;
    told.assert_shows("P2, P8, P10, P12, P14, P16, P18, P20, P22, P24: Zero adds nothing.")
        .assert_shows("P9, P11");
    assert_eq!(told.messages().iter().filter(|it| it.labels().is_empty()).count(), 1, "{told:?}");
}

#[tokio::test]
async fn refusals_share_a_message_where_reactions_are_barred() {
    let bot = paced_bot().await;
    let group = bot.group();
    group.user("Ann").say("/tally").await;
    make_busy(&group).await;
    group.fail_next(Failure::Rejected("no reactions here".into()));
    for name in ["Bob", "Cy", "Bob"] {
        group.user(name).say("/add 0").await.assert_silent();
    }
    assert_eq!(
        (bot.advance(seconds(12)).await.text(), group.reactions()),
        ("Bob, Cy: Zero adds nothing.".into(), 0)
    );
}

#[tokio::test]
async fn posts_wait_for_the_board_and_a_backlog_of_them_is_one_message() {
    let bot = paced_bot().await;
    let group = bot.group();
    group.user("Ann").say("/tally").await;
    make_busy(&group).await;
    for total in [8, 16, 24] {
        let reaction = group.user("Ann").say("/add 8").await;
        assert_eq!(reaction.assert_shows(&format!("Total {total} ")).messages().len(), 1);
    }
    assert_eq!(
        bot.advance(seconds(4)).await.text(),
        "Page lucky at 8\n\nPage lucky at 16\n\nPage lucky at 24"
    );
    bot.advance(seconds(8)).await;
    assert!(board_text(&group).contains("Total 24 "));
}

#[tokio::test]
async fn a_press_says_how_long_it_waits_and_boards_take_turns() {
    let bot = paced_bot().await;
    let group = bot.group();
    let [ann, bob] = ["Ann", "Bob"].map(|name| group.user(name));
    let (hers, his) = (ann.say("/solo").await.board(), bob.say("/solo").await.board());
    for _ in 0..4 {
        assert_eq!(ann.press(&hers, "+1").await.board().id(), hers.id());
    }
    ann.press(&hers, "+1").await.assert_refused("in about 4 s");
    bob.press(&his, "+1").await.assert_refused("in about 7 s");
    ann.press(&hers, "+1").await.assert_refused("in about 4 s");
    bot.advance(seconds(4)).await.assert_shows("Total 6 of 100, by Ann");
    ann.press(&hers, "+1").await;
    assert_eq!(bot.advance(seconds(4)).await.assert_shows("Total 1 of 100, by Bob").messages().len(), 1);
}

#[tokio::test]
async fn a_flood_limit_slows_a_group_down_and_a_private_chat_is_not_paced() {
    let bot = paced_bot().await;
    let at_once = async |chat: &TestChat<'_>| {
        let mut count = 0;
        while count < 30 && !chat.user("Ann").say("/id").await.messages().is_empty() {
            count += 1;
        }
        count
    };
    let (calm, limited) = (bot.group(), bot.group());
    limited.fail_next(Failure::RetryAfter(seconds(1)));
    limited.user("Ann").say("/id").await.assert_silent();
    bot.advance(seconds(1)).await.assert_shows("Your id");
    bot.advance(seconds(60)).await;
    assert_eq!(
        [at_once(&calm).await, at_once(&limited).await, at_once(bot.private("Ann").chat()).await],
        [4, 3, 30]
    );
}

#[tokio::test]
async fn a_busy_group_gets_no_prompt() {
    let bot = paced_bot().await;
    let group = bot.group();
    let board = group.user("Ann").say("/tally").await.board();
    make_busy(&group).await;
    let answer = group.user("Bob").press(&board, "Other").await;
    assert!(answer.assert_refused("/add followed by: What to add").messages()[0].is_private());
}

#[tokio::test]
async fn a_move_in_another_chat_is_shown_at_once_on_a_board_that_waits_to_come_down() {
    let bot = paced_bot().await;
    let (group, bob) = (bot.group(), bot.private("Bob"));
    group.user("Ann").say("/tally").await;
    bob.say(&invitation(&group.admin("Ann")).await).await;
    group.user("Ann").say("/board").await;
    bob.say("2").await;
    assert!(board(&group).text().contains("Total 2 "));
}

#[tokio::test]
async fn a_menu_takes_its_turn_among_boards() {
    let bot = paced_bot().await;
    let group = bot.group();
    let (ann, root) = (group.user("Ann"), group.admin("Root"));
    let (solo, menu) = (ann.say("/solo").await.board(), root.say("/settings").await.board());
    for _ in 0..5 {
        ann.press(&solo, "+1").await;
    }
    root.press(&menu, "Pictures").await.assert_refused("in about 7 s");
    let mut shown = String::new();
    for _ in 0..8 {
        ann.press(&solo, "Rules").await;
        shown += &bot.advance(seconds(1)).await.text();
    }
    assert!(shown.contains("Settings for this chat"), "{shown}");
}

#[tokio::test]
async fn the_last_send_is_enough_for_a_board_whose_picture_is_refused() {
    let bot = paced_bot().await;
    let group = bot.group();
    group.user("Ann").say("/tally").await;
    make_busy(&group).await;
    group.fail_next(Failure::PicturesBarred);
    assert!(group.user("Bob").say("/solo").await.assert_shows("Solo").board().picture().is_none());
}
