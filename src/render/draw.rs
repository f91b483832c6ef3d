//! Draws one shape on a canvas.

use std::ops::Range;
use std::sync::Arc;

use super::canvas::Canvas;
use super::mask::{Corner, MAX_SIDE, Mask};
use crate::view::{Align, Color, Label, Rect, Shape, font};

/// A shape that starts outside this range cannot reach the picture, so it is skipped.
const COORDINATES: std::ops::RangeInclusive<i32> = -(1 << 20)..=1 << 20;

/// Draws any shape but a bitmap, which needs full colour.
pub(super) fn draw(canvas: &mut impl Canvas, shape: &Shape) {
    match shape {
        Shape::Rect { rect, thickness, color } => rectangle(canvas, *rect, *thickness, *color),
        Shape::Polygon { points, color } => {
            if let Some(([x, y], mask)) = Mask::polygon(points) {
                canvas.draw_mask(x, y, &mask, *color);
            }
        }
        Shape::Text { x, y, label } => text(canvas, *x, *y, label),
        Shape::Bitmap { .. } => {}
    }
}

/// The rows that [`draw`] may change.
pub(super) fn rows_of(shape: &Shape) -> Range<i32> {
    let under = |y: i32, mask: Arc<Mask>| y + mask.top..y + mask.top + mask.height as i32;
    match shape {
        Shape::Rect { rect, .. } => rect.y..rect.y.saturating_add(rect.height),
        Shape::Polygon { points, .. } => {
            let extreme = |pick| points.iter().map(|(_, y)| *y).reduce(pick).unwrap_or_default();
            extreme(f32::min as fn(f32, f32) -> f32).floor() as i32..extreme(f32::max).ceil() as i32
        }
        Shape::Text { y, label, .. } if COORDINATES.contains(y) => {
            let glyphs = label.text.chars().map(|it| under(*y, Mask::glyph(it, label.size, label.bold)));
            let join =
                |one: Range<i32>, other: Range<i32>| one.start.min(other.start)..one.end.max(other.end);
            glyphs.filter(|rows| !rows.is_empty()).reduce(join).unwrap_or_default()
        }
        Shape::Text { .. } | Shape::Bitmap { .. } => 0..0,
    }
}

fn rectangle(canvas: &mut impl Canvas, rect: Rect, thickness: Option<i32>, color: Color) {
    let Rect { x, y, width, height, radius } = rect;
    if ![x, y, width, height].iter().all(|value| COORDINATES.contains(value)) || width <= 0 || height <= 0 {
        return;
    }
    let half = width.min(height) / 2;
    let radius = radius.clamp(0, half.min(MAX_SIDE as i32 / 2));
    let (right, bottom) = (x + width, y + height);
    let thickness = thickness.filter(|&thickness| thickness < half).map(|thickness| thickness.max(0));
    let band = thickness.unwrap_or(radius);
    let side = thickness.unwrap_or(width);
    canvas.fill(x + radius..right - radius, y..y + band, color);
    canvas.fill(x + radius..right - radius, bottom - band..bottom, color);
    canvas.fill(x..x + side, y + radius..bottom - radius, color);
    if thickness.is_some() {
        canvas.fill(right - side..right, y + radius..bottom - radius, color);
    }
    if radius > 0 {
        for (east, south) in [(false, false), (true, false), (false, true), (true, true)] {
            let corner = Mask::corner(radius, thickness, Corner { east, south });
            let left = if east { right - radius } else { x };
            canvas.draw_mask(left, if south { bottom - radius } else { y }, &corner, color);
        }
    }
}

fn text(canvas: &mut impl Canvas, x: i32, y: i32, label: &Label) {
    let mut pen = match label.align {
        Align::Left => x as f32,
        Align::Center => x as f32 - label.width() as f32 / 2.0,
        Align::Right => x as f32 - label.width() as f32,
    };
    for character in label.text.chars() {
        let left = pen.round() as i32;
        if COORDINATES.contains(&left) && COORDINATES.contains(&y) {
            canvas.draw_mask(left, y, &Mask::glyph(character, label.size, label.bold), label.color);
        }
        pen += font::advance(character).unwrap_or(0.0) * f32::from(label.size);
    }
}
