//! The message that shows a game: its words, its buttons and the text form of its table.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Button, Color, Emphasis, Style, Text, View},
};

use crate::{
    card::{Card, Notation},
    moves::{Action, Move, Page},
    order::Order,
    picture::{self, Captions},
    pile::{Kind, Pile},
    state::{State, Step},
    table::{Rules, Shift, Table},
};

/// A red that shows on both dark and light terminals.
const RED: Color = Color::hex(0xe5484d);
/// Any more, and a phone cuts their labels short.
const PLACES_IN_A_ROW: usize = 3;

pub fn view(state: &State, cx: &Viewer) -> View<Move> {
    let table = &state.table;
    let rules = Phrase::new(match table.rules() {
        Rules::Relaxed => "relaxed",
        Rules::Classic => "classic",
    });
    let moves = Phrase::new("moves").with("moves", state.moves);
    let captions = Captions {
        title: cx.say("title"),
        owner: cx.name(state.owner),
        status: cx.say(Phrase::new("status").with("rules", rules).with("moves", moves.clone())),
        win: cx.say("you-win"),
        result: cx.say(Phrase::new("result").with("moves", moves).with("time", duration(state.seconds))),
    };

    let heading = Text::new().bold(cx.say(Phrase::new("heading").with("name", &captions.owner)));
    let (words, rows) = if cx.is_over() {
        let verdict = match table.is_won() {
            true => Phrase::new("won").with("result", &captions.result),
            false => Phrase::new("ended").with("status", &captions.status),
        };
        let again = Button::command(cx.say("new-game"), "solitaire").emphasis(Emphasis::Primary);
        (cx.say(verdict), vec![vec![again]])
    } else {
        prompt(state, cx)
    };
    let mut equivalent = piles(table);
    if !cx.is_over() {
        let counts = Phrase::new("counts").with("stock", table.stock()).with("status", &captions.status);
        equivalent = equivalent.line(cx.say(counts));
    }
    let marked = state.last.filter(|_| !cx.is_over());
    let view = View::new(heading.line(words)).picture(picture::draw(table, marked, &captions), equivalent);
    rows.into_iter().fold(view, View::row)
}

/// What a game in play says, and its rows of buttons.
fn prompt(state: &State, cx: &Viewer) -> (String, Vec<Vec<Button<Move>>>) {
    let flip = Button::play(cx.say("flip"), Move(Action::Flip)).emphasis(Emphasis::Primary);
    // The way back takes Restart's place, so that a double tap throws nothing away.
    let confirm = |question, answer, action| {
        let back = Button::page(cx.say("keep-playing"), Page::Board);
        let go = Button::play(cx.say(answer), Move(action)).emphasis(Emphasis::Danger);
        (cx.say(question), vec![vec![flip.clone(), back], vec![go]])
    };
    let restart = match state.is_begun() {
        true => Button::page(cx.say("restart"), Page::Restart),
        false => Button::play(cx.say("restart"), Move(Action::Restart)),
    };
    let mut rows = vec![vec![flip.clone(), restart]];
    let notation = Notation::of(cx.pictures());
    match Page::named(cx.page()) {
        Page::Restart => confirm("ask-restart", "confirm-restart", Action::Restart),
        Page::Stop => confirm("ask-stop", "confirm-stop", Action::Stop),
        Page::Places(card) if let places @ [_, ..] = &state.table.places(card)[..] => {
            let button = |&shift: &Shift| place(&state.table, shift, cx);
            rows.extend(places.chunks(PLACES_IN_A_ROW).map(|row| row.iter().map(button).collect()));
            (cx.say(Phrase::new("ask-place").with("card", notation.card(card))), rows)
        }
        _ => match state.last {
            // The picture marks the last move itself.
            Some(Step::Shift(Shift { card, from, to })) if !cx.pictures() => {
                let moved = Phrase::new("moved").with("card", notation.card(card));
                (cx.say(moved.with("from", from).with("to", to)), rows)
            }
            _ => (cx.say("how-to-move"), rows),
        },
    }
}

/// The button that makes one move: `♥7→♠8`.
fn place(table: &Table, Shift { card, to, .. }: Shift, cx: &Viewer) -> Button<Move> {
    let notation = Notation::of(cx.pictures());
    let target = match (to.kind(), table.top(to)) {
        (Kind::Foundation(_), _) => cx.say("home"),
        (_, Some(top)) => notation.card(top),
        (_, None) => cx.say("gap"),
    };
    Button::play(format!("{}→{target}", notation.card(card)), Move(Action::Cards(Order::CardTo { card, to })))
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
    use crate::fixtures::table;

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
