//! 成语接龙 for Teahouse: each Chinese idiom begins where the last one ended.
//!
//! Add [`Chain`] to an app. `/chain` starts a race in a group, or a game against the computer in private, and
//! `/chain turns` opens a lobby.

mod game;
mod input;
mod rules;
mod settings;
mod view;

pub use game::Chain;
pub use input::moves::Move;
pub use rules::state::State;
pub use settings::Settings;
