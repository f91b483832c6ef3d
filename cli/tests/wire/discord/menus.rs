//! Subcommands, translated names, private menus and DMs.

use serde_json::json;

use super::{
    fixture::{Fixture, TEXT_BOARDS},
    stand_in::{ANN, CAI, DM, GENERAL},
};

#[tokio::test]
async fn commands_and_subcommands_have_chinese_names() {
    let fixture = Fixture::start("").await;
    let commands = fixture.discord().commands.clone();
    let command = |name: &str| commands.iter().find(|command| command["name"] == name).unwrap();
    assert_eq!(command("handle")["name_localizations"], json!({ "zh-CN": "猜成语", "zh-TW": "猜成語" }));
    let subcommands = command("idiom")["options"].as_array().unwrap();
    assert_eq!(
        subcommands.iter().map(|it| &it["name"]).collect::<Vec<_>>(),
        ["show", "add", "remove", "fix", "changes"]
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
    fixture.finish().await;
}

#[tokio::test]
async fn a_private_menu_changes_in_place_and_never_turns_public() {
    let fixture = Fixture::start("").await;
    fixture.discord().slash(CAI, GENERAL, "settings", &[]);
    let menu = fixture.post(GENERAL, |post| !post.buttons.is_empty()).await;
    fixture.discord().fail("POST /interactions", 502, json!({}));
    let failed = fixture.discord().press(CAI, GENERAL, &menu, "語言");
    fixture.callback(failed).await;
    fixture.discord().press(CAI, GENERAL, &menu, "語言");
    let languages = fixture.post(GENERAL, |post| post.button("English").is_some()).await;
    fixture.discord().press(CAI, GENERAL, &languages, "English");
    assert_eq!(fixture.showing(GENERAL, "Settings for this chat").await.id, menu.id);
    assert!(fixture.discord().shown(GENERAL).all(|post| post.is_private()));
    fixture.finish().await;
}

#[tokio::test]
async fn a_player_whose_dm_cannot_be_opened_is_told_what_to_send() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.discord().fail("POST /users/@me/channels", 400, json!({ "code": 50007 }));
    fixture.discord().slash(ANN, GENERAL, "handle", &[json!({ "flag": "daily" })]);
    let advice = fixture.showing(GENERAL, "This is played in private").await;
    assert!(advice.is_private() && advice.content.contains("/handle daily"), "{advice:?}");
    assert_eq!(fixture.discord().shown(DM).count(), 0);
    fixture.finish().await;
}

#[tokio::test]
async fn a_level_is_chosen_from_a_list_with_translated_names() {
    let fixture = Fixture::start("").await;
    let handle =
        fixture.discord().commands.iter().find(|command| command["name"] == "handle").cloned().unwrap();
    let level = &handle["options"][0];
    let values: Vec<_> = level["choices"].as_array().unwrap().iter().map(|it| &it["value"]).collect();
    assert_eq!(values, ["beginner", "common", "standard", "hard"]);
    assert_eq!(level["choices"][3]["name_localizations"]["zh-TW"], "困難");
    assert_eq!(level["name_localizations"]["zh-CN"], "难度");
    fixture.finish().await;
}
