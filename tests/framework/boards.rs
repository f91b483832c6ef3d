//! Boards converge on the newest state, whatever the platform does.

use teahouse::adapter::{Failure, Hearing};

use crate::{
    setup::{seconds, tally_bot},
    tally::{PANIC_NUMBER, POST_NUMBER},
};

#[tokio::test]
async fn a_press_edits_the_board_and_a_typed_move_replaces_it() {
    let bot = tally_bot().start().await;
    let ann = bot.private("Ann");
    let first = ann.say("/tally").await.board();
    assert_eq!(ann.press(&first, "+1").await.board().id(), first.id());
    let second = ann.say("/add 1").await.board();
    assert_ne!(second.id(), first.id());
    assert_eq!(ann.chat().messages().iter().map(|it| it.id()).collect::<Vec<_>>(), [second.id()]);
}

#[tokio::test]
async fn a_page_changes_no_state_and_a_move_shows_the_board_again() {
    let bot = tally_bot().start().await;
    let ann = bot.private("Ann");
    let board = ann.say("/tally").await.board();
    let page = ann.press(&board, "Rules").await.assert_shows("Page rules at 0").board();
    ann.press(&page, "Back").await.assert_shows("Total 0 ");
    ann.press(&board, "Rules").await;
    ann.press(&board, "+2").await.assert_shows("Total 2 ");
}

#[tokio::test]
async fn a_flood_limit_holds_one_chat_and_its_moves_are_coalesced() {
    let bot = tally_bot().start().await;
    let (ann, bob) = (bot.private("Ann"), bot.private("Bob"));
    let board = ann.say("/tally").await.board();
    ann.chat().fail_next(Failure::RetryAfter(seconds(30)));
    ann.press(&board, "+1").await.assert_silent();
    for _ in 0..2 {
        ann.press(&board, "+1")
            .await
            .assert_refused("That counts. I can update this chat only so often, so it shows in about 30 s.");
    }
    ann.say("0").await.assert_silent();
    bob.say("/tally").await.assert_shows("Total 0 ");
    bot.advance(seconds(29)).await.assert_silent();
    assert_eq!(
        bot.advance(seconds(1)).await.assert_shows("Total 3 ").assert_shows("Zero").messages().len(),
        2
    );
}

#[tokio::test]
async fn posts_are_never_coalesced_and_survive_a_restart() {
    let bot = tally_bot().start().await;
    let ann = bot.private("Ann");
    ann.say("/tally").await;
    ann.chat().fail_next(Failure::Transient("down".into()));
    for _ in 0..2 {
        ann.say(&POST_NUMBER.to_string()).await.assert_silent();
    }
    let texts: Vec<_> = bot.restart_after(seconds(1)).await.messages().iter().map(|it| it.text()).collect();
    assert_eq!(texts, ["Page lucky at 8", "Page lucky at 16", "Total 16 of 100, by Ann\nTally"]);
}

#[tokio::test]
async fn transient_failures_are_retried_ever_more_slowly() {
    let bot = tally_bot().start().await;
    let ann = bot.private("Ann");
    (0..2).for_each(|_| ann.chat().fail_next(Failure::Transient("down".into())));
    ann.say("/tally").await.assert_silent();
    bot.advance(seconds(1)).await.assert_silent();
    bot.advance(seconds(1)).await.assert_silent();
    bot.advance(seconds(1)).await.assert_shows("Total 0 ");
}

#[tokio::test]
async fn a_deleted_board_is_posted_again() {
    let bot = tally_bot().start().await;
    let ann = bot.private("Ann");
    let board = ann.say("/tally").await.board();
    ann.chat().delete(&board);
    ann.press(&board, "+1").await.assert_shows("Total 1 ");
    assert_eq!(ann.chat().messages().len(), 1);
}

#[tokio::test]
async fn a_rejected_board_is_explained_and_not_retried_until_it_is_needed_again() {
    let bot = tally_bot().config("pictures = false").start().await;
    for (failure, words, in_private) in [
        (Failure::Rejected("no".into()), "Sorry", false),
        (Failure::ChatGone, "can't write in the group", true),
    ] {
        let ann = bot.group().user("Ann");
        ann.chat().fail_next(failure);
        assert_eq!(ann.say("/tally").await.assert_refused(words).board().chat().private, in_private);
        bot.advance(seconds(3600)).await.assert_silent();
        ann.say("+1").await.assert_shows("Total 1 ");
    }
}

