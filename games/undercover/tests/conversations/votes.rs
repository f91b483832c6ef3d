//! Votes, ties, and who wins.

use crate::table::{NAMES, Table, bot};

#[tokio::test]
async fn the_number_of_undercovers_follows_the_number_of_players() {
    let bot = bot("pictures = false").await;
    for (players, undercovers) in [(4, 1), (6, 1), (7, 2), (10, 2), (11, 3), (12, 3)] {
        assert_eq!(Table::of(&bot, players).await.undercovers().len(), undercovers);
    }
}

#[tokio::test]
async fn a_civilian_who_was_voted_out_wins_with_the_others() {
    let bot = bot("").await;
    let table = Table::of(&bot, 5).await;
    let (civilian, undercover) = (table.civilians()[0], table.undercovers()[0]);
    let first = table.speaker();
    let result = table.vote_out(civilian).await;
    result.assert_shows(&format!("{} is voted out.\nAn undercover is still among you.", NAMES[civilian]));
    result.assert_shows("Thought number 4").assert_shows("Round 2 · Clues");
    assert_ne!(table.speaker(), first);
    table.user(civilian).press(&table.board(), "My word").await.assert_shows(&table.words[civilian]);
    table.user(civilian).say("/clue boo").await.assert_refused("you are out");

    bot.restart().await;
    let ending = table.vote_out(undercover).await;
    ending.assert_shows("The civilians win!").assert_shows(&format!("“{}”", table.words[civilian]));
    ending.assert_shows(&format!("Undercover, with “{}”: {}", table.words[undercover], NAMES[undercover]));
    assert!(table.stats(civilian).await.contains("Civilian: 1/1"));
    assert!(table.stats(undercover).await.contains("Undercover: 0/1"));
}

#[tokio::test]
async fn the_undercovers_win_on_equalling_the_civilians() {
    let bot = bot("").await;
    let table = Table::of(&bot, 7).await;
    let civilians = table.civilians();
    table.vote_out(civilians[0]).await;
    table.vote_out(civilians[1]).await.assert_shows("Round 3");
    table.vote_out(civilians[2]).await.assert_shows("The undercovers win!");
}

#[tokio::test]
async fn a_vote_is_hidden_and_can_be_changed_until_the_last_is_in() {
    let bot = bot("").await;
    let table = Table::of(&bot, 4).await;
    table.give_clues().await;
    table.vote([(0, 0)]).await.assert_refused("can't vote for yourself");
    table.vote([(0, 1)]).await.assert_shows("✅ 1. Ann").assert_shows("1 of 4 have voted");
    let before = table.board();
    table.vote([(0, 2)]).await.assert_shows("Your vote is in");
    assert_eq!((table.board().text(), table.board().picture()), (before.text(), before.picture()));
    let result = table.vote([(1, 2), (2, 0), (3, 2)]).await;
    result.assert_shows("Cai (3) ← Ann, Bob, Dan\n🗳 Ann (1) ← Cai");
}

#[tokio::test]
async fn the_tied_speak_again_and_a_second_tie_removes_nobody() {
    let bot = bot("").await;
    let table = Table::of(&bot, 4).await;
    let votes = [(0, 1), (1, 0), (2, 0), (3, 1)];
    table.give_clues().await;
    let old = table.board();
    table.vote(votes).await.assert_shows("These players speak again: Ann, Bob.");
    let mut speakers = table.give_clues().await;
    speakers.sort_unstable();
    assert_eq!(speakers, [0, 1]);
    assert!(!table.board().labels().contains(&"Cai"));
    table.user(3).press(&old, "Cai").await.assert_refused("earlier round");
    table.vote(votes).await.assert_shows("nobody is voted out").assert_shows("Round 2 · Clues");
    assert_eq!(table.give_clues().await.len(), 4);
}

#[tokio::test]
async fn a_forged_vote_is_refused() {
    use teahouse::adapter::{Input, KeyAction};

    let bot = bot("").await;
    let table = Table::of(&bot, 5).await;
    let out = table.civilians()[0];
    let [a, b, c, d] = [1, 2, 3, 4].map(|step| (out + step) % 5);
    table.vote_out(out).await;
    table.give_clues().await;
    table.vote([(a, b), (b, a), (c, a), (d, b)]).await;
    table.give_clues().await;
    let board = table.board();
    let key = board.message().rows.iter().flatten().find(|key| key.label == NAMES[a]).unwrap();
    let KeyAction::Press(data) = &key.action else { panic!("{key:?}") };
    for (forged, answer) in [
        (format!("vote {out}"), "already out"),
        (format!("vote {c}"), "only between the tied"),
        ("vote 99".into(), "not in this game"),
        ("clue late".into(), "The clues are over"),
    ] {
        let press = Input::Press(data.replace(&format!("vote {a}"), &forged));
        table.user(d).send(press, 1).await.assert_refused(answer);
    }
    table.vote([(a, b), (b, a), (c, a), (d, a)]).await.assert_shows(&format!("{} is voted out", NAMES[a]));
}

#[tokio::test]
async fn the_blank_has_no_word_and_wins_only_by_staying_in() {
    let bot = bot("games.undercover.blank = true").await;
    for (stays, record) in [(true, "Blank: 1/1"), (false, "Blank: 0/1")] {
        let table = Table::seat(bot.group(), &NAMES[if stays { 0..5 } else { 5..10 }]).await;
        let blank = table.blank().unwrap();
        if !stays {
            table.vote_out(blank).await;
        }
        let ending = table.vote_out(table.undercovers()[0]).await;
        assert_eq!(ending.assert_shows("The civilians win!").text().contains("wins too"), stays);
        assert!(table.stats(blank).await.contains(record));
    }
}

#[tokio::test]
async fn a_lobby_of_four_cannot_start_with_a_blank() {
    let bot = bot("").await;
    let group = bot.group();
    let ann = group.user("Ann");
    let lobby = ann.say("/undercover").await.board();
    for name in &NAMES[1..4] {
        group.user(name).press(&lobby, "Join").await;
    }
    ann.press(&lobby, "Blank player").await;
    ann.press(&lobby, "Start").await.assert_refused("needs 5 players");
    group.user("Eve").press(&lobby, "Join").await;
    ann.press(&lobby, "Start").await.assert_shows("5 players, 1 undercover, 1 blank");
}
