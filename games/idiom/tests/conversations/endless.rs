//! Endless runs, and their certificate.

use std::{collections::HashSet, time::Duration};

use teahouse::testing::{Reaction, TestUser};

use crate::fixtures::{MISSES, bot, setup};

const POOL: [&str; 6] = ["足不出户", "心想事成", "龙飞凤舞", "画蛇添足", "守株待兔", "亡羊补牢"];

/// Goes through the pool until the idiom is found.
async fn solve(player: &TestUser<'_>) -> (&'static str, Reaction) {
    for idiom in POOL {
        let reaction = player.say(&format!("/guess {idiom}")).await;
        if reaction.text().contains("got it") {
            return (idiom, reaction);
        }
    }
    unreachable!("the answer is not from the pool")
}

#[tokio::test]
async fn a_run_uses_the_whole_pool_and_five_earn_one_certificate() {
    let bot = setup(POOL.join("\n"), "").start().await;
    let group = bot.group();
    let players = [group.user("Ann"), group.user("Bob")];
    players[0].say("/handle endless").await.assert_shows("Endless · idiom 1");
    let mut solved = Vec::new();
    for player in players.iter().cycle().take(6) {
        solved.push(solve(player).await.0);
        bot.restart().await;
    }
    assert_eq!(HashSet::<_>::from_iter(&solved).len(), 6);

    let messages = group.messages();
    let awards: Vec<_> = messages.iter().filter(|it| it.text().contains("汉林学士")).collect();
    let [award] = awards[..] else { panic!("{awards:?}") };
    assert!(award.picture().is_some() && award.text().contains("goes to Ann · Bob"), "{award:?}");
    assert!(award.text().contains("2030-01-07") && solved[..5].iter().all(|it| award.text().contains(it)));
    assert!(messages.last().unwrap().text().contains("10 guesses left · Endless · idiom 7"));
    players[0].say("/top").await.assert_shows("🥇 Ann · 3\n🥈 Bob · 3");
}

#[tokio::test]
async fn a_late_copy_of_the_last_answer_costs_nothing() {
    let bot = setup(POOL.join("\n"), "").start().await;
    let group = bot.group();
    group.user("Ann").say("/handle endless").await;
    let (answer, _) = solve(&group.user("Ann")).await;
    group.user("Bob").say(answer).await.assert_silent();
    group.user("Bob").say(&format!("/guess {answer}")).await.assert_refused("That was the last idiom");
    group.user("Bob").say("/board").await.assert_shows("10 guesses left");
}

#[tokio::test]
async fn a_win_by_button_leaves_the_live_board_last_and_a_repeat_can_win() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    let board = ann.say("/handle endless").await.board();
    ann.answer(&board, "Guess", "足不出户").await.assert_shows("1 in a row").assert_shows("zu2 bu4 chu1 hu4");
    assert!(ann.chat().messages().last().unwrap().text().contains("idiom 2"));
    ann.say("足不出户").await.assert_shows("2 in a row");
}

#[tokio::test]
async fn a_run_ends_with_its_guesses_or_its_time_and_can_be_played_again() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    ann.say("/handle 无尽").await;
    ann.say("足不出户").await;
    for miss in &MISSES[..9] {
        ann.say(miss).await;
    }
    let end = ann.say(MISSES[9]).await.assert_shows("The run ends with 1 solved").board();
    ann.press(&end, "Play again").await.assert_shows("Endless · idiom 1");
    bot.advance(Duration::from_mins(9)).await.assert_silent();
    ann.say("足不出户").await;
    bot.advance(Duration::from_mins(9)).await.assert_silent();
    bot.advance(Duration::from_mins(1)).await.assert_shows("Time is up").assert_shows("ends with 1 solved");
    ann.say("/stats").await.assert_shows("Played: 3 · Won (67%): 2 · Streak: 1");
}

#[tokio::test]
async fn a_used_up_pool_does_not_begin_again_with_its_last_idiom() {
    let bot = setup(POOL[..2].join("\n"), "").start().await;
    let ann = bot.private("Ann");
    ann.say("/handle endless").await;
    let mut last = "";
    for _ in 0..10 {
        let (idiom, _) = solve(&ann).await;
        assert_ne!(std::mem::replace(&mut last, idiom), idiom);
    }
}

#[tokio::test]
async fn a_bare_stop_word_asks_before_it_ends_a_run() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    ann.say("/handle endless").await;
    ann.say("足不出户").await;
    for word in ["结束", "结束游戏", "結束猜成語"] {
        let question = ann.say(word).await.assert_shows("End this game for good?").board();
        ann.press(&question, "Keep playing").await.assert_shows("Endless · idiom 2");
    }
    let question = ann.say("结束").await.board();
    bob.press(&question, "Yes, end it").await.assert_refused("Only the starter");
    ann.press(&question, "Yes, end it").await.assert_shows("The run ends with 1 solved");

    ann.say("/handle endless").await;
    ann.say("/stop").await.assert_shows("The run ends with 0 solved");
}

#[tokio::test]
async fn a_second_vote_by_a_bare_word_asks_too() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| group.user(name));
    ann.say("/handle endless").await;
    bob.say("一心一意").await;
    cy.say("举足轻重").await;
    bob.say("结束").await.assert_shows("Bob wants to stop");
    let question = cy.say("结束").await.assert_shows("End this game for good?").board();
    cy.press(&question, "Yes, end it").await.assert_shows("Game stopped");
}

#[tokio::test]
async fn the_best_run_and_the_titles_have_leaderboards() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    for finders in [&[&bob, &ann, &ann, &ann, &ann, &ann][..], &[&bob, &bob]] {
        ann.say("/handle endless").await;
        for finder in finders {
            finder.say("/guess 足不出户").await;
        }
        ann.say("/stop").await;
    }
    let top = ann.say("/top best run").await.assert_shows("Best run\n🥇 Ann · 6\n🥈 Bob · 2").board();
    let titles = ann.press(&top, "Titles").await.assert_shows("Ann · 1").assert_shows("Bob · 1").board();
    ann.press(&titles, "Month").await.assert_shows("Titles · This chat · This month");
    ann.say("/top 猜成语 连中 join").await.assert_shows("🥇 Ann · 6");
    ann.say("/stats").await.assert_shows("Achievements\nBest run: 6 · Titles: 1");
}
