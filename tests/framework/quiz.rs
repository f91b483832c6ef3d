//! A game that is won by saying so, with results, options, a daily puzzle and a stored motto.

use serde::{Deserialize, Serialize};
use teahouse::{
    Error, Lang, Load, Phrase, Refusal,
    command::{Role, Spec},
    game::{Choice, Flow, Game, Inquiry, Manifest, Score, Setup, Turn, Viewer},
    view::{Button, Color, Scene, View},
};

pub struct Quiz {
    settings: Settings,
    motto: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    level: String,
    locked: bool,
}

impl Game for Quiz {
    type Settings = Settings;
    /// What the board says.
    type State = String;
    /// A move is the number of tries to win with. A move of 0 loses.
    type Move = u32;

    fn manifest() -> Manifest {
        let set = Spec::new("set").aliases(&["改"]).text("words").role(Role::BotAdmin);
        Manifest::new("quiz")
            .secret_daily()
            .verb(Spec::new("win").text("tries"))
            .command(Spec::new("motto").subcommand(Spec::new("show")).subcommand(set))
            .texts(Lang::En, "title = Quiz\ntries = Guesses\noption-level = Level\noption-level-hard = hard")
            .texts(Lang::ZhCn, "title = 问答\noption-level = 难度\noption-level-hard = 困难")
    }

    fn new(settings: Settings, cx: &Load) -> Result<Self, Error> {
        let motto: String = cx.stored().map(|(_, value)| value).collect();
        if motto == "poison" { Err(Error::new("a bad motto")) } else { Ok(Self { settings, motto }) }
    }

    fn options(&self) -> Vec<Choice> {
        vec![
            Choice::new("level", &["easy", "hard"])
                .aliases(&["hard_mode"])
                .value_aliases("hard", &["on"])
                .default(&self.settings.level)
                .locked(self.settings.locked),
        ]
    }

    fn reveal(&self, puzzle: &str, _: Lang) -> Option<Phrase> {
        Some(Phrase::new(puzzle.to_owned()))
    }

    fn start(&self, cx: &mut Setup) -> Result<String, Refusal> {
        Ok(match cx.daily() {
            Some(daily) => format!("{} puzzle {}. Streak {}", daily.day(), daily.puzzle(), daily.streak()),
            None => format!("A {} quiz {}", cx.option("level"), self.motto),
        })
    }

    fn play(&self, _: &mut String, tries: u32, cx: &mut Turn) -> Result<Flow, Refusal> {
        let score = if tries == 0 { Score::lost(cx.player()) } else { Score::won(cx.player()) };
        cx.record(score.tries(tries).ranked(tries < 100).summary(format!("{tries}/9")));
        Ok(Flow::OVER)
    }

    fn time_out(&self, _: &mut String, cx: &mut Turn) -> Flow {
        cx.record(Score::lost(cx.player()));
        Flow::OVER
    }

    fn view(&self, state: &String, cx: &Viewer) -> View<u32> {
        let view = View::new(if cx.is_over() { "Over" } else { "Playing" }).row([Button::play("Win", 1)]);
        view.picture(Scene::new(8, 8, Color::hex(0)), state.as_str())
    }

    fn answer(&self, cx: &mut Inquiry) -> Result<View, Refusal> {
        if cx.call().subcommand() == Some("set") {
            cx.store("motto", Some(cx.call().text().to_owned()));
            return Ok(View::new("Set"));
        }
        Ok(View::new(format!("Motto: {}", self.motto)))
    }
}
