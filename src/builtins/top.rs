//! `/top`: a game's leaderboard, for this chat or the whole bot.

use async_trait::async_trait;

use super::chart::{self, EDGE, INK, MARGIN, MUTED, TEAL, TOP, WIDTH};
use super::choice::chosen_game;
use crate::Phrase;
use crate::base::Catalog;
use crate::command::{Directory, GameInfo, Request, Spec, Suggestion, Translated, squeeze};
use crate::game::Credit;
use crate::plugin::Period;
use crate::session::{Builtin, Caller, Halt, refuse};
use crate::store::{DailyLine, Leaderboard, PLACES, Place, Scope, Totals};
use crate::view::{Button, Color, Emphasis, Label, Rect, Scene, Text, View, is_invisible};

const PITCH: i32 = 68;
const MEDALS: [(Color, &str); 3] =
    [(Color::hex(0xf9c01f), "🥇"), (Color::hex(0xc9ccd1), "🥈"), (Color::hex(0xe3a070), "🥉")];

#[derive(Clone, Copy, PartialEq)]
enum Span {
    Week,
    Month,
    AllTime,
    /// Today's daily puzzle.
    Daily,
}

/// Each period, the word for it in a command, and its translation key.
const PERIODS: [(Span, &str, &str); 4] = [
    (Span::Week, "week", "top-week"),
    (Span::Month, "month", "top-month"),
    (Span::AllTime, "all", "top-all"),
    (Span::Daily, "daily", "top-daily"),
];
/// The same for each scope. The chat's own needs no word.
const SCOPES: [(Scope, &str, &str); 3] = [
    (Scope::Chat, "", "top-here"),
    (Scope::Server, "server", "top-server"),
    (Scope::Bot, "global", "top-global"),
];

pub(super) struct Top;

#[async_trait]
impl Builtin for Top {
    fn spec(&self) -> Spec {
        Spec::new("top").text("which").suggesting(suggest).aliases(&["排行榜", "排行"]).public()
    }

