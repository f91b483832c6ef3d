//! What a plug-in may know and ask for during one call.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::SystemTime;

use jiff::tz::TimeZone;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::backend::{Backend, Effects, Post, Read};
use super::records::Records;
use super::results::Player;
use super::schedule::Schedule;
use super::scope::Scope;
use super::storage::{check_name, parse};
use crate::adapter::Chat;
use crate::base::{Catalog, Millis, Rng, millis, system_time, zone_name};
use crate::game::Options;
use crate::view::View;
use crate::{Day, Error, Lang, Phrase, PlayerId, TimeOfDay};

const MAX_POSTS: usize = 5;

/// Where and when a call is made.
#[derive(Clone)]
pub(crate) struct Place {
    pub platform: &'static str,
    pub chat: Chat,
    pub owner: Option<PlayerId>,
    pub lang: Lang,
    pub options: Options,
    pub catalog: Arc<Catalog>,
    pub now: Millis,
    pub zone: TimeZone,
    pub bot_zone: TimeZone,
}

/// The context of one call of a [`Plugin`](super::Plugin). Every call is about one chat.
pub struct Context {
    pub(crate) place: Place,
    pub(crate) backend: Arc<dyn Backend>,
    pub(crate) rng: Rng,
    pub(crate) effects: Effects,
}

/// The chat, the language and the time.
impl Context {
    /// The name of the chat's platform, such as `telegram`.
    pub fn platform(&self) -> &'static str {
        self.place.platform
    }

    /// The chat, and the topic in it.
    pub fn chat(&self) -> &Chat {
        &self.place.chat
    }

    /// The player whose private chat this is, if it is one.
    pub fn chat_owner(&self) -> Option<PlayerId> {
        self.place.owner
    }

    /// This chat's value of one of the plug-in's [options](super::Plugin::options); empty for an unknown name.
    pub fn option(&self, name: &str) -> &str {
        self.place.options.get(name)
    }

    /// The language to write in: the caller's for a command that is not [public](super::Spec::public), and
    /// otherwise the chat's.
    pub fn lang(&self) -> Lang {
        self.place.lang
    }

    /// A key or a [`Phrase`], in that language.
    pub fn say(&self, phrase: impl Into<Phrase>) -> String {
        self.place.catalog.say(self.place.lang, &phrase.into())
    }

    /// When the call began.
    pub fn now(&self) -> SystemTime {
        system_time(self.place.now)
    }

    /// The date in the chat's time zone at a moment.
    pub fn local_day(&self, at: SystemTime) -> Day {
        Day::at(millis(at.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()), &self.place.zone)
    }

    /// The time that the chat's clocks show at a moment.
    pub fn local_time(&self, at: SystemTime) -> TimeOfDay {
        TimeOfDay::at(millis(at.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()), &self.place.zone)
    }

    /// The name of the chat's time zone, which is the bot's unless `/settings` has set one.
    pub fn time_zone(&self) -> String {
        zone_name(&self.place.zone)
    }

    /// The date in the bot's time zone, which daily puzzles and leaderboards follow.
    pub fn puzzle_day(&self) -> Day {
        Day::at(self.place.now, &self.place.bot_zone)
    }

    /// When that day ends.
    pub fn puzzle_day_end(&self) -> SystemTime {
        system_time(self.puzzle_day().end(&self.place.bot_zone))
    }

    /// A freshly seeded generator.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// A player with their name, unless they have been erased.
    pub async fn player(&self, id: PlayerId) -> Result<Option<Player>, Error> {
        Ok(self.backend.players(vec![id]).await?.pop())
    }

    /// Whether the caller of the command is an admin of this chat or of the bot. This can cost a request to the
    /// platform, so test cheaper conditions first. It is false in an event.
    pub async fn is_chat_admin(&self) -> Result<bool, Error> {
        self.backend.is_chat_admin().await
    }

    /// The bot's games, records and leaderboards.
    pub fn records(&self) -> Records {
        Records(self.backend.clone())
    }
}

/// Storage. A key has up to 200 bytes, a value up to 16 KiB of JSON, and one scope up to 10,000 values.
impl Context {
    /// A stored value.
    pub async fn get<T: DeserializeOwned>(&mut self, scope: Scope, key: &str) -> Result<Option<T>, Error> {
        let rows = self.effects.read(&*self.backend, Read::Key(scope, key.into())).await?;
        rows.first().map(parse).transpose()
    }

    /// Stores a value.
    pub fn set(&mut self, scope: Scope, key: &str, value: &impl Serialize) -> Result<(), Error> {
        self.effects.write(scope, key, Some(serde_json::to_string(value).map_err(Error::new)?))
    }

    /// Removes a value.
    pub fn remove(&mut self, scope: Scope, key: &str) -> Result<(), Error> {
        self.effects.write(scope, key, None)
    }

