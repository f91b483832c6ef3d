//! What is published: installs, commands of other types, autocomplete and clickable commands.

use serde_json::{Value, json};

use super::{
    fixture::Fixture,
    stand_in::{ANN, CAI, GENERAL, Person, StandIn},
};

impl Fixture {
    /// The choices that someone is offered for what they have typed.
    async fn choices(&self, who: Person, command: &str, typed: &str) -> Vec<Value> {
        let typing = self.discord().start_typing(who, GENERAL, command, typed);
        assert_eq!(self.callback(typing).await, 8);
        self.discord().interactions[typing].response["choices"].as_array().unwrap().clone()
    }
}

#[tokio::test]
async fn commands_name_only_the_installs_that_the_application_supports() {
    for (config, types, contexts) in [
        (json!({ "0": {}, "1": {} }), json!([0, 1]), json!([0, 1, 2])),
        (json!({ "0": {} }), json!([0]), json!([0, 1])),
        (json!({ "1": {} }), json!([1]), json!([0, 1, 2])),
    ] {
        let server = StandIn::start().await;
        server.state().portal.push(("integration_types_config", config));
        let fixture = Fixture::start_on(server, "").await;
        let commands = fixture.discord().commands.clone();
        assert!(commands.iter().all(|it| it["integration_types"] == types && it["contexts"] == contexts));
        fixture.finish().await;
    }
}

#[tokio::test]
async fn commands_of_other_types_are_kept_with_their_translations() {
    let others = vec![
        json!({ "id": "5", "type": 4, "name": "launch", "handler": 2, "name_localizations": { "fr": "lancer" } }),
        json!({ "id": "6", "type": 2, "name": "help" }),
    ];
    let server = StandIn::start().await;
    server.state().other_commands = others.clone();
    let fixture = Fixture::start_on(server, "").await;
    assert_eq!(fixture.discord().other_commands.clone(), others);
    fixture.finish().await;
}

#[tokio::test]
async fn what_is_typed_is_completed_in_the_players_language() {
    let fixture = Fixture::start("").await;
    let (english, chinese) =
        (fixture.choices(ANN, "help", "猜成").await, fixture.choices(CAI, "help", "IDIOM").await);
    assert_eq!(english[0]["value"], chinese[0]["value"]);
    assert_eq!([&english[0]["name"], &chinese[0]["name"]], ["Idiom Wordle", "猜成語"]);
    assert_eq!(fixture.choices(ANN, "settings", "").await.len(), 25);
    assert_eq!(fixture.choices(ANN, "help", "no such thing").await, [Value::Null; 0]);

    fixture.discord().slash(ANN, GENERAL, "help", &[english[0]["value"].clone()]);
    fixture.showing(GENERAL, "four-character Chinese idiom").await;
    fixture.finish().await;
}

#[tokio::test]
async fn commands_in_help_are_clickable() {
    let fixture = Fixture::start("").await;
    // The bot may not have read the ids yet, so ask until it has.
    for _ in 0..10 {
        let command = fixture.discord().slash(CAI, GENERAL, "help", &[]);
        let after = fixture.discord().interactions[command].id;
        let help = fixture.post(GENERAL, |post| post.id > after && !post.buttons.is_empty()).await.content;
        let mention = |name| format!("</{name}:{}>", fixture.discord().command(name)["id"].as_str().unwrap());
        if ["handle", "solitaire", "top"].into_iter().all(|name| help.contains(&mention(name))) {
            return fixture.finish().await;
        }
    }
    panic!("no command is clickable");
}
