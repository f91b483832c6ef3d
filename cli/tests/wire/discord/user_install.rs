//! Channels that the bot is not in, where only the tokens of interactions can show anything.

use serde_json::json;

use super::{
    fixture::{ANSWER, Fixture, TEXT_BOARDS},
    stand_in::{ANN, BOB, CAI, GENERAL, GROUP_DM, NO_BOT_USER, Person, Place, Post, StandIn, USER_INSTALL},
};

impl Fixture {
    /// Waits until the place shows one live board, with this guess on it.
    async fn only_board(&self, place: Place, guess: &str) -> Post {
        let board = self.showing(place, guess).await;
        let is_board = |post: &&Post| post.button("Guess").is_some();
        self.until(|discord| discord.shown(place).filter(is_board).map(|post| post.id).eq([board.id])).await;
        board
    }
}

#[tokio::test]
async fn a_whole_game_is_played_through_tokens() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    // Nothing in an interaction says that a server has no bot user, so one request must find that out.
    for (place, refusals) in [(USER_INSTALL, 0), (GROUP_DM, 0), (NO_BOT_USER, 1)] {
        fixture.start_game(place, "handle").await;
        fixture.discord().slash(BOB, place, "guess", &[json!("举足轻重")]);
        let board = fixture.only_board(place, "举足轻重").await;
        fixture.guess_by_form(ANN, place, &board, "三心二意").await;
        fixture.only_board(place, "三心二意").await;
        fixture.discord().slash(ANN, place, "guess", &[json!("长治久安")]);
        let board = fixture.only_board(place, "长治久安").await;
        fixture.guess_by_form(BOB, place, &board, ANSWER).await;
        let won = fixture.showing(place, ANSWER).await;
        fixture.until(|discord| discord.shown(place).map(|post| post.id).eq([won.id])).await;
        fixture.discord().press(ANN, place, &won, "Play again");
        fixture.post(place, |post| post.button("Guess").is_some()).await;
        assert!(fixture.discord().shown(place).all(|post| !post.is_private()));
        assert_eq!(fixture.refusals(), refusals);
    }
    assert_eq!(fixture.platform_errors().await, 0);
    fixture.finish().await;
}

#[tokio::test]
async fn a_picture_changes_in_place_long_after_its_first_token() {
    let fixture = Fixture::start("").await;
    let before = fixture.start_game(USER_INSTALL, "solitaire").await;
    fixture.discord().expire_tokens();
    fixture.discord().press(ANN, USER_INSTALL, &before, "Flip");
    fixture.post(USER_INSTALL, |post| post.id == before.id && post.files != before.files).await;
    fixture.discord().slash(ANN, USER_INSTALL, "board", &[]);
    fixture.until(|discord| discord.post(before.id).deleted).await;
    assert_eq!(fixture.refusals(), 0);
    fixture.finish().await;
}

#[tokio::test]
async fn each_win_of_an_endless_run_is_posted() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.discord().slash(ANN, USER_INSTALL, "handle", &[json!({ "flag": "endless" })]);
    fixture.showing(USER_INSTALL, "idiom 1").await;
    for wins in 1..=3 {
        fixture.discord().slash(ANN, USER_INSTALL, "guess", &[json!(ANSWER)]);
        fixture.showing(USER_INSTALL, &format!("{wins} in a row")).await;
        fixture.only_board(USER_INSTALL, &format!("idiom {}", wins + 1)).await;
    }
    assert_eq!(fixture.refusals(), 0);
    fixture.finish().await;
}

#[tokio::test]
async fn a_time_out_is_shown_while_a_token_lasts() {
    let fixture = Fixture::start("games.idiom.timeout = '2s'").await;
    let board = fixture.start_game(USER_INSTALL, "handle").await;
    assert!(!fixture.showing(USER_INSTALL, "Time is up").await.is_private());
    fixture
        .until(|discord| discord.post(board.id).deleted || discord.post(board.id).button("Guess").is_none())
        .await;
    assert_eq!(fixture.refusals(), 0);
    fixture.finish().await;
}

#[tokio::test]
async fn a_time_out_with_no_token_is_shown_at_the_next_interaction() {
    let mut fixture = Fixture::start(&format!("{TEXT_BOARDS}\ngames.idiom.timeout = '5s'")).await;
    let board = fixture.start_game(USER_INSTALL, "handle").await;
    // No token outlasts a restart.
    fixture.bot.signal("TERM");
    fixture.bot.exit().await;
    fixture.discord().expire_tokens();
    fixture.bot.restart();
    fixture.logged("cannot write in the chat 400").await;
    fixture.guess_by_form(BOB, USER_INSTALL, &board, "举足轻重").await;
    let ending = fixture.showing(USER_INSTALL, "Time is up").await;
    assert!(ending.content.contains(ANSWER) && !ending.is_private(), "{ending:?}");
    assert!(fixture.showing(USER_INSTALL, "That game is over").await.is_private());
    fixture.until(|discord| discord.shown(USER_INSTALL).all(|post| post.button("Guess").is_none())).await;
    assert_eq!(fixture.refusals(), 1);
    fixture.finish().await;
}

#[tokio::test]
async fn a_shared_game_uses_five_follow_ups_and_catches_up_at_the_next_interaction() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let cai = Person { locale: "en-US", ..CAI };
    fixture.discord().slash(cai, GENERAL, "handle", &[json!({ "flag": "endless" })]);
    fixture.discord().slash(cai, GENERAL, "invite", &[]);
    let invitation = fixture.showing(GENERAL, "/join ").await.content;
    let code = invitation.split_once("/join ").unwrap().1.split(['`', '\n']).next().unwrap();
    fixture.discord().slash(cai, USER_INSTALL, "join", &[json!(code)]);
    fixture.showing(USER_INSTALL, "idiom 1").await;
    for wins in 1..=7 {
        fixture.discord().slash(ANN, GENERAL, "guess", &[json!(ANSWER)]);
        fixture.showing(GENERAL, &format!("{wins} in a row")).await;
    }
    fixture.logged("cannot write in the chat 400").await;
    fixture.discord().slash(BOB, USER_INSTALL, "id", &[]);
    fixture.only_board(USER_INSTALL, "idiom 8").await;
    assert_eq!(fixture.refusals(), 0);
    fixture.finish().await;
}

#[tokio::test]
async fn a_group_dm_is_a_group_whose_owner_is_its_admin() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let board = fixture.start_game(GROUP_DM, "solitaire").await;
    fixture.discord().press(BOB, GROUP_DM, &board, "Flip");
    assert!(fixture.showing(GROUP_DM, "Ann's game").await.is_private());
    fixture.discord().slash(BOB, GROUP_DM, "settings", &[]);
    fixture.showing(GROUP_DM, "admins").await;
    fixture.discord().slash(ANN, GROUP_DM, "settings", &[]);
    fixture.showing(GROUP_DM, "Settings for this chat").await;
    fixture.finish().await;
}

#[tokio::test]
async fn a_board_asks_for_no_typing_where_the_bot_hears_none() {
    let server = StandIn::start().await;
    server.state().content_allowed = true;
    let fixture = Fixture::start_on(server, &format!("{TEXT_BOARDS}\ndiscord.message_content = true")).await;
    assert!(fixture.start_game(USER_INSTALL, "handle").await.content.contains("use /guess"));
    fixture.finish().await;
}
