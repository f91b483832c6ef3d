//! `/stats`: a player's record in one game.

use async_trait::async_trait;

use super::chart::{self, EDGE, INK, MARGIN, MUTED, TEAL, TOP, WIDTH};
use super::choice::chosen_game;
use crate::Phrase;
use crate::command::{Request, Spec, Suggestion};
use crate::plugin::RecordKind;
use crate::session::{Builtin, Caller, Halt};
use crate::store::Record;
use crate::view::{Button, Label, Legend, Rect, Scene, Text, View};

const MAX_BARS: i64 = 10;
const BAR_PITCH: i32 = 42;
const TILE_HEIGHT: i32 = 116;
const CAPTION_HEIGHT: i32 = 42;
const GAP: i32 = 10;

pub(super) struct Stats;

/// What is shown, already in words.
struct Sheet {
    name: String,
    subtitle: String,
    /// A caption, and up to four figures with their labels.
    rows: Vec<(String, Vec<(String, String)>)>,
    chart_title: String,
    bars: Vec<(String, i64)>,
}

#[async_trait]
impl Builtin for Stats {
    fn spec(&self) -> Spec {
        let spec = Spec::new("stats").text("game").suggesting(|directory, _| directory.suggest_games());
        spec.aliases(&["战绩", "戰績"]).public()
    }

    async fn run(&self, cx: &Request, who: &Caller) -> Result<View, Halt> {
        let game = chosen_game(cx, who, cx.call.text()).await?;
        let (store, player, today) = (who.store(), who.player.id, who.services.today());
        let mut rows = Vec::new();
        for (kind, caption) in [(RecordKind::Games, "stats-games"), (RecordKind::Dailies, "stats-dailies")] {
            let record = store.record(player, game.id, kind, today).await?;
            if record.played > 0 {
                rows.push((cx.say(caption), figures(cx, &record).into()));
                rows.push((cx.say("stats-scores"), scores(cx, &record)));
            }
        }
        let catalog = who.event.registry.game(game.id).map(|game| &game.catalog);
        let team = |(team, won, played): (String, i64, i64)| {
            let label = catalog.and_then(|it| it.find(cx.lang, &Phrase::new(format!("team-{team}"))));
            (format!("{won}/{played}"), label.unwrap_or(team))
        };
        rows.push((
            cx.say("stats-teams"),
            store.teams(player, game.id).await?.into_iter().take(4).map(team).collect(),
        ));
        let scores = store.scores(player, game.id).await?;
        let score = |it: &Suggestion| {
            Some((
                scores.iter().find(|(name, _)| *name == it.value)?.1.to_string(),
                it.label.get(cx.lang).to_owned(),
            ))
        };
        rows.push((cx.say("stats-credits"), game.leaderboards.iter().filter_map(score).collect()));
        rows.retain(|(_, figures)| !figures.is_empty());
        let title = game.title.get(cx.lang);
        let others = cx.directory.games.iter().filter(|other| other.id != game.id);
        let others =
            others.map(|other| Button::command(other.title.get(cx.lang), format!("stats {}", other.id)));
        if rows.is_empty() {
            let none = Phrase::new("stats-none").with("name", &who.event.sender.name).with("game", title);
            return Ok(View::new(cx.say(none)).row([super::help::play(cx, game)]).row(others));
        }
        let sheet = Sheet {
            name: who.event.sender.name.clone(),
            subtitle: cx.say(Phrase::new("stats-title").with("game", title)),
            rows,
            chart_title: game.tries.get(cx.lang).to_owned(),
            bars: bars(&store.spread(player, game.id).await?),
        };
        let caption = Text::new().bold(&sheet.name).plain(format!(" · {}", sheet.subtitle));
        let top = Button::command(cx.say("top-button"), format!("top {}", game.id));
        Ok(View::new(caption).picture(sheet.scene(cx), sheet.text()).row([top].into_iter().chain(others)))
    }
}

fn figures(cx: &Request, record: &Record) -> [(String, String); 4] {
    let won = Phrase::new("stats-won")
        .with("percent", (200 * record.won + record.played) / (2 * record.played.max(1)));
    [
        (record.played, cx.say("stats-played")),
        (record.won, cx.say(won)),
        (record.streak, cx.say("stats-streak")),
        (record.best, cx.say("stats-best")),
    ]
    .map(|(figure, label)| (figure.to_string(), label))
}

/// The points and the average place, if the game has them.
fn scores(cx: &Request, record: &Record) -> Vec<(String, String)> {
    let all = [
        (record.totals.points.map(|points| points.to_string()), "stats-points"),
        (record.most_points.map(|points| points.to_string()), "stats-most-points"),
        (record.totals.average_place.map(|place| format!("{place:.1}")), "stats-place"),
    ];
    all.into_iter().filter_map(|(figure, label)| Some((figure?, cx.say(label)))).collect()
}

