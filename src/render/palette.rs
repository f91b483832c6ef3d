//! A picture's 256 colours: those of its shapes, and the shades at their edges.

use rustc_hash::{FxHashMap, FxHashSet};

use super::mask::{SOLID, STRIP, Strip};
use crate::view::Color;

pub(super) fn mix(under: [u8; 3], over: [u8; 3], part: u8, whole: u8) -> [u8; 3] {
    let (part, whole) = (u32::from(part), u32::from(whole));
    std::array::from_fn(|i| {
        ((u32::from(under[i]) * (whole - part) + u32::from(over[i]) * part) / whole) as u8
    })
}

/// The shades between a background colour and a shape's colour (the ink). They are neighbours in the palette.
#[derive(Clone, Copy)]
pub(super) struct Gradient {
    under: u8,
    base: u8,
    /// All bits are set if the shades are in reverse order, because they were made for the opposite pair.
    reverse: u8,
}

/// One change to a palette. The same changes in the same order give the same palette.
#[derive(Clone, Copy, Hash)]
pub(super) enum Change {
    Color([u8; 3]),
    Ink([u8; 3]),
    Gradient { under: u8, ink: u8 },
}

#[derive(Default)]
pub(super) struct Palette {
    pub changes: Vec<Change>,
    pub colors: Vec<[u8; 3]>,
    indices: FxHashMap<[u8; 3], u8>,
    /// The colours of the shapes themselves, without the shades at their edges.
    inks: FxHashSet<u8>,
    /// The key is the palette indices of the background and the ink.
    gradients: FxHashMap<(u8, u8), Gradient>,
}

impl Palette {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Color(color) => _ = self.index(color),
            Change::Ink(color) => _ = self.ink(Color(color)),
            Change::Gradient { under, ink } => _ = self.gradient(under, ink),
        }
    }

    pub fn overflowed(&self) -> bool {
        self.colors.len() > 256
    }

    /// The index is wrong once the palette has overflowed.
    fn index(&mut self, color: [u8; 3]) -> u8 {
        *self.indices.entry(color).or_insert_with(|| {
            self.colors.push(color);
            self.changes.push(Change::Color(color));
            (self.colors.len() - 1) as u8
        })
    }

    pub fn ink(&mut self, color: Color) -> u8 {
        let index = self.index(color.0);
        if self.inks.insert(index) {
            self.changes.push(Change::Ink(color.0));
        }
        index
    }

    fn mix(&self, under: u8, ink: u8, level: u8) -> [u8; 3] {
        mix(self.colors[usize::from(under)], self.colors[usize::from(ink)], level, SOLID)
    }

    fn gradient(&mut self, under: u8, ink: u8) -> Gradient {
        if let Some(&gradient) = self.gradients.get(&(under, ink)) {
            return gradient;
        }
        self.changes.push(Change::Gradient { under, ink });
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
    pub fn blend(&mut self, pixels: &mut [u8; STRIP], strip: Strip, ink: u8) -> Option<Gradient> {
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
    pub fn blend(self, pixels: &mut [u8; STRIP], strip: Strip, ink: u8) -> bool {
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
