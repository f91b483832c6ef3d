//! `/top`: a game's leaderboard, for this chat or the whole bot.

use async_trait::async_trait;

use super::{
    chart::{self, EDGE, INK, MARGIN, MUTED, TEAL, TOP, WIDTH},
    game_meant,
};
use crate::{
    Phrase, Refusal,
    command::{CommandError, Request, Spec},
    house::{Builtin, Caller, House},
    store::{Period, Place},
    view::{Button, Color, Emphasis, Label, Rect, Scene, Text, View},
};

const PITCH: i32 = 68;
const MEDALS: [(Color, &str); 3] =
    [(Color::hex(0xf9c01f), "🥇"), (Color::hex(0xc9ccd1), "🥈"), (Color::hex(0xe3a070), "🥉")];
/// Each period, the word for it in a command, and its translation key.
const PERIODS: [(Period, &str, &str); 3] = [
    (Period::Week, "week", "top-week"),
    (Period::AllTime, "all", "top-all"),
    (Period::Daily, "daily", "top-daily"),
];

pub(super) struct Top;

#[async_trait]
impl Builtin for Top {
    fn spec(&self) -> Spec {
        Spec::new("top").text("which").aliases(&["排行榜", "排行"]).public()
    }

    async fn run(&self, house: &House, cx: &Request, who: &Caller) -> Result<View, CommandError> {
        let (text, store) = (cx.call.text.to_lowercase(), &house.store);
        let (mut period, mut global, mut listing, mut game) = (PERIODS[0], false, None, Vec::new());
        for word in text.split_whitespace().map(|word| word.trim_start_matches(['-', '—'])) {
            match word {
                "week" | "本周" | "本週" => period = PERIODS[0],
                "all" | "总榜" | "總榜" => period = PERIODS[1],
                "daily" | "today" | "每日" => period = PERIODS[2],
                "global" | "全服" => global = true,
                "join" | "leave" => (global, listing) = (true, Some(word == "join")),
                _ => game.push(word),
            }
        }
        let game = game.join(" ");
        let game = game_meant(house, cx, who, Some(game.as_str()).filter(|it| !it.is_empty())).await?;
        if period.0 == Period::Daily && !game.daily {
            return Err(Refusal::new("top-no-daily").into());
        }
        if let Some(listed) = listing {
            if listed
                && house.links.iter().any(|link| link.platform == who.platform && !link.abilities.ranked)
            {
                return Err(Refusal::new("top-pretend").into());
            }
            store.set_listed(who.player.id, listed).await?;
        }
        let places =
            store.leaders(game.id, (!global).then_some(who.room.id), period.0, house.today()).await?;

        let title = cx.say(Phrase::new("top-title").with("game", game.title.get(cx.lang)));
        let scope = |global| cx.say(if global { "top-global" } else { "top-here" });
        let subtitle = format!("{} · {}", scope(global), cx.say(period.2));
        let mut caption = Text::new().bold(&title).plain(format!(" · {subtitle}"));
        if places.is_empty() {
            caption = caption.line(cx.say("top-empty"));
        }
        if global {
            let key = if store.is_listed(who.player.id).await? { "top-listed" } else { "top-unlisted" };
            caption = caption.line(cx.say(Phrase::new(key).with("name", &who.name)));
        }
        let mut view = View::new(caption);
        if !places.is_empty() {
            let unit = if period.0 == Period::Daily {
                game.tries.get(cx.lang).to_owned()
            } else {
                cx.say("top-wins")
            };
            let scene = scene(&places, (&title, &subtitle, &unit), &cx.say("someone"));
            view = view.picture(scene, lines(&places, &unit));
        }
        let button = |label: String, period: &str, more: &str, current: bool| {
            let button = Button::menu(label, format!("top {} {period} {more}", game.id));
            if current {
                Button { label: format!("• {}", button.label), ..button }.emphasis(Emphasis::Primary)
            } else {
                button
            }
        };
        let flag = |global| if global { "global" } else { "" };
        let periods = PERIODS.iter().filter(|(it, ..)| *it != Period::Daily || game.daily);
        let listings = [("top-join", "join"), ("top-leave", "leave")].into_iter().filter(|_| global);
        Ok(view
            .row(periods.map(|&(it, word, key)| button(cx.say(key), word, flag(global), it == period.0)))
            .row([false, true].map(|it| button(scope(it), period.1, flag(it), it == global)))
            .row(listings.map(|(key, word)| button(cx.say(key), period.1, word, false))))
    }
}

fn lines(places: &[Place], unit: &str) -> Text {
    places.iter().enumerate().fold(Text::new().bold(unit), |text, (at, place)| {
        let rank = MEDALS.get(at).map_or_else(|| format!("#{}", at + 1), |(_, medal)| (*medal).to_owned());
        text.line(format!("{rank} {} · {}", place.name, place.value))
    })
}

fn scene(places: &[Place], (title, subtitle, unit): (&str, &str, &str), unnamed: &str) -> Scene {
    let (top, height, right) = (TOP + 34, places.len() as i32 * PITCH + 12, WIDTH - MARGIN - 24);
    let mut scene = chart::page(top + height + MARGIN, "榜", Label::new(title, 34, INK), subtitle);
    scene.text(right, top - 12, Label::new(unit, 24, MUTED).right());
    chart::card(&mut scene, MARGIN, top, WIDTH - 2 * MARGIN, height);
    for (at, place) in places.iter().enumerate() {
        let y = top + 6 + at as i32 * PITCH;
        if at > 0 {
            scene.fill(Rect::new(MARGIN + 20, y - 1, right - MARGIN - 20, 2), EDGE);
        }
        if let Some((color, _)) = MEDALS.get(at) {
            scene.fill(Rect::new(MARGIN + 20, y + 10, 48, 48).rounded(24), *color);
        }
        let rank = Label::new((at + 1).to_string(), 28, if at < MEDALS.len() { INK } else { MUTED });
        scene.text(MARGIN + 44, y + 44, rank.bold().centered());
        let value = Label::new(place.value.to_string(), 36, TEAL).bold().right();
        let room = right - value.width() - MARGIN - 110;
        scene.text(MARGIN + 88, y + 46, chart::name(&place.name, unnamed, 32).fit(room));
        scene.text(right, y + 47, value);
    }
    scene
}
