//! A plug-in's declaration, as Discord gets it.

use teahouse::{
    App,
    adapter::{Abilities, Adapter, Chat, Host, Identity, Message, MessageId},
    async_trait,
    command::{Call, Command, CommandError, Request, Spec},
    plugin::{Argument, Manifest, Plugin},
    view::View,
};
use tokio::sync::watch;

use super::*;
use crate::published::Published;

const CHINESE: &str = "\
cmd-tea-brew-kind-name = 种类
cmd-tea-brew-kind-green = 绿茶
cmd-tea-brew-hot-name = 热 的
cmd-tea-brew-iced-name = 加料
cmd-tea-brew-sweet-name = 加料
cmd-tea-brew-milk-name = kind
cmd-tea-pour-cup-small = 小杯";

struct Tea;

#[async_trait]
impl Command for Tea {
    fn spec(&self) -> Spec {
        let brew = Spec::new("brew").text("kind").choices(&["green", "black"]);
        let brew = ["hot", "iced", "sweet", "milk"].into_iter().fold(brew, |spec, it| spec.flag(it, &[]));
        let letters: Vec<_> = "a b c d e f g h i j k l m n o p q r s t u v w x y z".split(' ').collect();
        Spec::new("tea")
            .subcommand(brew)
            .subcommand(Spec::new("pour").text("cup").suggestions(&["large", "small"]))
            .subcommand(Spec::new("shelf").text("letter").choices(&letters))
    }

    fn texts(&self) -> Vec<(Lang, &'static str)> {
        vec![(Lang::En, "cmd-tea-brew-kind-green = Green tea"), (Lang::ZhCn, CHINESE)]
    }

    async fn run(&self, _: &Request) -> Result<View, CommandError> {
        Ok(View::new("🍵"))
    }
}

/// An adapter that stops the bot once it has been given the commands.
struct Listener(watch::Sender<Vec<Listing>>);

#[async_trait]
impl Adapter for Listener {
    fn platform(&self) -> &'static str {
        "listener"
    }

    fn abilities(&self) -> Abilities {
        Abilities::default()
    }

    async fn run(&self, host: Host) -> Result<(), Failure> {
        host.online(Identity::default());
        self.0.subscribe().wait_for(|listings| !listings.is_empty()).await.unwrap();
        Ok(())
    }

    async fn publish(&self, listings: &[Listing]) -> Result<(), Failure> {
        self.0.send_replace(listings.to_vec());
        Ok(())
    }

    async fn send(&self, _: &Chat, _: &Message) -> Result<MessageId, Failure> {
        Err(Failure::ChatGone)
    }
}

struct Order;

impl Plugin for Order {
    type Settings = ();

    fn manifest() -> Manifest {
        let cups = Argument::number("cups", 1..=i64::MAX).optional();
        let spec = Spec::new("order").argument(cups).argument(Argument::player("for")).flag("hot", &[]);
        Manifest::new("order").command(spec).command(Spec::new("secret").hidden())
    }

    fn new((): (), _: &teahouse::Load) -> Result<Self, teahouse::Error> {
        Ok(Self)
    }
}

async fn listing(name: &str) -> Option<Listing> {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("teahouse.toml");
    std::fs::write(&config, format!("storage.url = 'sqlite://{}/teahouse.db'", folder.path().display()))
        .unwrap();
    let (sender, listings) = watch::channel(Vec::new());
    App::new().config(config).command(Tea).plugin::<Order>().run_on(Listener(sender)).await.unwrap();
    listings.borrow().iter().find(|it| it.name == name).cloned()
}

#[tokio::test]
async fn a_short_closed_list_is_choices_and_any_other_is_completed() {
    let tea = listing("tea").await.unwrap();
    let command = entry(&tea, &[]);
    let [kind, cup, letter] = [0, 1, 2].map(|place| &command["options"][place]["options"][0]);
    let green = &kind["choices"][0];
    assert_eq!(
        [&green["value"], &green["name"], &green["name_localizations"]["zh-CN"]],
        ["green", "Green tea", "绿茶"]
    );
    assert!(kind["choices"][1]["value"] == "black" && kind["autocomplete"].is_null());
    assert!([cup, letter].iter().all(|it| it["autocomplete"] == true && it["choices"].is_null()));

    let published = Published::default();
    published.set_listings(&[tea]);
    let offered = published.complete(&Call::new("tea", "SM").with_subcommand("pour"), Lang::ZhCn).json;
    assert_eq!(offered, json!({ "choices": [{ "name": "小杯", "value": "small" }] }));
}

#[tokio::test]
async fn a_translated_name_that_is_invalid_or_taken_is_left_out() {
    let command = entry(&listing("tea").await.unwrap(), &[]);
    let options = command["options"][0]["options"].as_array().unwrap();
    let names: Value = options.iter().map(|it| it["name_localizations"]["zh-CN"].clone()).collect();
    assert_eq!(names, json!(["种类", null, null, null, null]));
}

#[test]
fn names_may_be_chinese_but_not_spaced_or_capital() {
    assert!(is_name("猜成语") && is_name("new_game-2"));
    for bad in ["", "新 游戏", "Start", "开始！", &"a".repeat(33)] {
        assert!(!is_name(bad), "{bad}");
    }
}

#[tokio::test]
async fn typed_arguments_are_typed_options_with_the_required_first() {
    let command = entry(&listing("order").await.unwrap(), &[]);
    let shape =
        |it: &Value| json!([it["name"], it["type"], it["required"], it["min_value"], it["max_value"]]);
    assert_eq!(
        command["options"].as_array().unwrap().iter().map(shape).collect::<Value>(),
        json!([
            ["for", 6, true, null, null],
            ["cups", 4, false, 1, MAX_INTEGER],
            ["hot", 5, false, null, null]
        ])
    );
    assert_eq!(listing("secret").await, None);
}
