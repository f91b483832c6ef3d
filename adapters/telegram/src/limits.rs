//! Telegram's limits. Lengths are budgeted in UTF-16 units, the strictest reading of "characters".

use std::time::Duration;

/// A message's text: <https://core.telegram.org/bots/api#sendmessage>.
pub const TEXT: usize = 4096;
/// A photo's caption: <https://core.telegram.org/bots/api#sendphoto>.
pub const CAPTION: usize = 1024;
/// The answer to a press: <https://core.telegram.org/bots/api#answercallbackquery>.
pub const TOAST: usize = 200;
/// Entries in a menu: <https://core.telegram.org/bots/api#setmycommands>.
pub const MENU_ENTRIES: usize = 100;
/// A menu entry's description: <https://core.telegram.org/bots/api#botcommand>.
pub const MENU_DESCRIPTION: usize = 256;
/// The profile's description: <https://core.telegram.org/bots/api#setmydescription>.
pub const DESCRIPTION: usize = 512;
/// Its short description: <https://core.telegram.org/bots/api#setmyshortdescription>.
pub const SHORT_DESCRIPTION: usize = 120;
/// Messages to one group in a minute: <https://core.telegram.org/bots/faq>. Bot authors report the same figure for
/// edits. None is known for reactions.
pub const GROUP_MESSAGES_PER_MINUTE: u32 = 20;
/// Lower chat ids are those of supergroups and channels: <https://core.telegram.org/api/bots/ids>.
pub const LOWEST_BASIC_GROUP: i64 = -999_999_999_999;
/// Buttons in a row. Undocumented: the figure that bot authors report.
pub const BUTTONS_PER_ROW: usize = 8;
/// Buttons on a message. Likewise undocumented.
pub const BUTTONS: usize = 100;
/// Styled stretches of a message. Likewise undocumented.
pub const ENTITIES: usize = 100;
/// The bytes of a webhook's secret.
pub const WEBHOOK_SECRET: usize = 256;
/// The ports that Telegram's own server posts to: <https://core.telegram.org/bots/api#setwebhook>.
pub const WEBHOOK_PORTS: [u16; 4] = [443, 80, 88, 8443];
/// The updates that one poll returns: <https://core.telegram.org/bots/api#getupdates>.
pub const BATCH: usize = 100;
/// A poll that repeats the last one's offset sooner than this gets one update only. Undocumented: the rule
/// is in the source of the Bot API server.
pub const REPEATED_OFFSET: Duration = Duration::from_millis(500);
