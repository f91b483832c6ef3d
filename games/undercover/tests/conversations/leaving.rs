//! Players who are silent, who leave, or who erase their data.

use std::time::Duration;

use crate::table::{NAMES, Table, bot};

const TIME: Duration = Duration::from_mins(2);

#[tokio::test]
async fn silence_gets_a_reminder_then_skips_and_after_two_rounds_puts_a_player_out() {
    let bot = bot("").await;
    let table = Table::of(&bot, 7).await;
    let (civilians, undercover) = (table.civilians(), table.undercovers()[0]);
    let idler = civilians[0];
    for (target, is_last) in [(civilians[1], false), (undercover, true)] {
        let mut voters = Vec::new();
        while let Some(seat) = table.speaker() {
            if seat == idler {
                bot.advance(Duration::from_secs(90)).await.assert_shows("30 s left");
                bot.advance(Duration::from_secs(30)).await.assert_shows("(no clue)");
            } else {
                table.user(seat).say("/clue Hmm").await;
                voters.push(seat);
            }
        }
        table.vote(voters.into_iter().map(|seat| (seat, if seat == target { idler } else { target }))).await;
        let result = bot.advance(TIME).await.text();
        assert_eq!(result.contains(&format!("Out after two silent rounds: {}.", NAMES[idler])), is_last);
    }
    assert_eq!(table.give_clues().await.len(), 4);
}

#[tokio::test]
async fn a_game_that_nobody_plays_ends_with_no_winner() {
    let bot = bot("").await;
    let table = Table::of(&bot, 4).await;
    for _ in 0..9 {
        bot.advance(TIME).await;
    }
    bot.advance(TIME).await.assert_shows("Nobody is left to win.").assert_shows(&table.words[0]);
}

#[tokio::test]
async fn a_speaker_who_leaves_is_passed_over_and_their_side_stays_secret() {
    let bot = bot("").await;
    let table = Table::of(&bot, 8).await;
    let leaver = table.speaker().unwrap();
    table.user(leaver).say("/stop").await.assert_shows("has forfeited");
    assert_eq!(table.speaker(), Some((leaver + 1) % 8));
    assert_eq!(table.give_clues().await.len(), 7);
    let stats = table.stats(leaver).await;
    assert!(stats.contains("has finished no game"), "{stats}");
    for seat in (0..8).filter(|&seat| seat != leaver) {
        table.user(seat).say("/stop").await;
    }
    let stats = table.stats(leaver).await;
    assert!(stats.contains("Played") && stats.contains("each side"), "{stats}");
}

#[tokio::test]
async fn a_vote_begins_again_when_a_candidate_is_erased() {
    let bot = bot("").await;
    let table = Table::of(&bot, 5).await;
    let (civilians, undercover) = (table.civilians(), table.undercovers()[0]);
    table.give_clues().await;
    table.vote([(civilians[1], civilians[0])]).await;
    let leaver = table.user(civilians[0]);
    leaver.press(&leaver.say("/forgetme").await.board(), "Erase").await;
    let board = table.board().text();
    assert!(board.contains("0 of 4 have voted") && !board.contains(NAMES[civilians[0]]), "{board}");
    table.vote([(undercover, civilians[1])]).await;
    table
        .vote(civilians[1..].iter().map(|&seat| (seat, undercover)))
        .await
        .assert_shows("The civilians win!");
}

#[tokio::test]
async fn a_tie_is_over_when_one_of_the_two_leaves() {
    let bot = bot("").await;
    let table = Table::of(&bot, 6).await;
    let ([a, b, c, d, e], undercover) = (table.civilians().try_into().unwrap(), table.undercovers()[0]);
    table.give_clues().await;
    table.vote([(a, b), (b, a), (c, a), (d, a), (e, b), (undercover, b)]).await;
    table.user(a).say("/stop").await.assert_shows("Round 2 · Clues");
    table.user(undercover).say("/stop").await.assert_shows("The civilians win!");
    assert!(table.stats(undercover).await.contains("Undercover: 0/1"));
    assert!(table.stats(b).await.contains("Civilian: 1/1"));
}