/// Wins by tries: a bar for each number if they are small, and otherwise for ranges of a round width.
fn bars(spread: &[(i64, i64)]) -> Vec<(String, i64)> {
    let (Some(&(least, _)), Some(&(most, _))) = (spread.first(), spread.last()) else { return Vec::new() };
    let mut widths = (0..12).flat_map(|power| [1, 2, 5].map(|step| step * 10_i64.pow(power)));
    let width = widths.find(|width| most / width - least / width < MAX_BARS).unwrap_or(i64::MAX);
    let ranges = if most <= MAX_BARS && width == 1 {
        least.min(1)..=most.max(6)
    } else {
        least / width..=most / width
    };
    let bar = |range: i64| {
        let wins = spread.iter().filter(|(tries, _)| tries / width == range).map(|(_, wins)| wins).sum();
        (
            if width == 1 {
                range.to_string()
            } else {
                format!("{}–{}", range * width, (range + 1) * width - 1)
            },
            wins,
        )
    };
    ranges.map(bar).collect()
}

impl Sheet {
    fn most(&self) -> i64 {
        self.bars.iter().map(|(_, wins)| *wins).max().unwrap_or(0).max(1)
    }

    fn text(&self) -> Text {
        let mut text = Text::new();
        for (caption, figures) in &self.rows {
            let figures: Vec<_> =
                figures.iter().map(|(figure, label)| format!("{label}: {figure}")).collect();
            text = text.line(Text::new().bold(caption)).line(figures.join(" · "));
        }
        if !self.bars.is_empty() {
            text = text.line(Text::new().bold(&self.chart_title));
        }
        let bar = |wins: i64| "🟩".repeat(((8 * wins + self.most() - 1) / self.most()) as usize);
        self.bars.iter().fold(text, |text, (tries, wins)| text.line(format!("{tries}: {}{wins}", bar(*wins))))
    }

    fn scene(&self, cx: &Request) -> Scene {
        let chart_height = self.bars.len() as i32 * BAR_PITCH + 24;
        let chart_top = TOP + self.rows.len() as i32 * (CAPTION_HEIGHT + TILE_HEIGHT + GAP);
        let height =
            chart_top + if self.bars.is_empty() { GAP } else { CAPTION_HEIGHT + chart_height + MARGIN };
        let mut legend = Legend::default();
        let name = legend.drawable_name(&self.name, [], || chart::stand_in(cx, 1));
        let mut scene =
            Scene { legend, ..chart::page(height, "功", Label::new(name, 34, INK), &self.subtitle) };
        let caption = |scene: &mut Scene, top: i32, text: &str| {
            scene.text(MARGIN + 4, top + 30, Label::new(text, 26, INK).bold())
        };
        for (row, (title, figures)) in (0..).zip(&self.rows) {
            let top = TOP + row * (CAPTION_HEIGHT + TILE_HEIGHT + GAP);
            let tile = (WIDTH - 2 * MARGIN + GAP) / (figures.len() as i32).max(2) - GAP;
            caption(&mut scene, top, title);
            for (column, (figure, label)) in (0..).zip(figures) {
                let (left, top) = (MARGIN + 1 + column * (tile + GAP), top + CAPTION_HEIGHT);
                chart::card(&mut scene, left, top, tile, TILE_HEIGHT);
                let size = if figure.len() > 5 { 34 } else { 52 };
                let figure = Label::new(figure, size, if column == 1 { TEAL } else { INK });
                scene.text(left + tile / 2, top + 62, figure.bold().centered());
                scene.text(left + tile / 2, top + 98, Label::new(label, 24, MUTED).centered().fit(tile - 8));
            }
        }
        if !self.bars.is_empty() {
            caption(&mut scene, chart_top, &self.chart_title);
            chart::card(&mut scene, MARGIN, chart_top + CAPTION_HEIGHT, WIDTH - 2 * MARGIN, chart_height);
            self.draw_bars(&mut scene, chart_top + CAPTION_HEIGHT + 16);
        }
        scene
    }

    fn draw_bars(&self, scene: &mut Scene, top: i32) {
        let label = |text: &str, color| Label::new(text, 26, color);
        let widest = self.bars.iter().map(|(tries, _)| label(tries, INK).width()).max().unwrap_or(0);
        let left = MARGIN + 34 + widest;
        let room = WIDTH - MARGIN - 34 - left - label(&self.most().to_string(), INK).width();
        for (row, (tries, wins)) in (0..).zip(&self.bars) {
            let (y, length) = (top + row * BAR_PITCH, ((i64::from(room) * wins / self.most()) as i32).max(8));
            scene.text(left - 14, y + 26, label(tries, INK).right());
            scene.fill(Rect::new(left, y, length, 33).rounded(7), if *wins == 0 { EDGE } else { TEAL });
            let color = if *wins == 0 { MUTED } else { INK };
            scene.text(left + length + 12, y + 26, label(&wins.to_string(), color));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(spread: &[(i64, i64)]) -> String {
        bars(spread).iter().map(|(tries, wins)| format!("{tries}:{wins}")).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn small_counts_get_a_bar_each_and_large_ones_share() {
        assert_eq!(printed(&[(2, 5), (3, 1)]), "1:0 2:5 3:1 4:0 5:0 6:0");
        assert_eq!(bars(&[(1, 1), (10, 1)]).len(), 10);
        assert_eq!(
            printed(&[(78, 1), (95, 2), (99, 1), (131, 1)]),
            "70–79:1 80–89:0 90–99:3 100–109:0 110–119:0 120–129:0 130–139:1"
        );
        assert!(bars(&[(0, 1), (u32::MAX.into(), 1)]).len() <= 10);
    }
}
