//! Seats, as rules wrapped round a game's own: a lobby, turns, turn timers and forfeits.

use std::{ops::RangeInclusive, time::Duration};

use serde::{Deserialize, Serialize};

use super::{Act, Outcome, Rules};
use crate::{
    Error, Phrase, PlayerId, Refusal,
    command::Call,
    game::{Almanac, Choice, Flow, Heard, Inquiry, Score, Setup, Turn, Viewer},
    link::Payload,
    store::Stored,
    view::{Action, Button, Emphasis, Text, View},
};

/// How long a lobby waits for its next player.
const LOBBY_WAITS: Duration = Duration::from_secs(30 * 60);
/// Marks the game's own moves, to tell them from these.
const OWN: char = '.';
pub(crate) const JOIN: &str = "join";
const LEAVE: &str = "leave";
const START: &str = "start";
const FORFEIT: &str = "forfeit";
/// The page that asks before a forfeit.
const CONFIRM: &str = "@forfeit";

pub(super) struct Seated {
    pub game: Box<dyn Rules>,
    pub seats: RangeInclusive<usize>,
    pub turn_time: Option<Duration>,
    pub private_views: bool,
    pub version: u32,
}

/// A seated session's stored state.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Seating {
    players: Vec<PlayerId>,
    /// The seat whose turn it is.
    turn: usize,
    /// The seats that play no more, and those among them that forfeited.
    out: Vec<usize>,
    forfeited: Vec<usize>,
    /// For a rematch: the players who are awaited, in their new order.
    awaited: Vec<PlayerId>,
    /// The start command's name, argument and flags, for the start and any rematch.
    call: (String, String, Vec<String>),
    /// The game's own state, once it has started.
    game: Option<String>,
}

impl Seating {
    fn load(stored: &Stored) -> Result<Self, Error> {
        serde_json::from_str(&stored.json)
            .map_err(|cause| Error::new(format!("stored seats do not parse: {cause}")))
    }

    fn save(&self, version: i64) -> Result<Stored, Error> {
        Ok(Stored { json: serde_json::to_string(self).map_err(Error::new)?, version })
    }

    fn opening(&self) -> Call {
        let (name, text, flags) = self.call.clone();
        Call { name, text, flags, subcommand: None }
    }

    fn seat_of(&self, player: PlayerId) -> Option<usize> {
        self.players.iter().position(|&seated| seated == player).filter(|seat| !self.out.contains(seat))
    }

    /// Takes out the seats that a move has eliminated, and gives them and a last survivor the results that
    /// the game has not. True if nobody is left to play against.
    fn strike_out(&mut self, cx: &mut Turn) -> bool {
        let fallen = cx.out.split_off(self.out.len());
        self.out.extend(&fallen);
        cx.out.clone_from(&self.out);
        let is_over = !fallen.is_empty() && self.playing_from(0).count() < 2;
        let losses = fallen.iter().filter_map(|&seat| self.players.get(seat).copied()).map(Score::lost);
        let wins = self.playing_from(0).filter(|_| is_over).map(|seat| Score::won(self.players[seat]));
        for score in losses.chain(wins) {
            if cx.effects.scores.iter().all(|given| given.player != score.player) {
                cx.record(score);
            }
        }
        is_over
    }

    /// The seats still playing, from `seat` onward and round the table.
    fn playing_from(&self, seat: usize) -> impl Iterator<Item = usize> {
        let count = self.players.len();
        (0..count).map(move |step| (seat % count + step) % count).filter(|seat| !self.out.contains(seat))
    }
}

fn refused(key: &'static str) -> Result<Outcome, Error> {
    Ok(Outcome::Refused(Refusal::new(key)))
}

impl Seated {
    fn lobby(&self, mut seating: Seating, act: &Act, cx: &mut Turn) -> Result<Outcome, Error> {
        let (seated, least, most) =
            (seating.seat_of(cx.player).is_some(), *self.seats.start(), *self.seats.end());
        let word = match act {
            Act::Press(word, _) => word.as_str(),
            Act::Overhear(_) => return Ok(Outcome::Passed),
            Act::Read(_) => return refused("not-started"),
            Act::Stop if !seated && !cx.is_chat_admin() => return refused("not-yours-to-stop"),
            _ => return Ok(Outcome::Played(seating.save(self.version.into())?, Flow::OVER)),
        };
        match word {
            JOIN if seated => return refused("already-seated"),
            JOIN if seating.players.len() >= most => return refused("seats-full"),
            JOIN => seating.players.push(cx.player),
            LEAVE | START if !seated => return refused("not-seated"),
            LEAVE => seating.players.retain(|&player| player != cx.player),
            START if seating.players.len() < least => {
                return Ok(Outcome::Refused(Refusal::new("too-few").with("count", least)));
            }
            START => {}
            _ => return Ok(Outcome::Outdated),
        }
        let all_back =
            !seating.awaited.is_empty() && seating.awaited.iter().all(|it| seating.players.contains(it));
        if word == START || all_back {
            return self.begin(seating, cx);
        }
        cx.set_deadline(Some(LOBBY_WAITS));
        Ok(Outcome::Played(seating.save(self.version.into())?, Flow { over: seating.players.is_empty() }))
    }

