//! The two surfaces that a scene is painted on: 256 indexed colours, or full colour.

use std::{
    ops::Range,
    sync::{Mutex, MutexGuard, PoisonError},
};

use image::{ImageFormat, Rgb, RgbImage};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    deflate,
    mask::{Mask, SOLID, STRIP, Strip},
};
use crate::{
    Error,
    view::{Color, Scene},
};

/// Marks a PNG row as holding each pixel's difference from the one above.
const UP_FILTER: u8 = 2;

pub(super) trait Canvas {
    fn fill(&mut self, columns: Range<i32>, rows: Range<i32>, color: Color);
    fn stamp(&mut self, x: i32, y: i32, mask: &Mask, color: Color);
    fn bitmap(&mut self, x: i32, y: i32, png: &[u8]) -> Result<(), Error>;
}

fn mix(under: [u8; 3], over: [u8; 3], part: u8, whole: u8) -> [u8; 3] {
    let (part, whole) = (u32::from(part), u32::from(whole));
    std::array::from_fn(|i| {
        ((u32::from(under[i]) * (whole - part) + u32::from(over[i]) * part) / whole) as u8
    })
}

/// Pixels in rows, with all the clipping.
struct Grid<P> {
    width: usize,
    height: usize,
    /// Ends with a spare strip, so that one can start at any pixel.
    pixels: Vec<P>,
}

fn clip(range: Range<i32>, size: usize) -> Range<usize> {
    let start = (range.start.max(0) as usize).min(size);
    start..(range.end.max(0) as usize).clamp(start, size)
}

impl<P: Copy> Grid<P> {
    /// Reuses the memory of `pixels`.
    fn new(scene: &Scene, background: P, mut pixels: Vec<P>) -> Self {
        let (width, height) = (scene.width as usize, scene.height as usize);
        pixels.clear();
        pixels.resize(width * height + STRIP, background);
        Self { width, height, pixels }
    }

    fn fill(&mut self, columns: Range<i32>, rows: Range<i32>, pixel: P) {
        let columns = clip(columns, self.width);
        for row in clip(rows, self.height) {
            self.pixels[row * self.width..][columns.clone()].fill(pixel);
        }
    }

    /// Calls `blend` for each pixel that lies under one of `source`, which is `width` wide.
    fn overlay<S>(&mut self, x: i32, y: i32, source: &[S], width: u32, mut blend: impl FnMut(&mut P, &S)) {
        let columns = clip(x..x.saturating_add_unsigned(width), self.width);
        if columns.is_empty() {
            return;
        }
        let skipped = (columns.start as i32 - x) as usize;
        for (row, line) in (i64::from(y)..).zip(source.chunks_exact(width as usize)) {
            if (0..self.height as i64).contains(&row) {
                let target = &mut self.pixels[row as usize * self.width..][columns.clone()];
                target.iter_mut().zip(&line[skipped..]).for_each(|(under, over)| blend(under, over));
            }
        }
    }

    /// Calls `blend` with each strip of the mask and the pixels under it, which it must leave alone where
    /// the level is 0.
    fn stamp(&mut self, x: i32, y: i32, mask: &Mask, mut blend: impl FnMut(&mut [P; STRIP], Strip)) {
        let (left, top) = (x + mask.left, y + mask.top);
        let columns = clip(left..left + mask.width as i32, self.width);
        if columns.is_empty() {
            return;
        }
        if columns.len() < mask.width {
            let skipped = (columns.start as i32 - left) as usize;
            return self.stamp(x, y, &mask.crop(skipped..skipped + columns.len()), blend);
        }
        for row in clip(top..top + mask.height as i32, self.height) {
            let strips = mask.row((row as i32 - top) as usize);
            let (target, _) = self.pixels[row * self.width + columns.start..].as_chunks_mut();
            target.iter_mut().zip(strips).for_each(|(pixels, strip)| blend(pixels, strip));
        }
    }
}

/// The shades of an ink on a ground, which lie in order in the palette.
#[derive(Clone, Copy)]
struct Ramp {
    ground: u8,
    base: u8,
    /// All ones if the shades run backward, being those of the ground on the ink.
    flip: u8,
}

