//! The buttons under a game in play.
//!
//! Chats grow upward, so the controls are two rows at the bottom. Their labels never change, because on some
//! platforms a button's width follows its label. Moves and answers go above them. After a press there, the whole
//! of that row only says what was pressed, so a second tap on the same spot does nothing.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Button, Emphasis},
};

use crate::{
    input::{
        move_request::MoveRequest,
        moves::{Action, GiveUp, Move},
    },
    rules::{card::Notation, pile::Kind, state::State, table::Table},
    view::{
        offers::{action_for, hinted, offers},
        page::{Page, Pressed},
    },
};

/// With more buttons in a row, a phone cuts their labels short.
const MOVES_PER_ROW: usize = 4;
/// A message has at most five rows. The controls use two, and one is for the last press.
const MOVES_PER_PAGE: usize = 2 * MOVES_PER_ROW;

type Rows = Vec<Vec<Button<Move>>>;

/// The rows of buttons on a page, from the top.
pub fn rows(state: &State, page: Page, cx: &Viewer) -> Rows {
    let play = |key, action: Action| Button::play(cx.say(key), action.into());
    let give_up = |key, way| match state.has_stake() {
        true => Button::page(cx.say(key), Page::Ask(way)),
        false => play(key, Action::AskTo(way)),
    };
    // A new board arrives with its last row under the finger, so that row gives nothing up.
    let controls = [
        vec![give_up("restart", GiveUp::Restart), give_up("replay", GiveUp::Replay)],
        vec![
            play("flip", Action::Flip),
            play("next", Action::Next),
            play("undo", Action::Undo),
            play("hint", Action::Hint),
        ],
    ];
    let above = if let Page::Ask(way) = page { answers(way, cx) } else { moves(state, page, cx) };
    above.into_iter().rev().chain(controls).collect()
}

/// The answers to a question, from the lowest row. The yes is the furthest from the button that asked.
fn answers(way: GiveUp, cx: &Viewer) -> Rows {
    let action = Action::GiveUp(way);
    let yes = Button::play(cx.say(Phrase::new(format!("confirm-{action}"))), Move { action, row: Some(1) });
    vec![
        vec![Button::page(cx.say("keep-playing"), Page::After(0, Pressed::KeepPlaying))],
        vec![yes.emphasis(Emphasis::Danger)],
    ]
}

/// One page of the moves, from the lowest row.
fn moves(state: &State, page: Page, cx: &Viewer) -> Rows {
    let (table, hinted) = (state.table(), hinted(state));
    let all = match page {
        Page::Places(card) if let places @ [_, ..] = &table.places(card)[..] => {
            places.iter().copied().map(action_for).collect()
        }
        _ => offers(table, hinted),
    };
    let size = if all.len() > MOVES_PER_PAGE { MOVES_PER_PAGE - 1 } else { MOVES_PER_PAGE };
    let pages = all.len().div_ceil(size).max(1);
    let number = match page {
        Page::Board(number) | Page::After(_, Pressed::More(number)) => usize::from(number) % pages,
        _ => 0,
    };
    // `None` is the button for the next page.
    let actions = all.into_iter().skip(number * size).take(size).map(Some);
    let entries: Vec<_> = actions.chain((pages > 1).then_some(None)).collect();

    let button = |entry: Option<Action>, row: u8| {
        let Some(action) = entry else {
            return Button::page(cx.say("more"), Page::After(row, Pressed::More((number + 1) as u8)));
        };
        let (is_hinted, mv) = (entry == hinted, Move { action, row: Some(row) });
        let label = format!("{}{}", if is_hinted { "👉 " } else { "" }, label(table, action, cx));
        let stands_out = is_hinted || hinted.is_none() && action == Action::Finish;
        Button::play(label, mv).emphasis(if stands_out { Emphasis::Primary } else { Emphasis::Plain })
    };
    let free_rows = (0..).filter(|&row| !matches!(page, Page::After(pressed, _) if pressed == row));
    let chunks = entries.chunks(MOVES_PER_ROW).zip(free_rows);
    let mut rows: Rows =
        chunks.map(|(chunk, row)| chunk.iter().map(|&it| button(it, row)).collect()).collect();
    if let Page::After(row, pressed) = page
        && usize::from(row) <= rows.len()
    {
        let done = match pressed {
            Pressed::Action(action) => label(table, action, cx),
            Pressed::More(_) => cx.say(Phrase::new("page").with("page", number + 1).with("pages", pages)),
            Pressed::KeepPlaying => cx.say("keep-playing"),
        };
        rows.insert(row.into(), vec![Button::page(format!("✓ {done}"), page)]);
    }
    rows
}

/// How the board that this viewer sees writes cards.
pub fn notation(cx: &Viewer) -> Notation {
    if cx.pictures() { Notation::Picture } else { Notation::Text }
}

/// Such as `♥7→♠8`, whether or not the move has been made.
fn label(table: &Table, action: Action, cx: &Viewer) -> String {
    let (card, to) = match action {
        Action::Cards(MoveRequest::CardTo { card, to }) => (card, to),
        Action::Flip => return cx.say("flip"),
        Action::Next => return cx.say("next"),
        Action::Undo => return cx.say("undo"),
        Action::Finish => return cx.say("finish"),
        Action::GiveUp(GiveUp::Restart) => return cx.say("restarted"),
        Action::GiveUp(GiveUp::Replay) => return cx.say("replayed"),
        // Only a forged page can name any other.
        _ => return cx.say("keep-playing"),
    };
    let notation = notation(cx);
    let target = match (to.kind(), table.playable(to).iter().take_while(|&&it| it != card).last()) {
        (Kind::Foundation(_), _) => cx.say("home"),
        (_, Some(&under)) => notation.card(under),
        (_, None) => cx.say("gap"),
    };
    format!("{}→{target}", notation.card(card))
}
