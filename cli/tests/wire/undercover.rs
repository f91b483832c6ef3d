//! Who is the undercover, played by a Telegram group and a Discord channel together.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use futures_util::FutureExt;
use serde_json::json;
use sqlx::{Connection, SqliteConnection};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
};

use crate::{
    bot::{Bot, until},
    discord::stand_in::{self as discord, ANN, CAI, GENERAL, StandIn},
    telegram::{self, Person, SUPERGROUP, Server},
};

/// The first three sit in the Telegram group, and the rest in the Discord channel, which is in Chinese.
const NAMES: [&str; 6] = ["Dan", "Eve", "Fay", "Ann", "Cai", "Guest"];
const ON_TELEGRAM: usize = 3;

/// A relay to the Discord stand-in, which keeps all that the bot sends on each connection.
struct Recorder {
    address: String,
    sent: Arc<Mutex<Vec<Vec<u8>>>>,
}

impl Recorder {
    async fn before(server: String) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let recorder = Self { address: listener.local_addr().unwrap().to_string(), sent: Arc::default() };
        let sent = recorder.sent.clone();
        tokio::spawn(async move {
            for connection in 0.. {
                let (mut from_bot, mut to_bot) = listener.accept().await.unwrap().0.into_split();
                let (mut from_server, mut to_server) =
                    TcpStream::connect(&server).await.unwrap().into_split();
                let (sent, mut bytes) = (sent.clone(), vec![0; 1 << 16]);
                sent.lock().unwrap().push(Vec::new());
                tokio::spawn(async move { tokio::io::copy(&mut from_server, &mut to_bot).await });
                tokio::spawn(async move {
                    while let Ok(count @ 1..) = from_bot.read(&mut bytes).await {
                        sent.lock().unwrap()[connection].extend(&bytes[..count]);
                        to_server.write_all(&bytes[..count]).await.ok();
                    }
                });
            }
        });
        recorder
    }

    /// Each request from its path on, without the bytes of its picture.
    fn requests(&self) -> Vec<String> {
        let without_picture = |request: &str| match request.split_once("PNG\r\n") {
            Some((start, rest)) => format!("{start}{}", rest.rsplit_once("IEND").unwrap_or_default().1),
            None => request.to_owned(),
        };
        let split = |bytes: &Vec<u8>| -> Vec<_> {
            String::from_utf8_lossy(bytes).split(" /api/v10/").skip(1).map(without_picture).collect()
        };
        self.sent.lock().unwrap().iter().flat_map(split).collect()
    }
}

struct Table {
    bot: Bot,
    telegram: Server,
    discord: StandIn,
    recorder: Recorder,
}

/// The board as each chat has it.
type Boards = (telegram::Post, discord::Post);

/// A press that has been sent: the id of Telegram's query, or the index of Discord's interaction.
enum Press {
    Telegram(String),
    Discord(usize),
}

impl Table {
    async fn start() -> Self {
        let (telegram, discord) = (Server::start().await, StandIn::start().await);
        let address = discord.state().address.clone();
        let recorder = Recorder::before(address).await;
        let config = format!(
            "http.listen = '127.0.0.1:0'\ndiscord = {{ token = '{}', api_url = 'http://{}' }}\n\
             telegram = {{ token = '{}', api_url = '{}', group_messages_per_minute = 0 }}",
            discord::TOKEN,
            recorder.address,
            telegram::TOKEN,
            telegram.url,
        );
        let table = Self { bot: Bot::start(&config, &[]), telegram, discord, recorder };
        table.connected().await;
        table
    }

    async fn connected(&self) {
        until(|| self.discord.state().commands.first().map(drop)).await;
    }

    fn on_telegram(&self, seat: usize) -> Person {
        let (server, id) = (self.telegram.clone(), 7 + seat as i64);
        Person { server, id, name: NAMES[seat], chat: SUPERGROUP, topic: None }
    }

    fn on_discord(seat: usize) -> discord::Person {
        [ANN, CAI, discord::Person::guest(1)][seat - ON_TELEGRAM]
    }

    /// Waits for a message with these texts in each chat.
    async fn both_see(&self, english: &str, chinese: &str) -> Boards {
        self.both_find(english, chinese, 0).await
    }

    /// Waits for a board with these texts. On Discord, its buttons can come a moment after its text.
    async fn boards(&self, english: &str, chinese: &str) -> Boards {
        self.both_find(english, chinese, 1).await
    }

