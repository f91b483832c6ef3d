//! The lobby of a game with seats: joining, leaving, computers, options and the start.

use std::time::Duration;

use super::rules::{Act, Outcome, Play};
use super::seats::{
    ADD_COMPUTER, GAME_MOVE, JOIN, LEAVE, OPTION, REMOVE_COMPUTER, START, Seating, seat_limits,
};
use super::turns::Turns;
use crate::game::{Flow, Manifest, Setup, Turn};
use crate::{Error, Lang, PlayerId, Refusal};

/// How long a lobby waits for its next player.
const LOBBY_WAITS: Duration = Duration::from_secs(30 * 60);

pub(super) struct Lobby<'a> {
    pub game: &'a dyn Play,
    pub manifest: &'a Manifest,
    pub seating: Seating,
}

fn refused(key: &'static str) -> Result<Outcome, Error> {
    Ok(Outcome::Refused(Refusal::new(key)))
}

impl Lobby<'_> {
    pub fn act(mut self, act: &Act, cx: &mut Turn) -> Result<Outcome, Error> {
        let (seated, (least, most)) = (self.seating.seat_of(cx.player).is_some(), seat_limits(self.manifest));
        let (computers, players) = (self.seating.computers(), &mut self.seating.players);
        let word = match act {
            Act::Press(word, _) => word.as_str(),
            Act::Forfeit => LEAVE,
            Act::Overhear(_) => return Ok(Outcome::NoMove),
            Act::Read(_) => return refused("not-started"),
            Act::Stop(_) if !seated && !cx.is_chat_admin() => return refused("not-yours-to-stop"),
            _ => return self.save(Flow::OVER),
        };
        match word {
            JOIN if seated => return refused("already-seated"),
            JOIN if cx.linked.iter().any(|other| players.contains(other)) => {
                return refused("seated-by-link");
            }
            // A person takes a computer's seat.
            JOIN if players.len() >= most && computers == 0 => return refused("seats-full"),
            JOIN => {
                let is_full = players.len() >= most;
                players.retain(|&player| !is_full || player != PlayerId::computer(computers));
                players.push(cx.player);
                cx.effects.has_sat_down = true;
            }
            _ if word.starts_with(GAME_MOVE) => return Ok(Outcome::Outdated),
            _ if !seated => return refused("not-seated"),
            LEAVE => players.retain(|&player| player != cx.player),
            ADD_COMPUTER if self.manifest.computers && players.len() >= most => return refused("seats-full"),
            ADD_COMPUTER if self.manifest.computers => players.push(PlayerId::computer(computers + 1)),
            REMOVE_COMPUTER if computers == 0 => return refused("no-computers"),
            REMOVE_COMPUTER => players.retain(|&player| player != PlayerId::computer(computers)),
            START if players.len() < least => {
                return Ok(Outcome::Refused(Refusal::new("too-few").with("count", least)));
            }
            START => return self.begin(cx),
            _ if self.next_value(word, cx).is_some() => {}
            _ => return Ok(Outcome::Outdated),
        }
        let Seating { players, awaited, .. } = &self.seating;
        let are_all_back =
            word == JOIN && !awaited.is_empty() && awaited.iter().all(|it| players.contains(it));
        // The player who has just joined has no private board yet.
        if are_all_back && !self.manifest.needs_private_chat(cx.buttons) && self.unreachable(cx).is_empty() {
            return self.begin(cx);
        }
        self.wait(cx)
    }

    /// Keeps the lobby open, unless no person is left in it.
    pub fn wait(self, cx: &mut Turn) -> Result<Outcome, Error> {
        cx.set_deadline(Some(LOBBY_WAITS));
        self.save(Flow { over: self.seating.players.iter().all(|player| player.is_computer()) })
    }

    fn save(&self, flow: Flow) -> Result<Outcome, Error> {
        Ok(Outcome::Played(self.seating.save(self.manifest.state_version.into())?, flow))
    }

    /// Gives the option that a button names its next value.
    fn next_value(&mut self, word: &str, cx: &Turn) -> Option<()> {
        let name = *self.manifest.lobby_options.get(word.strip_prefix(OPTION)?.parse::<usize>().ok()?)?;
        let choice = self.game.options().into_iter().find(|choice| choice.name == name && !choice.locked)?;
        let mut values = choice.values.iter().skip_while(|value| **value != cx.option(name));
        self.seating.options.insert(name.into(), (*values.nth(1).or(choice.values.first())?).into());
        Some(())
    }

    /// The names of the seated players who could not be sent a secret.
    fn unreachable<'c>(&self, cx: &'c Turn) -> Vec<&'c str> {
        let seated = cx.unreachable.iter().filter(|(player, _)| self.seating.players.contains(player));
        seated.map(|(_, name)| name.as_str()).collect()
    }

    pub fn begin(self, cx: &mut Turn) -> Result<Outcome, Error> {
        if let names @ [_, ..] = &self.unreachable(cx)[..] {
            let (named, more) = names.split_at(names.len().min(3));
            let more = if more.is_empty() { String::new() } else { format!(" +{}", more.len()) };
            let names = named.join(cx.lang.comma()) + &more;
            return Ok(Outcome::Refused(Refusal::new("cannot-reach").with("names", names)));
        }
        let Self { game, manifest, mut seating } = self;
        let awaited = std::mem::take(&mut seating.awaited);
        seating
            .players
            .sort_by_key(|player| awaited.iter().position(|it| it == player).unwrap_or(usize::MAX));
        cx.seats.clone_from(&seating.players);
        cx.set_deadline(manifest.turn_time);
        let lang = seating.lang.as_deref().and_then(Lang::from_tag).unwrap_or(cx.lang);
        let mut setup =
            Setup::new(seating.start_call(), Turn { lang, private: seating.is_private, ..cx.clone() });
        match game.start(&mut setup)? {
            Ok(state) => {
                *cx = setup.turn;
                Turns { game, manifest, seating, state, mover: Some(cx.player) }.finish(Flow::CONTINUE, cx)
            }
            Err(refusal) => Ok(Outcome::Refused(refusal)),
        }
    }
}
