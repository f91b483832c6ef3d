//! Boards converge on the newest state, whatever the platform does.

use teahouse::adapter::{Failure, Hearing};

use crate::{
    games::{CURSED, LUCKY},
    house, seconds,
};

#[tokio::test]
async fn a_press_edits_the_board_and_a_typed_move_replaces_it() {
    let bot = house().start().await;
    let ann = bot.private("Ann");
    let first = ann.say("/tally").await.board();
    assert_eq!(ann.press(&first, "+1").await.board().id(), first.id());
    let second = ann.say("/add 1").await.board();
    assert_ne!(second.id(), first.id());
    assert_eq!(ann.chat().messages().iter().map(|it| it.id()).collect::<Vec<_>>(), [second.id()]);
}

#[tokio::test]
async fn a_page_changes_no_state_and_a_move_turns_it_back() {
    let bot = house().start().await;
    let ann = bot.private("Ann");
    let board = ann.say("/tally").await.board();
    let page = ann.press(&board, "Rules").await.assert_shows("Page rules at 0").board();
    ann.press(&page, "Back").await.assert_shows("Total 0 ");
    ann.press(&board, "Rules").await;
    ann.press(&board, "+2").await.assert_shows("Total 2 ");
}

#[tokio::test]
async fn a_flood_limit_holds_one_chat_and_its_moves_are_coalesced() {
    let bot = house().start().await;
    let (ann, bob) = (bot.private("Ann"), bot.private("Bob"));
    let board = ann.say("/tally").await.board();
    ann.chat().fail_next(Failure::RetryAfter(seconds(30)));
    for _ in 0..3 {
        ann.press(&board, "+1").await.assert_silent();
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
    let bot = house().start().await;
    let ann = bot.private("Ann");
    ann.say("/tally").await;
    ann.chat().fail_next(Failure::Transient("down".into()));
    for _ in 0..2 {
        ann.say(&LUCKY.to_string()).await.assert_silent();
    }
    let texts: Vec<_> = bot.restart_after(seconds(1)).await.messages().iter().map(|it| it.text()).collect();
    assert_eq!(texts, ["Page lucky at 8", "Page lucky at 16", "Total 16 of 100, by Ann\nTally"]);
}

#[tokio::test]
async fn transient_failures_are_retried_ever_more_slowly() {
    let bot = house().start().await;
    let ann = bot.private("Ann");
    (0..2).for_each(|_| ann.chat().fail_next(Failure::Transient("down".into())));
    ann.say("/tally").await.assert_silent();
    bot.advance(seconds(1)).await.assert_silent();
    bot.advance(seconds(1)).await.assert_silent();
    bot.advance(seconds(1)).await.assert_shows("Total 0 ");
}

#[tokio::test]
async fn a_deleted_board_is_posted_again() {
    let bot = house().start().await;
    let ann = bot.private("Ann");
    let board = ann.say("/tally").await.board();
    ann.chat().delete(&board);
    ann.press(&board, "+1").await.assert_shows("Total 1 ");
    assert_eq!(ann.chat().messages().len(), 1);
}

#[tokio::test]
async fn a_rejected_board_is_parked_until_it_is_next_wanted() {
    let bot = house().start().await;
    for failure in [Failure::Rejected("no".into()), Failure::ChatGone] {
        let ann = bot.group().user("Ann");
        ann.chat().fail_next(failure);
        ann.say("/tally").await.assert_silent();
        bot.advance(seconds(3600)).await.assert_silent();
        ann.say("+1").await.assert_shows("Total 1 ");
    }
}

#[tokio::test]
async fn a_view_that_panics_is_apologised_for_and_the_game_goes_on() {
    let bot = house().start().await;
    let ann = bot.private("Ann");
    ann.say("/tally").await;
    ann.say(&(CURSED - 1).to_string()).await;
    ann.say("1").await.assert_refused("Sorry");
    ann.say("1").await.assert_shows("Total 14 ");
}

#[tokio::test]
async fn a_chat_that_bars_pictures_gets_text_for_a_while() {
    let bot = house().start().await;
    let ann = bot.group().user("Ann");
    ann.chat().fail_next(Failure::PicturesBarred);
    assert!(ann.say("/tally").await.assert_shows("Total 0 ").board().picture().is_none());
    bot.advance(seconds(3600)).await;
    assert!(ann.say("+1").await.board().picture().is_some());
}

#[tokio::test]
async fn a_chat_that_moves_takes_its_games_along() {
    let bot = house().start().await;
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
    let bot = house().start().await;
    let (group, ann) = (bot.group(), bot.private("Ann"));
    group.user("Ann").say("/add 1").await;
    ann.say("/add 1").await;
    assert_eq!(group.messages().len(), 1);
    bot.restart_after(seconds(30)).await;
    assert_eq!((group.messages().len(), ann.chat().messages().len()), (0, 1));
}

#[tokio::test]
async fn a_group_is_told_once_how_to_be_heard() {
    let bot = house().start().await;
    bot.set_hearing(Hearing::Replies);
    let ann = bot.group().user("Ann");
    assert_eq!(ann.say("/solo").await.messages().len(), 1);
    ann.say("/tally").await.assert_shows("hear everything");
    assert_eq!(ann.say("/board").await.messages().len(), 1);
}
