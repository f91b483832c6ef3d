//! The dictionary in use. Changes from chat win over the word file, which wins over the built-in idioms.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::OnceLock,
};

use teahouse::{Error, Lang, Load, Phrase};

use super::{
    Change, Level, Record, Status, built_in,
    word::{Characters, Word},
    word_file,
};

/// The idioms that can be guessed, and those among them that can be answers.
#[derive(Debug)]
pub struct Dictionary {
    /// The operator's idioms: sorted, and unique by key.
    from_file: Vec<Record>,
    /// What bot admins have changed, by key.
    changes: BTreeMap<Characters, Change>,
    /// The keys of each level's answers, sorted.
    pools: [Vec<Characters>; Level::ALL.len()],
    /// The idioms of the file and of the changes, by the letters of their readings. The first search fills it.
    pub(crate) own_by_pinyin: OnceLock<BTreeMap<String, Vec<Characters>>>,
}

/// An operator's word file, and what its idioms do to the built-in answers.
#[derive(Clone, Copy, Debug)]
pub enum WordFile<'a> {
    /// They are the only answers, at every level.
    Replaces(&'a Path),
    /// They join the answers of every level.
    Adds(&'a Path),
}

impl Dictionary {
    /// The built-in idioms, with those of a word file and the changes in the game's stored space.
    pub fn load(file: Option<WordFile>, cx: &Load) -> Result<Self, Error> {
        match file {
            None => Self::common(),
            Some(WordFile::Replaces(path)) => Self::with_answers(word_file::load(path, cx)?),
            Some(WordFile::Adds(path)) => {
                Self::with_answers(word_file::load(path, cx)?).and_built_in_answers()
            }
        }
        .with_changes(cx)
    }

    /// The built-in idioms and levels.
    pub(crate) fn common() -> Self {
        Self::with_answers(Vec::<Record>::new()).and_built_in_answers()
    }

    /// The built-in idioms, with `records` as the answers at every level.
    pub(crate) fn with_answers(records: Vec<impl Into<Record>>) -> Self {
        let mut records: Vec<Record> = records.into_iter().map(Into::into).collect();
        records.sort_by_key(Record::key);
        records.dedup_by_key(|record| record.key());
        let pools = Level::ALL.map(|_| records.iter().map(Record::key).collect());
        Self { from_file: records, changes: BTreeMap::new(), pools, own_by_pinyin: OnceLock::new() }
    }

    fn and_built_in_answers(mut self) -> Self {
        for (pool, level) in self.pools.iter_mut().zip(Level::ALL) {
            pool.extend(built_in::answers(level));
            pool.sort();
            pool.dedup();
        }
        self
    }

    /// The keys of a level's answers: sorted, and never empty.
    pub fn pool(&self, level: Level) -> &[Characters] {
        &self.pools[level as usize]
    }

    /// The known idiom with this key.
    pub fn word(&self, key: Characters) -> Option<Word> {
        let unchanged = || self.unchanged(key);
        match self.changes.get(&key) {
            None => unchanged(),
            Some(change) => match change.status {
                Status::Removed => None,
                Status::Kept => change.record.apply_reading(unchanged()?),
                Status::Added => change.record.apply_reading(unchanged().or_else(|| change.record.word())?),
            },
        }
    }

    /// The idiom with this key, as it would be if bot admins had changed nothing.
    pub(crate) fn unchanged(&self, key: Characters) -> Option<Word> {
        self.file_record(key).map_or_else(|| built_in::get(key), Record::word)
    }

    fn file_record(&self, key: Characters) -> Option<&Record> {
        self.from_file.get(self.from_file.binary_search_by_key(&key, Record::key).ok()?)
    }

    /// The idioms of the file, and then those that have been changed.
    pub(crate) fn own_records(&self) -> impl Iterator<Item = &Record> {
        self.from_file.iter().chain(self.changes().map(|change| &change.record))
    }

    /// Every known idiom, in order of key.
    pub fn words(&self) -> impl Iterator<Item = Word> {
        let keys = built_in::keys().chain(self.own_records().map(Record::key));
        BTreeSet::from_iter(keys).into_iter().filter_map(|key| self.word(key))
    }

    /// The known idiom with these characters, in either script.
    pub fn look_up(&self, written: Characters) -> Option<Word> {
        built_in::spellings(written).find_map(|key| self.word(key))
    }

    /// As [`look_up`](Self::look_up), but a game's `answer` is found even if a reload
    /// has removed it.
    pub fn find(&self, written: Characters, answer: &Word) -> Option<Word> {
        built_in::spellings(written).find_map(|key| {
            if key == answer.key() || key == answer.0.each_ref().map(|tile| tile.traditional) {
                return Some(answer.clone());
            }
            self.word(key)
        })
    }

    /// What the word means, for readers of `lang`. A meaning from CC-CEDICT names its source.
    /// The game translates the keys `meaning`, for those, and `meaning-plain`. Each has the variable `$meaning`.
    pub fn meaning(&self, word: &Word, lang: Lang) -> Option<Phrase> {
        let key = word.key();
        match self.own_meaning(key).or_else(|| built_in::meaning(key, lang)) {
            Some(meaning) => Some(Phrase::new("meaning-plain").with("meaning", meaning)),
            None => built_in::gloss(key).map(|gloss| Phrase::new("meaning").with("meaning", gloss)),
        }
    }

    /// The meaning that a bot admin or the file has given.
    pub(crate) fn own_meaning(&self, key: Characters) -> Option<&str> {
        let records = [self.change(key).map(|change| &change.record), self.file_record(key)];
        records.into_iter().flatten().find_map(Record::meaning)
    }

    /// The dictionary with the changes in the game's stored space.
    fn with_changes(mut self, cx: &Load) -> Result<Self, Error> {
        for (key, json) in cx.stored() {
            let change: Change = serde_json::from_str(json).map_err(|cause| {
                Error::new(format!("the stored change to {key} does not parse: {cause}; run a newer build"))
            })?;
            self.changes.insert(change.record.key(), change);
        }
        let changes = &mut self.changes;
        for pool in &mut self.pools {
            pool.extend(changes.iter().filter(|(_, it)| it.status == Status::Added).map(|(key, _)| key));
            pool.sort();
            pool.dedup();
            // A new file may hold only removed idioms. Refusing it would stop the bot from starting,
            // and only a running bot can undo a removal.
            if pool.iter().all(|key| changes.get(key).is_some_and(Change::removes)) {
                pool.iter().for_each(|key| _ = changes.remove(key));
            }
        }
        for pool in &mut self.pools {
            pool.retain(|key| !changes.get(key).is_some_and(Change::removes));
        }
        Ok(self)
    }

    /// What has been changed about the idiom with this key.
    pub(crate) fn change(&self, key: Characters) -> Option<&Change> {
        self.changes.get(&key)
    }

    /// Every change, in order of key.
    pub(crate) fn changes(&self) -> impl ExactSizeIterator<Item = &Change> {
        self.changes.values()
    }

    /// The levels at which the idiom with this key is an answer.
    pub(crate) fn levels(&self, key: Characters) -> Vec<Level> {
        Level::ALL.into_iter().filter(|&level| self.pool(level).binary_search(&key).is_ok()).collect()
    }
}
