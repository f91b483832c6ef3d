//! Nodes that each run some of the shards.

use super::{
    fixture::{Fixture, TEXT_BOARDS},
    stand_in::{ANN, BOT, DM, GENERAL, StandIn, TOKEN},
};
use crate::bot::Bot;

fn config(shards: &str) -> String {
    format!("{TEXT_BOARDS}\ndiscord.shards = {shards}\ndiscord.shard_count = 3")
}

/// Starts a stand-in that accepts only a shard count of 3, but recommends a different count.
async fn three_shards() -> StandIn {
    let server = StandIn::start().await;
    server.state().shards = 3;
    server.state().recommended_shards = Some(1);
    server
}

#[tokio::test]
async fn two_nodes_each_identify_with_their_own_range() {
    let server = three_shards().await;
    server.state().several_nodes = true;
    let fixture = Fixture::start_on(server, &config("'1-2'")).await;
    let api = format!("discord.api_url = 'http://{}'", fixture.discord().address);
    let _other =
        Bot::start(&format!("{api}\ndiscord.token = '{TOKEN}'\nhttp.listen = 'off'\n{}", config("0")), &[]);
    fixture.until(|discord| discord.sessions.len() == 3).await;
    let mut shards: Vec<_> = fixture.discord().sessions.iter().map(|session| session.shard).collect();
    shards.sort_unstable();
    assert_eq!(shards, [0, 1, 2]);
    for place in [DM, GENERAL] {
        fixture.start_game(place, "handle").await;
    }
    fixture.finish().await;
}

#[tokio::test]
async fn a_node_without_shard_0_is_ready_knows_its_name_and_posts() {
    let fixture = Fixture::start_on(three_shards().await, &config("'2'")).await;
    assert!(fixture.bot.get("/readyz").await.contains("discord: up"));
    fixture.discord().say(ANN, GENERAL, &format!("<@{BOT}> solitaire"));
    fixture.showing(GENERAL, "(11):").await;
    assert_eq!(fixture.discord().sessions.len(), 1);
    fixture.finish().await;
}

#[tokio::test]
async fn a_count_that_discord_refuses_is_named_and_never_changed() {
    for code in [4010, 4011] {
        let fixture = Fixture::start_on(three_shards().await, &config("2")).await;
        fixture.discord().session(GENERAL).close(code);
        fixture.logged("discord.shard_count on every node").await;
        fixture.until(|discord| discord.session(GENERAL).is_connected()).await;
        fixture.start_game(GENERAL, "handle").await;
        assert!(fixture.discord().sessions.iter().all(|session| session.shard == 2));
        fixture.finish().await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_check_names_the_range() {
    let fixture = Fixture::start_on(three_shards().await, &config("2")).await;
    let output = tokio::task::block_in_place(|| fixture.bot.command(&["check", "--online"]));
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains("Shards: 2-2 of 3 on this node; Discord recommends 1."), "{report}");
}
