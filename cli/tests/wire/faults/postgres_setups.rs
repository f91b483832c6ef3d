//! PostgreSQL set-ups that operators have: other encodings, shared databases and PgBouncer.

use super::{
    database::Database,
    play::{ANSWERS, config},
    postgres::{PASSWORD, Postgres},
    two_platforms::TwoPlatforms,
};
use crate::{
    bot::{Bot, until},
    telegram::Server,
};

/// The last line of a bot that refuses to start on this store.
async fn refusal(url: &str) -> String {
    let mut bot = Bot::start(&config(&Server::start().await, url, ""), ANSWERS);
    assert!(!bot.exit().await.success());
    bot.log().lines().last().unwrap().to_owned()
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_database_that_cannot_hold_every_name_is_refused_at_the_start() {
    let postgres = Postgres::new();
    Database::at(&postgres.url()).await.run("CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0").await;
    let line = refusal(&(postgres.url().trim_end_matches("postgres").to_owned() + "latin")).await;
    assert!(line.contains("its encoding is LATIN1") && line.contains("--encoding UTF8"), "{line}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn another_programs_table_stops_the_bot_only_if_the_names_clash() {
    let postgres = Postgres::new();
    let mut db = Database::at(&postgres.url()).await;
    db.run("CREATE TABLE spatial_ref_sys (srid INTEGER); CREATE TABLE posts (title TEXT)").await;
    let line = refusal(&postgres.url()).await;
    assert!(line.contains("\"posts\" already exists") && line.contains("a schema"), "{line}");
    assert_eq!(db.count("pg_tables WHERE schemaname = 'public'").await, 2);
    db.run("DROP TABLE posts").await;
    TwoPlatforms::start_on(&postgres.url(), "", &[]).await.person(7, "小明").starts_idiom().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and PgBouncer"]
async fn pgbouncer_works_in_session_mode_and_only_a_wrong_password_is_blamed_on_one() {
    let postgres = Postgres::new();
    let (_pool, url) = postgres.pooled();
    let address = url.split_once('@').unwrap().1.trim_end_matches("/postgres");
    until(|| std::net::TcpStream::connect(address).ok()).await;
    let mut fixture = TwoPlatforms::start_on(&url, "", &[]).await;
    let bob = fixture.person(7, "Bob");
    bob.starts_idiom().await;
    fixture.bot.restart();
    bob.say("一心一意");
    bob.sees("1. 一心一意").await;
    assert!(refusal(&postgres.url().replace(PASSWORD, "wrong")).await.contains("the password in the URL"));
    let line = refusal(&format!("{url}?options[search_path]=public")).await;
    assert!(line.contains("PgBouncer") && !line.contains("password"), "{line}");
}
