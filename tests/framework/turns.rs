//! Lobbies, turns, forfeits, rematches and private views.

use teahouse::{
    Error, Lang, Load, Refusal,
    adapter::{Input, KeyAction},
    game::{Flow, Game, Manifest, Score, Setup, Turn, Viewer},
    testing::{Shown, TestBot, TestChat, TestUser},
    view::{Button, View},
};

use crate::{
    setup::seconds,
    sharing::{board_text, invitation},
    tictactoe::TicTacToe,
};

/// Each player has a secret number, and adds to it. Adding 2 gives another turn, and adding 0 eliminates the
/// player.
pub struct Secrets;

impl Game for Secrets {
    type Settings = ();
    type State = Vec<u32>;
    type Move = u8;

    fn manifest() -> Manifest {
        let manifest = Manifest::new("secrets").texts(Lang::En, "title = Secrets\ncmd-secrets = Play");
        manifest.seats(2..=3).turn_time(seconds(60)).private_views()
    }

    fn new((): (), _: &Load) -> Result<Self, Error> {
        Ok(Self)
    }

    fn start(&self, cx: &mut Setup) -> Result<Vec<u32>, Refusal> {
        Ok((1..).zip(cx.seats()).map(|(seat, _)| seat * 100).collect())
    }

    fn play(&self, numbers: &mut Vec<u32>, step: u8, cx: &mut Turn) -> Result<Flow, Refusal> {
        numbers[cx.seat()] += u32::from(step);
        if step == 0 {
            cx.eliminate(cx.seat());
        } else if step == 2 {
            cx.pass_to(cx.seat());
            cx.show("gloat");
            cx.notify("title");
        }
        Ok(Flow::CONTINUE)
    }

    fn forfeit(&self, _: &mut Vec<u32>, cx: &mut Turn) -> Flow {
        cx.record(Score::lost(cx.player()));
        Flow::CONTINUE
    }

    fn view(&self, numbers: &Vec<u32>, cx: &Viewer) -> View<u8> {
        if cx.page() == "gloat" && cx.seat().is_some() {
            return View::new("Two more!");
        }
        let text = cx.seat().map_or("All is hidden".into(), |seat| format!("You hold {}", numbers[seat]));
        View::new(text).row([Button::play("One", 1), Button::play("Two", 2), Button::play("Zero", 0)])
    }
}

async fn start_with_players<'a>(group: &TestChat<'a>, names: &[&str]) -> (Vec<TestUser<'a>>, Shown) {
    let players: Vec<_> = names.iter().map(|name| group.user(name)).collect();
    let lobby = players[0].say("/secrets").await.board();
    for player in &players[1..] {
        player.press(&lobby, "Join").await;
    }
    let board = players[0].press(&lobby, "Start").await.board();
    (players, board)
}

async fn secrets() -> TestBot {
    TestBot::new().game::<Secrets>().start().await
}

fn assert_nothing_leaked(group: &TestChat<'_>) {
    assert!(group.messages().iter().all(|it| !it.text().contains("You hold")), "{:?}", group.messages());
}

#[tokio::test]
async fn two_chats_play_the_example_through_a_restart_and_a_rematch() {
    let bot = TestBot::new().game::<TicTacToe>().start().await;
    let (home, away) = (bot.group(), bot.group());
    let players = [home.admin("Ann"), away.admin("Bob")];
    let [ann, bob] = &players;
    let board =
        |player: &TestUser| player.chat().messages().into_iter().rfind(|it| !it.labels().is_empty()).unwrap();
    ann.say("/tictactoe").await;
    ann.press(&board(ann), "Start").await.assert_refused("It takes 2 players");
    bob.say(&invitation(ann).await).await;
    bob.press(&board(bob), "Join").await.assert_shows("2. Bob");
    home.user("Cy").press(&board(ann), "Join").await.assert_refused("Every seat is taken");
    bob.press(&board(bob), "Start").await.assert_shows("It is Ann's turn");
    bob.press(&board(bob), "⬜").await.assert_refused("It isn't your turn");
    home.user("Cy").press(&board(ann), "⬜").await.assert_refused("You have no seat");
    for player in players.iter().cycle().take(7) {
        player.press(&board(player), "⬜").await;
        bot.restart().await;
    }
    assert_eq!([board_text(&home), board_text(&away)], ["❌⭕❌\n⭕❌⭕\n❌⬜⬜\n🎉 Ann wins!"; 2]);
    bob.say("/stats").await.assert_shows("Played: 1 · Won (0%)");

    let finished = away.messages().into_iter().find(|it| it.labels() == ["Rematch"]).unwrap();
    ann.press(&board(ann), "Rematch").await.assert_shows("1 of 2 seats");
    bob.press(&finished, "Rematch").await.assert_shows("❌ Bob against ⭕ Ann\nIt is Bob's turn");
}

#[tokio::test]
async fn a_lobby_closes_when_it_empties_or_waits_too_long() {
    let bot = secrets().await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    let lobby = ann.say("/secrets").await.board();
    ann.press(&lobby, "Join").await.assert_refused("already have a seat");
    bob.press(&lobby, "Start").await.assert_refused("You have no seat");
    bob.say("/stop").await.assert_refused("Only whoever started");
    ann.press(&lobby, "Leave").await.assert_shows("The lobby closed");
    ann.say("/secrets").await;
    bot.advance(seconds(30 * 60)).await.assert_shows("The lobby closed");
}