#[derive(Default)]
struct Palette {
    colors: Vec<[u8; 3]>,
    indices: FxHashMap<[u8; 3], u8>,
    /// The colours that shapes have, as opposed to shades.
    plain: FxHashSet<u8>,
    /// By the indices of the ground and the ink.
    ramps: FxHashMap<(u8, u8), Ramp>,
}

impl Palette {
    fn overflowed(&self) -> bool {
        self.colors.len() > 256
    }

    /// The index is wrong once the palette has overflowed.
    fn index(&mut self, color: [u8; 3]) -> u8 {
        *self.indices.entry(color).or_insert_with(|| {
            self.colors.push(color);
            (self.colors.len() - 1) as u8
        })
    }

    fn ink(&mut self, color: Color) -> u8 {
        let index = self.index(color.0);
        self.plain.insert(index);
        index
    }

    fn mix(&self, ground: u8, ink: u8, level: u8) -> [u8; 3] {
        mix(self.colors[usize::from(ground)], self.colors[usize::from(ink)], level, SOLID)
    }

    fn ramp(&mut self, ground: u8, ink: u8) -> Ramp {
        if let Some(&ramp) = self.ramps.get(&(ground, ink)) {
            return ramp;
        }
        let base = (self.colors.len() - 1) as u8;
        for level in 1..SOLID {
            let shade = self.mix(ground, ink, level);
            self.indices.entry(shade).or_insert(self.colors.len() as u8);
            self.colors.push(shade);
        }
        let ramp = Ramp { ground, base, flip: 0 };
        self.ramps.insert((ground, ink), ramp);
        self.ramps.insert((ink, ground), Ramp { ground: ink, base: base.wrapping_add(SOLID + 1), flip: !0 });
        ramp
    }

    /// Blends pixel by pixel, whatever lies beneath, and returns the last ramp that it used.
    #[cold]
    fn blend(&mut self, pixels: &mut [u8; STRIP], strip: Strip, ink: u8) -> Option<Ramp> {
        let mut latest = None;
        for (pixel, level) in
            pixels.iter_mut().zip((0..STRIP).map(|i| strip.level(i))).filter(|&(_, level)| level > 0)
        {
            *pixel = if level == SOLID || *pixel == ink {
                ink
            } else if self.plain.contains(pixel) {
                latest.insert(self.ramp(*pixel, ink)).shade(level)
            } else {
                // Shades of shades, where two edges meet, are too scattered to be worth ramps.
                self.index(self.mix(*pixel, ink, level))
            };
        }
        latest
    }
}

impl Ramp {
    fn shade(self, level: u8) -> u8 {
        self.base.wrapping_add(level ^ self.flip)
    }

    /// Blends a whole strip, unless an edge in it lies on another ground. With no branch for each pixel,
    /// this compiles to a few vector instructions.
    #[inline]
    fn blend(self, pixels: &mut [u8; STRIP], strip: Strip, ink: u8) -> bool {
        let all = |condition: bool| u8::from(condition).wrapping_neg();
        let (mut blended, mut astray) = (*pixels, 0);
        for (i, pixel) in blended.iter_mut().enumerate() {
            let level = strip.level(i);
            let (clear, solid) = (all(level == 0), all(level == SOLID));
            let edge = !(clear | solid);
            astray |= edge & (*pixel ^ self.ground);
            *pixel = clear & *pixel | solid & ink | edge & self.shade(level);
        }
        if astray == 0 {
            *pixels = blended;
        }
        astray == 0
    }
}

pub(super) struct Indexed {
    grid: Grid<u8>,
    palette: Palette,
    /// For each ink, the ramp that it is likeliest to need next.
    latest: [Option<Ramp>; 256],
    has_bitmap: bool,
}

