//! A game whose code never returns. Each test waits for the real time limit of ten seconds.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use futures_util::future::join_all;
use teahouse::{
    Error, Load, Refusal,
    command::Spec,
    game::{Flow, Game, Heard, Manifest, Setup, Turn, Viewer},
    testing::{TestBot, TestChat},
    view::View,
};

use crate::tally::Tally;

/// How many calls have hung, for each test's game.
static HUNG: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; 2];

/// A game that hangs in the method that the test names.
struct HangingGame<const TEST: usize>;

impl<const TEST: usize> HangingGame<TEST> {
    fn hang_if(hangs: bool) {
        if hangs {
            HUNG[TEST].fetch_add(1, SeqCst);
            loop {
                std::thread::park();
            }
        }
    }
}

impl<const TEST: usize> Game for HangingGame<TEST> {
    type Settings = ();
    type State = String;
    type Move = String;

    fn manifest() -> Manifest {
        Manifest::new("stall").start(Spec::new("stall").text("call")).verb(Spec::new("put").text("call"))
    }

    fn new((): (), _: &Load) -> Result<Self, Error> {
        Ok(Self)
    }

    fn start(&self, cx: &mut Setup) -> Result<String, Refusal> {
        Self::hang_if(cx.call().text() == "start");
        Ok("nothing".into())
    }

    fn play(&self, state: &mut String, word: String, _: &mut Turn) -> Result<Flow, Refusal> {
        Self::hang_if(word == "play");
        *state = word;
        Ok(Flow::CONTINUE)
    }

    fn view(&self, state: &String, _: &Viewer) -> View<String> {
        Self::hang_if(state == "view");
        View::new(format!("Holds {state}"))
    }

    fn may_overhear(&self, heard: &Heard) -> bool {
        Self::hang_if(heard.text() == "overhear");
        false
    }
}

fn shows(chat: &TestChat, text: &str) -> bool {
    chat.messages().iter().any(|message| message.text().contains(text))
}

async fn until(holds: impl Fn() -> bool) {
    while !holds() {
        tokio::time::sleep(std::time::Duration::from_millis(10)).await;
    }
}

#[tokio::test]
async fn a_call_that_hangs_delays_no_other_chat_and_its_game_can_be_stopped() {
    let bot = TestBot::new().game::<HangingGame<0>>().start().await;
    let [play, view, start, overhear, healthy] = [(); 5].map(|()| bot.group());
    for chat in [&play, &view, &healthy] {
        chat.user("Ann").say("/stall").await;
    }
    let lines =
        [(&play, "/put play"), (&view, "/put view"), (&start, "/stall start"), (&overhear, "overhear")];
    let hanging = join_all(lines.map(async |(chat, line)| chat.user("Ann").say(line).await));
    let meanwhile = async {
        until(|| HUNG[0].load(SeqCst) == lines.len()).await;
        let bob = healthy.user("Bob");
        tokio::join!(bob.say("/put tea"), async {
            until(|| shows(&healthy, "Holds tea")).await;
            assert!(!shows(&play, "Sorry"), "the healthy chat was served only after a time limit");
        });
    };
    tokio::join!(hanging, meanwhile);
    assert_eq!([&play, &view, &start, &overhear].map(|chat| shows(chat, "Sorry")), [true, true, true, false]);

    let ann = play.user("Ann");
    ann.say("/put play").await.assert_refused("Sorry");
    ann.say("/stop").await.assert_shows("has been ended");
    ann.say("/stall").await.assert_shows("Holds nothing");
    assert_eq!(HUNG[0].load(SeqCst), lines.len());
}

#[tokio::test]
async fn a_game_that_keeps_hanging_is_set_aside_and_a_reload_gives_it_no_new_threads() {
    let bot = TestBot::new()
        .game::<HangingGame<1>>()
        .game::<Tally<false>>()
        .config("admins = ['test:Root']")
        .start()
        .await;
    join_all((0..8).map(async |_| bot.group().user("Ann").say("/stall start").await)).await;
    let root = bot.private("Root");
    root.say("/reload").await.assert_shows("is reloaded");
    root.say("/stall start").await.assert_refused("Sorry");
    assert_eq!(HUNG[1].load(SeqCst), 8);
    root.say("/tally").await.assert_shows("Total 0 ");
}
