//! The race in a group.

use std::{collections::HashSet, time::Duration};

use teahouse::Lang;

use crate::fixtures::{Answers, board, followers, last, rows, setup, stranger};

#[tokio::test]
async fn the_first_to_the_target_wins_through_a_restart() {
    let bot = setup("target = 5").start().await;
    let (group, mut answers) = (bot.group(), Answers::default());
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    ann.say("/chain").await.assert_shows("First to 5");
    let opener = last(&group);
    assert!(board(&group).text().contains(&format!("\n➡️ {} → {}\n", opener.word, opener.sound(3))));
    ann.say(answers.next(&group)).await.assert_shows("🏅 Ann (1)");
    bot.restart().await;
    for _ in 0..4 {
        bob.say(&format!("/guess {}", answers.next(&group))).await;
    }
    let ending = bob.answer(&board(&group), "Guess", answers.next(&group)).await;
    ending.assert_shows("#1 Bob · 5 points\n#2 Ann · 1 point\n🎉 Bob wins!").assert_shows("A chain of 6");
    assert!(ending.board().picture().is_some());
    ann.say("/top chain").await.assert_shows("Bob");
}

#[tokio::test]
async fn each_answer_restarts_the_clock_and_the_leaders_win_when_it_runs_out() {
    let bot = setup("").start().await;
    let (group, mut answers) = (bot.group(), Answers::default());
    group.user("Ann").say("/成语接龙").await;
    for name in ["Ann", "Bob"] {
        bot.advance(Duration::from_secs(50)).await.assert_silent();
        group.user(name).say(answers.next(&group)).await;
    }
    bot.advance(Duration::from_secs(50)).await;
    group.user("Cat").say("/hint").await.assert_shows("□□");
    let ending = bot.advance(Duration::from_secs(10)).await;
    ending.assert_shows("Nobody answered in time").assert_shows("could have followed");
    ending.assert_shows("2 players share first place");
}

#[tokio::test]
async fn plain_chat_that_does_not_follow_gets_silence_and_a_guess_gets_the_reason() {
    let bot = setup("").start().await;
    let group = bot.group();
    let ann = group.user("Ann");
    ann.say("/chain sideways").await.assert_refused("race, turns, easy");
    ann.say("/chain").await;
    for (text, reason) in [
        (stranger(&group), "the chain needs"),
        (last(&group).word, "already in this chain"),
        ("茶馆开张", "not in my dictionary"),
        ("一心", "that has 2"),
        ("**bold** @everyone", "four Chinese characters"),
    ] {
        ann.say(text).await.assert_silent();
        ann.say(&format!("/guess {text}")).await.assert_refused(reason);
    }
    ann.reply(&board(&group), stranger(&group)).await.assert_refused("the chain needs");
    group.user("Bob").say("/stop").await.assert_refused("");
    ann.say("/stop").await.assert_shows("Game stopped");
}

#[tokio::test]
async fn an_answer_that_loses_the_race_costs_nothing() {
    let bot = setup("").start().await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    ann.say("/chain").await;
    let moves_on = |row: &crate::fixtures::Row| row.sound(3) != row.sound(0) && row.level == "1";
    let both = Vec::from_iter(followers(&group).filter(moves_on).take(2));
    ann.say(&format!("{}！", both[0].traditional)).await.assert_shows(both[0].word);
    for row in both {
        bob.say(row.word).await.assert_silent();
        bob.say(&format!("/guess {}", row.word)).await.assert_refused("too late");
    }
}

#[tokio::test]
async fn a_dead_end_earns_a_bonus_and_the_bot_opens_anew() {
    let bot = setup("match = 'character'").start().await;
    let group = bot.group();
    let ann = group.user("Ann");
    ann.say("/chain").await;
    let starts: HashSet<_> = rows().iter().map(|row| row.character(0)).collect();
    let dead_end = loop {
        let end = last(&group).character(3);
        if let Some(row) =
            rows().iter().find(|it| it.character(0) == end && !starts.contains(&it.character(3)))
        {
            break row.word;
        }
        ann.say("/stop").await;
        ann.say("/chain").await;
    };
    let end = last(&group).character(3);
    if let Some(row) = followers(&group).find(|row| row.character(0) != end) {
        ann.say(&format!("/guess {}", row.word)).await.assert_refused(&format!("the chain needs {end}"));
    }
    ann.say(dead_end).await.assert_shows("Nothing can follow").assert_shows("🏅 Ann (3)");
    assert_eq!(last(&group).level, "1");
}

#[tokio::test]
async fn a_hint_shows_half_of_a_follower_and_each_player_has_three() {
    let bot = setup("").start().await;
    let (group, mut answers) = (bot.group(), Answers::default());
    let ann = group.user("Ann");
    ann.say("/chain").await;
    for _ in 0..3 {
        let text = ann.press(&board(&group), "Hint").await.text();
        let half = text.split_once("💡 ").unwrap().1.split_once("□□").unwrap().0;
        assert!(followers(&group).any(|row| row.word.starts_with(half)), "{text}");
        ann.say("提示").await.assert_refused("already on the board");
        ann.say(answers.next(&group)).await;
    }
    ann.say("/hint").await.assert_refused("used your 3 hints");
    group.user("Bob").say("/hint").await.assert_shows("□□");
}

#[tokio::test]
async fn openers_have_common_followers_and_do_not_repeat() {
    let bot = setup("match = 'character'").start().await;
    let ann = bot.private("Ann").speaking(Lang::ZhTw);
    let mut openers = HashSet::new();
    for _ in 0..50 {
        ann.say("/成語接龍 搶答").await;
        let opener = last(ann.chat());
        assert!(
            rows().iter().filter(|it| it.level == "1" && it.character(0) == opener.character(3)).count() >= 4
        );
        assert!(openers.insert(opener.word), "{}", opener.word);
        ann.say("結束接龍").await;
    }
}

#[tokio::test]
async fn a_bad_setting_is_named() {
    let error = setup("target = 7").try_start().await.err().unwrap().to_string();
    assert!(error.contains("target = \"7\" is not one of 5, 10, 20, 30"), "{error}");
}