    fn begin(&self, mut seating: Seating, cx: &mut Turn) -> Result<Outcome, Error> {
        let awaited = std::mem::take(&mut seating.awaited);
        seating
            .players
            .sort_by_key(|player| awaited.iter().position(|it| it == player).unwrap_or(usize::MAX));
        cx.seats.clone_from(&seating.players);
        cx.set_deadline(self.turn_time);
        let mut setup = Setup::new(seating.opening(), cx.clone());
        Ok(match self.game.start(&mut setup)? {
            Ok(state) => {
                (*cx, seating.game) = (setup.turn, Some(state.json));
                Outcome::Played(seating.save(state.version)?, Flow::CONTINUE)
            }
            Err(refusal) => Outcome::Refused(refusal),
        })
    }

    /// What an act is to the game, and whose seat makes it.
    fn translate(&self, seating: &Seating, act: &Act, cx: &Turn) -> Result<(Act, usize), Outcome> {
        let refuse = |key| Err(Outcome::Refused(Refusal::new(key)));
        let own = match (act, seating.seat_of(cx.player)) {
            (Act::TimeOut, _) if self.turn_time.is_some() => return Ok((Act::Forfeit, seating.turn)),
            (Act::TimeOut, _) => return Ok((Act::TimeOut, seating.turn)),
            (Act::Stop, None) if cx.is_chat_admin() => return Ok((Act::Stop, seating.turn)),
            (Act::Overhear(_), seat) if seat != Some(seating.turn) => return Err(Outcome::Passed),
            (_, None) => return refuse("not-seated"),
            (Act::Stop, Some(seat)) => return Ok((Act::Forfeit, seat)),
            (Act::Press(word, _), Some(seat)) if word == FORFEIT => return Ok((Act::Forfeit, seat)),
            (Act::Press(word, at), _) => {
                Act::Press(word.strip_prefix(OWN).ok_or(Outcome::Outdated)?.into(), *at)
            }
            _ => act.clone(),
        };
        if seating.seat_of(cx.player) == Some(seating.turn) {
            Ok((own, seating.turn))
        } else {
            refuse("not-your-turn")
        }
    }

    fn lobby_view(&self, seating: &Seating, cx: &Viewer) -> View<String> {
        let title = Text::new().bold(cx.say("title"));
        if cx.over {
            return View::new(title.line(cx.say("lobby-closed")));
        }
        let seats = (1..).zip(&seating.players).map(|(seat, &player)| format!("{seat}. {}", cx.name(player)));
        let waiting =
            Phrase::new("lobby").with("count", seating.players.len()).with("most", *self.seats.end());
        let button = |key: &'static str, word: &str| Button::play(cx.say(key), word.to_owned());
        View::new(seats.fold(title, Text::line).line(cx.say(waiting.with("least", *self.seats.start())))).row(
            [
                button("lobby-join", JOIN).emphasis(Emphasis::Primary),
                button("lobby-start", START),
                button("lobby-leave", LEAVE),
            ],
        )
    }

    /// Who has forfeited, and whose turn it is.
    fn footer(seating: &Seating, cx: &Viewer) -> Text {
        let line = |key: &'static str, seat: usize| {
            cx.say(
                Phrase::new(key)
                    .with("name", seating.players.get(seat).map(|&it| cx.name(it)).unwrap_or_default()),
            )
        };
        let forfeits =
            seating.forfeited.iter().fold(Text::new(), |text, &seat| text.line(line("forfeited", seat)));
        match seating.playing_from(0).collect::<Vec<_>>()[..] {
            [last] if !seating.out.is_empty() => forfeits.line(line("last-one-left", last)),
            _ if cx.over => forfeits,
            _ => forfeits.line(line("whose-turn", seating.turn)),
        }
    }
}

