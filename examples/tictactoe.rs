//! Tic-tac-toe for two players, or against the computer, with a picture.
//!
//! Set a Telegram or Discord token, run `cargo run --example tictactoe`, and send the bot `/tictactoe`.

use teahouse::game::{Flow, Game, Manifest, Opening, Score, Setup, Turn, Viewer};
use teahouse::view::{Button, Color, Label, Rect, Scene, View};
use teahouse::{App, Error, Lang, Load, Phrase, Refusal};

const TEXTS: &str = "
title = Tic-tac-toe
cmd-tictactoe = Play tic-tac-toe
players = ❌ { $x } against ⭕ { $o }
won = 🎉 { $name } wins!
drawn = It is a draw.
taken = That square is taken.";
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// The game.
pub struct TicTacToe;
/// The seat that has taken each square.
type Grid = [Option<usize>; 9];

fn winner(grid: &Grid) -> Option<usize> {
    LINES.iter().find_map(|&[a, b, c]| grid[a].filter(|_| grid[a] == grid[b] && grid[b] == grid[c]))
}

impl Game for TicTacToe {
    type Settings = ();
    type State = Grid;
    type Move = usize;

    fn manifest() -> Manifest {
        let manifest = Manifest::new("tictactoe").texts(Lang::En, TEXTS);
        manifest.seats(2..=2).turn_time(std::time::Duration::from_mins(5)).shareable().computers()
    }

    fn new((): (), _: &Load) -> Result<Self, Error> {
        Ok(Self)
    }

    fn opening(&self, cx: &Setup) -> Opening {
        if cx.is_private() { Opening::Computers(1) } else { Opening::Lobby }
    }

    fn start(&self, _: &mut Setup) -> Result<Grid, Refusal> {
        Ok([None; 9])
    }

    fn play(&self, grid: &mut Grid, square: usize, cx: &mut Turn) -> Result<Flow, Refusal> {
        *grid.get_mut(square).filter(|it| it.is_none()).ok_or(Refusal::new("taken"))? = Some(cx.seat());
        let scores = match winner(grid) {
            Some(_) => [Score::won, Score::lost],
            None if grid.contains(&None) => return Ok(Flow::CONTINUE),
            None => [Score::played as fn(_) -> _; 2],
        };
        cx.record(scores[0](cx.player()));
        cx.record(scores[1](cx.seats()[1 - cx.seat()]));
        Ok(Flow::OVER)
    }

    /// Wins if it can, blocks if it must, and otherwise takes any square.
    fn computer_move(&self, grid: &Grid, cx: &mut Turn) -> Option<usize> {
        let mut free: Vec<_> = (0..9).filter(|&at| grid[at].is_none()).collect();
        cx.rng().shuffle(&mut free);
        let with = |seat, at| std::array::from_fn(|it| if it == at { Some(seat) } else { grid[it] });
        let winning = |seat| free.iter().find(|&&at| winner(&with(seat, at)).is_some());
        winning(cx.seat()).or(winning(1 - cx.seat())).or(free.first()).copied()
    }

    fn view(&self, grid: &Grid, cx: &Viewer) -> View<usize> {
        let mut scene = Scene::new(600, 600, Color::hex(0xddd4c2));
        for (at, square) in (0..).zip(grid) {
            let (x, y) = (12 + at % 3 * 196, 12 + at / 3 * 196);
            scene.fill(Rect::new(x, y, 184, 184).rounded(18), Color::hex(0xffffff));
            let (mark, ink) = square.map_or(("", 0), |seat| [("X", 0xb3342a), ("O", 0x0b6e69)][seat]);
            scene.text(x + 92, y + 146, Label::new(mark, 148, Color::hex(ink)).bold().centered());
        }
        let name = |seat: usize| cx.name(cx.seats()[seat]);
        let text = match winner(grid) {
            Some(seat) => Phrase::new("won").with("name", name(seat)),
            None if grid.contains(&None) => Phrase::new("players").with("x", name(0)).with("o", name(1)),
            None => Phrase::new("drawn"),
        };
        let sign = |at: usize| grid[at].map_or("⬜", |seat| ["❌", "⭕"][seat]);
        let rows = [LINES[0], LINES[1], LINES[2]];
        let view = View::new(cx.say(text)).picture(scene, rows.map(|row| row.map(sign).concat()).join("\n"));
        rows.iter().fold(view, |view, row| view.row(row.map(|at| Button::play(sign(at), at))))
    }
}

#[tokio::main]
async fn main() -> Result<(), Error> {
    let app = App::new().game::<TicTacToe>();
    app.adapter::<teahouse_telegram::Telegram>().adapter::<teahouse_discord::Discord>().run().await
}
