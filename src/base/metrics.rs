//! What the bot counts, for `/metrics` and `/status`.
#![cfg_attr(not(feature = "http"), allow(dead_code))]

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

/// Series that one label tells apart.
pub(crate) type By<M> = Family<[(&'static str, &'static str); 1], M>;

pub(crate) struct Metrics {
    registry: Registry,
    events: By<Counter>,
    refusals: By<Counter>,
    rate_limits: By<Counter>,
    undelivered: By<Counter>,
    errors: By<Counter>,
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
        Self {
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
