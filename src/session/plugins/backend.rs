//! What a plug-in's call reads from the store.

use std::sync::Arc;

use async_trait::async_trait;
use tokio::runtime::Handle;

use crate::base::{ChatKey, Subject};
use crate::game::Credit;
use crate::plugin::{
    Attempt, Backend, GameResult, GameSummary, Leader, Period, Player, Read, Record, RecordKind, Rows,
};
use crate::registry::Registry;
use crate::services::{Services, request};
use crate::session::incoming::Incoming;
use crate::store::{ChatRow, Leaderboard, PluginInChat, Scope, StoreError};
use crate::{Day, Error, Lang, PlayerId};

/// One plug-in's way to the store, for one chat.
pub(super) struct ChatBackend {
    pub services: Arc<Services>,
    pub registry: Arc<Registry>,
    pub of: PluginInChat,
    pub chat: ChatKey,
    pub chat_row: ChatRow,
    pub lang: Lang,
    /// The bot's own runtime.
    pub runtime: Handle,
    /// The event of a command.
    pub event: Option<Arc<Incoming>>,
}

fn count(number: i64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

impl ChatBackend {
    /// Runs work that holds something of a game's or a platform's. A plug-in's own threads may stop at any moment.
    async fn apart<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> Result<T, Error> {
        self.runtime.spawn(work).await.map_err(Error::new)?
    }

    async fn ask<T, F: Future<Output = Result<T, StoreError>>>(
        &self,
        read: impl Fn() -> F,
    ) -> Result<T, Error> {
        self.services.patiently(read).await.map_err(Error::new)
    }
}

#[async_trait]
impl Backend for ChatBackend {
    async fn read(&self, read: &Read) -> Result<Rows, Error> {
        self.ask(|| self.services.store.read_for_plugin(self.of, read.clone())).await
    }

    async fn players(&self, ids: Vec<PlayerId>) -> Result<Vec<Player>, Error> {
        self.ask(|| self.services.store.named_in(self.of.chat_id, ids.clone())).await
    }

    async fn is_chat_admin(&self) -> Result<bool, Error> {
        let Some(event) = self.event.clone() else { return Ok(false) };
        if let Some(known) = event.is_chat_admin() {
            return Ok(known);
        }
        self.apart(async move {
            request(event.connection.adapter.is_admin(&event.chat, &event.sender.id))
                .await
                .map_err(Error::new)
        })
        .await
    }

    fn games(&self) -> Vec<GameSummary> {
        let games =
            self.registry.directory.games.iter().filter(|game| !self.chat_row.settings.off.contains(game.id));
        games
            .map(|game| {
                let title = game.title.get(self.lang).to_owned();
                GameSummary { id: game.id, title, command: game.start_command(), has_daily: game.daily }
            })
            .collect()
    }

    async fn record(&self, player: PlayerId, game: &str, kind: RecordKind) -> Result<Record, Error> {
        let record =
            self.ask(|| self.services.store.record(player, game, kind, self.services.today())).await?;
        let [played, won, streak, best_streak] =
            [record.played, record.won, record.streak, record.best].map(count);
        Ok(Record { played, won, streak, best_streak })
    }

    async fn leaders(&self, game: &str, period: Period) -> Result<Vec<Leader>, Error> {
        let wins = Leaderboard { game, name: Credit::WINS, scope: Scope::Chat, chat_id: self.of.chat_id };
        let places = self.ask(|| self.services.store.leaders(wins, period)).await?;
        Ok(places
            .into_iter()
            .map(|place| Leader { player: place.player, wins: count(place.value) })
            .collect())
    }

    async fn attempt(&self, player: PlayerId, game: &str, day: Day) -> Result<Attempt, Error> {
        let (store, id) =
            (&self.services.store, self.registry.game(game).map_or("", |game| game.manifest.id));
        Ok(match self.ask(|| store.progress(player, game, day, self.of.chat_id)).await? {
            Attempt::NotBegun if self.ask(|| store.has_erased_attempt(id, day, player)).await? => {
                Attempt::EndedWithoutResult
            }
            attempt => attempt,
        })
    }

    async fn daily_results(&self, game: &str, day: Day) -> Result<Vec<GameResult>, Error> {
        let lines =
            self.ask(|| self.services.store.daily_results(game, day, &self.chat_row, Scope::Chat)).await?;
        Ok(lines.into_iter().filter_map(|line| line.result).collect())
    }

    async fn daily_answer(&self, game: &str, day: Day) -> Result<Option<String>, Error> {
        let Some(game) = self.registry.game(game).filter(|_| day < self.services.today()) else {
            return Ok(None);
        };
        let Some(puzzle) = self.ask(|| self.services.store.puzzle(game.manifest.id, day)).await? else {
            return Ok(None);
        };
        let (game, subject, lang) = (game.clone(), Subject::Chat(self.chat.clone()), self.lang);
        self.apart(async move {
            game.call(subject, move |game| {
                Ok(game.rules.reveal(&puzzle, lang).map(|it| game.catalog.say(lang, &it)))
            })
            .await
        })
        .await
    }
}
