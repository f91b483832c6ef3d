//! A group that has sat down and looked at its words.

use teahouse::testing::{Reaction, Shown, TestBot, TestChat, TestUser};
use teahouse_undercover::Undercover;

pub const NAMES: [&str; 12] =
    ["Ann", "Bob", "Cai", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Joe", "Kim", "Lou"];

pub async fn bot(config: &str) -> TestBot {
    let config = format!("limits.actions_per_minute = 0\n{config}");
    TestBot::new().game::<Undercover>().seed(7).config(&config).start().await
}

pub struct Table<'a> {
    pub chat: TestChat<'a>,
    pub names: Vec<String>,
    /// What each seat was told by the first button of the last row.
    pub words: Vec<String>,
}

impl<'a> Table<'a> {
    pub async fn of(bot: &'a TestBot, count: usize) -> Self {
        Self::seat(bot.group(), &NAMES[..count]).await
    }

    pub async fn seat(chat: TestChat<'a>, names: &[impl ToString]) -> Self {
        let mut table =
            Self { chat, names: names.iter().map(ToString::to_string).collect(), words: Vec::new() };
        let lobby = table.user(0).say("/undercover").await.board();
        let labels = lobby.labels();
        let [.., join, start, _] = labels[..] else { panic!("{labels:?}") };
        for seat in 1..names.len() {
            table.user(seat).press(&lobby, join).await;
        }
        let board = table.user(0).press(&table.board(), start).await.board();
        for seat in 0..names.len() {
            let answer = table.user(seat).press(&board, board.labels()[0]).await;
            assert!(answer.messages().iter().all(Shown::is_private));
            table.words.push(answer.text().rsplit([':', '：']).next().unwrap().trim().into());
        }
        table
    }

    pub fn user(&self, seat: usize) -> TestUser<'a> {
        self.chat.user(&self.names[seat])
    }

    pub fn board(&self) -> Shown {
        self.chat.messages().into_iter().rfind(|it| !it.is_private() && !it.labels().is_empty()).unwrap()
    }

    fn holders(&self, seat: usize) -> usize {
        self.words.iter().filter(|word| **word == self.words[seat]).count()
    }

    pub fn blank(&self) -> Option<usize> {
        self.words.iter().position(|word| word.contains("the blank"))
    }

    pub fn civilians(&self) -> Vec<usize> {
        (0..self.words.len()).filter(|&seat| self.holders(seat) * 2 > self.words.len()).collect()
    }

    pub fn undercovers(&self) -> Vec<usize> {
        (0..self.words.len())
            .filter(|&it| !self.civilians().contains(&it) && Some(it) != self.blank())
            .collect()
    }

    pub fn speaker(&self) -> Option<usize> {
        let text = self.board().text();
        Some(text.split_once("🎤 ")?.1.split_once('.')?.0.parse::<usize>().ok()? - 1)
    }

    /// Gives a clue for each player who is asked for one, and returns their seats.
    pub async fn give_clues(&self) -> Vec<usize> {
        let mut speakers = Vec::new();
        while let Some(seat) = self.speaker() {
            assert!(!speakers.contains(&seat), "{}", self.board().text());
            self.user(seat).say(&format!("/clue Thought number {seat}")).await;
            speakers.push(seat);
        }
        speakers
    }

    /// Casts these votes, each a voter and a target, on one board. Returns the answer to the last.
    pub async fn vote(&self, votes: impl IntoIterator<Item = (usize, usize)>) -> Reaction {
        let (board, mut last) = (self.board(), None);
        for (seat, target) in votes {
            last = Some(self.user(seat).press(&board, &self.names[target]).await);
        }
        last.unwrap()
    }

    /// Plays a round in which all the others vote for `target`.
    pub async fn vote_out(&self, target: usize) -> Reaction {
        let playing = self.give_clues().await;
        let other = *playing.iter().find(|&&seat| seat != target).unwrap();
        self.vote(playing.into_iter().map(|seat| (seat, if seat == target { other } else { target }))).await
    }

    pub async fn stats(&self, seat: usize) -> String {
        self.user(seat).say("/stats").await.text()
    }
}