impl Rules for Seated {
    fn start(&self, cx: &mut Setup) -> Result<Result<Stored, Refusal>, Error> {
        let Call { name, text, flags, .. } = cx.call.clone();
        let mut awaited = cx.turn.seats.clone();
        // Whoever went first goes last.
        awaited.rotate_left(cx.turn.seats.len().min(1));
        cx.set_deadline(Some(LOBBY_WAITS));
        let seating =
            Seating { players: vec![cx.player()], awaited, call: (name, text, flags), ..Seating::default() };
        seating.save(self.version.into()).map(Ok)
    }

    fn act(&self, stored: &Stored, revision: i64, act: &Act, cx: &mut Turn) -> Result<Outcome, Error> {
        let mut seating = Seating::load(stored)?;
        let Some(json) = seating.game.clone() else { return self.lobby(seating, act, cx) };
        let (act, seat) = match self.translate(&seating, act, cx) {
            Ok(translated) => translated,
            Err(outcome) => return Ok(outcome),
        };
        if matches!(act, Act::Stop) {
            return Ok(Outcome::Played(stored.clone(), Flow::OVER));
        }
        (cx.player, cx.seats) =
            (seating.players.get(seat).copied().unwrap_or(cx.player), seating.players.clone());
        cx.out.clone_from(&seating.out);
        if matches!(act, Act::Forfeit) {
            cx.eliminate(seat);
            seating.forfeited.push(seat);
        }
        let (state, mut flow) =
            match self.game.act(&Stored { json, version: stored.version }, revision, &act, cx)? {
                Outcome::Played(state, flow) => (state, flow),
                other => return Ok(other),
            };
        flow.over |= seating.strike_out(cx);
        if seat == seating.turn || cx.is_out(seating.turn) {
            let next = seating.playing_from(cx.effects.next_seat.unwrap_or(seating.turn + 1)).next();
            seating.turn = next.unwrap_or(seat);
            cx.effects.deadline = self.turn_time.map(Some).or(cx.effects.deadline);
        }
        seating.game = Some(state.json);
        Ok(Outcome::Played(seating.save(state.version)?, flow))
    }

    fn view(&self, stored: &Stored, cx: &Viewer) -> Result<View<String>, Error> {
        let seating = Seating::load(stored)?;
        let Some(json) = seating.game.clone() else { return Ok(self.lobby_view(&seating, cx)) };
        let mut inner = Viewer {
            seats: seating.players.clone(),
            out: seating.out.clone(),
            turn: seating.turn,
            ..cx.clone()
        };
        let confirming = cx.page == CONFIRM;
        if confirming {
            inner.page.clear();
        }
        let mut view = self.game.view(&Stored { json, version: stored.version }, &inner)?;
        for button in view.rows.iter_mut().flatten() {
            if let Action::Play(mv) = &mut button.action {
                mv.insert(0, OWN);
            }
        }
        if !inner.page.is_empty() {
            return Ok(view);
        }
        view.text = view.text.line(Self::footer(&seating, cx));

        let start =
            |key: &'static str, payload: Payload| Button::command(cx.say(key), format!("start {payload}"));
        let mut controls = Vec::new();
        if cx.over {
            controls.push(start("rematch", Payload::Rematch(cx.session)).emphasis(Emphasis::Primary));
        } else if self.private_views && inner.seat().is_none() {
            let link = cx.private_link.as_ref().map(|url| Button::link(cx.say("private-view"), url));
            controls.push(link.unwrap_or_else(|| start("private-view", Payload::Seat(cx.session))));
        }
        if confirming {
            controls.push(Button::page(cx.say("forfeit-no"), ""));
            controls.push(Button::play(cx.say("forfeit-yes"), FORFEIT.to_owned()).emphasis(Emphasis::Danger));
        } else {
            controls.push(Button::page(cx.say("forfeit"), CONFIRM));
        }
        Ok(view.row(controls))
    }

    fn seats(&self, stored: &Stored) -> Vec<PlayerId> {
        Seating::load(stored).map(|seating| seating.players).unwrap_or_default()
    }

    fn opening(&self, stored: &Stored) -> Call {
        Seating::load(stored).unwrap_or_default().opening()
    }

    fn may_overhear(&self, heard: &Heard) -> bool {
        self.game.may_overhear(heard)
    }

    fn options(&self) -> Vec<Choice> {
        self.game.options()
    }

    fn puzzle(&self, cx: &mut Almanac) -> Result<String, Error> {
        self.game.puzzle(cx)
    }

    fn answer(&self, cx: &mut Inquiry) -> Result<View, Refusal> {
        self.game.answer(cx)
    }
}
