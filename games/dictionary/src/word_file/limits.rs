//! How large a word file may be. Together these keep a reload, which holds the old list and the new one,
//! well under 512 MiB of memory.

/// The most mebibytes in a file, both as it is saved and as UTF-8.
pub const FILE_MIB: u64 = 32;
/// The most rows in a file, counting repeats and skipped rows.
pub const ROWS: usize = 200_000;
/// The most lines in a list or a table, counting blank ones and comments.
pub const LINES: usize = 1_000_000;
/// The most bytes in a row, or in a JSON key. This also limits a row's cells, members and nesting.
pub const ROW_BYTES: usize = 64 << 10;
/// What is wrong with a row that has more.
pub const LONG_ROW: &str = "starts a row of over 64 KiB; shorten it, or close its quotation mark";
