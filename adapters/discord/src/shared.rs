//! What both halves of the adapter use: the one that receives events, and the one that sends messages.

use std::sync::{Arc, OnceLock};

use serenity::all::ApplicationId;

use crate::{history::History, permissions::Reminders, published::Published, rest::Rest, router::Router};

pub(crate) struct Shared {
    pub rest: Arc<Rest>,
    pub router: Router,
    pub history: History,
    pub published: Arc<Published>,
    pub reminders: Arc<Reminders>,
    /// Known from the first session on.
    pub application: OnceLock<ApplicationId>,
}

impl Shared {
    pub fn new(rest: Arc<Rest>) -> Self {
        let published = Arc::<Published>::default();
        Self {
            router: Router::new(rest.clone(), published.clone()),
            rest,
            published,
            history: History::default(),
            reminders: Arc::default(),
            application: OnceLock::new(),
        }
    }
}
