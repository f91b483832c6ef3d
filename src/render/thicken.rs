//! Makes a bold glyph from a regular one, for characters that the bold face lacks.

use ab_glyph::{Outline, OutlineCurve, Point, point};

/// How far each edge moves outwards, in the font's units. This gives strokes the weight of the bold face.
const GROWTH: f32 = 13.0;
/// The tip of a sharp corner moves at most this many times as far as an edge.
const MITRE_LIMIT: f32 = 2.0;

/// Moves every edge outwards. The curves stay curves, so the result is smooth at any size.
pub(super) fn thicken(mut outline: Outline) -> Outline {
    for contour in outline.curves.chunk_by_mut(|one, next| ends(one).1 == ends(next).0) {
        let mut points: Vec<_> = contour.iter_mut().flat_map(points_of).collect();
        let ring: Vec<Point> = points.iter().map(|point| **point).collect();
        for (place, point) in points.iter_mut().enumerate() {
            let (before, after) = ring.split_at(place);
            let mut others = after.iter().chain(before).filter(|other| **other != **point);
            if let (Some(&next), Some(&previous)) = (others.next(), others.next_back()) {
                **point += shift(previous, **point, next);
            }
        }
    }
    // The bounds run from the top left to the bottom right, and `y` points up.
    let margin = point(GROWTH * MITRE_LIMIT, -GROWTH * MITRE_LIMIT);
    outline.bounds.min -= margin;
    outline.bounds.max += margin;
    outline
}

fn ends(curve: &OutlineCurve) -> (Point, Point) {
    let (OutlineCurve::Line(from, to)
    | OutlineCurve::Quad(from, _, to)
    | OutlineCurve::Cubic(from, _, _, to)) = *curve;
    (from, to)
}

fn points_of(curve: &mut OutlineCurve) -> Vec<&mut Point> {
    match curve {
        OutlineCurve::Line(from, to) => vec![from, to],
        OutlineCurve::Quad(from, control, to) => vec![from, control, to],
        OutlineCurve::Cubic(from, first, second, to) => vec![from, first, second, to],
    }
}

/// How a corner moves when both of its edges move outwards.
fn shift(previous: Point, corner: Point, next: Point) -> Point {
    // In a CFF font, the ink is on the left of each edge.
    let outwards = |edge: Point| point(edge.y / edge.x.hypot(edge.y), -edge.x / edge.x.hypot(edge.y));
    let (one, other) = (outwards(corner - previous), outwards(next - corner));
    let cosine = one.x * other.x + one.y * other.y;
    let scale = GROWTH / (1.0 + cosine).max(2.0 / MITRE_LIMIT.powi(2));
    point((one.x + other.x) * scale, (one.y + other.y) * scale)
}

#[cfg(test)]
mod tests {
    use ab_glyph::Rect;

    use super::*;

    #[test]
    fn a_square_grows_on_every_side_and_its_hole_shrinks() {
        let square =
            |from: f32, to: f32| [point(from, from), point(to, from), point(to, to), point(from, to)];
        let (outer, mut hole) = (square(0.0, 300.0), square(100.0, 200.0));
        hole.reverse();
        let sides = |corners: [Point; 4]| {
            (0..4).map(move |at| OutlineCurve::Line(corners[at], corners[(at + 1) % 4]))
        };
        let curves = sides(outer).chain(sides(hole)).collect();
        let thick = thicken(Outline { bounds: Rect::default(), curves });
        let mut corners: Vec<_> = thick.curves.iter().map(|curve| ends(curve).0).collect();
        corners[4..].reverse();
        assert_eq!(corners, [square(-13.0, 313.0), square(113.0, 187.0)].concat());
    }
}
