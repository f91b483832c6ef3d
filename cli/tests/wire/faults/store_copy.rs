//! Moving a bot from SQLite to PostgreSQL, and connecting to it.

use std::process::Output;

use sqlx::Row;

use super::{
    database::Database,
    play::{ADMIN, ANSWER, ANSWERS, assert_no_violations, config, person},
    postgres::{PASSWORD, Postgres},
};
use crate::{
    bot::{Bot, until},
    telegram::{Person, Server},
    terminal::BotFolder,
};

fn start(server: &Server) -> Bot {
    Bot::start(&config(server, "sqlite://teahouse.db", ""), ANSWERS)
}

async fn stop(bot: &mut Bot, server: &Server) {
    until(|| server.lock().unconfirmed.is_empty().then_some(())).await;
    bot.signal("TERM");
    assert!(bot.exit().await.success());
}

async fn ask(person: &Person, line: &str, answer: &str) {
    person.say(line);
    person.sees(answer).await;
}

#[track_caller]
fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_refused(output: Output, cause: &str) {
    let line = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && line.lines().count() == 1 && line.contains(cause), "{line}");
    assert!(!line.contains(PASSWORD) && !String::from_utf8_lossy(&output.stdout).contains(PASSWORD));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn all_data_is_copied_to_postgresql_and_games_continue() {
    let (postgres, server) = (Postgres::new(), Server::start().await);
    let mut bot = start(&server);
    let [ann, bob, cy] = [(ADMIN, "Ann"), (2, "Bob"), (3, "Cy")].map(|(id, name)| person(&server, id, name));
    ann.starts_idiom().await;
    ask(&ann, ANSWER, "Ann got it").await;
    ask(&ann, "/idiom add 茶香四溢 cha2 xiang1 si4 yi4 It's \"fragrant\" \\ 🍵", "Added").await;
    ann.say("/settings");
    for label in ["Idiom Wordle", "Notation", "tone marks"] {
        ann.press(&ann.board(label).await, label).await;
    }
    ann.board("Notation").await;
    ask(&ann, "/handle", "10 guesses left").await;
    ask(&ann, "举足轻重", "jǚ zú qīng zhòng").await;
    bob.say("/solitaire daily");
    let old_board = bob.flips(&bob.board("Flip").await).await;
    // Erase the newest session. Its id is then in no row, but is still on a button.
    let erased_board = cy.starts_solitaire().await;
    cy.say("/forgetme");
    cy.press(&cy.board("Erase").await, "Erase").await;
    cy.sees("Your data is erased").await;
    stop(&mut bot, &server).await;
    // Enough rows for several batches.
    let mut file = Database::at(&format!("sqlite://{}/teahouse.db", bot.folder().display())).await;
    file.rows(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4500)
         INSERT INTO events SELECT 'elsewhere', i, 4102444800000 FROM n",
    )
    .await;
    file.close().await;

    let progress = printed(bot.command(&["migrate", "--to", &postgres.url()]));
    for line in ["sessions: 3 of 3\n", "results: 1 of 1\n", "events: 2000 of ", "events: 4000 of ", "Done."] {
        assert!(progress.contains(line), "{line} in {progress}");
    }
    let (mut old, mut new) = (Database::of(&bot).await, Database::at(&postgres.url()).await);
    for table in
        old.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'").await
    {
        let table: &str = table.get(0);
        assert_eq!(old.count(table).await, new.count(table).await, "{table}");
    }

    bot.rewrite_config(&config(&server, &postgres.url(), ""));
    bot.restart();
    assert!(bob.flips(&old_board).await.content.text.contains("2 actions"));
    ask(&ann, "/idiom 茶香四溢", "It's \"fragrant\" \\ 🍵\nIt can be the answer").await;
    ask(&ann, "/stats idiom", "Played: 1").await;
    ann.say("安居乐业");
    assert!(ann.sees("2. 安居乐业 ān jǖ lè yè").await.content.text.contains("1. 举足轻重"));
    cy.say("/solitaire daily");
    cy.sees("0 actions").await;
    assert_eq!(new.count("sessions WHERE id = 5").await, 1);
    assert_ne!(cy.press(&erased_board, "Flip").await, "");
    assert_no_violations(&server);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_running_bot_and_a_database_in_use_are_refused() {
    let (postgres, server) = (Postgres::new(), Server::start().await);
    let (mut bot, ann) = (start(&server), person(&server, 7, "Ann"));
    let migrate = |bot: &Bot| bot.command(&["migrate", "--to", &postgres.url()]);
    let mut db = Database::at(&postgres.url()).await;
    // A bot counts as running even before it has written anything.
    until(|| bot.log().contains("online").then_some(())).await;
    assert_refused(migrate(&bot), "stop the program that holds it");
    ann.starts_idiom().await;
    assert_refused(migrate(&bot), "stop the program that holds it");
    assert_eq!(db.count("pg_tables WHERE schemaname = 'public'").await, 0);
    ask(&ann, "一心一意", "1. 一心一意").await;
    stop(&mut bot, &server).await;

    db.rows("CREATE TABLE players (id BIGINT)").await;
    assert_refused(migrate(&bot), "another program");
    db.rows("ALTER TABLE players RENAME TO invoices").await;
    printed(migrate(&bot));
    db.rows("UPDATE players SET name = 'Anna'").await;
    assert_refused(migrate(&bot), "already holds a bot's data");
    assert_eq!((db.count("players").await, db.count("players WHERE name = 'Anna'").await), (1, 1));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn tls_is_used_and_the_certificate_is_checked_if_asked() {
    let postgres = Postgres::with_tls();
    let url = |query: &str| format!("{}?{query}", postgres.url());
    let verified = url(&format!("sslmode=verify-full&sslrootcert={}", postgres.authority().display()));
    for (url, id) in [(url("sslmode=require"), 7), (verified, 8)] {
        let server = Server::start().await;
        let _bot = Bot::start(&config(&server, &url, ""), ANSWERS);
        // Skip the update ids that the first stand-in used, because the second one starts from the same
        // number.
        (7..id).for_each(|_| drop(server.lock().push("not_invented_yet", serde_json::json!({}))));
        person(&server, id, "Ann").starts_idiom().await;
    }
    for (query, cause) in [("sslmode=verify-full", "certificate"), ("sslmode=disable", "sslmode")] {
        assert_refused(
            BotFolder::new(&[]).run(&["chat"], &[("TEAHOUSE_STORAGE__URL", &url(query))], b""),
            cause,
        );
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_bad_connection_gets_one_clear_line_without_the_password() {
    let (postgres, folder) = (Postgres::new(), BotFolder::new(&[]));
    printed(folder.run(&["chat"], &[], b""));
    let refused = |url: &str, cause: &str| {
        for args in [&["chat"][..], &["check", "--online"]] {
            assert_refused(folder.run(args, &[("TEAHOUSE_STORAGE__URL", url)], b""), cause);
        }
        assert_refused(folder.run(&["migrate", "--to", url], &[], b""), cause);
    };
    let url = postgres.url();
    refused(&url.replace(PASSWORD, &format!("{PASSWORD}-not")), "password authentication failed");
    refused(&format!("{url}_not"), "does not exist");
    // If the URL requires TLS, the bot must not connect without it.
    refused(&format!("{url}?sslmode=require"), "TLS");
    postgres.stop();
    refused(&url, "check that the server is up");
}
