//! Upgrading a store of format 1 on SQLite, and opening one of each format on PostgreSQL.
//!
//! The `.sql` files in `tests/stored` never change. Each is a dump of the PostgreSQL database to which its format's
//! release copied the `.db` file of the same number, so it holds the same games.

use std::{env, fs, process::Command, time::Duration};

use sqlx::Row;
use teahouse::{
    Error, Lang, Load, Refusal, async_trait,
    command::{self, CommandError, Request, Spec},
    game::{Flow, Game, Manifest, Setup, Turn, Viewer},
    testing::{TestBot, TestChat, TestSetup},
    view::{Button, View},
};
use tempfile::TempDir;

use super::{database::Database, postgres::Postgres};
use crate::store_formats::{play_on, setup};

/// Rows that `1.db` lacks, as format 1 has them. What is pending falls due a second after the test bot starts.
const MORE_ROWS: &str = r#"
    -- Ann has a seat in two games, and sees both in her private chat.
    INSERT INTO chats (platform, chat, private, player_id) VALUES ('test', 'Ann', 1, 1);
    INSERT INTO sessions (game, starter, state, state_version, updated_at) VALUES
        ('hands', 1, '{"players":[1,2],"turn":0,"out":[],"forfeited":[],"awaited":[],
                       "call":["hands","",[]],"game":"[100,200]"}', 1, 1894017600000),
        ('hands', 2, '{"players":[2,1],"turn":0,"out":[],"forfeited":[],"awaited":[],
                       "call":["hands","",[]],"game":"[300,400]"}', 1, 1894017600000);
    INSERT INTO participants VALUES
        (8, 1, 6, 1894017600000), (8, 2, 1, 1894017600000),
        (9, 1, 6, 1894017600000), (9, 2, 3, 1894017600000);
    INSERT INTO boards (session_id, chat_id, topic, owner, game, slot, language, due_at) VALUES
        (8, 1, '', 0, 'hands', '', 'en', 1894017601000),
        (9, 3, '', 0, 'hands', '', 'en', 1894017601000),
        (8, 6, '', 1, 'hands', 'seat 8', 'en', 1894017601000),
        (9, 6, '', 1, 'hands', 'seat 9', 'en', 1894017601000);

    -- The first group has yet to hear that Bob joined its idiom game, and his group that it has left again.
    INSERT INTO posts (board_id, page, state, state_version, ended, due_at)
        VALUES (1, '@joined', '2', 0, 0, 1894017601000);
    UPDATE boards SET live = 0, page = '@left', wanted = 2, repost = 2, due_at = 1894017601000 WHERE id = 2;

    -- A plug-in that is named like a game has a space of its own.
    INSERT INTO spaces VALUES ('/note', 'text', 'Buy more tea'), ('note', 'text', 'Kept by a game');
"#;

/// Each player holds a number that only they see, and may add to it.
struct Hands;

impl Game for Hands {
    type Settings = ();
    type State = Vec<u32>;
    type Move = u32;

    fn manifest() -> Manifest {
        Manifest::new("hands").texts(Lang::En, "title = Hands").seats(2..=2).private_views()
    }

    fn new((): (), _: &Load) -> Result<Self, Error> {
        Ok(Self)
    }

    fn start(&self, _: &mut Setup) -> Result<Vec<u32>, Refusal> {
        Ok(vec![0, 0])
    }

    fn play(&self, hands: &mut Vec<u32>, step: u32, cx: &mut Turn) -> Result<Flow, Refusal> {
        hands[cx.seat()] += step;
        Ok(Flow::CONTINUE)
    }

    fn view(&self, hands: &Vec<u32>, cx: &Viewer) -> View<u32> {
        let text = cx.seat().map_or("All is hidden".into(), |seat| format!("You hold {}", hands[seat]));
        View::new(text).row([Button::play("Add", 1)])
    }
}

/// Shows the text that it has stored.
struct Note;

#[async_trait]
impl command::Command for Note {
    fn spec(&self) -> Spec {
        Spec::new("note")
    }

    async fn run(&self, cx: &Request) -> Result<View, CommandError> {
        Ok(View::new(cx.stored("text").await?.unwrap_or("No note".into())))
    }
}

