//! Limits on what one player or one game can take.

use teahouse::{
    Error, Load, Refusal,
    game::{Flow, Game, Manifest, Setup, Turn, Viewer},
    testing::TestBot,
    view::{Button, Color, Rect, Scene, View},
};

use crate::setup::tally_bot;

/// A game whose move sets the number of bytes in its state and the number of shapes in its picture.
struct Oversized;

impl Game for Oversized {
    type Settings = ();
    type State = String;
    type Move = usize;

    fn manifest() -> Manifest {
        Manifest::new("oversized")
    }

    fn new((): (), _: &Load) -> Result<Self, Error> {
        Ok(Self)
    }

    fn start(&self, _: &mut Setup) -> Result<String, Refusal> {
        Ok(String::new())
    }

    fn play(&self, state: &mut String, size: usize, _: &mut Turn) -> Result<Flow, Refusal> {
        *state = "x".repeat(size);
        Ok(Flow::CONTINUE)
    }

    fn view(&self, state: &String, _: &Viewer) -> View<usize> {
        let mut scene = Scene::new(4, 4, Color::hex(0));
        state.bytes().for_each(|_| scene.fill(Rect::new(0, 0, 1, 1), Color::hex(1)));
        let buttons = [50_000, 50_001, 256 << 10].map(|size| Button::play(size.to_string(), size));
        View::new(format!("Size {}", state.len())).picture(scene, "A oversized").row(buttons)
    }
}

#[tokio::test]
async fn a_state_or_a_scene_that_is_too_large_is_not_stored_or_drawn() {
    let bot = TestBot::new().game::<Oversized>().start().await;
    let ann = bot.private("Ann");
    let board = ann.say("/oversized").await.board();
    let board = ann.press(&board, "50000").await.board();
    ann.press(&board, "262144").await.assert_refused("Sorry");
    let board = ann.say("/board").await.assert_shows("Size 50000").board();
    ann.press(&board, "50001").await.assert_refused("Sorry");
}

#[tokio::test]
async fn a_player_may_have_two_hundred_games_going() {
    let bot = tally_bot().config("pictures = false").start().await;
    for _ in 0..199 {
        bot.group().user("Ann").say("/solo").await;
    }
    bot.private("Ann").say("/solo").await.assert_shows("Total 0");
    let group = bot.group();
    group.user("Ann").say("/tally").await.assert_refused("You have 200 unfinished games");
    bot.private("Ann").say("/stop").await;
    group.user("Ann").say("/tally").await.assert_shows("Total 0");
}