    async fn both_find(&self, english: &str, chinese: &str, least_buttons: usize) -> Boards {
        eprintln!("waits for {english:?}");
        let fits = |post: &&discord::Post| {
            post.buttons.len() >= least_buttons && post.content.replace(['\\', '*'], "").contains(chinese)
        };
        let here = self.on_telegram(0).sees(english).await;
        (here, until(|| self.discord.state().shown(GENERAL).rfind(fits).cloned()).await)
    }

    /// Sends a press of the button with one of these labels, and does not wait for its answer.
    fn press(&self, seat: usize, boards: &Boards, english: &str, chinese: &str) -> Press {
        if seat < ON_TELEGRAM {
            self.on_telegram(seat).press(&boards.0, english).now_or_never();
            Press::Telegram(self.telegram.lock().presses.keys().next_back().unwrap().clone())
        } else {
            Press::Discord(self.discord.state().press(Self::on_discord(seat), GENERAL, &boards.1, chinese))
        }
    }

    /// Waits until a player has seen their word, and returns it with the id or token that the answer needed.
    async fn look(&self, seat: usize, boards: &Boards) -> (String, String) {
        let before = self.discord.state().posts.len();
        let (answer, key) = match self.press(seat, boards, "My word", "我的詞") {
            Press::Telegram(id) => (until(|| self.telegram.lock().presses[&id].clone()).await, id),
            Press::Discord(index) => {
                let has_word = |post: &&discord::Post| {
                    ["Your word:", "你的詞："].iter().any(|it| post.content.contains(it))
                };
                let post =
                    until(|| self.discord.state().posts[before..].iter().find(has_word).cloned()).await;
                assert!(post.is_private());
                let token =
                    self.discord.state().interactions[index].payload["token"].as_str().unwrap().into();
                (post.content.replace('\\', ""), token)
            }
        };
        (answer.split_once([':', '：']).unwrap().1.trim().to_lowercase(), key)
    }

    /// Has `count` players give a clue, each when the board asks, and returns the boards of the vote that follows.
    async fn give_clues(&self, count: usize, tag: &str) -> Boards {
        let mut last_clue = "🎤".to_owned();
        for turn in 0..count {
            // People take their time over a clue, so the earlier messages no longer count toward the group's limit.
            let minute_ago = Instant::now() - Duration::from_mins(1);
            self.telegram.lock().calls.iter_mut().for_each(|call| call.at = minute_ago);
            let asks = |post: &telegram::Post| {
                post.content.text.contains(&last_clue) && post.content.button("Give clue").is_some()
            };
            let board = self.on_telegram(0).finds(asks).await;
            let line = board.content.text.lines().find(|line| line.starts_with("🎤")).unwrap();
            let seat = NAMES.iter().position(|name| line.ends_with(name)).unwrap();
            let clue = format!("{tag}{turn} @everyone <b>");
            last_clue = clue.replace('@', "＠");
            if seat < ON_TELEGRAM {
                self.on_telegram(seat).reply(&board, &clue);
            } else {
                self.discord.state().slash(Self::on_discord(seat), GENERAL, "clue", &[json!(clue)]);
            }
        }
        let last = format!("{tag}{}", count - 1);
        self.boards(&last, &last).await
    }

    /// Sends these votes, each a voter and a target, without a pause between them.
    fn vote(&self, boards: &Boards, votes: impl IntoIterator<Item = (usize, usize)>) {
        for (seat, target) in votes {
            self.press(seat, boards, NAMES[target], NAMES[target]);
        }
    }
}

fn has_word(text: &str, word: &str) -> bool {
    let spaced = |text: &str| {
        let text = text.replace("\\n", " ").to_lowercase();
        let words: Vec<_> =
            text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
        format!(" {} ", words.join(" "))
    };
    spaced(text).contains(&spaced(word))
}

