//! The two surfaces that a scene is painted on: 256 indexed colours, or full colour.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use image::{ImageFormat, Rgb, RgbImage};

use super::deflate::{self, Block};
use super::mask::{Mask, SOLID, STRIP, Strip};
use super::palette::{Gradient, Palette, mix};
use crate::Error;
use crate::view::{Color, Scene};

/// These mark a PNG row as holding its pixels, or each one's difference from the one above.
const NO_FILTER: u8 = 0;
const UP_FILTER: u8 = 2;

pub(super) trait Canvas {
    fn fill(&mut self, columns: Range<i32>, rows: Range<i32>, color: Color);
    fn draw_mask(&mut self, x: i32, y: i32, mask: &Mask, color: Color);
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
    fn new(width: usize, height: usize, background: P, mut pixels: Vec<P>) -> Self {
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

/// Some rows of a picture, which shares its palette with the others.
pub(super) struct Indexed<'a> {
    grid: Grid<u8>,
    /// The picture's row that is the grid's first.
    top: i32,
    palette: &'a mut Palette,
    /// For each ink, the gradient that it will most likely need next.
    latest: [Option<Gradient>; 256],
}

/// Pixel buffers to reuse. This keeps only as many as were ever in use at the same time. The allocator would
/// keep some for every thread that has drawn, which takes more memory.
fn spare_buffers() -> MutexGuard<'static, Vec<Vec<u8>>> {
    static SPARES: Mutex<Vec<Vec<u8>>> = Mutex::new(Vec::new());
    SPARES.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Indexed<'a> {
    pub fn new(scene: &Scene, rows: Range<i32>, palette: &'a mut Palette) -> Self {
        let (background, pixels) = (palette.ink(scene.background), spare_buffers().pop().unwrap_or_default());
        Self {
            grid: Grid::new(scene.width as usize, rows.len(), background, pixels),
            top: rows.start,
            palette,
            latest: [None; 256],
        }
    }

    pub fn compress(self) -> Block {
        let Grid { width, height, pixels } = self.grid;
        let row = |index: usize| &pixels[index * width..][..width];
        let block = deflate::compress(height, 1 + width, |index, line| {
            let Some(above) = index.checked_sub(1) else {
                line[0] = NO_FILTER;
                return line[1..].copy_from_slice(row(index));
            };
            line[0] = UP_FILTER;
            for (byte, (pixel, above)) in line[1..].iter_mut().zip(row(index).iter().zip(row(above))) {
                *byte = pixel.wrapping_sub(*above);
            }
        });
        spare_buffers().push(pixels);
        block
    }
}

impl Canvas for Indexed<'_> {
    fn fill(&mut self, columns: Range<i32>, rows: Range<i32>, color: Color) {
        self.grid.fill(columns, rows.start - self.top..rows.end - self.top, self.palette.ink(color));
    }

    fn draw_mask(&mut self, x: i32, y: i32, mask: &Mask, color: Color) {
        if self.palette.overflowed() {
            return;
        }
        let ink = self.palette.ink(color);
        let mut latest = self.latest[usize::from(ink)];
        self.grid.draw_mask(x, y - self.top, mask, |pixels, strip| {
            if !latest.is_some_and(|gradient| gradient.blend(pixels, strip, ink)) {
                latest = self.palette.blend(pixels, strip, ink).or(latest);
            }
        });
        self.latest[usize::from(ink)] = latest;
    }
}

pub(super) struct FullColor(Grid<[u8; 3]>);

impl FullColor {
    pub fn new(scene: &Scene) -> Self {
        Self(Grid::new(scene.width as usize, scene.height as usize, scene.background.0, Vec::new()))
    }

    pub fn bitmap(&mut self, x: i32, y: i32, png: &[u8]) -> Result<(), Error> {
        let image = image::load_from_memory_with_format(png, ImageFormat::Png)
            .map_err(|cause| Error::new(format!("a scene's bitmap is not a PNG: {cause}")))?
            .into_rgba8();
        let (source, _) = image.as_chunks::<4>();
        self.0.overlay(x, y, source, image.width(), |pixel, &[red, green, blue, alpha]| {
            *pixel = mix(*pixel, [red, green, blue], alpha, u8::MAX);
        });
        Ok(())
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
}
