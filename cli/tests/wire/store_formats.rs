//! A store in each released format opens with all its data, and its games can be continued.
//!
//! A file in `tests/stored` never changes. For a new format, add its number to [`FORMATS`]: the first run
//! writes the file, which is then committed.

#[expect(dead_code, reason = "its `main` is not run")]
#[path = "../../../examples/tictactoe.rs"]
mod tictactoe;

use std::time::Duration;

use teahouse::{
    adapter::Input,
    testing::{TestBot, TestChat, TestSetup},
};
use teahouse_chain::Chain;
use teahouse_daily::Daily;
use teahouse_idiom::Idiom;
use teahouse_solitaire::Solitaire;
use teahouse_undercover::Undercover;
use teahouse_word::FiveLetters;

const FORMATS: [u32; 2] = [1, 2];
const SEATS: [&str; 4] = ["Gus", "Hal", "Ivy", "Joe"];

pub fn setup() -> TestSetup {
    let games = TestBot::new().game::<Idiom>().game::<Solitaire>().game::<tictactoe::TicTacToe>();
    let games = games.game::<Chain>().game::<FiveLetters>().game::<Undercover>().plugin::<Daily>();
    games.config("pictures = false\nadmins = ['test:Ann']\ngames.idiom.answers_file = 'words.txt'\ngames.word.answers = ['crane']")
        .file("words.txt", "足不出户")
}

async fn write(file: &str) {
    let bot = setup().start().await;
    let [home, away, third, fourth] = [(); 4].map(|()| bot.group());
    let (ann, bob, cy) = (home.admin("Ann"), away.admin("Bob"), bot.private("Cy"));
    for line in ["/handle", "举足轻重", "/hint", "/idiom fix 一心一意 Of one mind"] {
        ann.say(line).await;
    }
    let invitation = ann.say("/invite").await.text();
    bob.say("/settings idiom notation marks").await;
    bob.say(invitation.lines().last().unwrap()).await;
    third.user("Di").say("/handle daily").await;
    bot.private("Di").say("一心一意").await;
    for line in [
        "/handle endless",
        "足不出户",
        "安居乐业",
        "/solitaire daily",
        "/hint",
        "/solitaire 1 draw3",
        "/move 8h 9s",
    ] {
        cy.say(line).await;
    }
    let lobby = third.user("Ann").say("/tictactoe").await.board();
    third.user("Bob").press(&lobby, "Join").await;
    let board = third.user("Bob").press(&lobby, "Start").await.board();
    third.user("Ann").press(&board, "⬜").await;
    write_format_2(&bot, &fourth).await;
    bot.back_up(file).await;
}

/// The games, the plug-in and the linked accounts that format 1 did not have.
async fn write_format_2(bot: &TestBot, group: &TestChat<'_>) {
    for line in ["/word", "/guess crane", "/word", "/guess moist"] {
        bot.private("Kim").say(line).await;
    }
    let code = bot.private("Kim").say("/link").await.text();
    let question = bot.private("Kimi").on_other_platform().say(code.lines().last().unwrap()).await.board();
    bot.private("Kim").press(&question, "Confirm").await;
    group.topic("chain").user("Lou").say("/chain").await;
    group.admin("Lou").say("/settings timezone Paris").await;
    group.admin("Lou").say("/daily at 13:01").await;

    let lobby = group.user(SEATS[0]).say("/undercover").await.board();
    for name in &SEATS[1..] {
        group.user(name).press(&lobby, "Join").await;
    }
    let board = group.user(SEATS[0]).press(&lobby, "Start").await.text();
    group.user(speaker(&board)).say("/clue Seen each morning").await;
}

fn speaker(board: &str) -> &'static str {
    SEATS.into_iter().find(|name| board.contains(&format!("{name}'s turn"))).unwrap()
}

async fn play_on_format_2(bot: &TestBot, group: &TestChat<'_>) {
    bot.private("Kim").say("/guess crane").await.assert_shows("MOIST");
    bot.private("Kimi").on_other_platform().say("/stats word").await.assert_shows("Played: 2");
    group.topic("chain").user("Lou").say("呼风唤雨").await.assert_shows("➡️ 呼风唤雨 → yu");

    let board = group.user(SEATS[0]).say("/board").await.assert_shows("Seen each morning").board();
    group.user(SEATS[0]).press(&board, "My word").await.assert_shows("leaf");
    group.user(speaker(&board.text())).say("/clue Quite common").await.assert_shows("Quite common");
    bot.advance(Duration::from_secs(61)).await.assert_shows("Today's puzzles");
}

pub async fn play_on(bot: &TestBot, format: u32) {
    let [home, away, third, fourth] = [(); 4].map(|()| bot.group());
    // Events and messages take their ids from one counter. Move it past the ids that are already stored.
    (0..500).for_each(|_| drop(bot.group()));
    let (ann, cy) = (home.user("Ann"), bot.private("Cy"));

    // The clock starts where it did for the sample, and there must be a pause between two hints.
    bot.advance(Duration::from_secs(10)).await;
    ann.send(Input::Press("1:1:2:1:mhint".into()), 1).await.assert_shows("Hint: 足??? zu2 bu4");
    away.user("Bob").say("足不出户").await.assert_shows("jü3 zu2 qing1 zhong4 · Ann").assert_shows("jǚ zú");
    ann.say("/idiom 一心一意").await.assert_shows("Of one mind");
    bot.private("Di").say("足不出户").await.assert_shows("2/10").assert_shows("🥇 Di");

    let board = cy.say("/solitaire").await.assert_shows("Deal 1").assert_shows("Draw 3 · 1 move").board();
    cy.press(&board, "Undo").await.assert_shows("row2(7): ❤8 * *");
    let daily = cy.say("/solitaire daily").await.board();
    cy.press(&daily, "👉").await.assert_shows("1 action");
    cy.say("足不出户").await.assert_shows("on guess 2").assert_shows("2 in a row");
    cy.say("/stats idiom").await.assert_shows("Played: 2");

    let board = third.user("Bob").say("/tictactoe").await.assert_shows("It is Bob's turn").board();
    third.user("Bob").press(&board, "⬜").await.assert_shows("❌⭕⬜");
    if format >= 2 {
        play_on_format_2(bot, &fourth).await;
    }
}

#[tokio::test]
async fn every_format_opens_and_its_games_continue() {
    for format in FORMATS {
        let file = format!("{}/tests/stored/{format}.db", env!("CARGO_MANIFEST_DIR"));
        let Ok(store) = std::fs::read(&file) else {
            write(&file).await;
            panic!("wrote {file}; commit it");
        };
        play_on(&setup().file(TestBot::STORE, store).start().await, format).await;
    }
}
