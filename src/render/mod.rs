//! Turns a scene into a PNG.

mod bands;
mod canvas;
mod deflate;
mod draw;
mod mask;
mod palette;
mod scene;
mod thicken;
