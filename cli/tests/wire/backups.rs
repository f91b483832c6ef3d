//! Backups to standard output, and those of the shipped script.

use std::{fs, path::Path, process::Command};

use crate::{
    bot::{Bot, until},
    operating::start,
    telegram::Person,
};

async fn game_with_one_guess() -> (Bot, Person) {
    let (bot, ann) = start("").await;
    ann.starts_idiom().await;
    ann.say("一心一意");
    ann.sees("1. 一心一意").await;
    until(|| ann.server.lock().unconfirmed.is_empty().then_some(())).await;
    (bot, ann)
}

async fn restore_and_win(mut bot: Bot, ann: Person, backup: Vec<u8>) {
    bot.kill();
    for suffix in ["", "-wal", "-shm"] {
        fs::remove_file(bot.folder().join(format!("teahouse.db{suffix}"))).unwrap();
    }
    fs::write(bot.folder().join("teahouse.db"), backup).unwrap();
    bot.restart();
    ann.say("足不出户");
    ann.sees("Ann got it on guess 2").await;
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[tokio::test]
async fn a_backup_to_standard_output_leaves_no_file_and_can_be_restored() {
    let (bot, ann) = game_with_one_guess().await;
    let (before, output) = (names_in(bot.folder()), bot.command(&["backup", "-"]));
    assert!(output.status.success() && output.stderr.is_empty());
    assert_eq!(names_in(bot.folder()), before);
    restore_and_win(bot, ann, output.stdout).await;
}

#[tokio::test]
async fn the_script_keeps_the_newest_backups_and_deletes_none_after_a_failure() {
    let (bot, ann) = game_with_one_guess().await;
    let folder = bot.folder().join("my backups");
    let old = ["notes.db", "teahouse-20200101T000000Z.db", "teahouse-20200102T000000Z.db"];
    fs::create_dir(&folder).unwrap();
    old.iter().for_each(|name| fs::write(folder.join(name), "").unwrap());
    let succeeds = |keep: &str, config: &str| {
        let programs = Path::new(env!("CARGO_BIN_EXE_teahouse")).parent().unwrap();
        let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../deploy/teahouse-backup"));
        script.args(["my backups", keep, "--config", config]).current_dir(bot.folder()).env_clear();
        script.env("PATH", format!("{}:/usr/bin:/bin", programs.display())).output().unwrap().status.success()
    };
    assert!(!succeeds("1", "missing.toml") && !succeeds("0", "teahouse.toml"));
    assert_eq!(names_in(&folder), old);
    assert!(succeeds("2", "teahouse.toml"));
    let names = names_in(&folder);
    assert_eq!((&names[..2], names.len()), (&[old[0], old[2]].map(String::from)[..], 3));
    restore_and_win(bot, ann, fs::read(folder.join(&names[2])).unwrap()).await;
}
