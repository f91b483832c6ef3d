//! `/idiom`: anyone looks an idiom up, and bot admins change the dictionary.

mod edit;
mod idiom;
mod look_up;

use teahouse::{
    Lang, Refusal,
    command::{Role, Spec},
    game::CommandContext,
    view::View,
};

pub use self::idiom::Spell;
use crate::{
    BadRecord, Dictionary, Record, ordinary_text,
    reading::BadReading,
    word::{Malformed, is_chinese},
};

/// The command's translations, for the manifest.
pub const TEXTS: [(Lang, &str); 3] = [
    (Lang::En, include_str!("../../locales/en.ftl")),
    (Lang::ZhCn, include_str!("../../locales/zh-CN.ftl")),
    (Lang::ZhTw, include_str!("../../locales/zh-TW.ftl")),
];

/// The command's declaration. `show` comes first, so it is the default subcommand.
pub fn command() -> Spec {
    let edit = |name, aliases| Spec::new(name).aliases(aliases).required_text("idiom").role(Role::BotAdmin);
    Spec::new("idiom")
        .aliases(&["查成语", "查成語"])
        .subcommand(Spec::new("show").aliases(&["查询", "查詢"]).text("idiom"))
        .subcommand(edit("add", &["添加", "新增"]))
        .subcommand(edit("remove", &["删除", "刪除"]))
        .subcommand(edit("fix", &["更正"]))
        .subcommand(Spec::new("changes").aliases(&["改动", "改動"]).text("page").role(Role::BotAdmin))
}

/// Answers the command. A change applies when the game is next built, by [`Dictionary::load`].
pub fn answer(dictionary: &Dictionary, spell: Spell, cx: &mut CommandContext) -> Result<View, Refusal> {
    let text = ordinary_text(cx.call().text());
    // No idiom, or another word before it, as in `delete 一心一意`.
    let opens_in_latin = text.starts_with(|it: char| it.is_ascii_alphabetic());
    let is_unclear = !text.contains(char::is_alphanumeric)
        || opens_in_latin && text.contains(is_chinese)
        || ["help", "帮助", "幫助"].contains(&&*text.to_lowercase());
    let record = || Record::from_line(&text);
    match cx.call().subcommand() {
        Some("changes") => edit::list(dictionary, cx),
        _ if is_unclear => Ok(View::new(cx.say("dictionary-usage"))),
        Some("add") => edit::add(dictionary, record()?, spell, cx).map(View::new),
        Some("remove") => edit::remove(dictionary, &record()?, cx).map(View::new),
        Some("fix") => edit::fix(dictionary, record()?, spell, cx).map(View::new),
        _ => look_up::answer(dictionary, &text, spell, cx),
    }
}

impl From<BadRecord> for Refusal {
    fn from(fault: BadRecord) -> Self {
        match fault {
            BadRecord::StopWord => Self::new("dictionary-stop-word"),
            BadRecord::Word(Malformed::Length(count)) => Self::new("dictionary-length").with("count", count),
            BadRecord::Word(Malformed::NotChinese(_)) => Self::new("dictionary-not-chinese"),
            BadRecord::Word(Malformed::NoReading(character)) => {
                Self::new("dictionary-no-reading").with("character", character)
            }
            BadRecord::Reading(BadReading::Count) => Self::new("dictionary-syllable-count"),
            BadRecord::Reading(BadReading::Syllable { character, syllable, known }) => {
                Self::new("dictionary-syllable")
                    .with("character", character)
                    .with("syllable", syllable)
                    .with("known", known)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_key() {
        let [english, simplified, traditional] = TEXTS.map(|(_, source)| {
            let entries = source.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_lowercase()));
            entries.filter_map(|line| line.split(' ').next()).collect::<Vec<_>>()
        });
        assert_eq!([&simplified, &traditional], [&english; 2]);
    }
}
