//! A daily game that is won by saying so.

use std::time::Duration;

use teahouse::command::Spec;
use teahouse::game::{Flow, Game, Manifest, PuzzleContext, Score, Setup, Turn, Viewer};
use teahouse::testing::{TestBot, TestSetup, TestUser};
use teahouse::view::View;
use teahouse::{Error, Lang, Load, Phrase, Refusal};
use teahouse_daily::Daily;

pub const HOUR: Duration = Duration::from_hours(1);

pub struct Quiz<const SECRET: bool>;

impl<const SECRET: bool> Game for Quiz<SECRET> {
    type Settings = ();
    type State = ();
    /// The number of tries to win with; 0 loses.
    type Move = u32;

    fn manifest() -> Manifest {
        let manifest = match SECRET {
            true => {
                Manifest::new("quiz").secret_daily().texts(Lang::En, "title = Quiz\nreveal = { $answer }")
            }
            false => Manifest::new("cards").daily().texts(Lang::En, "title = Cards"),
        };
        manifest.verb(Spec::new("win").text("tries"))
    }

    fn new((): (), _: &Load) -> Result<Self, Error> {
        Ok(Self)
    }

    fn puzzle(&self, cx: &mut PuzzleContext) -> Result<String, Error> {
        Ok(format!("secret of {}", cx.day()))
    }

    fn reveal(&self, puzzle: &str, _: Lang) -> Option<Phrase> {
        SECRET.then(|| Phrase::new("reveal").with("answer", puzzle))
    }

    fn start(&self, _: &mut Setup) -> Result<(), Refusal> {
        Ok(())
    }

    fn play(&self, (): &mut (), tries: u32, cx: &mut Turn) -> Result<Flow, Refusal> {
        let score = if tries == 0 { Score::lost(cx.player()) } else { Score::won(cx.player()) };
        cx.record(score.tries(tries).summary(if SECRET { format!("{tries}/9") } else { String::new() }));
        Ok(Flow::OVER)
    }

    fn view(&self, (): &(), cx: &Viewer) -> View<u32> {
        View::new(if cx.is_over() { "Over" } else { "Playing" })
    }
}

/// Its clock starts at noon UTC on Monday 2030-01-07.
pub fn setup() -> TestSetup {
    TestBot::new().game::<Quiz<true>>().game::<Quiz<false>>().plugin::<Daily>()
}

pub async fn play(who: &TestUser<'_>, start: &str, tries: u32) {
    who.say(start).await;
    who.say(&format!("/win {tries}")).await.assert_shows("Over");
}
