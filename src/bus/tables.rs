//! One game in several chats: `/invite`, `/join` and `/leave`.

use super::{limit::Pace, visit::Visit};
use crate::{
    Phrase, Refusal,
    clock::{MINUTE, Millis},
    command::Role,
    delivery::NoticeKind,
    link::Payload,
    session::Halt,
    store::{Guest, Table},
    view::{Button, Text, View},
};

/// Without 0, 1, I and O, which look alike. Eight of these make 40 bits.
const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 8;
const CODE_LASTS: Millis = 30 * MINUTE;
const MAX_CHATS: i64 = 8;
/// A player may try this many wrong codes in so long.
const WRONG_CODES: (u32, Millis) = (5, 10 * MINUTE);

impl Visit {
    fn may_link(&self) -> Result<(), Halt> {
        let is_open = self.room.as_ref().is_some_and(|room| room.settings.anyone_links);
        self.authorise(if is_open { Role::Player } else { Role::ChatAdmin })
    }

    pub async fn invite(&mut self, table: &Table) -> Result<(), Halt> {
        let (house, who) = (self.bus.house.clone(), self.enrol().await?);
        self.may_link()?;
        if table.owner.is_some() {
            return Err(Refusal::new("not-shareable").into());
        }
        self.see().await?;
        let mut rng = house.clock.rng()?;
        let code: String =
            (0..CODE_LENGTH).map(|_| char::from(ALPHABET[rng.below(ALPHABET.len())])).collect();
        house.store.invite(table.session, &code, self.now() + CODE_LASTS).await?;
        let lang = self.registry.chat_lang(&who.room, who.player.lang);
        let say = |phrase: Phrase| self.registry.catalog.say(lang, &phrase);
        let text = Text::from(say(Phrase::new("invite").with("minutes", CODE_LASTS / MINUTE)));
        // Every platform's link, since the people invited may be on any.
        let links = house
            .links
            .iter()
            .filter_map(|link| link.adapter.deep_link(&Payload::Join(code.clone()).to_string()));
        let view = View::new(text.line(Text::new().code(format!("/join {code}"))));
        self.tell(
            view.row(links.map(|url| Button::link(say("invite-link".into()), url))),
            NoticeKind::Public,
        );
        Ok(())
    }

    pub async fn join(&mut self, code: &str) -> Result<(), Halt> {
        let (house, who, now) = (self.bus.house.clone(), self.enrol().await?, self.now());
        self.may_link()?;
        let code: String =
            code.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_uppercase();
        if code.is_empty() {
            return Err(Refusal::new("join-how").into());
        }
        let (attempts, account) = (&self.bus.wrong_codes, self.account());
        if let Pace::TooFast { .. } = attempts.admit(&account, WRONG_CODES, now) {
            return Err(Refusal::new("join-too-many").into());
        }
        let (session, game) = house.store.invited(&code, now).await?.ok_or(Refusal::new("join-unknown"))?;
        attempts.refund(&account, WRONG_CODES);
        if who.room.settings.off.contains(&game) || self.registry.game(&game).is_none() {
            return Err(Refusal::new("game-off").into());
        }
        if house.store.table(&self.at.chat, session).await?.is_some_and(|table| table.live) {
            return Err(Refusal::new("join-already").into());
        }
        let (topic, most) = (self.at.topic.clone(), Some(MAX_CHATS));
        let guest =
            Guest { session, room: who.room.id, topic, player: who.player.id, lang: who.player.lang, most };
        let Some(board) = house.store.attach(&self.key, guest, now).await?.board()? else {
            return Err(match house.store.chats_at(session).await? {
                0 => Refusal::new("join-unknown"),
                MAX_CHATS.. => Refusal::new("join-full").with("count", MAX_CHATS),
                _ => Refusal::new("join-running"),
            }
            .into());
        };
        self.show(board);
        self.bus.sweep_soon();
        Ok(())
    }

    pub async fn leave(&mut self, table: &Table) -> Result<(), Halt> {
        self.enrol().await?;
        self.may_link()?;
        let left = self.bus.house.store.detach(&self.key, table, self.now()).await?.board()?;
        self.show(left.ok_or(Refusal::new("leave-last"))?);
        Ok(())
    }
}
