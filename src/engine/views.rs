//! What the framework draws around a game: a lobby, whose turn it is, and the questions before giving up.

use super::rules::{Play, StoredState};
use super::seats::{
    ADD_COMPUTER, FORFEIT, GAME_MOVE, JOIN, LEAVE, OPTION, REMOVE_COMPUTER, START, Seating, seat_limits,
};
use crate::base::{MINUTE, SECOND, StartLink};
use crate::game::{Manifest, Viewer};
use crate::view::{Action, Button, Emphasis, Text, View};
use crate::{Error, Phrase};

/// The page that asks before a forfeit.
const CONFIRM: &str = "@forfeit";
/// The page with some of a view's rows of buttons. Its number follows.
const ROWS: &str = "@rows ";
/// The most players that a board names as awaited.
const MAX_AWAITED: usize = 5;
/// The UTF-16 units that the lines below a game's text may take.
const FOOTER_UNITS: usize = 200;
/// The rows of buttons that every platform shows.
const MAX_ROWS: usize = 5;

pub(super) fn seated_view(
    game: &dyn Play,
    manifest: &Manifest,
    seating: Seating,
    version: i64,
    cx: &Viewer,
) -> Result<View<String>, Error> {
    let mut inner =
        Viewer { seats: seating.players.clone(), out: seating.out.clone(), turn: seating.turn, ..cx.clone() };
    seating.apply_options(|| game.options(), &mut inner.options);
    let Some(json) = seating.game.clone() else { return Ok(lobby_view(game, manifest, &seating, &inner)) };
    if let Some(round) = seating.round.as_ref().filter(|_| !cx.over) {
        // Without edits, each move of a round would post the board again only to cross off a name.
        let is_named = !round.is_secret && (cx.edits || round.members.len() == 1);
        let is_known = |seat: &usize| is_named || Some(*seat) == inner.seat();
        inner.awaited = round.awaited.iter().copied().filter(is_known).collect();
    }
    let (confirming, rows_page) =
        (cx.page == CONFIRM, cx.page.strip_prefix(ROWS).and_then(|it| it.parse().ok()));
    if confirming || rows_page.is_some() {
        inner.page.clear();
    }
    let mut view = game.view(&StoredState { json, version }, &inner)?;
    for button in view.rows.iter_mut().flatten() {
        if let Action::Play(mv) = &mut button.action {
            mv.insert(0, GAME_MOVE);
        }
    }
    // A number that is typed in a group would give the move away.
    let hides_moves = seating.round.as_ref().is_some_and(|round| round.hides_moves());
    let moves_elsewhere = hides_moves && !cx.buttons && !cx.private && !cx.over;
    if moves_elsewhere {
        let is_move = |button: &Button<String>| matches!(button.action, Action::Play(_) | Action::Ask { .. });
        view.rows.iter_mut().for_each(|row| row.retain(|button| !is_move(button)));
        view.rows.retain(|row| !row.is_empty());
    }
    if !inner.page.is_empty() {
        return Ok(view);
    }
    view.text = view.text.line(footer(manifest, &seating, &inner));
    show_page_of_rows(&mut view, rows_page.unwrap_or(0), cx);

    let mut controls = Vec::new();
    if cx.over {
        controls
            .push(start_button("rematch", StartLink::Rematch(cx.session), cx).emphasis(Emphasis::Primary));
    } else if moves_elsewhere {
        view.text = view.text.line(cx.say("move-in-private"));
        controls.push(private_button("lobby-private", cx));
    } else if manifest.private_views && inner.seat().is_none() {
        controls.push(private_button("private-view", cx));
    }
    if confirming {
        // "Keep playing" takes the place of "Forfeit", and the yes goes above the game's rows, where neither
        // a second tap nor another player's move can land on it.
        controls.push(Button::page(cx.say("forfeit-no"), ""));
        if !cx.buttons {
            view.text = view.text.line(Text::new().bold(cx.say("forfeit-question")));
        }
        let yes = Button::play(cx.say("forfeit-yes"), FORFEIT.to_owned()).emphasis(Emphasis::Danger);
        add_top_row(&mut view, vec![yes], MAX_ROWS - 1);
    } else {
        controls.push(Button::page(cx.say("forfeit"), CONFIRM));
    }
    Ok(view.row(controls))
}

/// A board that asks whether to end its game. The answers go above its own rows, which stay under the finger.
pub(super) fn stop_question(mut board: View<String>, cx: &Viewer) -> View<String> {
    let yes = Button::new(cx.say("stop-yes"), Action::Stop).emphasis(Emphasis::Danger);
    add_top_row(&mut board, vec![Button::page(cx.say("forfeit-no"), ""), yes], MAX_ROWS);
    View { text: board.text.line(Text::new().bold(cx.say("stop-question"))), ..board }
}

/// The view's top rows give way if it would have more than `most`.
fn add_top_row(view: &mut View<String>, row: Vec<Button<String>>, most: usize) {
    view.rows.splice(..(view.rows.len() + 1).saturating_sub(most), [row]);
}

fn start_button(key: &'static str, payload: StartLink, cx: &Viewer) -> Button<String> {
    Button::command(cx.say(key), format!("start {payload}"))
}

/// Leads a seated player to their own view of the game.
fn private_button(key: &'static str, cx: &Viewer) -> Button<String> {
    let link = cx.private_link.as_ref().map(|url| Button::link(cx.say(key), url));
    link.unwrap_or_else(|| start_button(key, StartLink::Seat(cx.session), cx))
}

