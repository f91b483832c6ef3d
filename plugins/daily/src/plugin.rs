//! The plug-in as the framework sees it: its command and its schedules.

use teahouse::plugin::{Argument, Arguments, Context, Event, Manifest, Outcome, Plugin, Role, Spec};
use teahouse::view::View;
use teahouse::{Error, Lang, Load, async_trait};

use crate::{post, reminder, today};

const OFF: &[&str] = &["关", "關", "关闭", "關閉"];

/// The daily plug-in, with the id `daily`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Daily;

#[async_trait]
impl Plugin for Daily {
    type Settings = ();

    fn manifest() -> Manifest {
        let at = Spec::new("at").aliases(&["定时", "定時"]).argument(Argument::time("time"));
        let remind = Spec::new("remind").aliases(&["提醒"]).argument(Argument::time("time").optional());
        let daily = Spec::new("daily")
            .aliases(&["每日", "每日一题", "每日一題"])
            .subcommand(Spec::new("today").aliases(&["今天"]))
            .subcommand(at.role(Role::ChatAdmin))
            .subcommand(Spec::new("off").aliases(OFF).role(Role::ChatAdmin))
            .subcommand(remind.flag("off", OFF));
        Manifest::new("daily")
            .command(daily)
            .texts(Lang::En, include_str!("../locales/en.ftl"))
            .texts(Lang::ZhCn, include_str!("../locales/zh-CN.ftl"))
            .texts(Lang::ZhTw, include_str!("../locales/zh-TW.ftl"))
    }

    fn new((): (), _: &Load) -> Result<Self, Error> {
        Ok(Self)
    }

    async fn command(&self, args: &Arguments, cx: &mut Context) -> Outcome {
        let view = match (args.subcommand(), args.time("time")) {
            ("at", Some(time)) => post::begin(time, cx)?,
            ("off", _) => {
                cx.cancel(post::SCHEDULE)?;
                cx.cancel(reminder::SCHEDULE)?;
                View::new(cx.say(if cx.chat().private { "all-off" } else { "post-off" }))
            }
            ("remind", _) if args.flag("off") => reminder::end(cx)?,
            ("remind", time) => reminder::begin(time, cx)?,
            _ => today::view(args.caller(), cx).await?,
        };
        cx.reply(view);
        Ok(())
    }

    async fn event(&self, event: &Event, cx: &mut Context) -> Outcome {
        let view = match event {
            Event::Due { name, .. } if name == post::SCHEDULE => post::view(cx).await?,
            Event::Due { name, .. } if name == reminder::SCHEDULE => reminder::view(cx).await?,
            _ => None,
        };
        Ok(view.map_or(Ok(()), |view| cx.post(view))?)
    }
}
