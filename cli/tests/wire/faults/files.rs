//! The largest word files and configs. A running bot must read or refuse each one within its memory limit.
#![cfg(target_os = "linux")]

use std::fs;

use tokio::time::{Instant, sleep};

use super::timing::{POLL_INTERVAL, WAIT_LIMIT};
use crate::{bot::Bot, operating::start};

const MIB: usize = 1 << 20;
const CONFIG_BYTES: usize = MIB / 4;
const WORD_FILE_BYTES: usize = 32 * MIB;
const WORD_FILE_ROWS: usize = 200_000;
/// This limit leaves room for running games on a host with 512 MiB.
const MEMORY_MIB: u64 = 400;

/// As many copies of `part` between `head` and `tail` as fit in `bytes`.
fn filled(head: &str, part: &str, tail: &str, bytes: usize) -> String {
    [head, &part.repeat((bytes - head.len() - tail.len()) / part.len()), tail].concat()
}

/// A word list with the most rows allowed. Each row is a different word, and the meanings fill the file.
fn fullest_list() -> String {
    let characters: Vec<char> = "山水天人大小日月火木金土石田口手心力文白青春".chars().collect();
    let (base, meaning) = (characters.len(), "专".repeat((WORD_FILE_BYTES / WORD_FILE_ROWS - 14) / 3));
    let word = |row: usize| String::from_iter((0..4).map(|place| characters[row / base.pow(place) % base]));
    let rows = (0..WORD_FILE_ROWS).map(|row| format!("{},{meaning}\n", word(row)));
    "word,meaning\n".to_owned() + &rows.collect::<String>()
}

/// Replaces a file and reloads. Checks that the log says `outcome`, and that memory stays within the limit.
async fn reload(bot: &Bot, file: &str, contents: impl AsRef<[u8]>, outcome: &str) {
    fs::write(bot.folder().join(file), contents).unwrap();
    let (before, deadline) = (bot.log().len(), Instant::now() + WAIT_LIMIT);
    bot.signal("HUP");
    while !bot.log()[before..].contains("reloaded") {
        assert!(Instant::now() < deadline, "no reload ended with {outcome:?}");
        sleep(POLL_INTERVAL).await;
    }
    let peak = bot.peak_mib();
    println!("{peak} MiB at most, up to {outcome:?}");
    assert!(peak < MEMORY_MIB, "{peak} MiB for {outcome:?}");
    assert!(bot.log()[before..].contains(outcome), "{outcome}");
}

#[tokio::test]
async fn no_word_file_uses_up_the_memory_even_beside_the_fullest_list() {
    let (bot, ann) = start("").await;
    ann.starts_idiom().await;
    let words = async |contents: &[u8], outcome: &str| reload(&bot, "answers.txt", contents, outcome).await;
    words(filled("一心一意", ",", "", 60 * MIB).as_bytes(), "is over 32 MiB").await;

    let fullest = fullest_list();
    words(fullest.as_bytes(), "reloaded the config").await;
    for (head, part, tail, outcome) in [
        ("一心一意", ",", "", "a row of over 64 KiB"),
        ("一心一意", ",\"\n\",,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,", "", "a row of over 64 KiB"),
        ("", "\n", "一心一意", "over 1000000 lines"),
        ("[[]", ",0", "]", "past the limit of 200000 rows"),
        ("[[0", ",0", "]]", "a row of over 64 KiB"),
        ("{", "\"\":0,", "\"\":0}", "200000 members"),
        ("{\"", "a", "\":0}", "a key of over 64 KiB"),
        ("[\"", "\u{7f}", "\"]", "a row of over 64 KiB"),
        ("", "[", "", "the JSON is broken"),
    ] {
        words(filled(head, part, tail, WORD_FILE_BYTES).as_bytes(), outcome).await;
    }
    // Converting to UTF-8 makes this UTF-16 file 1.5 times as large, and this GBK file of euro signs 3 times.
    let utf16: Vec<u8> = "\u{feff}一心一意".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let gbk = b"\xd2\xbb\xd0\xc4\xd2\xbb\xd2\xe2\n".repeat(1000);
    for (mut file, byte) in [(utf16, 0x4e), (gbk, 0x80)] {
        file.resize(WORD_FILE_BYTES, byte);
        words(&file, "over 32 MiB as UTF-8").await;
    }
    words(fullest.as_bytes(), "reloaded the config").await;
    ann.say("一心一意");
    ann.sees("1. 一心一意").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_config_over_the_limit_is_refused_by_a_check() {
    let (bot, ann) = start("").await;
    ann.starts_idiom().await;
    for (bytes, is_refused) in [(CONFIG_BYTES, false), (CONFIG_BYTES + 1, true), (60 * MIB, true)] {
        bot.rewrite_config(&filled("#", " ", "\n", bytes));
        let output = tokio::task::block_in_place(|| bot.command(&["check"]));
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("is over 256 KiB"), is_refused);
        assert_eq!(output.status.success(), !is_refused);
    }
}

/// Reloads a config of the largest size that is one array of `element`.
async fn reload_array_of(element: &str) {
    let (bot, ann) = start("").await;
    ann.starts_idiom().await;
    reload(&bot, "teahouse.toml", filled("a = [", element, "]", CONFIG_BYTES), "was not reloaded").await;
    ann.say("一心一意");
    ann.sees("1. 一心一意").await;
}

#[tokio::test]
async fn a_config_full_of_values_does_not_use_up_the_memory() {
    for element in ["0,", "[[[[0]]]],", "{a=0},"] {
        reload_array_of(element).await;
    }
}

#[tokio::test]
async fn a_config_full_of_nested_tables_does_not_use_up_the_memory() {
    reload_array_of(&format!("{{{}a=0}},", "a.".repeat(60))).await;
}