    /// Changes a value, which starts as its default, and returns the new one. No other call's change is lost.
    pub async fn update<T>(
        &mut self,
        scope: Scope,
        key: &str,
        change: impl FnOnce(&mut T),
    ) -> Result<T, Error>
    where
        T: Serialize + DeserializeOwned + Default,
    {
        let mut value = self.get(scope, key).await?.unwrap_or_default();
        change(&mut value);
        self.set(scope, key, &value).map(|()| value)
    }

    /// The keys that start with `prefix`, in order, with their values.
    pub async fn list<T: DeserializeOwned>(
        &mut self,
        scope: Scope,
        prefix: &str,
    ) -> Result<Vec<(String, T)>, Error> {
        let rows = self.effects.read(&*self.backend, Read::Prefix(scope, prefix.into())).await?;
        rows.iter().map(|row| Ok((row.key.clone(), parse(row)?))).collect()
    }

    /// Each player who has a [`Scope::Member`] value under this key, in the order of their ids, with that value.
    pub async fn list_members<T: DeserializeOwned>(&mut self, key: &str) -> Result<Vec<(Player, T)>, Error> {
        let rows = self.effects.read(&*self.backend, Read::Members(key.into())).await?;
        let member = |row| if let Scope::Member(id) = row { Some(id) } else { None };
        let rows: HashMap<_, _> = rows.iter().filter_map(|row| Some((member(row.scope)?, row))).collect();
        let players = self.backend.players(rows.keys().copied().collect()).await?;
        let pairs = players.into_iter().filter_map(|player| Some((*rows.get(&player.id)?, player)));
        pairs.map(|(row, player)| Ok((player, parse(row)?))).collect()
    }
}

/// Messages and schedules.
impl Context {
    /// Answers the command: privately where the platform allows, unless the command is
    /// [public](super::Spec::public). It replaces the message of a [menu](crate::view::Button::menu) button.
    /// An event has no sender, so there it is a [post](Self::post).
    pub fn reply(&mut self, view: View) {
        self.effects.reply = Some(view);
    }

    /// Answers the command with up to 200 characters that soon go, such as a toast. A reply takes its place.
    pub fn notify(&mut self, phrase: impl Into<Phrase>) {
        self.effects.notice = Some(self.say(phrase));
    }

    /// Posts a message to the chat. It is stored until it has been sent. A call may make five posts.
    pub fn post(&mut self, view: View) -> Result<(), Error> {
        self.add_post(Post { name: None, is_anew: false, view })
    }

    /// As [`post`](Self::post), but it edits the message that was last shown in this chat under this name, if
    /// there is one. A name is forgotten after 30 days without a change.
    pub fn show(&mut self, name: &str, view: View) -> Result<(), Error> {
        self.add_post(Post { name: Some(name.into()), is_anew: false, view })
    }

    /// As [`show`](Self::show), but it is posted at the foot of the chat, and the earlier message is deleted.
    pub fn show_anew(&mut self, name: &str, view: View) -> Result<(), Error> {
        self.add_post(Post { name: Some(name.into()), is_anew: true, view })
    }

    fn add_post(&mut self, mut post: Post) -> Result<(), Error> {
        if let Some(name) = &post.name {
            check_name(name)?;
            let earlier = self.effects.posts.extract_if(.., |it| it.name.as_ref() == Some(name));
            post.is_anew |= earlier.last().is_some_and(|it| it.is_anew);
        }
        if self.effects.posts.len() >= MAX_POSTS {
            return Err(Error::new(format!("one call may make {MAX_POSTS} posts at most")));
        }
        self.effects.posts.push(post);
        Ok(())
    }

    /// Has [`Event::Due`](super::Event::Due) come in this chat and topic, in place of any schedule with this name
    /// in the chat, and returns its first time. One that repeats ends if the bot can no longer post there.
    pub fn schedule(&mut self, name: &str, schedule: Schedule) -> Result<SystemTime, Error> {
        let first = schedule.first_time(self.place.now, &self.place.zone);
        self.effects.set_schedule(name, Some((schedule, first))).map(|()| system_time(first))
    }

    /// Ends this chat's schedule with this name, if there is one.
    pub fn cancel(&mut self, name: &str) -> Result<(), Error> {
        self.effects.set_schedule(name, None)
    }

    /// When this chat's schedule with this name is next due, if there is one.
    pub async fn scheduled(&mut self, name: &str) -> Result<Option<SystemTime>, Error> {
        let due = match self.effects.schedules.get(name) {
            Some(changed) => changed.map(|(_, first)| first),
            None => {
                let rows = self.effects.read(&*self.backend, Read::Schedule(name.into())).await?;
                rows.first().map(parse).transpose()?
            }
        };
        Ok(due.map(system_time))
    }
}
