//! The embedded font: which characters it has, how wide they are, and their outlines.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, Outline};

/// The units of an outline in one em.
pub(crate) const UNITS_PER_EM: f32 = 1000.0;

type Face = LazyLock<Option<FontRef<'static>>>;

static REGULAR: Face =
    LazyLock::new(|| FontRef::try_from_slice(include_bytes!("../../assets/font/teahouse-sans.otf")).ok());
/// It has only some of the regular face's characters, each with the same advance as there.
static BOLD: Face = LazyLock::new(|| {
    FontRef::try_from_slice(include_bytes!("../../assets/font/teahouse-sans-bold.otf")).ok()
});

fn glyph(face: &'static Face, character: char) -> Option<(&'static FontRef<'static>, GlyphId)> {
    let font = face.as_ref()?;
    Some((font, font.glyph_id(character))).filter(|(_, id)| id.0 != 0)
}

/// The advance of `character` in ems, unless the font lacks it.
pub(crate) fn advance(character: char) -> Option<f32> {
    static ASCII: LazyLock<[Option<f32>; 128]> =
        LazyLock::new(|| std::array::from_fn(|code| advance_in(&REGULAR, char::from(code as u8))));
    ASCII.get(character as usize).copied().unwrap_or_else(|| advance_in(&REGULAR, character))
}

fn advance_in(face: &'static Face, character: char) -> Option<f32> {
    glyph(face, character).map(|(font, id)| font.h_advance_unscaled(id) / UNITS_PER_EM)
}

pub(crate) fn has(character: char) -> bool {
    advance(character).is_some()
}

/// The width of `text` in ems, without the characters that the font lacks.
pub(crate) fn width(text: &str) -> f32 {
    text.chars().filter_map(advance).sum()
}

pub(crate) fn outline(character: char) -> Option<Outline> {
    glyph(&REGULAR, character).and_then(|(font, id)| font.outline(id))
}

pub(crate) fn bold_outline(character: char) -> Option<Outline> {
    glyph(&BOLD, character).and_then(|(font, id)| font.outline(id))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bold_face_has_the_regular_ones_measures() {
        let [regular, bold] = [&REGULAR, &BOLD].map(|face| face.as_ref().unwrap());
        assert_eq!([regular.units_per_em(), bold.units_per_em()], [Some(UNITS_PER_EM); 2]);
        for (_, character) in bold.codepoint_ids() {
            assert_eq!(advance_in(&BOLD, character), advance(character), "{character}");
        }
    }

    #[test]
    fn the_bold_face_has_ascii_and_the_seals_and_titles() {
        for character in ('!'..='~').chain("éü榜功猜汉漢林学學士".chars()) {
            assert!(bold_outline(character).is_some(), "{character}");
        }
    }
}
