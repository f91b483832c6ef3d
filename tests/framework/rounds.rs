//! Rounds, secrets, teams, computers and the fuller lobby.

use teahouse::{
    Lang,
    adapter::{Failure, Input},
    testing::{Reaction, Shown, TestBot, TestChat, TestSetup, TestUser, Trial, conform},
    view::Style,
};

use crate::{rps::Rps, setup::seconds, sharing::invitation, tictactoe::TicTacToe, village::Village};

fn village() -> TestSetup {
    TestBot::new().game::<Village>()
}

fn board(chat: &TestChat<'_>) -> Shown {
    chat.messages().into_iter().rfind(|it| it.labels().len() > 1 || it.labels() == ["Rematch"]).unwrap()
}

/// Seats players called P0, P1 and so on, and starts the game.
pub async fn start<'a>(group: &TestChat<'a>, command: &str, count: usize) -> Vec<TestUser<'a>> {
    let players: Vec<_> = (0..count).map(|seat| group.user(&format!("P{seat}"))).collect();
    let lobby = players[0].say(command).await.board();
    for player in &players[1..] {
        player.press(&lobby, "Join").await;
    }
    players[0].press(&lobby, "Start").await;
    players
}

async fn all_vote(players: &[TestUser<'_>], label: &str) {
    let day = board(players[0].chat());
    for player in players {
        player.press(&day, label).await;
    }
}

fn mentions(shown: &Shown) -> Vec<&str> {
    let spans = shown.message().text.spans().iter();
    spans.filter_map(|span| if let Style::Mention(it) = &span.style { Some(it.id()) } else { None }).collect()
}

#[tokio::test]
async fn a_button_counts_for_its_whole_round_and_never_in_the_next() {
    let bot = TestBot::new().game::<Rps>().start().await;
    let group = bot.group();
    let players = start(&group, "/rps", 3).await;
    let first = board(&group);
    players[1].press(&first, "✊").await.assert_shows("Waiting for P0, P2. ⏱ 1 min");
    players[1].press(&first, "✋").await.assert_refused("already moved");
    group.user("Di").press(&first, "✋").await.assert_refused("no seat");
    players[0].press(&first, "✊").await;
    players[2].press(&first, "✊").await.assert_shows("Waiting for P0, P1, P2.");
    players[0].press(&first, "✋").await.assert_refused("earlier round");

    let second = board(&group);
    players[0].press(&second, "✋").await;
    bot.restart().await;
    players[1].press(&second, "✊").await;
    bot.advance(seconds(60)).await.assert_shows("✋ P0 🏆\n✊ P1\n💤 P2");
    for (player, won) in players.iter().zip(["100%", "0%", "0%"]) {
        player.say("/stats").await.assert_shows(&format!("Played: 1 · Won ({won})"));
    }
}

#[tokio::test]
async fn a_forfeit_that_ends_a_round_is_one_loss() {
    let bot = TestBot::new().game::<Rps>().start().await;
    let group = bot.group();
    let players = start(&group, "/rps", 3).await;
    players[0].press(&board(&group), "✊").await;
    players[1].press(&board(&group), "✋").await;
    players[2].say("/stop").await.assert_shows("✋ P1 🏆");
    players[2].say("/stats").await.assert_shows("Played: 1 ");
}

#[tokio::test]
async fn a_night_move_changes_no_other_private_board_and_a_posts_buttons_count_in_their_round() {
    let bot = TestBot::new().game::<Village<true>>().start().await;
    let group = bot.group();
    let players = start(&group, "/village", 4).await;
    for player in &players {
        player.press(&board(&group), "Private chat").await;
    }
    let dealt = players[0].press(&board(&group), "Start").await;
    let role = dealt.messages().iter().find(|it| it.text().contains("the wolf")).unwrap();
    let day = board(&group);
    players[1].press(&day, "Seat 3").await;
    bot.private("P0").press(role, "Vote for 3").await.assert_shows("Day, 2 votes");
    all_vote(&players[2..], "Seat 3").await;
    bot.private("P0").press(role, "Vote for 3").await.assert_refused("earlier round");

    let public = |reaction: Reaction| {
        let here = reaction.messages().iter().filter(|it| it.chat().id == group.id());
        here.map(|it| it.text().split_off(2)).collect::<Vec<_>>()
    };
    let refused = public(players[1].say("/pick 0").await);
    let marked = players[0].say("/pick 1").await;
    assert!(marked.messages().iter().all(|it| it.chat().id == "P0" || !it.chat().private), "{marked:?}");
    assert_eq!([refused, public(marked)], [[", I have sent that to you in private."]; 2]);
}

#[tokio::test]
async fn twelve_votes_in_the_same_instant_from_twelve_chats_all_count() {
    let bot = TestBot::new().game::<Village<true>>().start().await;
    let group = bot.group();
    let lobby = group.user("P0").say("/village").await.board();
    let names: Vec<_> = (0..13).map(|seat| format!("P{seat}")).collect();
    for name in &names {
        group.user(name).press(&lobby, "Join").await;
        group.user(name).press(&lobby, "Private chat").await;
    }
    group.user("P0").press(&lobby, "Start").await;
    let voters: Vec<_> =
        names[1..].iter().map(|name| bot.private(name)).map(|it| (board(it.chat()), it)).collect();
    let votes =
        futures_util::future::join_all(voters.iter().map(|(board, voter)| voter.press(board, "Seat 1")))
            .await;
    assert!(votes.iter().flat_map(|it| it.messages()).all(|it| !it.is_private()), "{votes:?}");
    assert!(board(&group).text().contains("Day, 12 votes"), "{:?}", board(&group));
}

#[tokio::test]
async fn players_are_pinged_in_their_own_chat_and_the_game_learns_who_was_missing() {
    let bot = village().start().await;
    let [home, away, quiet] = [(); 3].map(|()| bot.group());
    let (ann, bob, cy, di) = (home.admin("Ann"), away.admin("Bob"), quiet.admin("Cy"), home.user("Di"));
    ann.say("/village").await;
    let join = invitation(&ann).await;
    cy.say("/settings pings off").await;
    for guest in [&bob, &cy] {
        guest.say(&join).await;
    }
    for player in [&bob, &cy, &di] {
        player.press(&board(player.chat()), "Join").await;
    }
    let pinged = |all: &[Shown]| -> Vec<_> {
        let pings = all.iter().filter(|it| !mentions(it).is_empty() && !it.message().silent);
        let mut pings: Vec<_> = pings.map(|it| (mentions(it).join(" "), it.chat().id.clone())).collect();
        pings.sort();
        pings
    };
    let started = ann.press(&board(&home), "Start").await;
    assert_eq!(
        pinged(started.messages()),
        [("Bob".into(), away.id().into()), ("Di".into(), home.id().to_owned())]
    );
    home.user("Bob").press(&board(&home), "Seat 2").await;
    bot.advance(seconds(39)).await.assert_silent();
    let reminded = bot.advance(seconds(1)).await;
    assert_eq!(
        pinged(reminded.assert_shows("20 s left").messages()),
        [("Ann Di".into(), home.id().to_owned())]
    );
    assert_eq!(reminded.messages().len(), 1, "a reminder redraws no group's board");
    assert_eq!(pinged(&home.messages()).len(), 1, "the reminder takes the place of the first ping");
    bot.advance(seconds(20)).await.assert_shows("Missed: [0, 2, 3]");
    assert_eq!(pinged(&[home.messages(), away.messages()].concat()), [], "no ping outlasts its round");
}

#[tokio::test]
async fn a_secret_round_shows_the_group_nothing_and_lasts_its_time() {
    let bot = village().start().await;
    let group = bot.group();
    let players = start(&group, "/village", 4).await;
    all_vote(&players, "Seat 3").await;
    let night = board(&group);
    assert!(night.text().ends_with("Night falls. Missed: []\n⏱ 30 s"), "{night:?}");
    assert!(
        bot.advance(seconds(20)).await.messages().is_empty(),
        "the wolf has no private board to be pinged in"
    );
    players[1].press(&night, "Seat 0").await.assert_refused("can't move just now");
    players[3].press(&night, "Seat 0").await.assert_refused("you are out");
    let marked = players[0].press(&night, "Seat 1").await;
    assert!(marked.assert_refused("You marked seat 1.").messages()[0].is_private());
    players[0].press(&night, "Seat 2").await.assert_refused("can't move just now");
    bot.advance(seconds(9)).await.assert_silent();
    bot.advance(seconds(1)).await.assert_shows("Waiting for P0, P2.");
}

#[tokio::test]
async fn a_secret_is_private_or_it_is_not_sent() {
    let bot = village().start().await;
    let group = bot.group();
    let players = start(&group, "/village", 4).await;
    let told = players[0].press(&board(&group), "My role").await;
    assert!(
        told.assert_refused("moonlight").messages().iter().all(|it| it.is_private() && it.message().alert)
    );
    group.user("Di").press(&board(&group), "My role").await.assert_refused("no seat");

    let Some(teahouse::adapter::KeyAction::Press(data)) =
        board(&group).message().rows[1].first().map(|it| it.action.clone())
    else {
        panic!("no secret button");
    };
    let wolf = bot.private("P0");
    wolf.chat().fail_next(Failure::ChatGone);
    players[0]
        .send(Input::Press(data), 1)
        .await
        .assert_refused("P0, that is a secret, and I can't write to you");
    all_vote(&players, "Seat 3").await;
    players[0].say("/pick 1").await.assert_shows("P0, I have sent that to you in private.");
    assert_eq!(wolf.chat().messages()[0].text(), "You marked seat 1.");
    assert!(
        group.messages().iter().all(|it| !it.text().contains("moonlight") && !it.text().contains("marked"))
    );
}

#[tokio::test]
async fn a_game_that_posts_in_private_deals_only_when_everyone_can_be_reached() {
    let bot = TestBot::new().game::<Village<true>>().start().await;
    let group = bot.group();
    let players = start(&group, "/village", 3).await;
    let lobby = board(&group);
    players[0].press(&lobby, "Private chat").await;
    bot.private("P1").chat().fail_next(Failure::ChatGone);
    players[1].press(&lobby, "Private chat").await;
    players[0].press(&lobby, "Start").await.assert_refused("I can't write to P1, P2 in private yet.");
    for player in &players[1..] {
        player.press(&lobby, "Private chat").await;
    }
    let dealt = players[0].press(&lobby, "Start").await;
    let mut roles: Vec<_> = dealt.messages().iter().filter(|it| it.text().starts_with("You are")).collect();
    roles.sort_by_key(|it| &it.chat().id);
    let roles: Vec<_> = roles.iter().map(|it| (it.chat().id.as_str(), it.text().contains("wolf"))).collect();
    assert_eq!(roles, [("P0", true), ("P1", false), ("P2", false)]);
}

#[tokio::test]
async fn a_player_who_is_out_wins_once_with_their_team_in_the_chat_where_they_sat() {
    let bot = village().start().await;
    let (home, away) = (bot.group(), bot.group());
    let players = start(&home, "/village", 5).await;
    away.admin("Root").say(&invitation(&home.admin("Root")).await).await;
    all_vote(&players, "Seat 3").await;
    players[4].say("/stop").await;
    bot.advance(seconds(30)).await;
    bot.advance(seconds(0)).await;
    for name in ["P0", "P1", "P2"] {
        away.user(name).press(&board(&away), "Seat 0").await;
    }
    players[3]
        .say("/stats")
        .await
        .assert_shows("Played: 1 · Won (100%): 1")
        .assert_shows("Points: 3 · Most in a game: 3 · Average place: 1.0");
    players[4].say("/stats").await.assert_shows("Played: 1 · Won (0%)").assert_shows("people: 0/1");
    players[0].say("/stats").await.assert_shows("Wolves: 0/1");
    let top = "🥇 P3 · 1 · 3 points · average place 1.0\n🥈 P2 · 1 · 2 points · average place 1.0\n🥉 P1 · 1 · 1 point";
    players[0].say("/top").await.assert_shows(top).assert_shows("P0 · 0 · 0 points · average place 2.0");
    away.user("P1").say("/top").await.assert_shows("Nobody is on it");
}

#[tokio::test]
async fn a_round_goes_on_without_a_player_who_is_erased_or_whose_chat_leaves() {
    let bot = village().start().await;
    let (home, away) = (bot.group(), bot.group());
    let lobby = home.user("P0").say("/village").await.board();
    away.admin("Root").say(&invitation(&home.admin("Root")).await).await;
    let players = ["P0", "P1", "P2", "P3"].map(|name| home.user(name));
    for player in &players[1..] {
        player.press(&lobby, "Join").await;
    }
    away.user("Far").press(&board(&away), "Join").await;
    players[0].press(&lobby, "Start").await;
    all_vote(&players[..3], "Seat 2").await;
    away.admin("Root").say("/leave").await.assert_shows("Far has forfeited.\nWaiting for P3.");
    let erased = bot.private("P3");
    erased.press(&erased.say("/forgetme").await.board(), "Erase").await.assert_shows("Night falls");
}

#[tokio::test]
async fn a_computer_moves_once_through_a_restart_and_its_games_do_not_rank() {
    let bot = TestBot::new().game::<TicTacToe>().start().await;
    let ann = bot.private("Ann");
    let first = ann.say("/tictactoe").await.assert_shows("Ann against ⭕ Computer 1").board();
    ann.press(&first, "⬜").await.assert_shows("It is Computer 1's turn");
    bot.restart().await.assert_silent();
    let answered = bot.advance(seconds(1)).await.assert_shows("It is Ann's turn").board();
    assert_eq!((answered.id(), answered.labels().iter().filter(|it| **it == "⭕").count()), (first.id(), 1));
    bot.advance(seconds(299)).await.assert_silent();
    bot.advance(seconds(1)).await.assert_shows("Ann has forfeited.\nComputer 1 wins");
    ann.press(&board(ann.chat()), "Rematch").await.assert_shows("❌ Computer 1 against ⭕ Ann");

    let bot = village().start().await;
    let ann = bot.private("Ann");
    ann.say("/village solo").await;
    for wait in [1, 1, 0, 30] {
        ann.say("/pick 2").await;
        ann.say("/pick 1").await;
        bot.advance(seconds(wait)).await;
    }
    ann.say("/stats").await.assert_shows("Played: 1 · Won (100%)");
    ann.say("/top").await.assert_shows("Nobody is on it");
}

#[tokio::test]
async fn a_lobby_has_computers_and_options_and_a_game_ends_when_no_person_is_left() {
    let bot = village().config("timezone = 'Asia/Shanghai'").start().await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob").speaking(Lang::ZhCn));
    let lobby = ann.say("/village").await.board();
    bob.press(&lobby, "+ Computer").await.assert_refused("你不在这一局里");
    ann.press(&lobby, "− Computer").await.assert_refused("No computer");
    for label in ["+ Computer", "+ Computer", "+ Computer", "− Computer", "Pace: slow"] {
        ann.press(&lobby, label).await;
    }
    bob.press(&lobby, "Join").await.assert_shows("3. Computer 2\n4. Bob");
    bob.press(&lobby, "Start").await.assert_shows("Game 1 at 20, fast, en");
    ann.say("/stop").await.assert_shows("Over");

    ann.say("/village solo").await.assert_shows("Game 2 at 20, slow");
    ann.say("/stop").await;
    let open = ann.say("/village open").await.assert_shows("Game 3").board();
    let ended = bob.press(&open, "Seat 0").await.board();
    ann.press(&ended, "Play again").await.assert_shows("Game 4 at 20, slow, en\nDay");
    bot.group().user("Ann").say("/village open").await.assert_shows("Game 1");
}

#[tokio::test]
async fn a_vote_among_many_is_paged() {
    let bot = village().start().await;
    let group = bot.group();
    let players = start(&group, "/village", 18).await;
    let first = board(&group);
    assert!(
        first.text().contains("Waiting for P0, P1, P2, P3, +14.") && !first.labels().contains(&"Seat 17")
    );
    let second = players[1].press(&first, "More › 1/2").await.board();
    players[1].press(&second, "Seat 17").await.assert_shows("Day, 1 votes");
}

#[test]
fn conform_plays_rounds_and_finds_a_leaked_secret() {
    conform::<Village>();
    conform::<Village<true>>();
    conform::<Rps>();
    let fault = Trial::<Village<false, true>>::new().run().unwrap_err().to_string();
    assert!(fault.contains("the secret \"moonlight\" is in the page \"\" for seat 1"), "{fault}");
    assert!(include_str!("../../examples/rps.rs").lines().count() <= 80);
}