#[tokio::test]
async fn a_slow_player_forfeits_and_the_last_one_left_wins() {
    let bot = secrets().await;
    let group = bot.group();
    let (players, board) = start_with_players(&group, &["Ann", "Bob", "Cy"]).await;
    bot.advance(seconds(59)).await.assert_silent();
    let board = players[0].press(&board, "Two").await.board();
    players[0].press(&board, "One").await.assert_shows("It is Bob's turn");
    bot.advance(seconds(59)).await.assert_silent();
    let board = bot.advance(seconds(1)).await.assert_shows("Bob has forfeited.\nIt is Cy's turn").board();
    players[1].press(&board, "One").await.assert_refused("You have no seat");
    let asked = players[0].press(&board, "Forfeit").await.board();
    players[0].press(&asked, "Yes, I forfeit").await.assert_shows("Cy wins");
    players[2].say("/stats").await.assert_shows("Won (100%): 1");
}

#[tokio::test]
async fn an_eliminated_seat_can_neither_move_nor_win_and_everyone_has_one_result() {
    let bot = secrets().await;
    let group = bot.group();
    let (players, board) = start_with_players(&group, &["Ann", "Bob", "Cy"]).await;
    players[0].press(&board, "Zero").await.assert_shows("All is hidden\nIt is Bob's turn");
    players[0].say("/stop").await.assert_refused("You have no seat");
    players[2].say("/stop").await.assert_shows("Cy has forfeited.\nBob wins");
    for (player, won) in players.iter().zip(["0%", "100%", "0%"]) {
        player.say("/stats").await.assert_shows(&format!("Played: 1 · Won ({won})"));
    }
}

#[tokio::test]
async fn a_private_view_is_shown_only_to_its_player_and_its_buttons_work() {
    let bot = secrets().await;
    bot.allow_whispers();
    let group = bot.group();
    let (players, board) = start_with_players(&group, &["Ann", "Bob"]).await;
    let whisper = |reaction: &teahouse::testing::Reaction| {
        reaction.messages().iter().find(|it| it.is_private()).unwrap().clone()
    };
    group.user("Cy").press(&board, "My view").await.assert_refused("You have no seat");
    let anns = whisper(players[0].press(&board, "My view").await.assert_shows("You hold 100"));
    let bobs = whisper(players[1].press(&board, "My view").await.assert_shows("You hold 200"));
    players[0].press(&anns, "One").await.assert_shows("You hold 101");
    assert!(board_text(&group).contains("It is Bob's turn"));
    let bobs = whisper(players[1].press(&bobs, "One").await.assert_shows("this press was not played"));
    let KeyAction::Press(data) = bobs.message().rows[0][0].action.clone() else { panic!() };
    players[1].send(Input::Press(data), 1).await.assert_refused("no longer works");
    players[1].press(&bobs, "Two").await.assert_shows("Two more!\nSecrets");
    assert_eq!(board_text(&group), "All is hidden\nIt is Bob's turn.");
    assert_nothing_leaked(&group);
}

#[tokio::test]
async fn a_private_view_that_follows_the_game_needs_no_second_press() {
    let bot = secrets().await;
    bot.allow_live_views();
    let group = bot.group();
    let (players, board) = start_with_players(&group, &["Ann", "Bob"]).await;
    let anns = players[0].press(&board, "My view").await.board();
    let bobs = players[1].press(&board, "My view").await.board();
    let moved = players[0].press(&anns, "One").await;
    let bobs = moved.messages().iter().find(|it| it.id() == bobs.id()).unwrap();
    assert!(bobs.is_private() && bobs.text().contains("You hold 200\nIt is Bob's turn."), "{bobs:?}");
    players[1]
        .press(bobs, "One")
        .await
        .assert_shows("You hold 201")
        .assert_shows("You hold 101\nIt is Ann's turn");
    assert_nothing_leaked(&group);
}

#[tokio::test]
async fn a_private_view_still_follows_the_game_after_a_flood_limit() {
    let bot = secrets().await;
    bot.allow_live_views();
    let group = bot.group();
    let (players, board) = start_with_players(&group, &["Ann", "Bob"]).await;
    let anns = players[0].press(&board, "My view").await.board();
    players[1].press(&board, "My view").await;
    // One refuses the board, and one Bob's view.
    for _ in 0..2 {
        group.fail_next(teahouse::adapter::Failure::RetryAfter(std::time::Duration::from_millis(200)));
    }
    players[0].press(&anns, "One").await.assert_shows("You hold 200\nIt is Bob's turn.");
}

#[tokio::test]
async fn without_private_replies_the_view_is_a_board_in_the_private_chat() {
    for by_link in [false, true] {
        let bot = secrets().await;
        if by_link {
            bot.allow_deep_links();
        }
        let group = bot.group();
        let (players, board) = start_with_players(&group, &["Ann", "Bob"]).await;
        group.user("Cy").press(&board, "My view").await.assert_refused("You have no seat");
        players[1].press(&board, "My view").await;
        players[0].press(&board, "One").await;
        let bob = bot.private("Bob");
        assert_eq!(board_text(bob.chat()), "You hold 200\nIt is Bob's turn.");
        bob.press(&bob.chat().messages()[0], "One").await.assert_shows("You hold 201");
        assert!(board_text(&group).contains("It is Ann's turn"));
        assert_nothing_leaked(&group);
    }
}