    async fn run(&self, cx: &Request, who: &Caller) -> Result<View, Halt> {
        let (text, store) = (cx.call.text.to_lowercase(), who.store());
        let (mut period, mut scope, mut listing, mut game) = (PERIODS[0], SCOPES[0], None, Vec::new());
        for word in text.split_whitespace().map(|word| word.trim_start_matches(['-', '—'])) {
            match word {
                "this" | "time" => {}
                "week" | "weekly" | "周" | "週" | "周榜" | "週榜" | "本周" | "本週" => {
                    period = PERIODS[0]
                }
                "all" | "总榜" | "總榜" => period = PERIODS[2],
                "month" | "monthly" | "月" | "本月" | "月榜" => period = PERIODS[1],
                "daily" | "today" | "今日" | "每日" | "每日一题" | "每日一題" => {
                    period = PERIODS[3]
                }
                "server" | "服务器" | "伺服器" | "本服务器" | "本伺服器" => scope = SCOPES[1],
                "global" | "everywhere" | "全服" | "全部玩家" => scope = SCOPES[2],
                "join" | "leave" => (scope, listing) = (SCOPES[2], Some(word == "join")),
                _ => game.push(word),
            }
        }
        let (game, own) = chosen_leaderboard(cx, who, &game).await?;
        let own = own.filter(|_| period.0 != Span::Daily);
        if period.0 == Span::Daily && !game.daily {
            return refuse("top-no-daily");
        }
        let (global, has_server) = (scope.0 == Scope::Bot, who.chat_row.server.is_some());
        if scope.0 == Scope::Server && !has_server {
            return refuse("no-server");
        }
        if let Some(listed) = listing {
            if listed && !who.event.connection.abilities.ranked {
                return refuse("top-pretend");
            }
            store.set_listed(&who.event.key, who.player.id, listed).await?.ok_or(Halt::Ignored)?;
        }
        let name = own.map_or(Credit::WINS, |it| &it.value);
        let mut places = places(
            who,
            Leaderboard { game: game.id, name, scope: scope.0, chat_id: who.chat_row.id },
            period.0,
        )
        .await?;
        // An earlier release may have stored such a name.
        for place in places.iter_mut().filter(|place| is_invisible(&place.player.name)) {
            place.player.name = cx.say("someone");
        }

        let title = cx.say(Phrase::new("top-title").with("game", game.title.get(cx.lang)));
        let label = own.map(|it| it.label.get(cx.lang).to_owned());
        let subtitle =
            label.iter().cloned().chain([cx.say(scope.2), cx.say(period.2)]).collect::<Vec<_>>().join(" · ");
        let mut caption = Text::new().bold(&title).plain(format!(" · {subtitle}"));
        if places.is_empty() {
            caption = caption.line(cx.say("top-empty"));
        }
        if global {
            let key = if store.is_listed(who.player.id).await? { "top-listed" } else { "top-unlisted" };
            caption = caption.line(cx.say(Phrase::new(key).with("name", &who.event.sender.name)));
        }
        let mut view = View::new(caption);
        if !places.is_empty() {
            let tries = (period.0 == Span::Daily).then(|| game.tries.get(cx.lang).to_owned());
            let unit = tries.or(label).unwrap_or_else(|| cx.say("top-wins"));
            let scene = scene(cx, &places, &title, &subtitle, &unit);
            view = view.picture(scene, lines(cx, &places, &unit));
        }
        let own_word = own.map_or("", |it| &it.value);
        let button = |label: String, words: [&str; 3], current: bool| {
            let button = Button::menu(label, format!("top {} {}", game.id, words.join(" ").trim_end()));
            let marked = format!("• {}", button.label);
            if current { Button { label: marked, ..button }.emphasis(Emphasis::Primary) } else { button }
        };
        let scopes = SCOPES.iter().filter(|(it, ..)| *it != Scope::Server || has_server);
        let periods = PERIODS.iter().filter(|(it, ..)| *it != Span::Daily || game.daily);
        let listings = [("top-join", "join"), ("top-leave", "leave")].into_iter().filter(|_| global);
        let wins = (!game.leaderboards.is_empty()).then(|| (cx.say("top-wins"), ""));
        let leaderboards = wins
            .into_iter()
            .chain(game.leaderboards.iter().map(|it| (it.label.get(cx.lang).to_owned(), it.value.as_str())));
        // The daily puzzle has one leaderboard, so the others lead to the week's.
        let (is_daily, span) =
            (period.0 == Span::Daily, if period.0 == Span::Daily { PERIODS[0].1 } else { period.1 });
        // The row that comes and goes is at the top, so that the others stay under the finger.
        Ok(view
            .row(listings.map(|(key, word)| button(cx.say(key), [period.1, word, own_word], false)))
            .row(
                leaderboards
                    .map(|(label, word)| button(label, [span, scope.1, word], word == own_word && !is_daily)),
            )
            .row(periods.map(|&(it, word, key)| {
                button(
                    cx.say(Phrase::new(format!("{key}-button"))),
                    [word, scope.1, own_word],
                    it == period.0,
                )
            }))
            .row(
                scopes.map(|&(it, word, key)| button(cx.say(key), [period.1, word, own_word], it == scope.0)),
            ))
    }
}

/// The game that some words name, and the leaderboard of its own that they may end with.
async fn chosen_leaderboard<'a>(
    cx: &'a Request,
    who: &Caller,
    words: &[&str],
) -> Result<(&'a GameInfo, Option<&'a Suggestion>), Halt> {
    for (game, name) in (0..words.len()).map(|place| words.split_at(place)) {
        let (game, name) = (game.join(" "), squeeze(&name.concat()));
        let find = |game: &'a GameInfo| {
            Some((game, Some(game.leaderboards.iter().find(|it| it.names().any(|it| squeeze(it) == name))?)))
        };
        // With no game before it, the chat's last game is tried first.
        let found = match game.is_empty() {
            true => [chosen_game(cx, who, "").await?].into_iter().chain(&cx.directory.games).find_map(find),
            false => cx.directory.game(&game).and_then(find),
        };
        if let Some(found) = found {
            return Ok(found);
        }
    }
    let name = words.join(" ");
    if !name.is_empty() && cx.directory.game(&name).is_none() {
        return refuse("top-unknown");
    }
    Ok((chosen_game(cx, who, &name).await?, None))
}

