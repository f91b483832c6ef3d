//! Masks for glyphs, corners and polygons. A mask says how much of each pixel a shape covers.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use ab_glyph::{GlyphId, OutlinedGlyph, PxScaleFactor, point};
use ab_glyph_rasterizer::Rasterizer;
use dashmap::DashMap;
use image::{GrayImage, Luma};
use rustc_hash::FxBuildHasher;

use super::thicken::thicken;
use crate::view::font;

/// The longest side of a scene, and of any shape in it.
pub(super) const MAX_SIDE: u32 = 4096;
/// The level of a fully covered pixel. More levels would make the file larger, but no smoother.
pub(super) const SOLID: u8 = 4;
const MAX_GLYPH_SIZE: u16 = 1024;
const CACHE_BYTES: usize = 8 << 20;
/// What the cache spends on a mask besides its levels: the key, the slot and two allocations.
const ENTRY_BYTES: usize = 160;
/// A polygon's corners are rounded to this fraction of a pixel, so that its copies share a mask.
const SUBPIXELS: f32 = 64.0;
/// How many pixels a [`Strip`] holds.
pub(super) const STRIP: usize = 16;

/// The levels of neighbouring pixels in a row.
#[derive(Clone, Copy)]
pub(super) struct Strip<'a> {
    packed: &'a [u8; STRIP],
    shift: u8,
}

impl Strip<'_> {
    #[inline]
    pub fn level(self, index: usize) -> u8 {
        self.packed[index] >> self.shift & 0x0f
    }
}

/// How much of each pixel a shape covers, from 0 to [`SOLID`], and where the top left pixel lies.
#[derive(Default)]
pub(super) struct Mask {
    pub left: i32,
    pub top: i32,
    pub width: usize,
    pub height: usize,
    /// Each byte holds an even row in its low four bits and an odd row in its high four. Zeros pad each row.
    strips: Box<[[u8; STRIP]]>,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Glyph(char, u16, bool),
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
    // A mask takes microseconds to make again, so a full cache is simply emptied.
    if BYTES.fetch_add(bytes, Ordering::Relaxed) + bytes > CACHE_BYTES {
        BYTES.store(bytes, Ordering::Relaxed);
        MASKS.clear();
    }
    MASKS.insert(key, mask.clone());
    mask
}

/// Which corner of a rectangle.
pub(super) struct Corner {
    pub east: bool,
    pub south: bool,
}

impl Mask {
    fn new(left: i32, top: i32, levels: &GrayImage) -> Self {
        let (width, height) = (levels.width() as usize, levels.height() as usize);
        let per_row = width.div_ceil(STRIP);
        let mut strips = vec![[0; STRIP]; per_row * height.div_ceil(2)];
        for (y, row) in levels.chunks(width.max(1)).enumerate() {
            let packed = strips[y / 2 * per_row..].as_flattened_mut();
            packed.iter_mut().zip(row).for_each(|(byte, level)| *byte |= level << (y % 2 * 4));
        }
        Self { left, top, width, height, strips: strips.into() }
    }

    /// Returns only these columns of the mask, at the same place in the picture.
    pub fn crop(&self, columns: Range<usize>) -> Self {
        let (width, per_row) = (columns.len(), columns.len().div_ceil(STRIP));
        let mut strips = vec![[0; STRIP]; per_row * self.height.div_ceil(2)];
        for (part, whole) in strips.chunks_mut(per_row).zip(self.strips.chunks(self.width.div_ceil(STRIP))) {
            part.as_flattened_mut()[..width].copy_from_slice(&whole.as_flattened()[columns.clone()]);
        }
        Self { left: self.left + columns.start as i32, width, strips: strips.into(), ..*self }
    }

    #[inline]
    pub fn row(&self, y: usize) -> impl Iterator<Item = Strip<'_>> {
        let (per_row, shift) = (self.width.div_ceil(STRIP), (y % 2 * 4) as u8);
        self.strips[y / 2 * per_row..][..per_row].iter().map(move |packed| Strip { packed, shift })
    }

    /// A glyph, placed relative to the pen on the baseline.
    pub fn glyph(character: char, size: u16, bold: bool) -> Arc<Self> {
        let size = size.min(MAX_GLYPH_SIZE);
        cached(Key::Glyph(character, size, bold), || {
            Self::rasterise(character, size.into(), bold).unwrap_or_default()
        })
    }

    fn rasterise(character: char, size: f32, bold: bool) -> Option<Self> {
        let outline = match bold {
            true => font::bold_outline(character).or_else(|| font::outline(character).map(thicken)),
            false => font::outline(character),
        }?;
        let scale = size / font::UNITS_PER_EM;
        let factor = PxScaleFactor { horizontal: scale, vertical: scale };
        // Only the glyph's position is used, and that is the origin.
        let glyph = OutlinedGlyph::new(GlyphId(0).with_scale(size), outline, factor);
        let bounds = glyph.px_bounds();
        let mut levels = GrayImage::new(bounds.width() as u32, bounds.height() as u32);
        glyph.draw(|x, y, coverage| levels.put_pixel(x, y, Luma([level(coverage)])));
        Some(Self::new(bounds.min.x as i32, bounds.min.y as i32, &levels))
    }

    /// A quarter of a disc, or of a ring if it has a `thickness`.
    pub fn corner(radius: i32, thickness: Option<i32>, Corner { east, south }: Corner) -> Arc<Self> {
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
