//! Subcommands, translated names, private menus and DMs.

use serde_json::json;

use super::{
    TEXT, World,
    stand_in::{ANN, CAI, DM, GENERAL},
};

#[tokio::test]
async fn commands_and_subcommands_have_chinese_names() {
    let world = World::start("").await;
    let commands = world.discord().commands.clone();
    let command = |name: &str| commands.iter().find(|command| command["name"] == name).unwrap();
    assert_eq!(command("handle")["name_localizations"], json!({ "zh-CN": "猜成语", "zh-TW": "猜成語" }));
    let subcommands = command("idiom")["options"].as_array().unwrap();
    assert_eq!(
        subcommands.iter().map(|it| &it["name"]).collect::<Vec<_>>(),
        ["show", "add", "remove", "fix"]
    );
    for subcommand in subcommands {
        let text = &subcommand["options"][0];
        assert_eq!([&subcommand["type"], &text["type"]], [1, 3]);
        for (described, tag) in
            [(subcommand, "zh-CN"), (subcommand, "zh-TW"), (text, "zh-CN"), (text, "zh-TW")]
        {
            assert!(!described["description_localizations"][tag].as_str().unwrap().is_ascii(), "{described}");
        }
    }
    world.finish().await;
}

#[tokio::test]
async fn a_private_menu_changes_in_place_and_never_turns_public() {
    let world = World::start("").await;
    world.discord().slash(CAI, GENERAL, "settings", &[]);
    let menu = world.post(GENERAL, |post| !post.buttons.is_empty()).await;
    world.discord().fail("POST /interactions", 502, json!({}));
    let failed = world.discord().press(CAI, GENERAL, &menu, "語言");
    world.callback(failed).await;
    world.discord().press(CAI, GENERAL, &menu, "語言");
    let languages = world.post(GENERAL, |post| post.button("English").is_some()).await;
    world.discord().press(CAI, GENERAL, &languages, "English");
    assert_eq!(world.showing(GENERAL, "Settings for this chat").await.id, menu.id);
    assert!(world.discord().shown(GENERAL).all(|post| post.is_private()));
    world.finish().await;
}

#[tokio::test]
async fn a_player_whose_dm_cannot_be_opened_is_told_what_to_send() {
    let world = World::start(TEXT).await;
    world.discord().fail("POST /users/@me/channels", 400, json!({ "code": 50007 }));
    world.discord().slash(ANN, GENERAL, "handle", &[json!({ "flag": "daily" })]);
    let advice = world.showing(GENERAL, "This is played in private").await;
    assert!(advice.is_private() && advice.content.contains("/handle daily"), "{advice:?}");
    assert_eq!(world.discord().shown(DM).count(), 0);
    world.finish().await;
}
