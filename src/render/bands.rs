//! Encodes a scene with a palette, one band at a time. A band is some rows that no shape enters or leaves.
//!
//! Most of a board is the same as after the last move, so compressed bands are kept, and used again wherever the same
//! shapes follow the same palette. The file is the same whether or not they were kept.

use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::canvas::Indexed;
use super::deflate::{self, Block};
use super::draw::{draw, rows_of};
use super::palette::{Change, Palette};
use crate::Error;
use crate::view::{Label, Rect, Scene, Shape};

/// Each band has its own Huffman code, which a lower one would not repay.
const LEAST_HEIGHT: i32 = 64;
/// A band replaces whichever one has its slot. A row of the idiom board takes about 6 kB.
const SLOTS: usize = 1024;
const MAX_KEPT_BYTES: usize = 12 << 10;

struct Encoded {
    key: u64,
    block: Block,
    /// What drawing it did to the palette.
    changes: Vec<Change>,
}

struct Band<'a> {
    rows: Range<i32>,
    shapes: Vec<&'a Shape>,
}

/// `None` if the scene has more colours than a palette holds.
pub(super) fn encode(scene: &Scene) -> Result<Option<Vec<u8>>, Error> {
    let (mut palette, mut encoded) = (Palette::default(), Vec::new());
    for band in split(scene) {
        encoded.push(band.encode(scene, &mut palette));
        if palette.overflowed() {
            return Ok(None);
        }
    }
    let data = deflate::join(encoded.iter().map(|band| &band.block));
    let mut file = Vec::with_capacity(data.len() + 1024);
    let mut encoder = png::Encoder::new(&mut file, scene.width, scene.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.colors.as_flattened());
    let mut writer = encoder.write_header().map_err(Error::new)?;
    writer.write_chunk(png::chunk::IDAT, &data).and_then(|()| writer.finish()).map_err(Error::new)?;
    Ok(Some(file))
}

/// Blank rows go with the shapes below them, so that a band does not change when another is added after it.
fn split(scene: &Scene) -> Vec<Band<'_>> {
    let height = scene.height as i32;
    let visible = |shape| {
        let rows = rows_of(shape);
        Some((rows.start.max(0)..rows.end.min(height), shape)).filter(|(rows, _)| !rows.is_empty())
    };
    let shapes: Vec<_> = scene.shapes.iter().filter_map(visible).collect();
    let mut spans: Vec<_> = shapes.iter().map(|(rows, _)| (rows.start, rows.end)).collect();
    spans.sort_unstable();
    let (mut bands, mut rows) = (Vec::new(), 0..0);
    for (start, end) in spans {
        if start >= rows.end && rows.end - rows.start >= LEAST_HEIGHT {
            bands.push(Band { rows: rows.clone(), shapes: Vec::new() });
            rows.start = rows.end;
        }
        rows.end = rows.end.max(end);
    }
    bands.push(Band { rows: rows.start..height, shapes: Vec::new() });
    for (rows, shape) in shapes {
        let place = bands.partition_point(|band| band.rows.end <= rows.start);
        bands[place].shapes.push(shape);
    }
    bands
}

impl Band<'_> {
    fn encode(&self, scene: &Scene, palette: &mut Palette) -> Arc<Encoded> {
        static KEPT: [Mutex<Option<Arc<Encoded>>>; SLOTS] = [const { Mutex::new(None) }; SLOTS];
        let key = self.key(scene, palette);
        let slot = || KEPT[key as usize % SLOTS].lock().unwrap_or_else(PoisonError::into_inner);
        let kept = slot().clone().filter(|kept| kept.key == key);
        if let Some(kept) = kept {
            kept.changes.iter().for_each(|change| palette.apply(*change));
            return kept;
        }
        let before = palette.changes.len();
        let mut canvas = Indexed::new(scene, self.rows.clone(), palette);
        self.shapes.iter().for_each(|shape| draw(&mut canvas, shape));
        let encoded =
            Arc::new(Encoded { key, block: canvas.compress(), changes: palette.changes[before..].to_vec() });
        if encoded.block.bytes.len() <= MAX_KEPT_BYTES && !palette.overflowed() {
            *slot() = Some(encoded.clone());
        }
        encoded
    }

    /// A hash of all that the band's bytes depend on. Its seed is random, so no player can aim for another's band.
    fn key(&self, scene: &Scene, palette: &Palette) -> u64 {
        static SEED: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        let (mut hasher, top) = (SEED.build_hasher(), self.rows.start);
        (scene.width, scene.background.0, self.rows.len(), &palette.changes).hash(&mut hasher);
        for shape in &self.shapes {
            std::mem::discriminant(*shape).hash(&mut hasher);
            match shape {
                Shape::Rect { rect: Rect { x, y, width, height, radius }, thickness, color } => {
                    ([*x, y.wrapping_sub(top), *width, *height, *radius], thickness, color.0)
                        .hash(&mut hasher);
                }
                Shape::Text { x, y, label } => {
                    let Label { text, size, color, align, bold } = label;
                    ([*x, y - top], text, size, color.0, *align as u8, bold).hash(&mut hasher);
                }
                Shape::Polygon { points, color } => {
                    (top, points.len(), color.0).hash(&mut hasher);
                    points.iter().for_each(|(x, y)| [x.to_bits(), y.to_bits()].hash(&mut hasher));
                }
                Shape::Bitmap { .. } => {}
            }
        }
        hasher.finish()
    }
}
