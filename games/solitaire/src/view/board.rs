//! The message that shows a game: its words, its picture and the text form of its table.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Button, Color, Emphasis, Style, Text, View},
};

use crate::{
    input::moves::{GiveUp, Move},
    rules::{
        advice::Advice,
        card::{Card, Notation},
        pile::{Kind, Pile},
        start_options::StartOptions,
        state::{Daily, RANKED_HINTS, State},
        step::Step,
        table::{CardMove, Table},
        variant::Draw,
    },
    view::{
        buttons,
        page::Page,
        picture::{self, Captions, Mark},
    },
};

/// A red that shows on both dark and light terminals.
const RED: Color = Color::hex(0xe5484d);

/// The message for a running or finished game.
pub fn view(state: &State, cx: &Viewer) -> View<Move> {
    let (table, variant) = (state.table(), state.table().variant());
    let mut rules = cx.say(Phrase::new(format!("option-rules-{}", variant.rules.name())));
    if variant.draw == Draw::Three {
        rules = format!("{rules} · {}", cx.say("draw-three"));
    }
    let moves = match state.daily {
        Some(_) => Phrase::new("actions").with("actions", state.actions),
        None => Phrase::new("moves").with("moves", state.history.moves()),
    };
    let result = Phrase::new(if state.hints > 0 { "result-hinted" } else { "result" });
    let captions = Captions {
        owner: cx.drawable_name(state.owner),
        status: cx.say(Phrase::new("status").with("rules", rules).with("moves", moves.clone())),
        win: cx.say("you-win"),
        result: cx.say(result.with("moves", moves).with("time", duration(state.seconds))),
    };

    let mut equivalent = piles(table);
    let (words, rows) = if cx.is_over() {
        let verdict = match table.is_won() {
            true => Phrase::new("won").with("result", &captions.result),
            false => Phrase::new("ended").with("status", &captions.status),
        };
        let unranked = (table.is_won() && !state.is_ranked()).then(|| cx.say("unranked"));
        (Text::from(cx.say(verdict)).line(unranked.unwrap_or_default()), vec![final_buttons(state, cx)])
    } else {
        let counts = Phrase::new("counts").with("stock", table.stock()).with("status", &captions.status);
        equivalent = equivalent.line(cx.say(counts));
        let page = match Page::named(cx.page()) {
            // A daily has no other deal.
            Page::Ask(GiveUp::Restart) if state.daily.is_some() => Page::Ask(GiveUp::Stop),
            page => page,
        };
        (cx.say(prompt(state, page, cx)).into(), buttons::rows(state, page, cx))
    };
    let mark = state.advice.marked().map(Mark::Hint).or(state.history.last().map(Mark::Last));
    let view = View::new(heading(state, cx).line(words))
        .picture(picture::draw(table, mark.filter(|_| !cx.is_over()), &captions), equivalent);
    rows.into_iter().fold(view, View::row)
}

/// Whose game it is, and which deal. A daily's number stays hidden until its day is over.
fn heading(state: &State, cx: &Viewer) -> Text {
    let number = |key, number: u32| Phrase::new(key).with("number", number.to_string());
    let deal = match state.daily {
        Some(Daily { day, yesterday, is_past: false }) => {
            number("daily", yesterday).with("date", day.to_string())
        }
        _ => number("deal", state.deal),
    };
    let owner = cx.say(Phrase::new("heading").with("name", cx.name(state.owner)));
    Text::new().bold(owner).plain(format!(" · {}", cx.say(deal)))
}

/// The buttons of a finished game.
fn final_buttons(state: &State, cx: &Viewer) -> Vec<Button<Move>> {
    let command = |key, words: String| Button::command(cx.say(key), format!("solitaire{words}"));
    let again = command("play-again", state.start_options.words_for_new_deal()).emphasis(Emphasis::Primary);
    let replay = command("replay", StartOptions::words_for_deal(state.table().variant(), state.deal));
    // The number of a daily's deal stays hidden until its day is over.
    [again].into_iter().chain(state.daily.is_none_or(|daily| daily.is_past).then_some(replay)).collect()
}

