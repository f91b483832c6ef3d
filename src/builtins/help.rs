//! `/help`.

use async_trait::async_trait;

use crate::{
    Refusal,
    command::{CommandError, Guide, Listing, Request, Role, Spec},
    house::{Builtin, Caller, House},
    view::{Button, Emphasis, Text, View},
};

pub(super) struct Help;

#[async_trait]
impl Builtin for Help {
    fn spec(&self) -> Spec {
        Spec::new("help").text("topic").aliases(&["帮助", "幫助", "說明"])
    }

    async fn run(&self, _: &House, cx: &Request, _: &Caller) -> Result<View, CommandError> {
        let topic = cx.call.text.trim_start_matches('/').to_lowercase();
        if topic.is_empty() {
            return Ok(overview(cx));
        }
        let has_command = |game: &&Guide| game.commands.contains(&topic.as_str());
        if let Some(game) = cx.directory.game(&topic).or(cx.directory.games.iter().find(has_command)) {
            let heading =
                Text::new().bold(game.title.get(cx.lang)).line(game.rules.get(cx.lang)).plain("\n\n");
            let text = game_commands(cx, game).enumerate().fold(heading, |text, (at, listing)| {
                let text =
                    if at == 0 { text.plain(summary(cx, listing)) } else { text.line(summary(cx, listing)) };
                parameters(cx, listing, text)
            });
            return Ok(View::new(text).row([play(cx, game)]));
        }
        let listing =
            visible(cx).find(|listing| listing.name == topic).ok_or(Refusal::new("help-unknown"))?;
        Ok(View::new(parameters(cx, listing, summary(cx, listing).into())))
    }
}

fn overview(cx: &Request) -> View {
    let games = &cx.directory.games;
    let mut text = Text::new();
    let mut section = |title: &str, listings: Vec<&Listing>| {
        let heading = std::mem::take(&mut text).bold(title);
        text = listings.iter().fold(heading, |text, listing| text.line(summary(cx, listing))).plain("\n\n");
    };
    for game in games {
        section(game.title.get(cx.lang), game_commands(cx, game).collect());
    }
    let general =
        visible(cx).filter(|listing| !games.iter().any(|game| game.commands.contains(&listing.name)));
    section(&cx.say("help-general"), general.collect());
    games.iter().fold(View::new(text.plain(cx.say("help-footer"))), |view, game| {
        view.row([play(cx, game), Button::command(cx.say("help-rules"), format!("help {}", game.id))])
    })
}

fn visible(cx: &Request) -> impl Iterator<Item = &Listing> {
    cx.directory.commands.iter().filter(|listing| listing.role != Role::BotAdmin || cx.is_bot_admin)
}

fn game_commands<'a>(cx: &'a Request, game: &'a Guide) -> impl Iterator<Item = &'a Listing> {
    game.commands.iter().filter_map(|name| visible(cx).find(|listing| listing.name == *name))
}

fn summary(cx: &Request, listing: &Listing) -> String {
    format!("/{} – {}", listing.name, listing.about.get(cx.lang))
}

fn parameters(cx: &Request, listing: &Listing, text: Text) -> Text {
    let subcommands = listing.subcommands.iter().filter(|sub| sub.role != Role::BotAdmin || cx.is_bot_admin);
    let text = subcommands.fold(text, |text, sub| {
        text.line(Text::new().plain("    ").code(sub.name).plain(format!(" {}", sub.about.get(cx.lang))))
    });
    listing.parameters.iter().fold(text, |text, parameter| {
        let name =
            if parameter.is_flag { format!("--{}", parameter.name) } else { parameter.name.to_uppercase() };
        text.line(Text::new().plain("    ").code(name).plain(format!(" {}", parameter.about.get(cx.lang))))
    })
}

pub(super) fn play<M>(cx: &Request, game: &Guide) -> Button<M> {
    let start = game.starts.first().copied().unwrap_or(game.id);
    Button::command(format!("▶ {}", game.title.get(cx.lang)), start).emphasis(Emphasis::Primary)
}
