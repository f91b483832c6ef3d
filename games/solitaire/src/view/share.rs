//! A daily result that can be shared: how far each suit got, and nothing of the deal.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Text, View},
};

use crate::{
    input::moves::Move,
    rules::{
        card::{Card, Notation, Suit},
        pile::Pile,
        state::State,
    },
};

pub const PAGE: &str = "share";
const RANKS: usize = 13;

/// `None` unless that page of a finished daily is asked for.
pub fn view(state: &State, cx: &Viewer) -> Option<View<Move>> {
    let daily = state.daily.filter(|_| cx.page() == PAGE && cx.is_over())?;
    let actions = Phrase::new("actions").with("actions", state.actions);
    let heading = Phrase::new("share-heading").with("date", daily.day.to_string()).with("actions", actions);
    let row = |suit| {
        let home = usize::from(state.table().top(Pile::foundation(suit)).map_or(0, Card::rank));
        format!(
            "{}{}{}",
            Notation::Text.suit(suit),
            "🟩".repeat(home),
            "⬜".repeat(RANKS.saturating_sub(home))
        )
    };
    let text = Suit::ALL
        .into_iter()
        .map(row)
        .fold(Text::new().bold(cx.say(heading) + &state.hints_mark()), Text::line);
    Some(View::new(text.line(cx.share_link())))
}
