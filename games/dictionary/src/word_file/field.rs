//! The names that a table's header and JSON's keys give to an idiom, a reading and a meaning.

use super::{cause::Cause, given::Given};
use crate::Record;

const IDIOM: &str = "word words idiom idioms answer answers chengyu phrase term chinese hanzi simplified \
    traditional 成语 成語 词语 詞語 词 詞 词条 詞條 词目 詞目 答案 成语名称 成語名稱 名称 名稱 简体 簡體 繁体 繁體";
const READING: &str = "pinyin reading pronunciation 拼音 读音 讀音 发音 發音";
/// Such a column has pinyin in the mainland's lists, and zhuyin in Taiwan's, which often have pinyin beside it.
const OTHER_READING: &str = "注音 zhuyin bopomofo";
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
        let reading = loose(READING).or_else(|| loose(OTHER_READING));
        Some(Self { idiom: exact(IDIOM)?, reading, meaning: loose(MEANING) })
    }

    /// The row whose values `value` gives, by their places.
    pub fn row<T: AsRef<str>>(self, value: impl Fn(usize) -> Result<T, Cause>) -> Result<Given, Cause> {
        let idiom = value(self.idiom)?;
        let record = Record::new(idiom.as_ref())?;
        let (reading, meaning) =
            (self.reading.map(&value).transpose()?, self.meaning.map(&value).transpose()?);
        let [reading, meaning] = [&reading, &meaning].map(|text| text.as_ref().map_or("", T::as_ref));
        Given::new(record, idiom.as_ref(), reading, meaning)
    }
}
