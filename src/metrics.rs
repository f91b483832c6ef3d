//! What the bot counts, for `/metrics` and `/status`.

use prometheus_client::{
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

/// Series that one label tells apart.
pub(crate) type By<M> = Family<[(&'static str, &'static str); 1], M>;

pub(crate) struct Metrics {
    registry: Registry,
    events: By<Counter>,
    refusals: By<Counter>,
    rate_limits: By<Counter>,
    errors: By<Counter>,
    pub latency: Histogram,
    pub active_games: By<Gauge>,
    pub owed_boards: Gauge,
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

impl Default for Metrics {
    fn default() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("teahouse"),
            events: By::default(),
            refusals: By::default(),
            rate_limits: By::default(),
            errors: By::default(),
            latency: Histogram::new(exponential_buckets(0.001, 2.0, 14)),
            active_games: By::default(),
            owed_boards: Gauge::default(),
            online: By::default(),
        };
        let registry = &mut metrics.registry;
        registry.register("events", "Commands, presses and possible moves", metrics.events.clone());
        registry.register("refusals", "Refusals and other short notices", metrics.refusals.clone());
        registry.register("rate_limits", "Requests that a platform put off", metrics.rate_limits.clone());
        registry.register("errors", "Failures of a game, the store or a platform", metrics.errors.clone());
        registry.register("event_seconds", "From an event's arrival to its commit", metrics.latency.clone());
        registry.register("active_games", "Unfinished games in the store", metrics.active_games.clone());
        registry.register("owed_boards", "Boards that are behind their games", metrics.owed_boards.clone());
        registry.register("online", "Whether a platform is connected", metrics.online.clone());
        metrics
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