async fn places(who: &Caller, of: Leaderboard<'_>, span: Span) -> Result<Vec<Place>, Halt> {
    let (store, today) = (who.store(), who.services.today());
    let period = match span {
        Span::Week => Period::Week(today),
        Span::Month => Period::Month(today),
        Span::AllTime => Period::AllTime,
        Span::Daily => {
            let place = |DailyLine { player, result }| {
                let tries = result.filter(|it| it.won && it.ranked)?.tries?;
                Some(Place { player, value: tries.into(), totals: Totals::default() })
            };
            let lines = store.daily_results(of.game, today, &who.chat_row, of.scope).await?;
            return Ok(lines.into_iter().filter_map(place).take(PLACES).collect());
        }
    };
    Ok(store.leaders(of, period).await?)
}

fn suggest(directory: &Directory, catalog: &Catalog) -> Vec<Suggestion> {
    let word = |word, key| Suggestion::new(word, Translated::of(catalog, key, word));
    let mut here = Vec::new();
    for game in &directory.games {
        let periods = PERIODS.iter().filter(|(it, ..)| *it != Span::Daily || game.daily);
        here.extend(periods.map(|&(_, period, key)| game.suggestion().then(&word(period, key))));
        here.extend(game.leaderboards.iter().map(|it| game.suggestion().then(it)));
    }
    let wider =
        SCOPES[1..].iter().flat_map(|&(_, scope, key)| here.iter().map(move |it| it.then(&word(scope, key))));
    here.iter().cloned().chain(wider).collect()
}

/// A player's points and average place, if the game has them.
fn totals(cx: &Request, Totals { points, average_place }: Totals) -> Vec<String> {
    let points = points.map(|points| Phrase::new("top-points").with("count", points));
    let place = average_place.map(|place| Phrase::new("top-place").with("place", format!("{place:.1}")));
    points.into_iter().chain(place).map(|phrase| cx.say(phrase)).collect()
}

/// It takes a win to get one.
fn medal(at: usize, place: &Place) -> Option<(Color, &'static str)> {
    MEDALS.get(at).copied().filter(|_| place.value > 0)
}

fn lines(cx: &Request, places: &[Place], unit: &str) -> Text {
    places.iter().enumerate().fold(Text::new().bold(unit), |text, (at, place)| {
        let rank = medal(at, place).map_or_else(|| format!("#{}", at + 1), |(_, medal)| medal.to_owned());
        let start = format!("{rank} {} · {}", place.player.name, place.value);
        text.line([vec![start], totals(cx, place.totals)].concat().join(" · "))
    })
}

fn scene(cx: &Request, places: &[Place], title: &str, subtitle: &str, unit: &str) -> Scene {
    let (top, height, right) = (TOP + 34, places.len() as i32 * PITCH + 12, WIDTH - MARGIN - 24);
    let mut scene = chart::page(top + height + MARGIN, "榜", Label::new(title, 34, INK), subtitle);
    scene.text(right, top - 12, Label::new(unit, 24, MUTED).right());
    chart::card(&mut scene, MARGIN, top, WIDTH - 2 * MARGIN, height);
    for (at, place) in places.iter().enumerate() {
        let y = top + 6 + at as i32 * PITCH;
        if at > 0 {
            scene.fill(Rect::new(MARGIN + 20, y - 1, right - MARGIN - 20, 2), EDGE);
        }
        if let Some((color, _)) = medal(at, place) {
            scene.fill(Rect::new(MARGIN + 20, y + 10, 48, 48).rounded(24), color);
        }
        let rank = Label::new((at + 1).to_string(), 28, if medal(at, place).is_some() { INK } else { MUTED });
        scene.text(MARGIN + 44, y + 44, rank.bold().centered());
        let value = Label::new(place.value.to_string(), 36, TEAL).bold().right();
        let room = right - value.width() - MARGIN - 110;
        let others = places.iter().map(|other| other.player.name.as_str());
        let name = scene.legend.drawable_name(&place.player.name, others, || chart::stand_in(cx, at + 1));
        let totals = totals(cx, place.totals).join(" · ");
        if totals.is_empty() {
            scene.text(MARGIN + 88, y + 46, Label::new(name, 32, INK).fit(room));
        } else {
            scene.text(MARGIN + 88, y + 31, Label::new(name, 28, INK).fit(room));
            scene.text(MARGIN + 88, y + 58, Label::new(totals, 22, MUTED).fit(room));
        }
        scene.text(right, y + 47, value);
    }
    scene
}
