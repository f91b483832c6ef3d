//! Coverage masks for glyphs, corners and polygons.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicUsize, Ordering},
};

use ab_glyph::{Font, GlyphId, point};
use ab_glyph_rasterizer::Rasterizer;
use dashmap::DashMap;
use image::{GrayImage, Luma};

use super::MAX_SIDE;
use crate::font;

/// Full coverage. Few levels keep a board's blended shades within a palette.
pub(super) const SOLID: u8 = 8;
const MAX_GLYPH_SIZE: u16 = 1024;
const CACHE_BYTES: usize = 8 << 20;

/// How much of each pixel a shape covers, from 0 to [`SOLID`], and where the top left pixel lies.
#[derive(Default)]
pub(super) struct Mask {
    pub left: i32,
    pub top: i32,
    pub levels: GrayImage,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Glyph(GlyphId, u16, bool),
    Corner(i32, Option<i32>, bool, bool),
}

fn level(coverage: f32) -> u8 {
    (coverage.clamp(0.0, 1.0) * f32::from(SOLID)).round() as u8
}

fn cached(key: Key, make: impl FnOnce() -> Mask) -> Arc<Mask> {
    static MASKS: LazyLock<DashMap<Key, Arc<Mask>>> = LazyLock::new(DashMap::new);
    static BYTES: AtomicUsize = AtomicUsize::new(0);
    if let Some(mask) = MASKS.get(&key) {
        return mask.clone();
    }
    let mask = Arc::new(make());
    // A mask takes microseconds to make again, so a full cache simply starts afresh.
    if BYTES.fetch_add(mask.levels.len() + size_of::<Mask>(), Ordering::Relaxed) > CACHE_BYTES {
        BYTES.store(0, Ordering::Relaxed);
        MASKS.clear();
    }
    MASKS.insert(key, mask.clone());
    mask
}

impl Mask {
    /// A glyph, placed relative to the pen on the baseline.
    pub fn glyph(id: GlyphId, size: u16, bold: bool) -> Arc<Self> {
        let size = size.min(MAX_GLYPH_SIZE);
        cached(Key::Glyph(id, size, bold), || Self::rasterise(id, size.into(), bold).unwrap_or_default())
    }

    fn rasterise(id: GlyphId, size: f32, bold: bool) -> Option<Self> {
        let font = font::font()?;
        let scale = size * font.height_unscaled() / font.units_per_em()?;
        // Bold is the union of four copies, each nudged toward one corner.
        let nudge = size / 60.0;
        let copies: &[(f32, f32)] =
            if bold { &[(-1.0, -0.7), (1.0, -0.7), (-1.0, 0.7), (1.0, 0.7)] } else { &[(0.0, 0.0)] };
        let outline = |&(x, y): &(f32, f32)| {
            font.outline_glyph(id.with_scale_and_position(scale, point(x * nudge, y * nudge)))
        };
        let outlines: Vec<_> = copies.iter().filter_map(outline).collect();
        let (min, max) = (outlines.first()?.px_bounds().min, outlines.last()?.px_bounds().max);
        let mut levels = GrayImage::new((max.x - min.x) as u32, (max.y - min.y) as u32);
        for outline in outlines {
            let offset = outline.px_bounds().min - min;
            outline.draw(|x, y, coverage| {
                if let Some(pixel) = levels.get_pixel_mut_checked(x + offset.x as u32, y + offset.y as u32) {
                    pixel.0[0] = pixel.0[0].max(level(coverage));
                }
            });
        }
        Some(Self { left: min.x as i32, top: min.y as i32, levels })
    }

    /// A quarter of a disc, or of a ring if it has a `thickness`.
    pub fn corner(radius: i32, thickness: Option<i32>, east: bool, south: bool) -> Arc<Self> {
        cached(Key::Corner(radius, thickness, east, south), || {
            let outer = radius as f32;
            let inner = thickness.filter(|&thickness| thickness < radius).map(|t| (radius - t) as f32);
            let from_centre =
                |at: u32, far: bool| if far { at as f32 + 0.5 } else { outer - at as f32 - 0.5 };
            let levels = GrayImage::from_fn(radius as u32, radius as u32, |x, y| {
                let distance = from_centre(x, east).hypot(from_centre(y, south));
                let within = |radius: f32| (radius - distance + 0.5).clamp(0.0, 1.0);
                Luma([level(within(outer) - inner.map_or(0.0, within))])
            });
            Self { left: 0, top: 0, levels }
        })
    }

    /// `None` if there are no points, or they lie too far out.
    pub fn polygon(points: &[(f32, f32)]) -> Option<Self> {
        if !points.iter().all(|(x, y)| x.abs() <= MAX_SIDE as f32 && y.abs() <= MAX_SIDE as f32) {
            return None;
        }
        let (xs, ys) = (points.iter().map(|p| p.0), points.iter().map(|p| p.1));
        let (left, top) = (xs.clone().reduce(f32::min)?.floor() - 1.0, ys.clone().reduce(f32::min)?.floor());
        let (width, height) = (xs.reduce(f32::max)?.ceil() - left + 1.0, ys.reduce(f32::max)?.ceil() - top);
        let mut raster = Rasterizer::new(width as usize, height as usize);
        let corners = points.iter().map(|(x, y)| point(x - left, y - top));
        corners.clone().zip(corners.cycle().skip(1)).for_each(|(from, to)| raster.draw_line(from, to));
        let mut levels = GrayImage::new(width as u32, height as u32);
        raster.for_each_pixel_2d(|x, y, coverage| levels.put_pixel(x, y, Luma([level(coverage)])));
        Some(Self { left: left as i32, top: top as i32, levels })
    }
}
