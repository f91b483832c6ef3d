//! Telegram's limits. Lengths are budgeted in UTF-16 units, the strictest reading of "characters".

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
