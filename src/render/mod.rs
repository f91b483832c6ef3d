//! Turns a scene into a PNG.

mod canvas;
mod deflate;
mod draw;
mod mask;
mod thicken;
