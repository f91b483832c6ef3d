//! The sizes that the board and the sheet share, in pixels.

pub const WIDTH: i32 = 760;
/// Chat apps shrink taller pictures. Rows get shorter as more are added, to stay within this height.
pub const MAX_HEIGHT: i32 = 1280;
pub const MARGIN: i32 = 20;
pub const GAP: i32 = 6;
pub const HEADING_HEIGHT: i32 = 92;
