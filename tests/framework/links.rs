//! One person's accounts on two platforms.

use teahouse::testing::{Shown, TestBot, TestUser};

use crate::setup::{DAY, quiz_bot, seconds};

/// Ann, and her other account.
fn accounts(bot: &TestBot) -> (TestUser<'_>, TestUser<'_>) {
    (bot.private("Ann"), bot.private("Anna").on_other_platform())
}

/// The line that another account is to send.
async fn offer(owner: &TestUser<'_>) -> String {
    owner.say("/link").await.text().lines().last().unwrap().to_owned()
}

async fn question(owner: &TestUser<'_>, other: &TestUser<'_>) -> Shown {
    other.say(&offer(owner).await).await.assert_shows("press Confirm there").board()
}

async fn link(owner: &TestUser<'_>, other: &TestUser<'_>) {
    owner.press(&question(owner, other).await, "Confirm").await.assert_shows("now linked");
}

async fn play(who: &TestUser<'_>, start: &str, tries: u32) {
    who.say(start).await.assert_shows("Playing");
    who.say(&format!("/win {tries}")).await.assert_shows("Over");
}

async fn forget(who: &TestUser<'_>) {
    who.press(&who.say("/forgetme").await.board(), "Erase").await.assert_shows("is erased");
}

async fn assert_has_no_attempt_left(who: &TestUser<'_>) {
    let text = who.say("/quiz daily").await.assert_shows("had today's puzzle").text();
    assert!(!text.contains("Playing"), "{text}");
}

#[tokio::test]
async fn the_first_account_is_shown_the_second_and_confirms_even_after_a_restart() {
    let bot = quiz_bot().start().await;
    let (ann, anna) = accounts(&bot);
    let question = question(&ann, &anna).await;
    assert!(
        question.chat().id == "Ann" && question.text().contains("Anna on Other (id Anna)"),
        "{question:?}"
    );
    anna.say("/unlink").await.assert_refused("linked to no other");
    bot.restart().await;
    ann.press(&question, "Confirm")
        .await
        .assert_shows("linked to Anna on Other")
        .assert_shows("linked to Ann on Test");
    anna.say(&offer(&ann).await).await.assert_refused("already linked");
    anna.say("/link").await.assert_shows("is linked to Ann on Test");
}

#[tokio::test]
async fn a_third_account_can_neither_reuse_a_code_nor_confirm_nor_be_confirmed() {
    let bot = quiz_bot().start().await;
    let ((ann, anna), eve, zed) =
        (accounts(&bot), bot.private("Eve").on_other_platform(), bot.private("Zed"));
    let line = offer(&ann).await;
    zed.say(&line).await.assert_refused("only one account on each platform");
    let question = anna.say(&line).await.board();
    eve.say(&line).await.assert_refused("wrong, used or expired");
    for who in [&eve, &zed, &anna] {
        for id in 0..6 {
            who.say(&format!("/link yes {id}")).await.assert_refused("No account is waiting");
        }
        who.press(&question, "Confirm").await.assert_refused("No account is waiting");
    }
    // The old question names Anna, and must not confirm Eve.
    eve.say(&offer(&ann).await).await;
    ann.press(&question, "Confirm").await.assert_refused("No account is waiting");
    ann.press(&question, "Cancel").await.assert_shows("Nothing was linked");
    for who in [ann, anna, eve, zed] {
        who.say("/unlink").await.assert_refused("linked to no other");
    }
}

#[tokio::test]
async fn codes_expire_wrong_tries_are_limited_and_groups_are_refused() {
    let bot = quiz_bot().start().await;
    let (ann, anna) = accounts(&bot);
    let line = offer(&ann).await;
    bot.group().user("Ann").say("/link").await.assert_refused("linked in private");
    bot.group().user("Anna").on_other_platform().say(&line).await.assert_refused("linked in private");
    for _ in 0..5 {
        anna.say("/link ABCD2345").await.assert_refused("wrong, used or expired");
    }
    anna.say(&line).await.assert_refused("Too many wrong codes");
    bot.advance(seconds(600)).await;
    anna.say(&line).await.assert_refused("wrong, used or expired");
    let question = question(&ann, &anna).await;
    bot.advance(seconds(600)).await;
    ann.press(&question, "Confirm").await.assert_refused("No account is waiting");
}

#[tokio::test]
async fn records_and_streaks_are_shared_and_each_account_keeps_its_own_games_after_an_unlink() {
    let bot = quiz_bot().start().await;
    let (ann, anna) = accounts(&bot);
    for who in [&ann, &ann, &anna] {
        play(who, "/quiz daily", 2).await;
        bot.advance(seconds(DAY)).await;
    }
    ann.say("/top join").await;
    anna.say("/top join").await.assert_shows("🥇 Ann · 2\n🥈 Anna · 1");
    link(&ann, &anna).await;
    ann.say("/quiz daily").await.assert_shows("Streak 3");
    ann.say("/win 2").await;
    for who in [&ann, &anna] {
        who.say("/stats").await.assert_shows("Played: 4 · Won (100%): 4 · Streak: 4 · Best streak: 4");
    }
    let top = anna.say("/top global").await.assert_shows("🥇 Ann · 4").text();
    assert!(!top.contains("🥈"), "{top}");
    anna.say("/top daily join").await.assert_shows("Guesses\n🥇 Anna · 2\nQuiz");
    anna.say("/unlink").await.assert_shows("no longer linked");
    ann.say("/stats").await.assert_shows("Played: 3 · Won (100%): 3 · Streak: 4");
    anna.say("/stats").await.assert_shows("Played: 1 · Won (100%): 1 · Streak: 4");
    ann.say("/top join").await.assert_shows("🥇 Ann · 3\n🥈 Anna · 1");
    ann.say("/top daily global").await.assert_shows("Guesses\n🥇 Ann · 2\nQuiz");
}

