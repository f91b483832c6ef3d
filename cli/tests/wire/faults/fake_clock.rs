//! A wall clock that a test sets for the bot's process, through libfaketime.

use std::path::PathBuf;

use tempfile::NamedTempFile;

pub struct FakeClock {
    library: PathBuf,
    offset: NamedTempFile,
}

impl FakeClock {
    pub fn new() -> Self {
        let mut libraries = std::fs::read_dir("/usr/lib")
            .unwrap()
            .map(|it| it.unwrap().path().join("faketime/libfaketimeMT.so.1"));
        let library = libraries.find(|path| path.exists()).expect("libfaketime is not installed");
        let clock = Self { library, offset: NamedTempFile::new().unwrap() };
        clock.set_offset(0);
        clock
    }

    /// The variables that make a process use it. A process notices a change within two seconds.
    pub fn env(&self) -> Vec<(&str, &str)> {
        vec![
            ("LD_PRELOAD", self.library.to_str().unwrap()),
            ("FAKETIME_TIMESTAMP_FILE", self.offset.path().to_str().unwrap()),
            ("FAKETIME_CACHE_DURATION", "1"),
            ("FAKETIME_DONT_FAKE_MONOTONIC", "1"),
        ]
    }

    /// Sets how many seconds it is ahead of the real one. The file is replaced, so no reader finds it empty.
    pub fn set_offset(&self, seconds: i64) {
        let new = self.offset.path().with_extension("new");
        std::fs::write(&new, format!("{seconds:+}")).unwrap();
        std::fs::rename(new, self.offset.path()).unwrap();
    }
}
