//! Rock-paper-scissors for two to eight players, who all choose in secret at the same time.
//!
//! Set a Telegram or Discord token, run `cargo run --example rps`, and send `/rps` in a group.

use teahouse::game::{Flow, Game, Manifest, Score, Setup, Turn, Viewer};
use teahouse::view::{Button, Text, View};
use teahouse::{App, Error, Lang, Load, Refusal};

const TEXTS: &str = "
title = Rock-paper-scissors
cmd-rps = Play rock-paper-scissors
choose = Choose in secret. After a draw, everyone chooses again.";
const SIGNS: [&str; 3] = ["✊", "✋", "✌️"];

/// The game.
pub struct Rps;
/// The sign that each seat has chosen.
type Hands = Vec<Option<usize>>;

/// The sign that wins, if exactly two were shown.
fn winning(hands: &Hands) -> Option<usize> {
    let shown = |sign: usize| hands.contains(&Some(sign % 3));
    (0..3).find(|&sign| shown(sign) && shown(sign + 2) && !shown(sign + 1))
}

impl Game for Rps {
    type Settings = ();
    type State = Hands;
    type Move = usize;

    fn manifest() -> Manifest {
        let manifest = Manifest::new("rps").texts(Lang::En, TEXTS).shareable();
        manifest.seats(2..=8).turn_time(std::time::Duration::from_mins(1))
    }

    fn new((): (), _: &Load) -> Result<Self, Error> {
        Ok(Self)
    }

    fn start(&self, cx: &mut Setup) -> Result<Hands, Refusal> {
        cx.await_seats(0..cx.seats().len());
        Ok(vec![None; cx.seats().len()])
    }

    fn play(&self, hands: &mut Hands, sign: usize, cx: &mut Turn) -> Result<Flow, Refusal> {
        hands[cx.seat()] = Some(sign % 3);
        Ok(Flow::CONTINUE)
    }

    fn end_round(&self, hands: &mut Hands, cx: &mut Turn) -> Flow {
        cx.awaited().to_vec().into_iter().for_each(|idle| cx.eliminate(idle));
        let Some(sign) = winning(hands) else {
            hands.fill(None);
            cx.await_seats(0..hands.len());
            return Flow::CONTINUE;
        };
        for (&player, hand) in cx.seats().to_vec().iter().zip(hands) {
            cx.record(if *hand == Some(sign) { Score::won(player) } else { Score::lost(player) });
        }
        Flow::OVER
    }

    fn view(&self, hands: &Hands, cx: &Viewer) -> View<usize> {
        let Some(best) = winning(hands).filter(|_| cx.is_over()) else {
            return View::new(cx.say("choose")).row((0..3).map(|sign| Button::play(SIGNS[sign], sign)));
        };
        let line = |(&player, hand): (_, &Option<usize>)| {
            let prize = if *hand == Some(best) { " 🏆" } else { "" };
            format!("{} {}{prize}", hand.map_or("💤", |sign| SIGNS[sign]), cx.name(player))
        };
        View::new(cx.seats().iter().zip(hands).map(line).fold(Text::new(), Text::line))
    }
}

#[tokio::main]
async fn main() -> Result<(), Error> {
    let app = App::new().game::<Rps>();
    app.adapter::<teahouse_telegram::Telegram>().adapter::<teahouse_discord::Discord>().run().await
}
