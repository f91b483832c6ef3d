//! Five letters in one chat with the idiom game and solitaire.

use teahouse::{Lang, testing::TestBot};
use teahouse_idiom::Idiom;
use teahouse_solitaire::Solitaire;
use teahouse_word::FiveLetters;

async fn bot() -> TestBot {
    let games = TestBot::new().game::<Solitaire>().game::<Idiom>().game::<FiveLetters>();
    let config = "games.word.answers = ['crane']\ngames.idiom.answers_file = 'words.txt'";
    games.config(config).file("words.txt", "足不出户").start().await
}

#[tokio::test]
async fn in_private_it_leaves_the_other_games_their_moves() {
    let bot = bot().await;
    let ann = bot.private("Ann");
    ann.say("/solitaire").await;
    ann.say("/word").await;
    ann.say("flip").await.assert_shows("🂠");
    ann.say("moist").await.assert_shows("1. MOIST");
    ann.say("/handle").await;
    ann.say("/board word").await;
    ann.say("clamp").await.assert_shows("2. CLAMP");
    ann.say("一心一意").await.assert_shows("9 guesses left");
}

#[tokio::test]
async fn in_a_group_a_reply_or_a_button_reaches_its_own_game() {
    let bot = bot().await;
    let group = bot.group();
    let ann = group.user("Ann");
    let word = ann.say("/word").await.board();
    let idiom = ann.say("/handle").await.board();
    ann.reply(&word, "moist").await.assert_shows("1. MOIST");
    ann.say("一心一意").await.assert_shows("9 guesses left");
    ann.answer(&word, "Guess", "clamp").await.assert_shows("2. CLAMP");
    ann.say("/guess react").await.assert_shows("3. REACT");
    ann.reply(&idiom, "/guess 足不出户").await.assert_shows("Ann got it on guess 2");
    ann.reply(&word, "/guess crane").await.assert_shows("The word was CRANE");
}

#[tokio::test]
async fn a_guess_goes_to_the_game_that_it_fits() {
    let bot = bot().await;
    let (group, bob) = (bot.group(), bot.private("Bob"));
    for (player, prefix) in [(group.user("Ann"), "/guess "), (bob, "")] {
        player.say("/word").await;
        player.say("/handle").await;
        player.say(&format!("{prefix}moist")).await.assert_shows("1. MOIST");
        player.say(&format!("{prefix}一心一意")).await.assert_shows("9 guesses left");
        player.say(&format!("{prefix}clamp")).await.assert_shows("2. CLAMP");
        // What fits neither goes to the game that was played last.
        player.say("/guess cat").await.assert_shows("letters");
    }
}

#[tokio::test]
async fn help_describes_a_shared_command_in_each_games_own_words() {
    let bot = bot().await;
    let ann = bot.private("Ann");
    ann.say("/help word").await.assert_shows("/guess – Guess the word").assert_shows("A five-letter word");
    ann.say("/help idiom")
        .await
        .assert_shows("/guess – Guess the idiom")
        .assert_shows("Four characters, or pinyin");
    ann.say("/help guess").await.assert_shows("Guess the idiom · Guess the word");
}

#[tokio::test]
async fn chinese_help_shows_the_chinese_words_that_can_be_typed() {
    let bot = bot().await;
    for (name, lang, words) in [
        ("Ann", Lang::ZhCn, ["难度 成语的难度", "严格 只接受", "查询 [成语]"]),
        ("Bob", Lang::ZhTw, ["難度 成語的難度", "嚴格 只接受", "查詢 [成語]"]),
    ] {
        let help = bot.private(name).speaking(lang).say("/help idiom").await.text();
        assert!(words.iter().all(|word| help.contains(word)), "{help}");
        assert!(!["LEVEL", "--strict", "show"].iter().any(|word| help.contains(word)), "{help}");
    }
}
