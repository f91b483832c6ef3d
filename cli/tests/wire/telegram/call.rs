//! A call to the Bot API, as the stand-in receives it.

use std::{collections::HashMap, time::Instant};

use serde_json::Value;
use tokio::sync::oneshot;

/// A request from the bot.
pub struct Call {
    pub method: String,
    pub params: Value,
    pub files: HashMap<String, Vec<u8>>,
    pub at: Instant,
}

/// A test's request to delay the answer to one call.
pub(super) struct PlannedHold {
    pub picks: Box<dyn FnMut(&Call) -> bool + Send>,
    pub reached: oneshot::Sender<()>,
    pub released: oneshot::Receiver<()>,
}
