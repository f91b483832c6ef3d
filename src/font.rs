//! The embedded font: which characters it has, and how wide they are.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId};

static FONT: LazyLock<Option<FontRef<'static>>> =
    LazyLock::new(|| FontRef::try_from_slice(include_bytes!("../assets/font/teahouse-sans.otf")).ok());

pub(crate) fn font() -> Option<&'static FontRef<'static>> {
    FONT.as_ref()
}

/// The glyph of `character` and its advance in ems, unless the font lacks it.
pub(crate) fn glyph(character: char) -> Option<(GlyphId, f32)> {
    static ASCII: LazyLock<[Option<(GlyphId, f32)>; 128]> =
        LazyLock::new(|| std::array::from_fn(|code| look_up(char::from(code as u8))));
    ASCII.get(character as usize).copied().unwrap_or_else(|| look_up(character))
}

fn look_up(character: char) -> Option<(GlyphId, f32)> {
    let font = font()?;
    let id = font.glyph_id(character);
    (id.0 != 0).then_some((id, font.h_advance_unscaled(id) / font.units_per_em()?))
}

/// The width of `text` in ems, without the characters that the font lacks.
pub(crate) fn width(text: &str) -> f32 {
    text.chars().filter_map(glyph).map(|(_, advance)| advance).sum()
}
