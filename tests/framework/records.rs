//! `/stats`, `/top` and `/forgetme`.

use teahouse::{adapter::Input, testing::TestUser};

use crate::{
    setup::{DAY, quiz_bot, seconds},
    tally::Tally,
};

pub async fn play(player: &TestUser<'_>, results: &[u32]) {
    for tries in results {
        player.say("/quiz").await;
        player.say(&format!("/win {tries}")).await.assert_shows("Over");
    }
}

#[tokio::test]
async fn a_record_counts_games_streaks_and_tries_in_every_chat() {
    let bot = quiz_bot().start().await;
    let ann = bot.group().user("Ann");
    ann.say("/stats").await.assert_shows("Ann has finished no game of Quiz");
    play(&ann, &[2, 2, 3, 0]).await;
    play(&bot.private("Ann"), &[2]).await;
    bot.restart().await;
    let stats = ann.say("/stats").await;
    stats.assert_shows("Played: 5 · Won (80%): 4 · Streak: 1 · Best streak: 3");
    stats.assert_shows("Guesses\n1: 0\n2: 🟩🟩🟩🟩🟩🟩🟩🟩3\n3: 🟩🟩🟩1");
    assert!(stats.board().picture().is_some());
    ann.say("/stats chess").await.assert_refused("No game");
}

#[tokio::test]
async fn a_redelivered_win_is_recorded_once_and_offers_another_game() {
    let bot = quiz_bot().start().await;
    let ann = bot.private("Ann");
    ann.say("/quiz").await;
    let finished = ann.send(Input::Text("/win 1".into()), 2).await.board();
    ann.say("/stats").await.assert_shows("Played: 1 ");
    assert_ne!(ann.press(&finished, "Play again").await.assert_shows("Playing").board().id(), finished.id());
}

#[tokio::test]
async fn a_chat_ranks_its_own_wins_by_week_and_for_all_time() {
    let bot = quiz_bot().start().await;
    let group = bot.group();
    let (ann, bob, cy) = (group.user("Ann"), group.user("Bob"), group.user("Cy"));
    play(&bob, &[1, 0]).await;
    play(&ann, &[1, 1]).await;
    play(&cy, &[1, 100]).await;
    play(&bot.private("Bob"), &[1, 1, 1]).await;
    bot.advance(seconds(6 * DAY)).await;
    ann.say("/top").await.assert_shows("🥇 Ann · 2\n🥈 Bob · 1\n🥉 Cy · 1");
    bot.advance(seconds(DAY)).await;
    let empty = ann.say("/top").await.assert_shows("Nobody is on it yet").board();
    assert_eq!(bob.press(&empty, "All time").await.assert_shows("🥇 Ann · 2").board().id(), empty.id());
}

#[tokio::test]
async fn the_bot_wide_leaderboard_lists_only_those_who_ask() {
    let bot = quiz_bot().start().await;
    let (ann, bob) = (bot.private("Ann"), bot.private("Bob"));
    play(&ann, &[1]).await;
    play(&bob, &[1, 1, 1]).await;
    let top = ann.say("/top global").await.assert_shows("Nobody").assert_shows("Ann is not").board();
    ann.press(&top, "List me").await.assert_shows("🥇 Ann · 1");
    play(&bot.group().user("Ann"), &[1]).await;
    assert!(!bob.say("/top all global").await.assert_shows("🥇 Ann · 2").text().contains("Bob ·"));
    ann.press(&top, "Hide me").await.assert_shows("Nobody");
}

#[tokio::test]
async fn a_bare_top_is_for_the_game_last_played_here() {
    let bot = quiz_bot().game::<Tally<false>>().start().await;
    let ann = bot.private("Ann");
    ann.say("/tally").await;
    ann.say("/top").await.assert_shows("tally leaderboard");
    ann.say("/top daily").await.assert_refused("no daily");
    ann.say("/top Quiz").await.assert_shows("Quiz leaderboard");
}

#[tokio::test]
async fn forgetme_erases_a_player_after_their_own_confirmation() {
    let bot = quiz_bot().game::<Tally<false>>().game::<Tally<true>>().start().await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    play(&ann, &[1]).await;
    for (player, text) in [(&ann, "/tally"), (&ann, "/solo"), (&bot.private("Ann"), "/tally")] {
        player.say(text).await;
    }
    let question = ann.say("/forgetme yes").await.assert_shows("cannot be undone").board();
    bob.press(&question, "Erase").await.assert_refused("someone else");
    ann.press(&question, "Keep").await.assert_shows("Nothing was erased");
    bob.say("/top quiz").await.assert_shows("Ann");

    ann.press(&question, "Erase").await.assert_shows("is erased");
    bob.say("/top quiz").await.assert_shows("Nobody");
    bob.say("/tally").await.assert_shows("by Someone");
    ann.say("/stats quiz").await.assert_shows("finished no game");
    ann.say("/add 1").await.assert_shows("Tally");
    bot.private("Ann").say("/board").await.assert_refused("No such game");
}

#[tokio::test]
async fn games_are_pruned_after_their_time_and_their_results_stay() {
    let bot = quiz_bot().config("storage.keep_finished = '1h'\nstorage.keep_abandoned = '3d'").start().await;
    let (ann, bob) = (bot.private("Ann"), bot.private("Bob"));
    ann.say("/quiz daily").await;
    ann.say("/win 2").await;
    bob.say("/quiz").await;
    bot.advance(seconds(2 * 3600)).await;
    ann.say("/quiz daily").await.assert_shows("Over");
    bob.say("/board").await.assert_shows("Playing");
    bot.advance(seconds(3 * DAY)).await;
    bob.say("/board").await.assert_refused("No such game");
    ann.say("/stats").await.assert_shows("Played: 1");
    let error = quiz_bot().config("storage.keep_finished = 5").try_start().await.err().unwrap();
    assert!(error.to_string().contains("storage.keep_finished: is not an hour or longer"), "{error}");
}

#[tokio::test]
async fn a_servers_leaderboard_adds_up_its_channels() {
    let bot = quiz_bot().start().await;
    let [one, two, other] = ["tea", "tea", "coffee"].map(|server| bot.channel(server));
    for (chat, name) in
        [(&one, "Ann"), (&two, "Bob"), (&two, "Bob"), (&two, "Ann"), (&one, "Ann"), (&other, "Cy")]
    {
        chat.user(name).say("/quiz").await;
        chat.user(name).say("/win 1").await;
    }
    let here = one.user("Ann").say("/top").await.assert_shows("Wins\n🥇 Ann · 2\nQuiz").board();
    one.user("Ann").press(&here, "This server").await.assert_shows("Wins\n🥇 Ann · 3\n🥈 Bob · 2\nQuiz");
    two.user("Bob").say("/quiz daily").await;
    bot.private("Bob").say("/win 4").await;
    one.user("Ann").say("/top daily server").await.assert_shows("🥇 Bob · 4");
    bot.group().user("Ann").say("/top server").await.assert_refused("not a channel of a server");
}
