//! Coverage masks for glyphs, corners and polygons.

use std::{
    ops::Range,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use ab_glyph::{Font, GlyphId, point};
use ab_glyph_rasterizer::Rasterizer;
use dashmap::DashMap;
use image::{GrayImage, Luma};
use rustc_hash::FxBuildHasher;

use super::MAX_SIDE;
use crate::font;

/// Full coverage. Few levels keep a board's blended shades within a palette.
pub(super) const SOLID: u8 = 8;
const MAX_GLYPH_SIZE: u16 = 1024;
const CACHE_BYTES: usize = 8 << 20;
/// What the cache spends on a mask besides its levels: the key, the slot and two allocations.
const ENTRY_BYTES: usize = 160;
/// A polygon's corners are rounded to this fraction of a pixel, so that its copies share a mask.
const SUBPIXELS: f32 = 64.0;
/// How many pixels a [`Strip`] holds.
pub(super) const STRIP: usize = 16;

/// The levels of neighbouring pixels: the first half in the low nibbles, and the rest in the high.
#[derive(Clone, Copy)]
pub(super) struct Strip(u64);

impl Strip {
    fn pack(levels: &[u8]) -> Self {
        let mut padded = [0; STRIP];
        padded[..levels.len()].copy_from_slice(levels);
        let both = u128::from_le_bytes(padded);
        Self(both as u64 | ((both >> 64) as u64) << 4)
    }

    /// The levels, a byte each, in two little-endian words.
    pub fn words(self) -> [u64; 2] {
        const LOW: u64 = u64::from_le_bytes([0x0f; 8]);
        [self.0 & LOW, self.0 >> 4 & LOW]
    }

    pub fn levels(self) -> [u8; STRIP] {
        let [first, second] = self.words();
        (u128::from(first) | u128::from(second) << 64).to_le_bytes()
    }
}

/// How much of each pixel a shape covers, from 0 to [`SOLID`], and where the top left pixel lies.
#[derive(Default)]
pub(super) struct Mask {
    pub left: i32,
    pub top: i32,
    pub width: usize,
    /// Row after row, each padded with zeros to whole strips.
    strips: Box<[Strip]>,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Glyph(GlyphId, u16, bool),
    Corner(i32, Option<i32>, bool, bool),
    Polygon(Arc<[[i32; 2]]>),
}

fn level(coverage: f32) -> u8 {
    (coverage.clamp(0.0, 1.0) * f32::from(SOLID) + 0.5) as u8
}

fn cached(key: Key, make: impl FnOnce() -> Mask) -> Arc<Mask> {
    static MASKS: LazyLock<DashMap<Key, Arc<Mask>, FxBuildHasher>> = LazyLock::new(DashMap::default);
    static BYTES: AtomicUsize = AtomicUsize::new(0);
    if let Some(mask) = MASKS.get(&key) {
        return mask.clone();
    }
    let mask = Arc::new(make());
    let points = if let Key::Polygon(points) = &key { size_of_val(&**points) } else { 0 };
    let bytes = ENTRY_BYTES + size_of_val(&*mask.strips) + points;
    if bytes > CACHE_BYTES / 8 {
        return mask;
    }
    // A mask takes microseconds to make again, so a full cache simply starts afresh.
    if BYTES.fetch_add(bytes, Ordering::Relaxed) + bytes > CACHE_BYTES {
        BYTES.store(bytes, Ordering::Relaxed);
        MASKS.clear();
    }
    MASKS.insert(key, mask.clone());
    mask
}

impl Mask {
    fn new(left: i32, top: i32, levels: &GrayImage) -> Self {
        let width = levels.width() as usize;
        let mut strips = Vec::with_capacity(width.div_ceil(STRIP) * levels.height() as usize);
        for row in levels.chunks(width.max(1)) {
            strips.extend(row.chunks(STRIP).map(Strip::pack));
        }
        Self { left, top, width, strips: strips.into() }
    }

    /// The part that lies in these of its columns, placed as the whole is.
    pub fn crop(&self, columns: Range<usize>) -> Self {
        let mut strips = Vec::new();
        for row in self.rows() {
            let levels: Vec<_> = row.iter().flat_map(|strip| strip.levels()).collect();
            strips.extend(levels[columns.clone()].chunks(STRIP).map(Strip::pack));
        }
        let left = self.left + columns.start as i32;
        Self { left, top: self.top, width: columns.len(), strips: strips.into() }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Strip]> {
        self.strips.chunks(self.width.div_ceil(STRIP).max(1))
    }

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
        Some(Self::new(min.x as i32, min.y as i32, &levels))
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
            Self::new(0, 0, &levels)
        })
    }

    /// A polygon, and the point that it is placed relative to. `None` if there are no points, or they
    /// lie too far out.
    pub fn polygon(points: &[(f32, f32)]) -> Option<([i32; 2], Arc<Self>)> {
        if !points.iter().all(|(x, y)| x.abs() <= MAX_SIDE as f32 && y.abs() <= MAX_SIDE as f32) {
            return None;
        }
        let (left, top) = points.iter().copied().reduce(|(left, top), (x, y)| (left.min(x), top.min(y)))?;
        // The rasteriser needs a spare column on each side.
        let (left, top) = (left.floor() - 1.0, top.floor());
        let round = |&(x, y): &(f32, f32)| [x - left, y - top].map(|at| (at * SUBPIXELS + 0.5) as i32);
        let corners: Arc<[_]> = points.iter().map(round).collect();
        let mask = cached(Key::Polygon(corners.clone()), || {
            let corners = corners.iter().map(|&[x, y]| point(x as f32 / SUBPIXELS, y as f32 / SUBPIXELS));
            let (right, bottom) = corners.clone().fold((0.0, 0.0), |(x, y), at| (at.x.max(x), at.y.max(y)));
            let mut levels = GrayImage::new(right.ceil() as u32 + 1, bottom.ceil() as u32);
            let mut raster = Rasterizer::new(levels.width() as usize, levels.height() as usize);
            corners.clone().zip(corners.cycle().skip(1)).for_each(|(from, to)| raster.draw_line(from, to));
            raster.for_each_pixel_2d(|x, y, coverage| levels.put_pixel(x, y, Luma([level(coverage)])));
            Self::new(0, 0, &levels)
        });
        Some(([left as i32, top as i32], mask))
    }
}
