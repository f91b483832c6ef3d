//! Shuangpin (双拼), in which one key types an initial and one key a final.

/// The keys that both layouts have. Each item is a key, and then the pinyin that it types.
const SHARED: &str = "vzh ich ush qiu ruan rüan tue tüe ouo song siong fen geng hang jan vui mian";
const XIAOHE: &str = "wei yun yün pie dai king kuai liang luang zou xia xua cao vü bin niao";
const SOGOU: &str = "wia wua rer yuai yü pun pün diang duang kao lai ;ing zei xie ciao bou nin";

/// A way to lay the sounds out on a keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Xiaohe,
    Sogou,
}

impl Layout {
    /// The key of an initial or a final. One with no key of its own is typed as it is spelt.
    pub fn key(self, part: &str) -> &str {
        let own = if self == Self::Xiaohe { XIAOHE } else { SOGOU };
        let mut keys = SHARED.split(' ').chain(own.split(' ')).filter_map(|item| item.split_at_checked(1));
        keys.find(|(_, pinyin)| *pinyin == part).map_or(part, |(key, _)| key)
    }

    /// The two keys of a syllable that has no initial.
    pub fn alone(self, rime: &str) -> String {
        match self {
            Self::Sogou => format!("o{}", self.key(rime)),
            Self::Xiaohe if rime.len() == 2 => rime.into(),
            Self::Xiaohe => rime.chars().take(1).chain(self.key(rime).chars()).collect(),
        }
    }
}
