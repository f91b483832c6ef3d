//! Many players who guess at nearly the same time.

use std::time::Duration;

use crate::fixtures::{MISSES, bot, setup};

const SECOND: Duration = Duration::from_secs(1);

#[tokio::test]
async fn guesses_that_cross_a_win_cost_nothing_for_five_seconds() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    let old = ann.say("/handle endless").await.board();
    bob.say("一心一意").await;
    ann.say("足不出户").await;
    bob.say("举足轻重").await.assert_refused("The last idiom was just solved");
    ann.say("/guess 走马观花").await.assert_refused("just solved");
    bot.restart().await;
    bot.advance(SECOND * 4).await;
    group.user("Cy").answer(&old, "Guess", "安居乐业").await.assert_refused("just solved");
    bot.advance(SECOND).await;
    bob.say("举足轻重").await.assert_shows("9 guesses left · Endless · idiom 2");
}

#[tokio::test]
async fn a_right_guess_counts_at_once_and_a_lone_player_never_waits() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    ann.say("/handle endless").await;
    ann.say("足不出户").await;
    ann.say("一心一意").await.assert_shows("9 guesses left · Endless · idiom 2");
    bob.say("举足轻重").await.assert_refused("just solved");
    bob.say("足不出户").await.assert_shows("Bob got it on guess 2");
}

#[tokio::test]
async fn a_paced_group_sees_a_whole_new_board_before_its_guesses_count_again() {
    let bot = setup("足不出户", "").group_messages_per_minute(20).start().await;
    let group = bot.group();
    let players: Vec<_> = (1..=7).map(|number| group.user(&format!("Player {number}"))).collect();
    players[0].say("/handle endless").await;
    for idiom in 2..=8 {
        for (player, miss) in players.iter().zip(MISSES) {
            player.say(&format!("/guess {miss}")).await;
            bot.advance(SECOND).await;
        }
        group.user("Ann").say("足不出户").await;
        for (player, miss) in players.iter().zip(MISSES) {
            player.say(&format!("/guess {miss}")).await;
            bot.advance(SECOND * 7 / 10).await;
        }
        let status = format!("10 guesses left · Endless · idiom {idiom}");
        assert!(group.messages().iter().any(|it| it.text().contains(&status)), "{:?}", group.messages());
        bot.advance(SECOND / 10).await;
    }
}

#[tokio::test]
async fn a_gap_holds_back_everyone_and_says_nothing_of_the_answer() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    let (ann, bob) = (group.admin("Ann"), group.user("Bob"));
    ann.say("/settings idiom gap 5s").await;
    ann.say("/handle endless").await;
    ann.say("一心一意").await;
    bot.advance(SECOND * 2).await;
    for guess in ["举足轻重", "足不出户"] {
        bob.say(guess).await.assert_refused("Try again in 3 s. No turn used");
    }
    bot.advance(SECOND * 3).await;
    bob.say("足不出户").await.assert_shows("Bob got it on guess 2");
    ann.say("足不出户").await.assert_shows("2 in a row");
}

#[tokio::test]
async fn the_config_sets_the_gap_for_chats_that_have_not_chosen() {
    let bot = setup("足不出户", "gap = '3s'").start().await;
    let group = bot.group();
    group.user("Ann").say("/handle").await;
    group.user("Ann").say("一心一意").await;
    group.user("Bob").say("举足轻重").await.assert_refused("Try again in 3 s");
    let error = setup("足不出户", "gap = '4s'").try_start().await.err().unwrap().to_string();
    assert!(error.contains("gap = \"4s\" is not one of off, 3s, 5s, 10s, 30s"), "{error}");
}

#[tokio::test]
async fn a_guess_that_found_something_new_is_credited_when_someone_else_wins() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    group.user("Ann").say("/handle").await;
    for (name, guess) in [
        ("Ann", "举足轻重"),
        ("Bob", "立足之地"),
        ("Cy", "不三不四"),
        ("Ann", "家喻户晓"),
        ("Di", "闭门不出"),
    ] {
        group.user(name).say(guess).await;
    }
    group.user("Di").say("足不出户").await.assert_shows("Helped by Ann, Cy");
    let text = group.user("Di").say("/top assists").await.text();
    assert!(text.contains("Assists\n🥇 Ann · 2\n🥈 Cy · 1\nIdiom"), "{text}");
}
