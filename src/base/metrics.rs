//! What the bot counts, for `/metrics` and `/status`.
#![cfg_attr(not(feature = "http"), allow(dead_code))]

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Series that one label tells apart.
pub(crate) type By<M> = Family<[(&'static str, &'static str); 1], M>;

pub(crate) struct Metrics {
    registry: Registry,
    events: By<Counter>,
    refusals: By<Counter>,
    rate_limits: By<Counter>,
    undelivered: By<Counter>,
    errors: By<Counter>,
    finished_games: By<Counter>,
    last_delivery: By<Gauge>,
    pub active_players: Gauge,
    pub active_chats: Gauge,
    pub store_bytes: Gauge,
    pub store_up: Gauge,
    pub store_trips: Counter,
    pub latency: Histogram,
    pub active_games: By<Gauge>,
    pub pending_boards: Gauge,
    pub online: By<Gauge>,
}

/// Whose fault an error is.
#[derive(Clone, Copy)]
pub(crate) enum Fault {
    Game,
    Store,
    Platform,
}

impl Fault {
    pub const ALL: [Self; 3] = [Self::Game, Self::Store, Self::Platform];
}

fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}

impl Default for Metrics {
    fn default() -> Self {
        let mut registry = Registry::with_prefix("teahouse");
        let latency = Histogram::new(exponential_buckets(0.001, 2.0, 14));
        registry.register("event_seconds", "From an event's arrival to its commit", latency.clone());
        let build: By<Gauge> = add(&mut registry, "build_info", "Always 1, with the version as a label");
        build.get_or_create(&[("version", VERSION)]).set(1);
        Self {
            finished_games: add(&mut registry, "finished_games", "Games that have ended"),
            last_delivery: add(
                &mut registry,
                "last_delivery_timestamp_seconds",
                "When a platform last took a message",
            ),
            active_players: add(&mut registry, "active_players", "Players of the last 24 hours"),
            active_chats: add(&mut registry, "active_chats", "Chats with play in the last 24 hours"),
            store_bytes: add(&mut registry, "store_size_bytes", "The size of the database"),
            store_up: add(&mut registry, "store_up", "Whether the store answered for these metrics"),
            events: add(&mut registry, "events", "Commands, presses and possible moves"),
            refusals: add(&mut registry, "refusals", "Refusals and other short notices"),
            rate_limits: add(&mut registry, "rate_limits", "Requests that a platform put off"),
            undelivered: add(&mut registry, "undelivered", "Messages that were given up"),
            errors: add(&mut registry, "errors", "Failures of a game, the store or a platform"),
            store_trips: add(&mut registry, "store_trips", "Jobs given to the store"),
            active_games: add(&mut registry, "active_games", "Unfinished games in the store"),
            pending_boards: add(&mut registry, "owed_boards", "Boards that are behind their games"),
            online: add(&mut registry, "online", "Whether a platform is connected"),
            latency,
            registry,
        }
    }
}

impl Metrics {
    pub fn events(&self, platform: &'static str) -> Counter {
        self.events.get_or_create_owned(&[("platform", platform)])
    }

    pub fn refusals(&self, platform: &'static str) -> Counter {
        self.refusals.get_or_create_owned(&[("platform", platform)])
    }

    pub fn rate_limits(&self, platform: &'static str) -> Counter {
        self.rate_limits.get_or_create_owned(&[("platform", platform)])
    }

    pub fn undelivered(&self, platform: &'static str) -> Counter {
        self.undelivered.get_or_create_owned(&[("platform", platform)])
    }

    pub fn finished_games(&self, game: &'static str) -> Counter {
        self.finished_games.get_or_create_owned(&[("game", game)])
    }

    /// In seconds since the Unix epoch; 0 until the first.
    pub fn last_delivery(&self, platform: &'static str) -> Gauge {
        self.last_delivery.get_or_create_owned(&[("platform", platform)])
    }

    pub fn errors(&self, fault: Fault) -> Counter {
        self.errors.get_or_create_owned(&[("source", ["game", "store", "platform"][fault as usize])])
    }

    /// Everything, in the OpenMetrics text format.
    pub fn encode(&self) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}
