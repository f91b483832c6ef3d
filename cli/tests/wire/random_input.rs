//! Random commands, moves and button presses. Each must be played or refused without an error.

use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};
use teahouse::{adapter::Input, command::Call, testing::TestBot};
use teahouse_idiom::Idiom;
use teahouse_solitaire::Solitaire;

const COMMANDS: &str = "start|help|board|stats|top|settings|invite|join|leave|handle|guess|hint|idiom|solitaire|move|猜成语|接龙";
const WORDS: &str = "idiom|solitaire|daily|endless|level|hard|ignore|players|language|show|add|fix|global|draw3|\
    flip|undo|hint|sheet|guess|7h|♥\u{fe0f}|一心一意|yī|xin1|@testbot|d-1-0-idiom|s-1|r-2|j-|--|—|-?[0-9]{1,22}|(?s:.{0,4})";

fn inputs() -> impl Strategy<Value = Input> {
    let matching = |pattern: String| proptest::string::string_regex(&pattern).unwrap();
    let words = format!("( ?({WORDS})){{0,4}}");
    let data = format!("1w?:[0-3]:[0-3]:0:([mpa]({WORDS})|[cu]({COMMANDS}){words})");
    prop_oneof![
        4 => matching(format!("(/|／|@testbot )({COMMANDS}){words}")).prop_map(Input::Text),
        1 => matching(words.clone()).prop_map(Input::Text),
        1 => (matching(COMMANDS.into()), matching(words.clone())).prop_map(|(name, text)| Input::Command(Call::new(name, text))),
        3 => matching(data.clone()).prop_map(Input::Press),
        1 => any::<String>().prop_map(Input::Press),
        1 => (matching(data), matching(words)).prop_map(|(data, text)| Input::Answer { data, text }),
    ]
}

#[tokio::test]
async fn no_input_makes_anything_fail() {
    let bot =
        TestBot::new().game::<Idiom>().game::<Solitaire>().config("pictures = false\nadmins = ['test:Ann']");
    let (bot, mut runner, inputs) = (bot.start().await, TestRunner::deterministic(), inputs());
    let players = [bot.private("Ann"), bot.group().admin("Bob")];
    for player in &players {
        player.say("/handle").await;
        player.say("/solitaire").await;
    }
    let mut answered = 0;
    for player in players.iter().cycle().take(1_500) {
        let input = inputs.new_tree(&mut runner).unwrap().current();
        // After a panic or a store error the event would stay unfinished, and `send` would fail the test.
        let answer = player.send(input.clone(), 1).await.text();
        assert!(!["Sorry", "抱歉"].iter().any(|apology| answer.contains(apology)), "{input:?}");
        answered += usize::from(!answer.is_empty());
    }
    assert!(answered > 1_000, "{answered}");
}
