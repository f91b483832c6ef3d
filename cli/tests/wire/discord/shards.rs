//! Nodes that each run some of the shards.

use super::{
    TEXT, World,
    stand_in::{ANN, BOT, DM, GENERAL, StandIn, TOKEN},
};
use crate::bot::Bot;

fn share(shards: &str) -> String {
    format!("{TEXT}\ndiscord.shards = {shards}\ndiscord.shard_count = 3")
}

/// Refuses a session whose count is not 3, and recommends another.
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
    let world = World::start_on(server, &share("'1-2'")).await;
    let api = format!("discord.api_url = 'http://{}'", world.discord().address);
    let _other =
        Bot::start(&format!("{api}\ndiscord.token = '{TOKEN}'\nhttp.listen = 'off'\n{}", share("0")), &[]);
    world.until(|discord| discord.sessions.len() == 3).await;
    let mut shards: Vec<_> = world.discord().sessions.iter().map(|session| session.shard).collect();
    shards.sort_unstable();
    assert_eq!(shards, [0, 1, 2]);
    for place in [DM, GENERAL] {
        world.begin(place, "handle").await;
    }
    world.finish().await;
}

#[tokio::test]
async fn a_node_without_shard_0_is_ready_knows_its_name_and_posts() {
    let world = World::start_on(three_shards().await, &share("'2'")).await;
    assert!(world.bot.get("/readyz").await.contains("discord: up"));
    world.discord().say(ANN, GENERAL, &format!("<@{BOT}> solitaire"));
    world.showing(GENERAL, "(11):").await;
    assert_eq!(world.discord().sessions.len(), 1);
    world.finish().await;
}

#[tokio::test]
async fn a_count_that_discord_refuses_is_named_and_never_changed() {
    for code in [4010, 4011] {
        let mut world = World::start_on(three_shards().await, &share("2")).await;
        world.discord().session(GENERAL).close(code);
        world.bot.exit().await;
        assert!(world.bot.log().contains("discord.shard_count on every node"));
        assert_eq!(world.discord().sessions.len(), 1);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_check_names_the_range() {
    let world = World::start_on(three_shards().await, &share("2")).await;
    let output = tokio::task::block_in_place(|| world.bot.command(&["check", "--online"]));
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains("Shards: 2-2 of 3 on this node; Discord recommends 1."), "{report}");
}
