//! Turns a scene into a PNG file.

use super::bands;
use super::canvas::FullColor;
use super::draw::draw;
use super::mask::MAX_SIDE;
use crate::Error;
use crate::view::{Scene, Shape};

const MAX_SHAPES: usize = 50_000;

impl Scene {
    /// Draws the scene. This takes about a millisecond of CPU, so do not call it on an async worker.
    ///
    /// # Errors
    /// If a side is 0 or over 4,096 pixels, there are over 50,000 shapes, or a bitmap is not a PNG.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        if ![self.width, self.height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            let (width, height) = (self.width, self.height);
            return Err(Error::new(format!("a scene is {width} x {height}; sides must be 1 to {MAX_SIDE}")));
        }
        if self.shapes.len() > MAX_SHAPES {
            let count = self.shapes.len();
            return Err(Error::new(format!("a scene has {count} shapes, and the limit is {MAX_SHAPES}")));
        }
        // A palette makes the file several times smaller, and is several times faster.
        let has_bitmap = self.shapes.iter().any(|shape| matches!(shape, Shape::Bitmap { .. }));
        let indexed = if has_bitmap { None } else { bands::encode(self)? };
        indexed.map_or_else(|| self.in_full_colour(), Ok)
    }

    fn in_full_colour(&self) -> Result<Vec<u8>, Error> {
        let mut canvas = FullColor::new(self);
        for shape in &self.shapes {
            match shape {
                Shape::Bitmap { x, y, png } => canvas.bitmap(*x, *y, png)?,
                _ => draw(&mut canvas, shape),
            }
        }
        canvas.encode()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::view::{Color, Label, Rect, font};

    const WHITE: Color = Color::hex(0xffffff);
    const RED: Color = Color::hex(0xff0000);

    fn pixels(scene: &Scene) -> image::RgbImage {
        image::load_from_memory(&scene.to_png().unwrap()).unwrap().to_rgb8()
    }

    #[test]
    fn rounded_shapes_leave_their_corners_and_outlines_their_middle() {
        let mut scene = Scene::new(80, 40, WHITE);
        scene.fill(Rect::new(0, 0, 40, 40).rounded(12), RED);
        scene.outline(Rect::new(40, 0, 40, 40).rounded(12), 3, RED);
        let image = pixels(&scene);
        for (x, y) in [(20, 20), (20, 0), (0, 20), (39, 20), (6, 6), (41, 20), (60, 38), (78, 20)] {
            assert_eq!(image[(x, y)].0, RED.0, "{x}, {y}");
        }
        for (x, y) in [(0, 0), (39, 39), (60, 20), (43, 20), (79, 0), (49, 9)] {
            assert_eq!(image[(x, y)].0, WHITE.0, "{x}, {y}");
        }
    }

    #[test]
    fn more_colours_than_a_palette_holds_come_out_exact() {
        let mut scene = Scene::new(300, 1, WHITE);
        (0..300).for_each(|x| scene.fill(Rect::new(x, 0, 1, 1), Color::hex(x as u32)));
        assert_eq!(pixels(&scene)[(299, 0)].0, [0, 1, 43]);
    }

    #[test]
    fn a_bitmap_is_drawn_and_a_broken_one_is_an_error() {
        let mut scene = Scene::new(4, 4, WHITE);
        scene.bitmap(2, 2, Scene::new(9, 9, RED).to_png().unwrap());
        assert_eq!([pixels(&scene)[(1, 1)].0, pixels(&scene)[(3, 3)].0], [WHITE.0, RED.0]);
        scene.bitmap(0, 0, b"not a picture".to_vec());
        assert!(scene.to_png().is_err());
    }

    #[test]
    fn characters_that_the_font_lacks_draw_nothing() {
        let draw = |name| {
            let mut scene = Scene::new(90, 30, WHITE);
            scene.text(2, 24, Label::new(name, 20, RED));
            pixels(&scene)
        };
        assert_eq!(draw("🦀茶\u{10ffff}a"), draw("茶a"));
        assert_ne!(draw("茶a"), draw(""));
        assert!(Label::new("🦀 🦀", 20, RED).is_blank());
        assert!(Label::new("a very long name indeed", 20, RED).fit(100).width() <= 100);
    }

    /// How many pixels' worth of ink a label has.
    fn ink(label: Label) -> f32 {
        let mut scene = Scene::new(140, 140, WHITE);
        scene.text(20, 110, label);
        pixels(&scene).pixels().map(|pixel| f32::from(255 - pixel.0[1]) / 255.0).sum()
    }

    #[test]
    fn bold_adds_about_as_much_ink_to_characters_that_the_bold_face_lacks() {
        for (character, is_in_face) in
            [('H', true), ('林', true), ('Ж', false), ('ł', false), ('琳', false), ('김', false)]
        {
            assert_eq!(font::bold_outline(character).is_some(), is_in_face, "{character}");
            let label = Label::new(character.to_string(), 100, RED);
            let gain = ink(label.clone().bold()) / ink(label);
            assert!((1.15..1.4).contains(&gain), "{character}: {gain}");
        }
    }

    fn coordinate() -> impl Strategy<Value = i32> {
        prop_oneof![4 => -40..80, 1 => any::<i32>()]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 64, ..Default::default() })]

        #[test]
        fn any_geometry_draws(n in prop::array::uniform6(coordinate()), size in 0..70u16) {
            let mut scene = Scene::new(40, 30, WHITE);
            let rect = Rect::new(n[0], n[1], n[2], n[3]).rounded(n[4]);
            scene.fill(rect, RED);
            scene.outline(rect, n[5], RED);
            scene.polygon(n.chunks(2).map(|pair| (pair[0] as f32, pair[1] as f32)), RED);
            scene.text(n[0], n[1], Label::new("茶 tea Ж", size, RED).bold().centered().fit(n[2]));
            prop_assert_eq!(pixels(&scene).dimensions(), (40, 30));
        }

        #[test]
        fn a_palette_gives_the_same_pixels_as_full_colour(
            shapes in prop::collection::vec((prop::array::uniform5(-20..70), 0..4, 0..3usize), 0..5),
        ) {
            let mut scene = Scene::new(70, 50, WHITE);
            for ([x, y, width, height, size], kind, color) in shapes {
                let color = [WHITE, RED, Color::hex(0x123456)][color];
                match kind {
                    0 => scene.fill(Rect::new(x, y, width, height).rounded(size), color),
                    1 => scene.outline(Rect::new(x, y, width, height).rounded(size), 3, color),
                    2 => scene.polygon([(x, y), (width, height), (size, x)].map(|(x, y)| (x as f32, y as f32)), color),
                    _ => scene.text(x, y, Label::new("茶 tea", size.unsigned_abs() as u16, color)),
                }
            }
            let full = image::load_from_memory(&scene.in_full_colour().unwrap()).unwrap().to_rgb8();
            prop_assert!(pixels(&scene) == full);
        }

        #[test]
        fn a_picture_that_shares_bands_with_earlier_ones_is_exact(
            pictures in prop::collection::vec(prop::collection::vec((0..4usize, 0..3i32), 1..6), 2..5),
        ) {
            for rows in pictures {
                let (mut scene, mut y) = (Scene::new(90, 90 * rows.len() as u32 - 30, WHITE), -10);
                for (kind, gap) in rows {
                    let color = [RED, Color::hex(0x123456), Color::hex(0x00ff00), RED][kind];
                    scene.outline(Rect::new(3, y, 80, 70).rounded(9), 3, color);
                    scene.text(9, y + 62, Label::new(["茶gy", "林", "jQ", "茶"][kind], 40, color));
                    scene.polygon([(5.0, y as f32 + 0.5), (40.0, y as f32 + 9.0), (7.0, y as f32 + 30.0)], WHITE);
                    y += 70 + 9 * gap;
                }
                let png = scene.to_png().unwrap();
                let mut decoder = png::Decoder::new(std::io::Cursor::new(&png));
                decoder.ignore_checksums(false);
                let mut reader = decoder.read_info().unwrap();
                reader.next_frame(&mut vec![0; 90 * scene.height as usize]).and_then(|_| reader.finish()).unwrap();
                let full = image::load_from_memory(&scene.in_full_colour().unwrap()).unwrap().to_rgb8();
                prop_assert!(pixels(&scene) == full && scene.to_png().unwrap() == png);
            }
        }

        #[test]
        fn any_runs_of_colour_survive_encoding(
            width in prop_oneof![1..4u32, 62..66u32, 250..1100u32],
            runs in prop::collection::vec((any::<u8>(), prop_oneof![4 => 1..6usize, 1 => 1..700usize]), 1..300),
        ) {
            let blues: Vec<_> = runs.into_iter().flat_map(|(blue, length)| vec![blue; length]).take(4096 * width as usize).collect();
            let mut scene = Scene::new(width, (blues.len() as u32).div_ceil(width), Color::hex(0));
            let mut expected = image::RgbImage::new(scene.width, scene.height);
            for ((x, y, pixel), blue) in expected.enumerate_pixels_mut().zip(blues) {
                pixel.0[2] = blue;
                scene.fill(Rect::new(x as i32, y as i32, 1, 1), Color(pixel.0));
            }
            let png = scene.to_png().unwrap();
            let mut decoder = png::Decoder::new(std::io::Cursor::new(&png));
            decoder.ignore_checksums(false);
            let mut reader = decoder.read_info().unwrap();
            reader.next_frame(&mut vec![0; expected.len() / 3]).and_then(|_| reader.finish()).unwrap();
            prop_assert!(image::load_from_memory(&png).unwrap().to_rgb8() == expected);
        }
    }
}
