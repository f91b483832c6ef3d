//! The names that a table's header and JSON's keys give to an idiom, a reading and a meaning.

use super::Cause;
use crate::dictionary::Record;

const IDIOM: &str = "word words idiom idioms answer answers chengyu phrase term chinese hanzi simplified \
    traditional 成语 成語 词语 詞語 词 詞 词条 詞條 词目 詞目 答案 成语名称 成語名稱 名称 名稱 简体 簡體 繁体 繁體";
const READING: &str = "pinyin reading pronunciation 拼音 读音 讀音";
const MEANING: &str = "explanation meaning definition gloss translation description english \
    释义 釋義 解释 解釋 意思 含义 含義 词义 詞義 说明 說明";

/// Where the three fields are among some named values.
#[derive(Clone, Copy)]
pub struct Fields {
    pub idiom: usize,
    pub reading: Option<usize>,
    pub meaning: Option<usize>,
}

impl Fields {
    /// `None` if no name is the idiom's. Of two names for a field, the one listed first wins. A reading's
    /// or a meaning's may be part of a longer one, such as `汉语拼音`.
    pub fn find<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let plain = |name: &str| name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
        let names: Vec<_> = names.into_iter().map(plain).collect();
        let exact = |known: &str| known.split(' ').find_map(|known| names.iter().position(|it| it == known));
        let loose = |known: &str| {
            exact(known)
                .or_else(|| known.split(' ').find_map(|known| names.iter().position(|it| it.contains(known))))
        };
        Some(Self { idiom: exact(IDIOM)?, reading: loose(READING), meaning: loose(MEANING) })
    }

    /// The record whose values `value` gives, by their places.
    pub fn record<T: AsRef<str>>(self, value: impl Fn(usize) -> Result<T, Cause>) -> Result<Record, Cause> {
        let mut record = Record::new(value(self.idiom)?.as_ref())?;
        if let Some(place) = self.reading {
            record = record.with_reading(value(place)?.as_ref())?;
        }
        if let Some(place) = self.meaning {
            record = record.with_meaning(value(place)?.as_ref());
        }
        Ok(record)
    }
}