#[tokio::test]
async fn a_post_that_keeps_failing_is_given_up_after_hours() {
    let bot = tally_bot().config("pictures = false").start().await;
    let ann = bot.private("Ann");
    ann.say("/tally").await;
    ann.chat().fail_next(Failure::Transient("down".into()));
    ann.say(&POST_NUMBER.to_string()).await.assert_silent();
    ann.chat().fail_next(Failure::Transient("down".into()));
    assert_eq!(bot.advance(seconds(1)).await.assert_shows("Total 8 ").messages().len(), 1);
    for _ in 2..100 {
        ann.chat().fail_next(Failure::Transient("down".into()));
        bot.advance(seconds(600)).await.assert_silent();
    }
    bot.advance(seconds(600)).await.assert_silent();
    ann.say("1").await.assert_shows("Total 9 ");
}

#[tokio::test]
async fn a_view_that_panics_is_apologised_for_and_the_game_goes_on() {
    let bot = tally_bot().start().await;
    let ann = bot.private("Ann");
    ann.say("/tally").await;
    ann.say(&(PANIC_NUMBER - 1).to_string()).await;
    ann.say("1").await.assert_refused("Sorry");
    ann.say("1").await.assert_shows("Total 14 ");
}

#[tokio::test]
async fn a_chat_that_forbids_pictures_gets_text_for_a_while() {
    let bot = tally_bot().start().await;
    let ann = bot.group().user("Ann");
    ann.chat().fail_next(Failure::PicturesBarred);
    assert!(ann.say("/tally").await.assert_shows("Total 0 ").board().picture().is_none());
    bot.advance(seconds(3600)).await;
    assert!(ann.say("+1").await.board().picture().is_some());
}

#[tokio::test]
async fn a_chat_that_moves_takes_its_games_along() {
    let bot = tally_bot().start().await;
    let (old, new) = (bot.group(), bot.group());
    old.user("Ann").say("/tally").await;
    new.user("Bob").say("/solo").await;
    old.fail_next(Failure::ChatMoved(new.id().into()));
    old.user("Ann").say("+5").await;
    bot.advance(seconds(1)).await.assert_shows("Total 5 ");
    new.user("Ann").say("+1").await.assert_shows("Total 6 ");
    new.user("Bob").say("/add 1").await.assert_shows("Solo");
    assert_eq!(new.messages().len(), 2);
}

#[tokio::test]
async fn a_refusal_in_a_group_deletes_itself_even_across_a_restart() {
    let bot = tally_bot().start().await;
    let (group, ann) = (bot.group(), bot.private("Ann"));
    group.user("Ann").say("/add 1").await;
    ann.say("/add 1").await;
    assert_eq!(group.messages().len(), 1);
    bot.restart_after(seconds(30)).await;
    assert_eq!((group.messages().len(), ann.chat().messages().len()), (0, 1));
}

#[tokio::test]
async fn a_group_is_told_once_how_to_let_the_bot_read_its_messages() {
    let bot = tally_bot().start().await;
    bot.set_hearing(Hearing::Replies);
    let ann = bot.group().user("Ann");
    assert_eq!(ann.say("/solo").await.messages().len(), 1);
    ann.say("/tally").await.assert_shows("hear everything");
    assert_eq!(ann.say("/board").await.messages().len(), 1);
}

#[tokio::test]
async fn an_ending_that_could_not_be_sent_comes_with_the_next_interaction() {
    let bot = tally_bot().start().await;
    let group = bot.group();
    let help = group.user("Ann").say("/help").await.board();
    group.user("Ann").say("/tally timed").await;
    group.fail_next(Failure::ChatGone);
    bot.advance(seconds(600)).await;
    bot.restart().await.assert_silent();
    bot.allow_whispers();
    group.user("Bob").press(&help, "How to play").await.assert_shows("timed out");
}

#[tokio::test]
async fn a_player_hears_of_a_group_that_is_given_up_only_after_retries() {
    let bot = tally_bot().start().await;
    let group = bot.group();
    group.user("Ann").say("/tally").await;
    group.fail_next(Failure::Transient("timed out".into()));
    group.fail_next(Failure::Transient("timed out".into()));
    group.fail_next(Failure::ChatGone);
    group.user("Ann").say("+1").await.assert_silent();
    for _ in 0..10 {
        bot.advance(seconds(1)).await;
    }
    assert!(bot.private("Ann").chat().messages()[0].text().contains("can't write in the group"));
}
