//! A picture as a list of flat-coloured shapes and text. Units are pixels, from the top left.

use std::sync::Arc;

use super::color::Color;
use super::font;
use super::names::Legend;

/// A rectangle, perhaps with rounded corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) radius: i32,
}

impl Rect {
    /// The rectangle with its top left corner at `x`, `y`.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height, radius: 0 }
    }

    /// Rounds the corners. Half the side of a square makes a circle.
    #[must_use]
    pub const fn rounded(mut self, radius: i32) -> Self {
        self.radius = radius;
        self
    }
}

/// One line of text in the embedded font. Characters that the font lacks are left out, so take a player's name
/// from [`Viewer::drawable_name`](crate::game::Viewer::drawable_name).
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub(crate) text: String,
    pub(crate) size: u16,
    pub(crate) color: Color,
    pub(crate) align: Align,
    pub(crate) bold: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Align {
    Left,
    Center,
    Right,
}

impl Label {
    /// Left-aligned text whose em, the width of a Chinese character, is `size` pixels.
    pub fn new(text: impl AsRef<str>, size: u16, color: Color) -> Self {
        let mut text = text.as_ref().to_owned();
        text.retain(font::has);
        Self { text, size, color, align: Align::Left, bold: false }
    }

    /// Centres the text on its `x`.
    #[must_use]
    pub fn centered(mut self) -> Self {
        self.align = Align::Center;
        self
    }

    /// Ends the text at its `x`.
    #[must_use]
    pub fn right(mut self) -> Self {
        self.align = Align::Right;
        self
    }

    /// Thickens the strokes. The width stays the same.
    #[must_use]
    pub fn bold(mut self) -> Self {
        self.bold = true;
        self
    }

    /// Cuts the text short with `…` if it is wider than `width`.
    #[must_use]
    pub fn fit(mut self, width: i32) -> Self {
        if self.width() > width {
            let mut room = width as f32 / f32::from(self.size) - font::width("…");
            self.text.retain(|character| {
                room -= font::advance(character).unwrap_or(0.0);
                room >= 0.0
            });
            self.text.push('…');
        }
        self
    }

    /// The width in pixels.
    pub fn width(&self) -> i32 {
        (font::width(&self.text) * f32::from(self.size)).round() as i32
    }

    /// Whether there is nothing to draw, as with a name written wholly in a script that the font lacks.
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// A rectangle with a `thickness` is an outline that many pixels wide.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Rect { rect: Rect, thickness: Option<i32>, color: Color },
    Polygon { points: Vec<(f32, f32)>, color: Color },
    Text { x: i32, y: i32, label: Label },
    Bitmap { x: i32, y: i32, png: Arc<[u8]> },
}

/// A picture. Later shapes cover earlier ones, and whatever lies outside is cut off.
///
/// Keep the long side within 1,280 pixels, which is what chat apps scale photos down to.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) background: Color,
    pub(crate) shapes: Vec<Shape>,
    /// It joins the caption wherever the picture is shown.
    pub(crate) legend: Legend,
}

impl Scene {
    /// An empty picture.
    pub fn new(width: u32, height: u32, background: Color) -> Self {
        Self { width, height, background, shapes: Vec::new(), legend: Legend::default() }
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.shapes.push(Shape::Rect { rect, thickness: None, color });
    }

    /// Draws a border just inside a rectangle.
    pub fn outline(&mut self, rect: Rect, thickness: i32, color: Color) {
        self.shapes.push(Shape::Rect { rect, thickness: Some(thickness), color });
    }

    /// Fills the polygon with these corners.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = (f32, f32)>, color: Color) {
        self.shapes.push(Shape::Polygon { points: points.into_iter().collect(), color });
    }

    /// Draws text with its baseline at `y`. Capitals rise 0.73 of the size above the baseline, and
    /// Chinese characters are centred 0.38 above it.
    pub fn text(&mut self, x: i32, y: i32, label: Label) {
        self.shapes.push(Shape::Text { x, y, label });
    }

    /// Draws a PNG, which may be translucent, with its top left corner at `x`, `y`.
    pub fn bitmap(&mut self, x: i32, y: i32, png: impl Into<Arc<[u8]>>) {
        self.shapes.push(Shape::Bitmap { x, y, png: png.into() });
    }
}