#[tokio::test]
async fn six_players_on_two_platforms_vote_at_once_through_a_kill_and_no_word_gets_out() {
    let mut table = Table::start().await;
    let dan = table.on_telegram(0);
    table.telegram.lock().admins.insert((SUPERGROUP, dan.id));
    dan.say("/undercover");
    dan.board("Join").await;
    dan.say("/invite");
    let offer = dan.sees("/join ").await.content.text;
    table.discord.state().slash(CAI, GENERAL, "join", &[json!(offer.split_once("/join ").unwrap().1.trim())]);
    let mut lobby = table.boards("1. Dan", "1. Dan").await;
    for (seat, name) in NAMES.iter().enumerate().skip(1) {
        table.press(seat, &lobby, "Join", "入座");
        let line = format!("{}. {name}", seat + 1);
        lobby = table.boards(&line, &line).await;
    }
    let (calls_before, requests_before) = (table.telegram.lock().calls.len(), table.recorder.requests());
    table.press(0, &lobby, "Start", "開始");

    let boards = table.boards("Round 1 · Clues", "第 1 輪 · 描述").await;
    let (mut words, mut private_keys) = (Vec::new(), Vec::new());
    for seat in 0..6 {
        let (word, key) = table.look(seat, &boards).await;
        words.push(word);
        private_keys.push(key);
    }
    let (alone, civilians): (Vec<_>, Vec<_>) =
        (0..6).partition(|&seat| words.iter().filter(|word| **word == words[seat]).count() == 1);
    assert_eq!((alone.len(), civilians.len()), (1, 5), "{words:?}");
    let (undercover, suspect) = (alone[0], civilians[0]);

    // All six vote in the same instant, and it is a tie only if every vote counts.
    let boards = table.give_clues(6, "first").await;
    let target = |seat| if civilians[..3].contains(&seat) { undercover } else { suspect };
    table.vote(&boards, (0..6).map(|seat| (seat, target(seat))));
    table.both_see(&format!("{} (3)", NAMES[suspect]), "平票。").await;

    // The bot is killed with some votes stored and some on their way. The last is cast while it is down.
    let boards = table.give_clues(2, "second").await;
    let ballot = |seat| (seat, if seat == suspect { undercover } else { suspect });
    table.vote(&boards, (3..6).map(ballot));
    table.both_see("3 of 6 have voted", "已投 3/6").await;
    table.vote(&boards, (1..3).map(ballot));
    table.bot.kill();
    table.vote(&boards, [ballot(0)]);
    table.discord.state().commands.clear();
    // A new process cannot know which of Discord's rate limits the old one had used up.
    let window = table.discord.state().window;
    tokio::time::sleep(window).await;
    table.bot.restart();
    table.connected().await;
    table.both_see(&format!("{} (5)", NAMES[suspect]), &format!("{}（5 票）", NAMES[suspect])).await;

    let boards = table.give_clues(5, "third").await;
    let ballot = |seat| (seat, if seat == undercover { civilians[1] } else { undercover });
    table.vote(&boards, (0..6).filter(|&seat| seat != suspect).map(ballot));
    let (here, there) = table.both_see("The civilians win!", "平民獲勝！").await;
    assert!(here.content.text.contains(&format!("{} (4)", NAMES[undercover])));
    assert!(words.iter().all(|word| has_word(&here.content.text, word) && has_word(&there.content, word)));

    // The lists of commands are left out, because their fixed texts may happen to have an everyday word.
    let mut requests = table.recorder.requests();
    requests.retain(|it| !it.starts_with("applications/") && !requests_before.contains(it));
    for call in &table.telegram.lock().calls[calls_before..] {
        requests.extend((!call.method.to_lowercase().starts_with("setmy")).then(|| call.params.to_string()));
    }
    requests.retain(|request| words.iter().any(|word| has_word(request, word)));
    requests.retain(|request| !request.contains("The civilians win!") && !request.contains("平民獲勝！"));
    assert_eq!(requests.len(), 6, "{requests:#?}");
    for (key, word) in private_keys.iter().zip(&words) {
        assert!(requests.iter().any(|it| it.contains(key) && has_word(it, word)), "{requests:#?}");
    }

    let url = format!("sqlite://{}?mode=ro", table.bot.folder().join("teahouse.db").display());
    let query = "SELECT name, platform, chats.chat, team, won FROM results \
                 JOIN players ON players.id = results.player_id JOIN chats ON chats.id = results.chat_id \
                 ORDER BY name";
    let mut store = SqliteConnection::connect(&url).await.unwrap();
    let results: Vec<(String, String, String, String, bool)> =
        sqlx::query_as(query).fetch_all(&mut store).await.unwrap();
    let result = |seat: usize| {
        let (platform, chat) = match seat {
            ..ON_TELEGRAM => ("telegram", SUPERGROUP.to_string()),
            _ => ("discord", GENERAL.channel.to_string()),
        };
        let team = if seat == undercover { "undercover" } else { "civilian" };
        (NAMES[seat].to_owned(), platform.to_owned(), chat, team.to_owned(), seat != undercover)
    };
    let mut expected: Vec<_> = (0..6).map(result).collect();
    expected.sort();
    assert_eq!(results, expected);
    assert_eq!([&table.telegram.lock().violations, &table.discord.state().violations], [&[""; 0]; 2]);
}
