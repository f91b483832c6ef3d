//! Draws the board, its other pages and the certificate.

mod board;
mod certificate;
mod example;
mod heading;
mod layout;
mod legend;
pub mod palette;
mod review;
mod sheet;
mod tile;

pub use board::draw as board;
pub use certificate::draw as certificate;
pub use example::{Explained, draw as example};
pub use palette::Palette;
pub use review::draw as review;
pub use sheet::draw as sheet;
pub use tile::NO_INITIAL;