fn sample(name: &str) -> String {
    format!("{}/tests/stored/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn setup_for_more_rows() -> TestSetup {
    setup().game::<Hands>().command(Note)
}

fn text_in(chat: &TestChat<'_>) -> String {
    chat.messages().iter().map(|message| message.text() + "\n").collect()
}

#[track_caller]
fn assert_shown(chat: &TestChat<'_>, wanted: &str) {
    let text = text_in(chat);
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}

async fn see_the_converted_rows(bot: &TestBot) {
    let [home, away, third] = [(); 3].map(|()| bot.group());
    // Events and messages take their ids from one counter. Move it past the ids that are already stored.
    (0..500).for_each(|_| drop(bot.group()));
    bot.advance(Duration::from_secs(2)).await;

    assert_shown(&home, "Bob has brought another chat to this game");
    assert_shown(&away, "This chat has left the game");
    let farewell = text_in(&away);
    home.user("Ann").say("足不出户").await.assert_shows("Ann got it");
    // A chat that has left does not follow the game into its next round either.
    let finished = home.messages().into_iter().rfind(|it| it.text().contains("Ann got it")).unwrap();
    home.user("Ann").press(&finished, "again").await.assert_shows("10 guesses left");
    assert_eq!(text_in(&away), farewell);

    let ann = bot.private("Ann");
    let seat = ann.chat().messages().into_iter().find(|it| it.text().contains("You hold 100")).unwrap();
    ann.press(&seat, "Add").await.assert_shows("You hold 101");
    assert_shown(ann.chat(), "You hold 400");
    assert_shown(&home, "It is Bob's turn");
    assert!(!(text_in(&home) + &text_in(&third)).contains("You hold"));

    // The group's daily board is in the sample itself. Only the code in its link adds a player to it.
    bot.private("Zed").say("/start d-2-1-idiom").await.assert_shows("10 guesses left");
    bot.private("Eve").say("/start d-2-1241675946478865-idiom").await.assert_shows("10 guesses left");
    bot.advance(Duration::from_secs(60)).await;
    assert_shown(&third, "⏳ Di");
    assert_shown(&third, "⏳ Eve");
    assert!(!text_in(&third).contains("Zed"));

    ann.say("/note").await.assert_shows("Buy more tea");
}

async fn check_the_converted_rows(db: &mut Database) {
    for (rows, count) in [
        ("boards WHERE kind = 'seat' AND chat_id = 6 AND live = 1", 2),
        ("boards WHERE kind = 'daily' AND day = 21921 AND id IN (4, 6)", 2),
        ("boards WHERE kind = 'group_daily' AND day = 21921 AND code = '1241675946478865'", 1),
        ("sessions WHERE id = 2 AND state = ''", 1),
        ("boards WHERE has_left = 1", 1),
        ("boards WHERE has_left = 1 AND id = 2 AND page = ''", 1),
        ("boards WHERE platform <> 'test'", 0),
        ("key_values WHERE kind = 'command' AND owner = 'note' AND value = 'Buy more tea'", 1),
        ("key_values WHERE kind = 'game' AND owner = 'note' AND value = 'Kept by a game'", 1),
    ] {
        assert_eq!(db.count(rows).await, count, "{rows}");
    }
}

#[tokio::test]
async fn the_rows_that_format_2_converts_keep_their_meaning_on_sqlite() {
    let folder = TempDir::new().unwrap();
    let [old, new] = ["old.db", "new.db"].map(|name| folder.path().join(name));
    fs::copy(sample("1.db"), &old).unwrap();
    let mut db = Database::at(&format!("sqlite://{}", old.display())).await;
    db.run(MORE_ROWS).await;
    db.close().await;

    let bot = setup_for_more_rows().file(TestBot::STORE, fs::read(old).unwrap()).start().await;
    see_the_converted_rows(&bot).await;
    bot.back_up(&new).await;
    check_the_converted_rows(&mut Database::at(&format!("sqlite://{}", new.display())).await).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_rows_that_format_2_converts_keep_their_meaning_on_postgresql() {
    let Some(url) = own_server_or_rerun() else { return };
    let (bot, mut db) = start_on_the_dump(setup_for_more_rows(), &url, 1, MORE_ROWS).await;
    see_the_converted_rows(&bot).await;
    check_the_converted_rows(&mut db).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_postgresql_store_of_format_1_opens_and_its_games_continue() {
    let Some(url) = own_server_or_rerun() else { return };
    let (bot, mut db) = start_on_the_dump(setup(), &url, 1, "").await;
    play_on(&bot, 1).await;
    assert_eq!(db.count("results WHERE game = 'idiom'").await, 5);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_postgresql_store_of_format_2_opens_and_its_games_continue() {
    let Some(url) = own_server_or_rerun() else { return };
    play_on(&start_on_the_dump(setup(), &url, 2, "").await.0, 2).await;
}

/// The test bot finds PostgreSQL only through the environment. So this starts a server, runs the current test
/// again in a process that is given its URL, and returns nothing. In that process, it returns the URL.
fn own_server_or_rerun() -> Option<String> {
    const OWN_SERVER: &str = "UPGRADE_POSTGRES_URL";
    if let Ok(url) = env::var(OWN_SERVER) {
        return Some(url);
    }
    let postgres = Postgres::new();
    let output = Command::new(env::current_exe().unwrap())
        .args([std::thread::current().name().unwrap(), "--exact", "--ignored"])
        .envs([OWN_SERVER, "TEST_POSTGRES_URL"].map(|name| (name, postgres.url())))
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && printed.contains("1 passed"), "{printed}");
    None
}

/// Starts a bot on the restored dump, with `more` run on it first. The test bot always makes a schema of its
/// own, so the dump takes that schema's place and the bot is restarted.
async fn start_on_the_dump(setup: TestSetup, url: &str, format: u32, more: &str) -> (TestBot, Database) {
    let bot = setup.start().await;
    let mut db = Database::at(url).await;
    let schema: String =
        db.rows("SELECT nspname::text FROM pg_namespace WHERE nspname LIKE 'test%'").await[0].get(0);
    db.run(&fs::read_to_string(sample(&format!("{format}.sql"))).unwrap()).await;
    db.run(&format!("SET search_path = public; {more}")).await;
    db.run(&format!(
        "DROP SCHEMA {schema} CASCADE; ALTER SCHEMA public RENAME TO {schema}; SET search_path = {schema}"
    ))
    .await;
    assert_eq!(db.count(&format!("schema_versions WHERE version > {format}")).await, 0);
    bot.restart().await;
    (bot, db)
}
