//! The two surfaces that a scene is painted on: 256 indexed colours, or full colour.

use std::{collections::HashMap, ops::Range};

use image::{ImageFormat, Rgb, RgbImage};

use super::mask::{Mask, SOLID};
use crate::{
    Error,
    view::{Color, Scene},
};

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
    pixels: Vec<P>,
}

fn clip(range: Range<i32>, size: usize) -> Range<usize> {
    let start = (range.start.max(0) as usize).min(size);
    start..(range.end.max(0) as usize).clamp(start, size)
}

impl<P: Copy> Grid<P> {
    fn new(scene: &Scene, background: P) -> Self {
        let (width, height) = (scene.width as usize, scene.height as usize);
        Self { width, height, pixels: vec![background; width * height] }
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

    fn stamp(&mut self, x: i32, y: i32, mask: &Mask, blend: impl FnMut(&mut P, &u8)) {
        self.overlay(x + mask.left, y + mask.top, mask.levels.as_raw(), mask.levels.width(), blend);
    }
}

#[derive(Default)]
struct Palette {
    colors: Vec<[u8; 3]>,
    indices: HashMap<[u8; 3], u8>,
    overflowed: bool,
}

impl Palette {
    fn index(&mut self, color: [u8; 3]) -> u8 {
        if let Some(&index) = self.indices.get(&color) {
            return index;
        }
        let Ok(index) = u8::try_from(self.colors.len()) else {
            self.overflowed = true;
            return 0;
        };
        self.colors.push(color);
        self.indices.insert(color, index);
        index
    }
}

/// For one ink: the index of each shade, by the index beneath and the coverage.
type Shades = Box<[[Option<u8>; SOLID as usize]; 256]>;

pub(super) struct Indexed {
    grid: Grid<u8>,
    palette: Palette,
    shades: HashMap<u8, Shades>,
}

impl Indexed {
    pub fn new(scene: &Scene) -> Self {
        let mut palette = Palette::default();
        Self { grid: Grid::new(scene, palette.index(scene.background.0)), palette, shades: HashMap::new() }
    }

    /// Whether the scene needed more colours than there is room for, so that the picture is wrong.
    pub fn overflowed(&self) -> bool {
        self.palette.overflowed
    }

    pub fn encode(self) -> Result<Vec<u8>, Error> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.grid.width as u32, self.grid.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.colors.as_flattened());
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header().map_err(Error::new)?;
        writer.write_image_data(&self.grid.pixels).and_then(|()| writer.finish()).map_err(Error::new)?;
        Ok(file)
    }
}

impl Canvas for Indexed {
    fn fill(&mut self, columns: Range<i32>, rows: Range<i32>, color: Color) {
        self.grid.fill(columns, rows, self.palette.index(color.0));
    }

    fn stamp(&mut self, x: i32, y: i32, mask: &Mask, color: Color) {
        let palette = &mut self.palette;
        let ink = palette.index(color.0);
        let shades = self.shades.entry(ink).or_insert_with(|| Box::new([[None; SOLID as usize]; 256]));
        self.grid.stamp(x, y, mask, |pixel, &level| match level {
            0 => {}
            SOLID.. => *pixel = ink,
            _ => {
                let under = usize::from(*pixel);
                *pixel = *shades[under][usize::from(level)]
                    .get_or_insert_with(|| palette.index(mix(palette.colors[under], color.0, level, SOLID)));
            }
        });
    }

    fn bitmap(&mut self, _: i32, _: i32, _: &[u8]) -> Result<(), Error> {
        self.palette.overflowed = true;
        Ok(())
    }
}

pub(super) struct FullColor(Grid<[u8; 3]>);

impl FullColor {
    pub fn new(scene: &Scene) -> Self {
        Self(Grid::new(scene, scene.background.0))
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
        self.0.stamp(x, y, mask, |pixel, &level| *pixel = mix(*pixel, color.0, level, SOLID));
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
