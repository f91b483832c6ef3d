//! A plug-in with a command for each thing that a plug-in can do, including fail.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use teahouse::plugin::{
    Argument, Arguments, Choice, Context, Event, Manifest, Outcome, Period, Plugin, Role, Schedule, Scope,
    Spec,
};
use teahouse::testing::{TestBot, TestSetup};
use teahouse::view::{Button, Color, Scene, Text, View};
use teahouse::{Error, Lang, Load, Refusal, async_trait};

use crate::quiz::Quiz;

pub fn probe_bot() -> TestSetup {
    TestBot::new().game::<Quiz>().plugin::<Probe>()
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Probe {
    word: String,
}

const TEXTS: &str = "title = Probe\noption-mood = Mood\ncmd-note-words = What to note\nsorry = Not today.";
const CHINESE: &str = "cmd-pour-kind-green = 绿茶\ncmd-pour-cups-name = 杯数\nsorry = 今天不行。";

#[async_trait]
impl Plugin for Probe {
    type Settings = Self;

    fn manifest() -> Manifest {
        let pour = Spec::new("pour")
            .argument(Argument::number("cups", 1..=9).optional())
            .argument(Argument::choice("kind", &["green", "earl grey"]))
            .argument(Argument::player("for"))
            .argument(Argument::text("words").optional())
            .flag("hot", &[]);
        let scope = Argument::choice("scope", &["bot", "chat", "player", "member"]);
        let plain = ["where", "members", "records", "menu", "cancel", "picture"].map(Spec::new);
        let others = [
            pour,
            Spec::new("add").argument(scope.clone()).argument(Argument::text("key").optional()),
            Spec::new("list").argument(scope),
            Spec::new("note")
                .argument(Argument::number("page", 1..=9))
                .argument(Argument::text("words"))
                .hidden(),
            Spec::new("slow").cooldown(Duration::from_secs(90)).flag("refuse", &[]),
            Spec::new("plan")
                .argument(Argument::time("time").optional())
                .flag("skip", &[])
                .flag("every", &[]),
            Spec::new("fail").argument(Argument::text("how")),
            Spec::new("boss").role(Role::ChatAdmin),
        ];
        let manifest = Manifest::new("probe").texts(Lang::En, TEXTS).texts(Lang::ZhCn, CHINESE);
        let manifest = manifest.on_game_ended().on_bot_added().time_limit(Duration::from_secs(5));
        plain.into_iter().chain(others).fold(manifest, Manifest::command)
    }

    fn new(settings: Self, cx: &Load) -> Result<Self, Error> {
        cx.note(format!("the word is {}", settings.word));
        if settings.word == "poison" { Err(Error::new("a bad word")) } else { Ok(settings) }
    }

    fn options(&self) -> Vec<Choice> {
        vec![Choice::new("mood", &["calm", "wild"])]
    }

    fn listens_for(&self) -> Vec<String> {
        self.word.split_whitespace().map(str::to_owned).collect()
    }

    async fn command(&self, args: &Arguments, cx: &mut Context) -> Outcome {
        let (me, key) = (args.caller().id, args.text("key"));
        let scope = match args.text("scope") {
            "bot" => Scope::Bot,
            "chat" => Scope::Chat,
            "player" => Scope::Player(me),
            _ => Scope::Member(me),
        };
        let text = match args.command() {
            "pour" => {
                let (cups, name) = (args.number("cups"), &args.player("for").unwrap().name);
                format!("{cups:?}/{}/{name}/{}/{}", args.text("kind"), args.text("words"), args.flag("hot"))
            }
            "where" => {
                let (day, time) = (cx.local_day(cx.now()), cx.local_time(cx.now()));
                let is_admin = cx.is_chat_admin().await?;
                let (zone, mood, id) = (cx.time_zone(), cx.option("mood"), &cx.chat().id);
                format!("{}:{id} {day} {time} {zone} {mood} {} admin={is_admin}", cx.platform(), self.word)
            }
            "add" => {
                let count = cx.update(scope, key, |count: &mut u32| *count += 1).await?;
                // Other calls get their turn between the read and the commit.
                tokio::time::sleep(Duration::from_millis(2)).await;
                format!("count {count}.")
            }
            "list" => {
                cx.set(scope, "a new", &0)?;
                cx.remove(scope, "a gone")?;
                format!("{:?}", cx.list::<u32>(scope, "a").await?)
            }
            "members" => {
                let members = cx.list_members::<u32>("").await?.into_iter();
                format!("{:?}", members.map(|(player, count)| (player.name, count)).collect::<Vec<_>>())
            }
            "records" => {
                let (records, today) = (cx.records(), cx.puzzle_day());
                let leaders = records.leaders("quiz", Period::Month(today)).await?;
                let leaders: Vec<_> =
                    leaders.iter().map(|it| format!("{} {}", it.player.name, it.wins)).collect();
                let answer = records.daily_answer("quiz", today).await?;
                format!("{leaders:?} streak {} answer {answer:?}", records.record(me, "quiz").await?.streak)
            }
            "menu" => return Ok(cx.show_anew("menu", menu("Empty"))?),
            "note" => {
                cx.notify("noted");
                return Ok(cx.show(
                    "menu",
                    menu(&format!("Page {:?}: {}", args.number("page"), args.text("words"))),
                )?);
            }
            "picture" => {
                let view =
                    View::new(Text::new().bold("Look")).picture(Scene::new(8, 8, Color::hex(0)), "A square");
                return Ok(cx.post(view)?);
            }
            "slow" if args.flag("refuse") => return Err(Refusal::new("sorry").into()),
            "plan" => {
                let once = if args.flag("every") { Schedule::every } else { Schedule::after }(
                    Duration::from_hours(1),
                );
                let schedule = args.time("time").map_or(once, Schedule::daily);
                cx.schedule(
                    "job",
                    if args.flag("skip") { schedule.skip_if_late(Duration::from_hours(1)) } else { schedule },
                )?;
                "Planned".into()
            }
            "cancel" => {
                let was = cx.scheduled("job").await?.map(|at| cx.local_time(at).to_string());
                cx.cancel("job")?;
                format!("Cancelled {was:?}")
            }
            "fail" => return fail(args.text("how"), cx).await,
            _ => "Done".into(),
        };
        cx.reply(View::new(text));
        Ok(())
    }

    async fn event(&self, event: &Event, cx: &mut Context) -> Outcome {
        let count = cx.update(Scope::Chat, "events", |count: &mut u32| *count += 1).await?;
        let text = match event {
            Event::Due { name, .. } => format!("{name} at {}", cx.local_time(cx.now())),
            Event::GameEnded { game, daily, results, .. } => {
                let results: Vec<_> =
                    results.iter().map(|it| format!("{} {}", it.player.name, it.won)).collect();
                format!("{game} ended {} {results:?}", daily.is_some())
            }
            Event::BotAdded { .. } => "Added".into(),
            Event::Text { text, .. } if text == "flaky" && cx.option("mood") == "calm" => {
                return fail("error", cx).await;
            }

            Event::Text { text, name, player, .. } => {
                format!("{name} said {text}, known={}", player.is_some())
            }
            _ => return Ok(()),
        };
        cx.reply(View::new(format!("Event {count}: {text}")));
        Ok(())
    }
}

fn menu(text: &str) -> View {
    View::new(text).row([Button::ask("Write", "note 2", "What?"), Button::command("Quick", "note 1 quick")])
}

async fn fail(how: &str, cx: &mut Context) -> Outcome {
    cx.set(Scope::Chat, "a lost", &1)?;
    cx.post(View::new("Never seen"))?;
    match how {
        "panic" => panic!("as the test asked"),
        "wait" => std::future::pending().await,
        "block" => std::thread::sleep(Duration::from_secs(8)),
        "posts" => (0..9).try_for_each(|_| cx.post(View::new("Spam")))?,
        "button" => cx.post(View::new("Long").row([Button::command("Go", "x".repeat(70))]))?,
        "value" => cx.set(Scope::Chat, "big", &"x".repeat(20_000))?,
        "bulk" => (0..99).try_for_each(|it| cx.set(Scope::Bot, &it.to_string(), &"x".repeat(16_000)))?,
        "schedules" => (0..101)
            .try_for_each(|it| cx.schedule(&it.to_string(), Schedule::after(Duration::ZERO)).map(drop))?,
        _ => return Err(Error::new("as the test asked").into()),
    }
    Ok(())
}
