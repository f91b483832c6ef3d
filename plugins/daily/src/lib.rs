//! `/daily`: today's puzzles of every game, a post of them each day, and reminders of streaks.

mod plugin;
mod post;
mod puzzles;
mod reminder;
mod today;

pub use plugin::Daily;