/// If a view has too many rows, keeps one page of them, with a button for the next page.
fn show_page_of_rows(view: &mut View<String>, page: usize, cx: &Viewer) {
    const PER_PAGE: usize = MAX_ROWS - 2;
    if view.rows.len() >= MAX_ROWS && !cx.over {
        let pages = view.rows.len().div_ceil(PER_PAGE);
        view.rows = view.rows.chunks(PER_PAGE).nth(page % pages).unwrap_or_default().to_vec();
        let label = cx.say(Phrase::new("settings-more").with("page", page % pages + 1).with("pages", pages));
        view.rows.push(vec![Button::page(label, format!("{ROWS}{}", page % pages + 1))]);
    }
}

fn lobby_view(game: &dyn Play, manifest: &Manifest, seating: &Seating, cx: &Viewer) -> View<String> {
    let title = Text::new().bold(cx.say("title"));
    if cx.over {
        return View::new(title.line(cx.say("lobby-closed")));
    }
    let title = title.line(cx.catalog.find(cx.lang, &"lobby-about".into()).unwrap_or_default());
    let seats = (1..).zip(&seating.players).map(|(seat, &player)| format!("{seat}. {}", cx.name(player)));
    let (least, most) = seat_limits(manifest);
    let waiting =
        Phrase::new("lobby").with("count", seating.players.len()).with("most", most).with("least", least);
    let mut text = seats.fold(title, Text::line).line(cx.say(waiting));
    let button = |key: &'static str, word: &str| Button::play(cx.say(key), word.to_owned());
    let mut extras = Vec::new();
    if manifest.computers {
        extras.extend([
            button("lobby-add-computer", ADD_COMPUTER),
            button("lobby-remove-computer", REMOVE_COMPUTER),
        ]);
    }
    if manifest.needs_private_chat(cx.buttons) && !cx.private {
        text = text.line(cx.say("lobby-needs-private"));
        extras.push(private_button("lobby-private", cx));
    }
    let choices = if manifest.lobby_options.is_empty() { Vec::new() } else { game.options() };
    let is_open = |(_, name): &(usize, &&str)| choices.iter().any(|it| it.name == **name && !it.locked);
    let option = |(place, &name): (usize, &&str)| {
        let (value, find) = (cx.option(name), |key: String| cx.catalog.find(cx.lang, &Phrase::new(key)));
        let label = find(format!("option-{name}-{value}")).or_else(|| find(format!("value-{value}")));
        let pair =
            Phrase::new("settings-pair").with("name", find(format!("option-{name}")).unwrap_or(name.into()));
        Button::play(cx.say(pair.with("value", label.unwrap_or(value.into()))), format!("{OPTION}{place}"))
    };
    let options: Vec<_> = manifest.lobby_options.iter().enumerate().filter(is_open).map(option).collect();
    let view = options
        .chunks(options.len().div_ceil(3).max(1))
        .fold(View::new(text), |view, row| view.row(row.to_vec()));
    view.row(extras).row([
        button("lobby-join", JOIN).emphasis(Emphasis::Primary),
        button("lobby-start", START),
        button("lobby-leave", LEAVE),
    ])
}

/// Who has forfeited, and who is to move. Names are cut as far as they must be for it to fit.
fn footer(manifest: &Manifest, seating: &Seating, cx: &Viewer) -> Text {
    let mut versions =
        [64, 24, 16, 10].into_iter().map(|most| footer_with_names_of(most, manifest, seating, cx));
    let shortest = || footer_with_names_of(6, manifest, seating, cx).truncated(FOOTER_UNITS - 1);
    versions.find(|text| text.units() < FOOTER_UNITS).unwrap_or_else(shortest)
}

fn footer_with_names_of(most: usize, manifest: &Manifest, seating: &Seating, cx: &Viewer) -> Text {
    let whole = |seat: usize| seating.players.get(seat).map(|&it| cx.name(it)).unwrap_or_default();
    let name = |seat: usize| Text::from(whole(seat)).truncated(most).to_string();
    let line = |key: &'static str, seat: usize| cx.say(Phrase::new(key).with("name", name(seat)));
    let latest = seating.forfeited.iter().skip(seating.forfeited.len().saturating_sub(MAX_AWAITED));
    let forfeits = latest.fold(Text::new(), |text, &seat| text.line(line("forfeited", seat)));
    let round = match (&seating.playing_from(0).collect::<Vec<_>>()[..], &seating.round) {
        (&[last], _) if !seating.out.is_empty() && !manifest.teams => {
            return forfeits.line(line("last-one-left", last));
        }
        _ if cx.over => return forfeits,
        (_, None) => return forfeits.line(line("whose-turn", seating.turn)),
        (_, Some(round)) => round,
    };
    let named = if cx.awaited.len() > MAX_AWAITED { MAX_AWAITED - 1 } else { MAX_AWAITED };
    let mut names: Vec<_> = cx.awaited.iter().take(named).map(|&seat| name(seat)).collect();
    names.extend(
        cx.awaited.get(named..).filter(|more| !more.is_empty()).map(|more| format!("+{}", more.len())),
    );
    let waiting = match cx.awaited[..] {
        [] => None,
        [seat] if round.members.len() == 1 || round.is_secret || !cx.edits => Some(line("whose-turn", seat)),
        _ => Some(cx.say(Phrase::new("waiting-for").with("names", names.join(cx.lang.comma())))),
    };
    let time = round.time.map(|time| match time % MINUTE {
        0 => cx.say(Phrase::new("time-minutes").with("count", time / MINUTE)),
        _ => cx.say(Phrase::new("time-seconds").with("count", time / SECOND)),
    });
    forfeits.line(waiting.into_iter().chain(time).collect::<Vec<_>>().join(" "))
}