/// The pixels of finished pictures, for the next ones. There are as many as were ever drawn at once, where an
/// allocator would keep some for each thread that has drawn.
fn spare_pixels() -> MutexGuard<'static, Vec<Vec<u8>>> {
    static SPARES: Mutex<Vec<Vec<u8>>> = Mutex::new(Vec::new());
    SPARES.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Indexed {
    pub fn new(scene: &Scene) -> Self {
        let mut palette = Palette::default();
        Self {
            grid: Grid::new(scene, palette.ink(scene.background), spare_pixels().pop().unwrap_or_default()),
            palette,
            latest: [None; 256],
            has_bitmap: false,
        }
    }

    /// Whether the scene needed more colours than there is room for, so that the picture is wrong.
    pub fn overflowed(&self) -> bool {
        self.has_bitmap || self.palette.overflowed()
    }

    pub fn encode(self) -> Result<Vec<u8>, Error> {
        let Grid { width, height, pixels } = self.grid;
        let zeros = vec![0; width];
        let row = |index: usize| &pixels[index * width..][..width];
        let data = deflate::compress(height, 1 + width, |index, line| {
            let above = index.checked_sub(1).map_or(&zeros[..], row);
            line[0] = UP_FILTER;
            for (byte, (pixel, above)) in line[1..].iter_mut().zip(row(index).iter().zip(above)) {
                *byte = pixel.wrapping_sub(*above);
            }
        });
        spare_pixels().push(pixels);
        let mut file = Vec::with_capacity(data.len() + 1024);
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.colors.as_flattened());
        let mut writer = encoder.write_header().map_err(Error::new)?;
        writer.write_chunk(png::chunk::IDAT, &data).and_then(|()| writer.finish()).map_err(Error::new)?;
        Ok(file)
    }
}

impl Canvas for Indexed {
    fn fill(&mut self, columns: Range<i32>, rows: Range<i32>, color: Color) {
        self.grid.fill(columns, rows, self.palette.ink(color));
    }

    fn stamp(&mut self, x: i32, y: i32, mask: &Mask, color: Color) {
        if self.overflowed() {
            return;
        }
        let ink = self.palette.ink(color);
        let mut latest = self.latest[usize::from(ink)];
        self.grid.stamp(x, y, mask, |pixels, strip| {
            if !latest.is_some_and(|ramp| ramp.blend(pixels, strip, ink)) {
                latest = self.palette.blend(pixels, strip, ink).or(latest);
            }
        });
        self.latest[usize::from(ink)] = latest;
    }

    fn bitmap(&mut self, _: i32, _: i32, _: &[u8]) -> Result<(), Error> {
        self.has_bitmap = true;
        Ok(())
    }
}

pub(super) struct FullColor(Grid<[u8; 3]>);

impl FullColor {
    pub fn new(scene: &Scene) -> Self {
        Self(Grid::new(scene, scene.background.0, Vec::new()))
    }

    pub fn encode(self) -> Result<Vec<u8>, Error> {
        let Grid { width, height, pixels } = self.0;
        let at = |x: u32, y: u32| Rgb(pixels[y as usize * width + x as usize]);
        let mut file = std::io::Cursor::new(Vec::new());
        let image = RgbImage::from_fn(width as u32, height as u32, at);
        image.write_to(&mut file, ImageFormat::Png).map_err(Error::new)?;
        Ok(file.into_inner())
    }
}

impl Canvas for FullColor {
    fn fill(&mut self, columns: Range<i32>, rows: Range<i32>, color: Color) {
        self.0.fill(columns, rows, color.0);
    }

    fn stamp(&mut self, x: i32, y: i32, mask: &Mask, color: Color) {
        self.0.stamp(x, y, mask, |pixels, strip| {
            for (pixel, level) in pixels.iter_mut().zip((0..STRIP).map(|i| strip.level(i))) {
                *pixel = mix(*pixel, color.0, level, SOLID);
            }
        });
    }

    fn bitmap(&mut self, x: i32, y: i32, png: &[u8]) -> Result<(), Error> {
        let image = image::load_from_memory_with_format(png, ImageFormat::Png)
            .map_err(|cause| Error::new(format!("a scene's bitmap is not a PNG: {cause}")))?
            .into_rgba8();
        let (source, _) = image.as_chunks::<4>();
        self.0.overlay(x, y, source, image.width(), |pixel, &[red, green, blue, alpha]| {
            *pixel = mix(*pixel, [red, green, blue], alpha, u8::MAX);
        });
        Ok(())
    }
}
