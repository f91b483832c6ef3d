//! What players see: captions, buttons, pictures and text boards.

pub mod board;
mod example;
mod labels;
pub mod notation;
pub mod picture;
mod review;
pub mod share_posts;
pub mod sheet;
mod shuangpin;
pub mod text_board;
