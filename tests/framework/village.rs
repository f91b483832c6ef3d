//! A small game of rounds. By day everyone votes a seat out. By night seat 0, the wolf, marks one in secret.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use teahouse::{
    Error, Lang, Load, Phrase, Refusal,
    command::Spec,
    game::{Choice, Flow, Game, Manifest, Opening, Score, SecretText, Setup, Turn, Viewer},
    view::{Button, View},
};

/// With `POSTS`, each seat is sent its role. With `LEAKS`, the night's board shows the wolf's password.
pub struct Village<const POSTS: bool = false, const LEAKS: bool = false>;

#[derive(Serialize, Deserialize)]
pub struct State {
    votes: Vec<Option<usize>>,
    is_night: bool,
    marked: Option<usize>,
    missed: Vec<usize>,
    about: String,
}

const PASSWORD: &str = "moonlight";
const TEXTS: &str = "title = Village
cmd-village = Play
cmd-village-open = With no seats
cmd-village-solo = Against computers
cmd-pick = Pick a seat
cmd-pick-seat = Its number
option-pace = Pace
option-pace-slow = slow
option-pace-fast = fast
team-wolves = Wolves
seen = You marked seat { $seat }.";

fn open_day(state: &mut State, cx: &mut Turn) {
    state.is_night = false;
    state.votes.fill(None);
    cx.await_seats(0..cx.seats().len()).changeable().remind(Duration::from_secs(20));
}

impl<const POSTS: bool, const LEAKS: bool> Game for Village<POSTS, LEAKS> {
    type Settings = ();
    type State = State;
    type Move = usize;

    fn manifest() -> Manifest {
        let manifest =
            Manifest::new("village").start(Spec::new("village").flag("open", &[]).flag("solo", &[]));
        let manifest = manifest.verb(Spec::new("pick").text("seat")).texts(Lang::En, TEXTS).shareable();
        let manifest = manifest.seats(3..=20).teams().computers().lobby_option("pace");
        if POSTS { manifest.private_posts() } else { manifest }.turn_time(Duration::from_secs(60))
    }

    fn new((): (), _: &Load) -> Result<Self, Error> {
        Ok(Self)
    }

    fn options(&self) -> Vec<Choice> {
        vec![Choice::new("pace", &["slow", "fast"])]
    }

    fn opening(&self, cx: &Setup) -> Opening {
        match (cx.call().flag("open"), cx.call().flag("solo")) {
            (true, _) => Opening::NoSeats,
            (_, true) => Opening::Computers(2),
            _ => Opening::Lobby,
        }
    }

    fn start(&self, cx: &mut Setup) -> Result<State, Refusal> {
        let (seats, games, hour) = (cx.seats().len(), cx.memory().len(), cx.time_of_day().hour());
        cx.remember("x".repeat(games + 1));
        if seats > 0 {
            cx.await_seats(0..seats).changeable().remind(Duration::from_secs(20)).ping();
        }
        (0..seats).filter(|_| POSTS).for_each(|seat| cx.post_to(seat, "role"));
        let about = format!("Game {} at {hour}, {}, {}", games + 1, cx.option("pace"), cx.lang().tag());
        Ok(State { votes: vec![None; seats], is_night: false, marked: None, missed: Vec::new(), about })
    }

    fn play(&self, state: &mut State, seat: usize, cx: &mut Turn) -> Result<Flow, Refusal> {
        match state.votes.get_mut(cx.seat()) {
            None => return Ok(Flow::OVER),
            Some(_) if seat >= cx.seats().len() || cx.is_out(seat) => return Err(Refusal::new("bad-move")),
            Some(_) if state.is_night => {
                state.marked = Some(seat);
                cx.whisper(Phrase::new("seen").with("seat", seat));
            }
            Some(vote) => *vote = Some(seat),
        }
        Ok(Flow::CONTINUE)
    }

    fn end_round(&self, state: &mut State, cx: &mut Turn) -> Flow {
        let count = |seat: &usize| state.votes.iter().filter(|vote| **vote == Some(*seat)).count();
        let voted = (0..state.votes.len()).filter(|&seat| !cx.is_out(seat)).max_by_key(count);
        state.missed = cx.awaited().to_vec();
        if state.is_night {
            state.marked.take().into_iter().for_each(|seat| cx.eliminate(seat));
            open_day(state, cx);
        } else {
            voted.into_iter().for_each(|seat| cx.eliminate(seat));
            state.is_night = true;
            cx.await_seats([0])
                .secret()
                .full_time()
                .within(Duration::from_secs(30))
                .remind(Duration::from_secs(10));
        }
        self.forfeit(state, cx)
    }

    fn forfeit(&self, state: &mut State, cx: &mut Turn) -> Flow {
        let wolf_wins = (1..state.votes.len()).all(|seat| cx.is_out(seat));
        if !wolf_wins && !cx.is_out(0) {
            return Flow::CONTINUE;
        }
        for (seat, player) in cx.seats().to_vec().into_iter().enumerate() {
            let score = if (seat == 0) == wolf_wins {
                Score::won(player).place(1)
            } else {
                Score::lost(player).place(2)
            };
            cx.record(score.points(seat as u32).team(if seat == 0 { "wolves" } else { "people" }));
        }
        Flow::OVER
    }

    fn computer_move(&self, state: &State, cx: &mut Turn) -> Option<usize> {
        (0..state.votes.len()).rfind(|&seat| !cx.is_out(seat))
    }

    fn secrets(&self, _: &State) -> Vec<SecretText> {
        vec![SecretText::new(PASSWORD, [0])]
    }

    fn view(&self, state: &State, cx: &Viewer) -> View<usize> {
        if let ("role", Some(seat)) = (cx.page(), cx.seat()) {
            return View::new(if seat == 0 {
                format!("You are the wolf: {PASSWORD}")
            } else {
                "You are a villager".into()
            })
            .row([Button::play("Vote for 3", 3)]);
        }
        let phase = match (cx.is_over(), state.is_night) {
            (true, _) => "Over".into(),
            (_, true) => format!("Night {}", if LEAKS { PASSWORD } else { "falls" }),
            _ => format!("Day, {} votes", state.votes.iter().flatten().count()),
        };
        let seats: Vec<_> =
            (0..state.votes.len().max(1)).map(|seat| Button::play(format!("Seat {seat}"), seat)).collect();
        let view = View::new(format!("{}\n{phase}. Missed: {:?}", state.about, state.missed));
        seats
            .chunks(4)
            .fold(view, |view, row| view.row(row.to_vec()))
            .row([Button::secret("My role", "role")])
    }
}
