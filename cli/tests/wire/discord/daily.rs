//! The secret daily, asked for in a channel.

use serde_json::json;

use super::{
    fixture::{ANSWER, Fixture, TEXT_BOARDS},
    stand_in::{ANN, BOB, DM, GENERAL, GROUP_DM, Place, Post, USER_INSTALL},
};

impl Fixture {
    /// Ann, whose DMs are closed, asks for the daily. Returns her board.
    async fn start_daily_without_dms(&self, place: Place) -> Post {
        self.discord().dms_closed = true;
        self.discord().slash(ANN, place, "handle", &[json!({ "flag": "daily" })]);
        self.showing(place, "⏳ Ann").await;
        let board = self.post(place, |post| post.button("Guess").is_some()).await;
        assert!(board.is_private() && board.content.contains("play here with the buttons"), "{board:?}");
        board
    }

    /// Ann solves it. Others see her result, and none of her guesses.
    async fn solve_in_secret(&self, place: Place, board: &Post) {
        self.guess_by_form(ANN, place, board, ANSWER).await;
        self.showing(place, ANSWER).await;
        assert!(!self.showing(place, "🥇 Ann").await.is_private());
        self.showing(place, "Idiom Wordle 2").await;
        let discord = self.discord();
        let mut public = discord.posts.iter().filter(|post| !post.is_private());
        assert!(public.all(|post| post.files.is_empty() && post.content.is_empty()
            || post.content.contains("Everyone plays in private")));
        assert_eq!(discord.shown(DM).count(), 0);
    }
}

#[tokio::test]
async fn with_dms_open_it_is_played_there() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.discord().slash(ANN, USER_INSTALL, "handle", &[json!({ "flag": "daily" })]);
    assert!(!fixture.post(DM, |post| post.button("Guess").is_some()).await.content.contains("can't DM"));
    fixture.discord().say(ANN, DM, ANSWER);
    fixture.showing(USER_INSTALL, "🥇 Ann").await;
    assert!(fixture.discord().shown(USER_INSTALL).all(|post| !post.content.contains(ANSWER)));
    fixture.finish().await;
}

#[tokio::test]
async fn with_dms_closed_it_is_played_in_messages_that_only_its_player_sees() {
    for place in [GENERAL, USER_INSTALL, GROUP_DM] {
        let fixture = Fixture::start("").await;
        let board = fixture.start_daily_without_dms(place).await;
        fixture.guess_by_form(ANN, place, &board, "举足轻重").await;
        let board =
            fixture.post(place, |post| post.files.iter().any(|(_, alt)| alt.contains("举足轻重"))).await;
        fixture.solve_in_secret(place, &board).await;
        assert_eq!((fixture.refusals(), fixture.platform_errors().await), (1, 0));
        fixture.finish().await;
    }
}

#[tokio::test]
async fn it_goes_on_after_a_restart() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    let board = fixture.start_daily_without_dms(USER_INSTALL).await;
    fixture.bot.signal("TERM");
    fixture.bot.exit().await;
    fixture.bot.restart();
    fixture.until(|discord| discord.session(DM).resumes == 1).await;
    fixture.solve_in_secret(USER_INSTALL, &board).await;
    fixture.finish().await;
}

#[tokio::test]
async fn a_dismissed_board_comes_back_and_moves_to_the_dm_once_that_is_open() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let board = fixture.start_daily_without_dms(GENERAL).await;
    fixture.guess_by_form(ANN, GENERAL, &board, "举足轻重").await;
    let board = fixture.showing(GENERAL, "举足轻重").await;
    let results = fixture.showing(GENERAL, "⏳ Ann").await;
    fixture.discord().press(ANN, GENERAL, &results, "Play today's puzzle");
    let again = fixture.post(GENERAL, |post| post.id > board.id && post.content.contains("举足轻重")).await;
    assert!(again.is_private());

    fixture.discord().dms_closed = false;
    fixture.discord().say(ANN, DM, "三心二意");
    assert!(fixture.showing(DM, "三心二意").await.content.contains("举足轻重"));
    fixture.finish().await;
}

#[tokio::test]
async fn its_buttons_work_for_nobody_else() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let board = fixture.start_daily_without_dms(GENERAL).await;
    fixture.discord().press(BOB, GENERAL, &board, "Hint");
    let refusal = fixture
        .post(GENERAL, |post| post.id > board.id && post.is_private() && post.content.contains("button"))
        .await;
    assert!(refusal.buttons.is_empty());
    assert_eq!(fixture.discord().post(board.id).content.clone(), board.content);
    fixture.finish().await;
}
