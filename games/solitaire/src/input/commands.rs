//! The game's commands, and the moves that they and bare chat mean.

use teahouse::{
    command::{Call, Spec},
    game::{Heard, Manner},
};

use crate::{
    input::moves::{Action, GiveUp},
    rules::illegal_move::IllegalMove,
};

/// The flag that answers a command's question.
const YES: &str = "yes";

/// A command for each control: its name, its aliases, and what it does.
const CONTROLS: [(&str, &[&str], Action); 6] = [
    ("flip", &["翻牌"], Action::Flip),
    ("next", &["下一张", "下一張"], Action::Next),
    ("undo", &["撤销", "撤銷", "復原"], Action::Undo),
    ("finish", &["自动完成", "自動完成"], Action::Finish),
    ("restart", &["换一局", "換一局", "重玩"], Action::AskTo(GiveUp::Restart)),
    ("replay", &["重来本局", "重來本局", "重来", "重來"], Action::AskTo(GiveUp::Replay)),
];

/// The command that deals.
pub fn start() -> Spec {
    let deals = ["relaxed draw1", "relaxed draw3", "classic draw1", "classic draw3", "daily"];
    Spec::new("solitaire").aliases(&["纸牌接龙", "紙牌接龍", "接龙", "接龍"]).text("deal").suggestions(&deals)
}

/// The commands of a running game.
pub fn verbs() -> impl Iterator<Item = Spec> {
    let controls = CONTROLS.into_iter().map(|(name, aliases, action)| {
        let spec = Spec::new(name).aliases(aliases).gives_way();
        if matches!(action, Action::AskTo(_)) { spec.flag(YES, &["确定", "確定", "是"]) } else { spec }
    });
    let cards = Spec::new("move").aliases(&["移动", "移動"]).text("cards");
    [cards, Spec::new("hint").bare_words(&["提示"])].into_iter().chain(controls)
}

/// What one of the [`verbs`] means.
pub fn read(call: &Call) -> Result<Action, IllegalMove> {
    match CONTROLS.iter().find(|it| it.0 == call.name()) {
        Some(&(.., Action::AskTo(way))) if call.flag(YES) => Ok(Action::GiveUp(way)),
        Some(&(.., action)) => Ok(action),
        None if call.name() == "hint" => Ok(Action::Hint),
        None => call.text().parse().map(Action::Cards),
    }
}

/// The argument of `/move`, or the name of a control that gives nothing up, said to the bot without a command.
pub fn overhear(heard: &Heard) -> Option<Action> {
    let text = heard.text();
    // With the suit first, letters alone are more likely a word: "ha" is not the ace of hearts.
    let is_word = text.starts_with(|first| "cdhsCDHS".contains(first))
        && text.chars().all(|it| it.is_ascii_alphabetic() || it == ' ');
    let control =
        CONTROLS.iter().find(|(name, aliases, _)| name.eq_ignore_ascii_case(text) || aliases.contains(&text));
    let cards = || text.parse().ok().filter(|_| !is_word).map(Action::Cards);
    (heard.manner() == Manner::Direct)
        .then(|| control.map(|it| it.2).filter(|it| !matches!(it, Action::AskTo(_))).or_else(cards))?
}
