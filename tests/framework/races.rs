//! Two chats that write to one game at the same moment.

use std::sync::{
    Barrier,
    atomic::{AtomicUsize, Ordering::SeqCst},
};

use teahouse::{
    Error, Load, PlayerId, Refusal,
    game::{Flow, Game, Manifest, Score, Setup, Turn, Viewer},
    testing::TestBot,
    view::{Button, View},
};

use crate::sharing::board_text;

static BOTH_PLAYING: Barrier = Barrier::new(2);
static PLAYS: AtomicUsize = AtomicUsize::new(0);

/// The first move wins. Neither of two moves returns until both have read the same state.
struct FirstMoveWins;

impl Game for FirstMoveWins {
    type Settings = ();
    type State = Option<PlayerId>;
    type Move = u8;

    fn manifest() -> Manifest {
        Manifest::new("grab").tables()
    }

    fn new((): (), _: &Load) -> Result<Self, Error> {
        Ok(Self)
    }

    fn start(&self, _: &mut Setup) -> Result<Self::State, Refusal> {
        Ok(None)
    }

    fn play(&self, winner: &mut Self::State, _: u8, cx: &mut Turn) -> Result<Flow, Refusal> {
        assert_eq!(*winner, None);
        PLAYS.fetch_add(1, SeqCst);
        BOTH_PLAYING.wait();
        *winner = Some(cx.player());
        cx.record(Score::won(cx.player()));
        Ok(Flow::OVER)
    }

    fn view(&self, winner: &Self::State, cx: &Viewer) -> View<u8> {
        View::new(winner.map_or("Open".into(), |it| format!("{} won", cx.name(it))))
            .row([Button::play("Grab", 0)])
    }
}

#[tokio::test]
async fn two_winning_moves_from_two_chats_make_one_winner() {
    let bot = TestBot::new().game::<FirstMoveWins>().start().await;
    let (ann, bob) = (bot.group().admin("Ann"), bot.group().admin("Bob"));
    let here = ann.say("/grab").await.board();
    let invitation = ann.say("/invite").await.text();
    bob.say(invitation.lines().last().unwrap()).await;
    let there = bob.chat().messages().remove(0);

    let (one, two) = tokio::join!(ann.press(&here, "Grab"), bob.press(&there, "Grab"));
    assert_eq!(PLAYS.load(SeqCst), 2, "both moves were played on the open game");
    assert_eq!((one.text() + &two.text()).matches("That game is over").count(), 1);
    let [here, there] = [&ann, &bob].map(|player| board_text(player.chat()));
    assert_eq!(here, there);
    let (winner, loser) = if here == "Ann won" { (ann, bob) } else { (bob, ann) };
    winner.say("/stats").await.assert_shows("Played: 1");
    loser.say("/stats").await.assert_shows("finished no game");
}