/// The sentence under the heading of a running game.
fn prompt(state: &State, page: Page, cx: &Viewer) -> Phrase {
    let about = |key, card| Phrase::new(key).with("card", buttons::notation(cx).card(card));
    match (page, &state.advice, state.history.last()) {
        (Page::Ask(GiveUp::Restart), ..) => "ask-restart".into(),
        (Page::Ask(GiveUp::Replay), ..) if state.daily.is_some() => "ask-replay-daily".into(),
        (Page::Ask(GiveUp::Replay), ..) => "ask-replay".into(),
        (Page::Ask(GiveUp::Stop), ..) => "ask-stop".into(),
        (Page::Places(card), ..) if !state.table().places(card).is_empty() => about("ask-place", card),
        (_, Advice::Line(line), _) if state.is_ranked() => {
            let left = RANKED_HINTS.saturating_sub(state.followed);
            Phrase::new("hint-line-ranked").with("left", left).with("count", line.len())
        }
        (_, Advice::Line(line), _) => Phrase::new("hint-line").with("count", line.len()),
        (_, Advice::Lost { .. }, None) => "lost-deal".into(),
        (_, Advice::Lost { .. }, _) => "lost".into(),
        (_, Advice::Unknown, _) => "hint-unknown".into(),
        // The picture marks the last move itself.
        (_, _, Some(Step::CardMove(CardMove { card, from, to }))) if !cx.pictures() => {
            about("moved", card).with("from", from).with("to", to)
        }
        _ if state.daily.is_some() && state.is_ranked() => "how-to-rank".into(),
        _ => "how-to-move".into(),
    }
}

fn duration(seconds: u64) -> Phrase {
    let (key, large, small) = match seconds {
        ..3_600 => ("minutes", seconds / 60, seconds % 60),
        3_600..86_400 => ("hours", seconds / 3_600, seconds / 60 % 60),
        _ => ("days", seconds / 86_400, seconds / 3_600 % 24),
    };
    Phrase::new(key).with("large", large).with("small", small)
}

/// The twelve lines of the text board, each with its exposed card first.
fn piles(table: &Table) -> Text {
    let add = |line: Text, &card: &Card| {
        let style = if card.suit().is_red() { Style::Tint(RED) } else { Style::Plain };
        line.plain(" ").styled(Notation::Text.card(card), style)
    };
    let lines = Pile::all().map(|pile| {
        let name = match pile.kind() {
            Kind::Foundation(suit) => Notation::Text.suit(suit).to_string(),
            Kind::Waste => "🂠".to_owned(),
            Kind::Column(index) => format!("row{index}"),
        };
        let line = table.playable(pile).iter().rev().fold(Text::from(format!("{name}({pile}):")), add);
        line.plain(" *".repeat(table.face_down(pile)))
    });
    lines.fold(Text::new(), Text::line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{fixtures::table, rules::variant::Rules};

    #[test]
    fn the_text_board_is_twelve_fixed_lines() {
        let piles = piles(&table(Rules::Relaxed, "ac |||| 2d 7h | 9c | * qs jh | * * 4s"));
        assert_eq!(
            piles.to_string(),
            "♣(0): ♣1\n♦(1):\n❤(2):\n♠(3):\n🂠(4): ❤7\nrow0(5): ♣9\nrow1(6): ❤11 ♠12 *\n\
             row2(7): ♠4 * *\nrow3(8):\nrow4(9):\nrow5(10):\nrow6(11):"
        );
    }

    #[test]
    fn a_time_has_its_two_largest_units() {
        for (seconds, key, large, small) in
            [(3_599, "minutes", 59, 59), (3_720, "hours", 1, 2), (183_600, "days", 2, 3)]
        {
            assert_eq!(duration(seconds), Phrase::new(key).with("large", large).with("small", small));
        }
    }
}
