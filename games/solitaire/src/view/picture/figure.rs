//! The curved shapes in the picture: suits, the emblems of jacks, queens and kings, and the teacup.

use teahouse::view::{Color, Scene};

use crate::rules::card::Suit;

/// Each curve is drawn as this many straight lines, which is enough for the largest figure to look round.
const PIECES: u8 = 12;

/// An outline in a box 100 units across, centred on the origin.
pub struct Figure {
    start: [i8; 2],
    /// Cubic Bézier curves: two control points and an end, each as x and y.
    curves: &'static [[i8; 6]],
    /// Whether the curves are the right half only.
    mirrored: bool,
}

const fn whole(start: [i8; 2], curves: &'static [[i8; 6]]) -> Figure {
    Figure { start, curves, mirrored: false }
}

const fn half(start: [i8; 2], curves: &'static [[i8; 6]]) -> Figure {
    Figure { start, curves, mirrored: true }
}

const fn line(x: i8, y: i8) -> [i8; 6] {
    [x, y, x, y, x, y]
}

const CLUB: Figure = half(
    [0, -50],
    &[
        [21, -50, 31, -27, 16, -10],
        [33, -19, 50, -7, 50, 10],
        [50, 35, 18, 42, 5, 19],
        [6, 35, 10, 44, 19, 50],
        line(0, 50),
    ],
);
pub const DIAMOND: Figure = half([0, -52], &[[12, -33, 26, -16, 42, 0], [26, 16, 12, 33, 0, 52]]);
const HEART: Figure = half([0, -25], &[[7, -54, 49, -53, 49, -18], [49, 8, 17, 24, 0, 49]]);
const SPADE: Figure = half(
    [0, -51],
    &[[15, -28, 46, -13, 46, 11], [46, 35, 16, 40, 5, 21], [6, 35, 10, 44, 19, 50], line(0, 50)],
);

pub const CROWN: Figure =
    half([0, -36], &[line(9, -24), line(4, -17), [8, 0, 24, 12, 50, -22], line(39, 22), line(0, 22)]);
pub const TIARA: Figure =
    half([0, -26], &[[3, -2, 14, 6, 24, -18], [22, 6, 34, 10, 47, -5], line(36, 22), line(0, 22)]);
/// A fleur-de-lis, less its band.
pub const LILY: Figure = half(
    [0, -42],
    &[
        [18, -24, 14, -10, 5, 8],
        [14, -22, 44, -20, 42, -1],
        [41, 8, 34, 11, 28, 9],
        [32, -4, 16, -4, 12, 16],
        [14, 22, 18, 26, 24, 26],
        [18, 33, 9, 29, 6, 22],
        [6, 29, 4, 33, 0, 37],
    ],
);

/// A round arrow, which shows that the flipped cards can be turned back.
pub const ARROW: Figure = whole(
    [0, -44],
    &[
        [-24, -44, -44, -24, -44, 0],
        [-44, 24, -24, 44, 0, 44],
        [24, 44, 44, 24, 44, 0],
        line(30, 0),
        [30, 17, 17, 30, 0, 30],
        [-17, 30, -30, 17, -30, 0],
        [-30, -17, -17, -30, 0, -30],
        line(0, -16),
        line(28, -37),
        line(0, -58),
    ],
);

const BOWL: Figure = half([0, -6], &[line(35, -6), [35, 16, 26, 29, 13, 34], line(13, 38), line(0, 38)]);
const SAUCER: Figure = half([0, 41], &[line(46, 41), [40, 48, 30, 50, 20, 50], line(0, 50)]);
const HANDLE: Figure = whole([36, -1], &[[60, -5, 57, 26, 27, 25], line(30, 20), [49, 20, 52, 1, 35, 4]]);
const STEAM: Figure = whole([0, -12], &[[-16, -28, 8, -32, 0, -50], [18, -32, -6, -26, 0, -12]]);

impl Figure {
    pub fn of(suit: Suit) -> Self {
        match suit {
            Suit::Clubs => CLUB,
            Suit::Diamonds => DIAMOND,
            Suit::Hearts => HEART,
            Suit::Spades => SPADE,
        }
    }

    /// Fills the figure, `size` pixels across, with its centre at `x`, `y`.
    pub fn draw(&self, scene: &mut Scene, x: i32, y: i32, size: i32, color: Color) {
        let mut points = vec![self.start.map(f32::from)];
        let mut from = self.start;
        for curve in self.curves {
            points.extend((1..=PIECES).map(|piece| {
                let t = f32::from(piece) / f32::from(PIECES);
                let u = 1.0 - t;
                [0, 1].map(|axis| {
                    let [a, b, c, d] =
                        [from[axis], curve[axis], curve[axis + 2], curve[axis + 4]].map(f32::from);
                    u * u * (u * a + 3.0 * t * b) + t * t * (3.0 * u * c + t * d)
                })
            }));
            from = [curve[4], curve[5]];
        }
        if self.mirrored {
            let left: Vec<_> = points.iter().rev().map(|&[x, y]| [-x, y]).collect();
            points.extend(left);
        }
        let scale = size as f32 / 100.0;
        scene.polygon(points.iter().map(|[dx, dy]| (x as f32 + dx * scale, y as f32 + dy * scale)), color);
    }
}

/// A steaming cup, placed as a figure is.
pub fn teacup(scene: &mut Scene, x: i32, y: i32, size: i32, color: Color) {
    for part in [BOWL, SAUCER, HANDLE] {
        part.draw(scene, x, y, size, color);
    }
    for wisp in -1..=1 {
        STEAM.draw(scene, x + wisp * size / 6, y, size, color);
    }
}
