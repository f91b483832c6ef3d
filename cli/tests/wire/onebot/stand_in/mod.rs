//! A stand-in for NapCat, with the QQ behind it. It records whatever would be unsafe on QQ as a violation.
//!
//! ```ignore
//! let napcat = NapCat::serve().await;
//! let bot = Bot::start(&napcat.config(), &[]);
//! napcat.connected().await;
//! let ann = napcat.person(ANN, "Ann");
//! ann.say("/handle");
//! ann.sees("10 guesses left").await;
//! ```

mod actions;
mod events;
mod person;
mod post;
mod socket;
mod state;

pub use person::Person;
pub use post::{Place, Post};
pub use socket::NapCat;

pub const TOKEN: &str = "napcat+s3cret";
pub const BOT: i64 = 3_000_000_001;
pub const GROUP: i64 = 700_000_001;
/// These two are the bot's friends. Everyone else is a stranger.
pub const ANN: i64 = 2_500_000_001;
pub const BOB: i64 = 2_500_000_002;
