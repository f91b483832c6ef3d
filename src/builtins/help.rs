//! `/help`.

use async_trait::async_trait;

use crate::base::Catalog;
use crate::command::{Directory, GameInfo, Listing, Request, Role, Spec, Suggestion, Translated};
use crate::session::{Builtin, Caller, Halt};
use crate::view::{Button, Emphasis, Style, Text, View};
use crate::{Phrase, Refusal};

pub(super) struct Help;

#[async_trait]
impl Builtin for Help {
    fn spec(&self) -> Spec {
        Spec::new("help").text("topic").suggesting(suggest).aliases(&["帮助", "幫助", "說明"])
    }

    async fn run(&self, cx: &Request, _: &Caller) -> Result<View, Halt> {
        let topic = cx.call.text.trim_start_matches('/').to_lowercase();
        if topic.is_empty() {
            return Ok(overview(cx));
        }
        let listing = visible(cx, &cx.directory.commands)
            .find(|listing| listing.words().any(|word| word.to_lowercase() == topic));
        let has_command = |game: &&GameInfo| listing.is_some_and(|listing| game.has_command(listing.name));
        let mut games = cx.directory.games.iter().filter(has_command);
        // A command that games share has a page of its own.
        let only_game = games.next().filter(|_| games.next().is_none());
        if let Some(game) = cx.directory.game(&topic).or(only_game) {
            let heading = Text::new().bold(game.title.get(cx.lang)).line(game.rules.get(cx.lang)).plain("\n");
            let text =
                visible(cx, &game.commands).fold(heading, |text, listing| text.line(details(cx, listing)));
            return Ok(View::new(text).row([play(cx, game)]));
        }
        Ok(View::new(details(cx, listing.ok_or(Refusal::new("help-unknown"))?)))
    }
}

fn suggest(directory: &Directory, _: &Catalog) -> Vec<Suggestion> {
    let command = |listing: &Listing| {
        let label = Translated::new(|lang| format!("/{} – {}", listing.name, listing.about.get(lang)));
        Suggestion::new(listing.name, label).or(listing.words())
    };
    let commands =
        directory.commands.iter().filter(|it| it.role != Role::BotAdmin && directory.game(it.name).is_none());
    directory.suggest_games().into_iter().chain(commands.map(command)).collect()
}

fn overview(cx: &Request) -> View {
    let games = &cx.directory.games;
    let mut text = Text::new();
    let mut section = |title: &str, listings: Vec<&Listing>| {
        let heading = std::mem::take(&mut text).bold(title);
        text = listings.iter().fold(heading, |text, listing| text.line(summary(cx, listing))).plain("\n\n");
    };
    for game in games {
        section(game.title.get(cx.lang), visible(cx, &game.commands).collect());
    }
    let general = visible(cx, &cx.directory.commands)
        .filter(|listing| !games.iter().any(|game| game.has_command(listing.name)));
    section(&cx.say("help-general"), general.collect());
    games.iter().fold(View::new(text.plain(cx.say("help-footer"))), |view, game| {
        view.row([play(cx, game), Button::command(cx.say("help-rules"), format!("help {}", game.id))])
    })
}

/// Those of `all` that the caller is shown.
fn visible<'a>(cx: &'a Request, all: &'a [Listing]) -> impl Iterator<Item = &'a Listing> {
    all.iter().filter(|listing| listing.role != Role::BotAdmin || cx.is_bot_admin)
}

fn summary(cx: &Request, listing: &Listing) -> Text {
    let name = Text::new().styled(format!("/{}", listing.name), Style::Command);
    name.plain(format!(" – {}", listing.about.get(cx.lang)))
}

/// A command with its aliases, its subcommands and its parameters.
fn details(cx: &Request, listing: &Listing) -> Text {
    let mut text = summary(cx, listing);
    if !listing.aliases.is_empty() {
        let aliases: Vec<_> = listing.aliases.iter().map(|alias| format!("/{alias}")).collect();
        text = text
            .line(format!("    {}", cx.say(Phrase::new("help-aliases").with("words", aliases.join(" ")))));
    }
    let text = visible(cx, &listing.subcommands).fold(text, |text, sub| {
        let arguments = sub.parameters.iter().filter(|it| !it.is_flag).map(|it| it.placeholder(cx.lang));
        // A translated name is shown only if it can be typed.
        let translated = sub.names.get(cx.lang);
        let name = if sub.aliases.contains(&translated) { translated } else { sub.name };
        let usage = arguments.fold(name.to_owned(), |usage, argument| format!("{usage} {argument}"));
        text.line(Text::new().plain("    ").code(usage).plain(format!(" {}", sub.about.get(cx.lang))))
    });
    listing.parameters.iter().fold(text, |text, parameter| {
        let translated = parameter.names.get(cx.lang);
        let name = match parameter.is_flag {
            true if parameter.aliases.contains(&translated) => translated.to_owned(),
            true => format!("--{}", parameter.name),
            false => translated.to_uppercase(),
        };
        text.line(Text::new().plain("    ").code(name).plain(format!(" {}", parameter.about.get(cx.lang))))
    })
}

pub(super) fn play<M>(cx: &Request, game: &GameInfo) -> Button<M> {
    Button::command(format!("▶ {}", game.title.get(cx.lang)), game.start_command())
        .emphasis(Emphasis::Primary)
}
