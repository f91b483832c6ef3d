//! The cost of a whole move in each game, through the test bot: stored in SQLite and drawn, but sent nowhere.

use teahouse::testing::{Reaction, TestBot, TestChat};

use crate::{
    idioms::{following, idioms},
    process::cpu_ms,
};

const GAMES: u64 = 150;

pub async fn all() {
    for name in ["idiom", "five letters", "chain", "undercover"] {
        let bot = TestBot::new().game::<teahouse_idiom::Idiom>().game::<teahouse_word::FiveLetters>();
        let bot = bot.game::<teahouse_chain::Chain>().game::<teahouse_undercover::Undercover>().start().await;
        let (began, mut moves) = (cpu_ms(std::process::id()), 0);
        for game in 0..GAMES {
            let group = bot.group();
            moves += match name {
                "idiom" => guess_all(&group, "/handle", idioms(game).take(6)).await,
                "five letters" => {
                    guess_all(&group, "/word", ["crane", "moist", "bulky", "fudge", "whelp"].into_iter())
                        .await
                }
                "chain" => chain(&group).await,
                _ => undercover(&group).await,
            };
            group.messages().iter().for_each(|message| group.delete(message));
        }
        println!("{name}, a whole move: {:.2} ms", (cpu_ms(std::process::id()) - began) / moves as f64);
    }
}

/// Each of these returns how many moves it made, the start included.
async fn guess_all(group: &TestChat<'_>, start: &str, words: impl Iterator<Item = &str>) -> usize {
    let (ann, mut moves) = (group.user("Ann"), 1);
    ann.say(start).await;
    for word in words {
        ann.say(&format!("/guess {word}")).await;
        moves += 1;
    }
    moves
}

async fn chain(group: &TestChat<'_>) -> usize {
    let (ann, mut used) = (group.user("Ann"), Vec::new());
    let mut answer = ann.say("/chain").await;
    let sound = |answer: &Reaction| Some(answer.text().split_once(" → ")?.1.lines().next()?.to_owned());
    while let Some(idiom) =
        sound(&answer).and_then(|it| following(&it).find(|it| !used.contains(it))).filter(|_| used.len() < 6)
    {
        used.push(idiom);
        answer = ann.say(idiom).await;
    }
    1 + used.len()
}

async fn undercover(group: &TestChat<'_>) -> usize {
    let names = ["Ann", "Bob", "Cai", "Dan"];
    let players = names.map(|name| group.user(name));
    let lobby = players[0].say("/undercover").await.board();
    for player in &players[1..] {
        player.press(&lobby, "Join").await;
    }
    let mut board = players[0].press(&lobby, "Start").await.board();
    for turn in 0..4 {
        let seat = names.iter().position(|name| board.text().contains(&format!("{name}'s turn"))).unwrap();
        board = players[seat].say(&format!("/clue number {turn}")).await.board();
    }
    for (seat, player) in players.iter().enumerate() {
        player.press(&board, names[usize::from(seat == 0)]).await;
    }
    13
}
