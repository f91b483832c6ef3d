//! A player who sees only the text board.

use teahouse::testing::{Shown, TestUser};

/// A card as the text board writes it, such as `❤11`, or `*`.
pub type Card = String;

/// Piles 0-11, each with its exposed card first.
pub fn piles(board: &Shown) -> Vec<Vec<Card>> {
    let cards = |line: &str| Some(line.split_once("):")?.1.split_whitespace().map(String::from).collect());
    let piles: Vec<_> = board.text().lines().filter_map(cards).collect();
    assert_eq!(piles.len(), 12, "{board:?}");
    piles
}

fn rank(card: &str) -> u8 {
    card.trim_start_matches(['♣', '♦', '❤', '♠']).parse().unwrap_or_default()
}

/// A move under relaxed rules that makes progress: a card home, a whole run, or the flipped card.
fn good_move(board: &Shown) -> Option<String> {
    let piles = piles(board);
    let top = |pile: usize| piles[pile].first().map_or(0, |card| rank(card));
    let home = (4..12).find_map(|from| {
        let card = piles[from].first()?;
        let to = "♣♦❤♠".chars().position(|suit| card.starts_with(suit))?;
        (rank(card) == top(to) + 1).then(|| format!("/move {from} {to}"))
    });
    home.or((4..12).rev().find_map(|from| {
        let depth = piles[from].iter().rposition(|card| card != "*")?;
        let foot = rank(&piles[from][depth]);
        let is_final = foot == 13 && from != 4 && depth + 1 == piles[from].len();
        let to = (5..12).find(|&to| to != from && top(to) == (foot + 1) % 14 && !is_final)?;
        Some(format!("/move {from} {depth} {to}"))
    }))
}

/// Flips until there is a good move, and makes it.
pub async fn advance(user: &TestUser<'_>, mut board: Shown) -> Shown {
    for _ in 0..25 {
        match good_move(&board) {
            Some(request) => return user.say(&request).await.board(),
            None => board = user.press(&board, "Flip").await.board(),
        }
    }
    unreachable!("this seed's deal has no way on:\n{board:?}");
}

/// Presses the marked button for as long as there is one.
pub async fn follow_hints(user: &TestUser<'_>, mut board: Shown) -> Shown {
    for _ in 0..400 {
        let rows = &board.message().rows;
        assert!(rows.len() <= 5 && rows.iter().all(|row| row.len() <= 5));
        if !board.labels().iter().any(|label| label.starts_with("👉")) {
            return board;
        }
        board = user.press(&board, "👉").await.board();
    }
    unreachable!("the hints go on for ever:\n{board:?}");
}

/// Wins a game with hints, and returns the labels that were marked.
pub async fn winning_labels(user: &TestUser<'_>, deal: &str) -> Vec<String> {
    user.say(deal).await;
    let (mut board, mut line) = (user.say("/hint").await.board(), Vec::new());
    while let Some(label) = board.labels().iter().find_map(|label| label.strip_prefix("👉 ")) {
        line.push(label.to_owned());
        board = user.press(&board, "👉").await.board();
    }
    line
}

/// Presses a button, on whichever page of the moves it is.
pub async fn find_and_press(user: &TestUser<'_>, mut board: Shown, label: &str) -> Shown {
    for _ in 0..9 {
        if board.labels().contains(&label) {
            return user.press(&board, label).await.board();
        }
        board = user.press(&board, "More").await.board();
    }
    unreachable!("no page has {label}:\n{board:?}");
}

/// Whether a button moves a card.
pub fn is_move(label: &str) -> bool {
    label.contains('→') && !label.starts_with('✓')
}

/// The number in the board's heading.
pub fn deal_number(board: &Shown) -> String {
    board
        .text()
        .to_lowercase()
        .split_once("deal ")
        .unwrap()
        .1
        .chars()
        .take_while(char::is_ascii_digit)
        .collect()
}
