//! The game as its players and its operator meet it.
#![allow(clippy::unwrap_used, reason = "a helper that fails ends its test")]

mod computer;
mod fixtures;
mod names;
mod race;
mod together;
mod turns;

use teahouse::testing::{Trial, conform};
use teahouse_chain::Chain;

#[test]
fn it_conforms() {
    conform::<Chain>();
}

#[test]
fn it_conforms_with_answers() {
    let answers =
        ["一心一意", "意气风发", "实事求是", "无中生有", "人山人海", "知己知彼", "鸡犬不宁", "**hi**"];
    Trial::<Chain>::new().answers(&answers).length(10, 150).run().unwrap();
}