#[tokio::test]
async fn no_link_unlink_or_erasure_gives_a_second_attempt() {
    for links_first in [true, false] {
        let bot = quiz_bot().start().await;
        let (ann, anna) = accounts(&bot);
        if links_first {
            link(&ann, &anna).await;
        }
        ann.say("/quiz daily").await;
        if !links_first {
            link(&anna, &ann).await;
        }
        anna.say("/quiz daily").await.assert_refused("on a linked account. Finish it there");
        ann.say("/win 0").await;
        ann.say("/unlink").await;
        assert_has_no_attempt_left(&anna).await;
        forget(&ann).await;
        assert_has_no_attempt_left(&anna).await;
        assert_has_no_attempt_left(&ann).await;
        let fresh = bot.private("Annie").on_other_platform();
        link(&ann, &fresh).await;
        assert_has_no_attempt_left(&fresh).await;
    }
}

#[tokio::test]
async fn of_two_attempts_that_were_begun_apart_only_the_first_to_end_counts() {
    let bot = quiz_bot().start().await;
    let (ann, anna) = accounts(&bot);
    anna.say("/quiz daily").await;
    play(&ann, "/quiz daily", 0).await;
    link(&ann, &anna).await;
    anna.say("/win 1").await;
    anna.say("/top daily join").await.assert_shows("Nobody is on it");
    anna.say("/stats").await.assert_shows("Played: 1 · Won (0%): 0 · Streak: 0");
}

#[tokio::test]
async fn a_second_attempt_between_an_unlink_and_a_new_link_is_not_ranked() {
    let bot = quiz_bot().start().await;
    let (ann, anna) = accounts(&bot);
    link(&ann, &anna).await;
    ann.say("/unlink").await;
    play(&ann, "/quiz daily", 0).await;
    play(&anna, "/quiz daily", 1).await;
    link(&anna, &ann).await;
    for line in ["/top daily join", "/top daily", "/top global", "/top month", "/top all global"] {
        anna.say(line).await.assert_shows("Nobody is on it");
    }
}

#[tokio::test]
async fn an_erased_account_gets_no_result_through_a_link() {
    let bot = quiz_bot().start().await;
    let (ann, anna) = accounts(&bot);
    play(&ann, "/quiz daily", 0).await;
    forget(&ann).await;
    play(&anna, "/quiz daily", 1).await;
    link(&ann, &anna).await;
    ann.say("/top daily join").await.assert_shows("Nobody is on it");
}

#[tokio::test(flavor = "multi_thread")]
async fn two_accounts_that_begin_at_once_get_one_attempt() {
    let bot = quiz_bot().start().await;
    let (ann, anna) = accounts(&bot);
    link(&ann, &anna).await;
    for _ in 0..5 {
        let (one, two) = tokio::join!(ann.say("/quiz daily"), anna.say("/quiz daily"));
        assert_eq!((one.text() + &two.text()).matches("Playing").count(), 1);
        bot.advance(seconds(DAY)).await;
    }
}

#[tokio::test]
async fn a_result_shows_in_the_other_accounts_groups_under_that_name_and_rights_stay_apart() {
    let bot = quiz_bot().config("admins = ['test:Ann']").start().await;
    let (ann, anna) = accounts(&bot);
    let group = bot.group();
    let (in_group, bob) = (group.user("Anna").on_other_platform(), group.user("Bob").on_other_platform());
    play(&in_group, "/quiz", 1).await;
    link(&ann, &anna).await;
    bob.say("/quiz daily").await;
    ann.say("/quiz daily").await;
    ann.say("/win 3").await.assert_shows("🥇 Anna 3/9");
    anna.say("/status").await.assert_refused("Only the bot's admins");
    ann.say("/forgetme").await.assert_shows("This erases only this account");
    forget(&ann).await;
    anna.say("/top all join").await.assert_shows("🥇 Anna · 1\n");
}

#[tokio::test]
async fn one_person_cannot_hold_two_seats() {
    let bot = TestBot::new().game::<crate::tictactoe::TicTacToe>().start().await;
    let (ann, anna) = accounts(&bot);
    let (host, guest) = (bot.group().admin("Ann"), bot.group().admin("Anna").on_other_platform());
    host.say("/tictactoe").await;
    guest.say(host.say("/invite").await.text().lines().last().unwrap()).await;
    let lobby = guest.chat().messages().pop().unwrap();
    link(&ann, &anna).await;
    guest.press(&lobby, "Join").await.assert_refused("linked account already has a seat");
    anna.say("/unlink").await;
    guest.press(&lobby, "Join").await.assert_shows("2 of 2");
    ann.press(&question(&ann, &anna).await, "Confirm").await.assert_refused("sat down in the same game");
}
