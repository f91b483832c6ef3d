//! The two surfaces that a scene is painted on: 256 indexed colours, or full colour.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use image::{ImageFormat, Rgb, RgbImage};
use rustc_hash::{FxHashMap, FxHashSet};

use super::deflate;
use super::mask::{Mask, SOLID, STRIP, Strip};
use crate::Error;
use crate::view::{Color, Scene};

/// Marks a PNG row as holding each pixel's difference from the one above.
const UP_FILTER: u8 = 2;

pub(super) trait Canvas {
    fn fill(&mut self, columns: Range<i32>, rows: Range<i32>, color: Color);
    fn draw_mask(&mut self, x: i32, y: i32, mask: &Mask, color: Color);
    fn bitmap(&mut self, x: i32, y: i32, png: &[u8]) -> Result<(), Error>;
}

fn mix(under: [u8; 3], over: [u8; 3], part: u8, whole: u8) -> [u8; 3] {
    let (part, whole) = (u32::from(part), u32::from(whole));
    std::array::from_fn(|i| {
        ((u32::from(under[i]) * (whole - part) + u32::from(over[i]) * part) / whole) as u8
    })
}

/// Rows of pixels. Its methods skip whatever lies outside the picture.
struct Grid<P> {
    width: usize,
    height: usize,
    /// There is one extra strip at the end, so that a strip can start at any pixel.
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

    /// Calls `blend` with each strip of the mask and the pixels under it. `blend` must not change a pixel
    /// whose level is 0.
    fn draw_mask(&mut self, x: i32, y: i32, mask: &Mask, mut blend: impl FnMut(&mut [P; STRIP], Strip)) {
        let (left, top) = (x + mask.left, y + mask.top);
        let columns = clip(left..left + mask.width as i32, self.width);
        if columns.is_empty() {
            return;
        }
        if columns.len() < mask.width {
            let skipped = (columns.start as i32 - left) as usize;
            return self.draw_mask(x, y, &mask.crop(skipped..skipped + columns.len()), blend);
        }
        for row in clip(top..top + mask.height as i32, self.height) {
            let strips = mask.row((row as i32 - top) as usize);
            let (target, _) = self.pixels[row * self.width + columns.start..].as_chunks_mut();
            target.iter_mut().zip(strips).for_each(|(pixels, strip)| blend(pixels, strip));
        }
    }
}

/// The shades between a background colour and a shape's colour (the ink). They are neighbours in the palette.
#[derive(Clone, Copy)]
struct Gradient {
    under: u8,
    base: u8,
    /// All bits are set if the shades are in reverse order, because they were made for the opposite pair.
    reverse: u8,
}

#[derive(Default)]
struct Palette {
    colors: Vec<[u8; 3]>,
    indices: FxHashMap<[u8; 3], u8>,
    /// The colours of the shapes themselves, without the shades at their edges.
    inks: FxHashSet<u8>,
    /// The key is the palette indices of the background and the ink.
    gradients: FxHashMap<(u8, u8), Gradient>,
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
        self.inks.insert(index);
        index
    }

    fn mix(&self, under: u8, ink: u8, level: u8) -> [u8; 3] {
        mix(self.colors[usize::from(under)], self.colors[usize::from(ink)], level, SOLID)
    }

    fn gradient(&mut self, under: u8, ink: u8) -> Gradient {
        if let Some(&gradient) = self.gradients.get(&(under, ink)) {
            return gradient;
        }
        let base = (self.colors.len() - 1) as u8;
        for level in 1..SOLID {
            let shade = self.mix(under, ink, level);
            self.indices.entry(shade).or_insert(self.colors.len() as u8);
            self.colors.push(shade);
        }
        let gradient = Gradient { under, base, reverse: 0 };
        self.gradients.insert((under, ink), gradient);
        self.gradients
            .insert((ink, under), Gradient { under: ink, base: base.wrapping_add(SOLID + 1), reverse: !0 });
        gradient
    }

    /// Blends one pixel at a time, on any background. Returns the last gradient that it used.
    #[cold]
    fn blend(&mut self, pixels: &mut [u8; STRIP], strip: Strip, ink: u8) -> Option<Gradient> {
        let mut latest = None;
        for (pixel, level) in
            pixels.iter_mut().zip((0..STRIP).map(|i| strip.level(i))).filter(|&(_, level)| level > 0)
        {
            *pixel = if level == SOLID || *pixel == ink {
                ink
            } else if self.inks.contains(pixel) {
                latest.insert(self.gradient(*pixel, ink)).shade(level)
            } else {
                // Two edges meet here. That is rare, so add one colour and not a whole gradient.
                self.index(self.mix(*pixel, ink, level))
            };
        }
        latest
    }
}

impl Gradient {
    fn shade(self, level: u8) -> u8 {
        self.base.wrapping_add(level ^ self.reverse)
    }

    /// Blends a whole strip, or returns false if an edge in it lies on another background. The loop has no
    /// branch, so it compiles to a few vector instructions.
    #[inline]
    fn blend(self, pixels: &mut [u8; STRIP], strip: Strip, ink: u8) -> bool {
        let all = |condition: bool| u8::from(condition).wrapping_neg();
        let (mut blended, mut mismatch) = (*pixels, 0);
        for (i, pixel) in blended.iter_mut().enumerate() {
            let level = strip.level(i);
            let (clear, solid) = (all(level == 0), all(level == SOLID));
            let edge = !(clear | solid);
            mismatch |= edge & (*pixel ^ self.under);
            *pixel = clear & *pixel | solid & ink | edge & self.shade(level);
        }
        if mismatch == 0 {
            *pixels = blended;
        }
        mismatch == 0
    }
}

pub(super) struct Indexed {
    grid: Grid<u8>,
    palette: Palette,
    /// For each ink, the gradient that it will most likely need next.
    latest: [Option<Gradient>; 256],
    has_bitmap: bool,
}

/// Pixel buffers to reuse. This keeps only as many as were ever in use at the same time. The allocator would
/// keep some for every thread that has drawn, which takes more memory.
fn spare_buffers() -> MutexGuard<'static, Vec<Vec<u8>>> {
    static SPARES: Mutex<Vec<Vec<u8>>> = Mutex::new(Vec::new());
    SPARES.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Indexed {
    pub fn new(scene: &Scene) -> Self {
        let mut palette = Palette::default();
        Self {
            grid: Grid::new(scene, palette.ink(scene.background), spare_buffers().pop().unwrap_or_default()),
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
        spare_buffers().push(pixels);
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

    fn draw_mask(&mut self, x: i32, y: i32, mask: &Mask, color: Color) {
        if self.overflowed() {
            return;
        }
        let ink = self.palette.ink(color);
        let mut latest = self.latest[usize::from(ink)];
        self.grid.draw_mask(x, y, mask, |pixels, strip| {
            if !latest.is_some_and(|gradient| gradient.blend(pixels, strip, ink)) {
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

    fn draw_mask(&mut self, x: i32, y: i32, mask: &Mask, color: Color) {
        self.0.draw_mask(x, y, mask, |pixels, strip| {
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
