//! The cost of scoring, drawing and encoding alone, without a running bot.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use teahouse::testing::Rig;
use teahouse_idiom::Idiom;
use teahouse_solitaire::Solitaire;

use crate::{idioms::idioms, process::cpu_ms};

const GUESSES: usize = 9;

#[derive(Default)]
struct Files {
    count: usize,
    bytes: usize,
    largest: Vec<u8>,
}

impl Files {
    fn add(&mut self, png: Vec<u8>) {
        (self.count, self.bytes) = (self.count + 1, self.bytes + png.len());
        if png.len() > self.largest.len() {
            self.largest = png;
        }
    }

    fn sizes(&self) -> String {
        let largest = image::load_from_memory(&self.largest).unwrap();
        let (mean, most) = (self.bytes / self.count / 1000, self.largest.len() / 1000);
        format!("{mean} kB on average, at most {most} kB at {} x {}", largest.width(), largest.height())
    }
}

fn timed(work: impl FnOnce()) -> f64 {
    let began = cpu_ms(std::process::id());
    work();
    cpu_ms(std::process::id()) - began
}

fn guesses(game: u64, count: usize) -> impl FnMut(Vec<(String, String)>) -> Option<String> {
    let mut words = idioms(game).take(count);
    move |_| words.next().map(|word| format!("guess {word}"))
}

/// Returns the milliseconds of CPU for each guess.
pub fn idiom() -> f64 {
    let (rig, mut files) = (Rig::<Idiom>::new().unwrap(), Files::default());
    let scoring =
        timed(|| (0..10_000).for_each(|game| rig.play(game, guesses(game, GUESSES), None).unwrap()));
    println!("idiom, read and score a guess: {:.1} µs", scoring / 10.0 / GUESSES as f64);
    let mut draw = |png| files.add(png);
    let all = timed(|| {
        (0..1_000).for_each(|game| rig.play(game, guesses(game, GUESSES), Some(&mut draw)).unwrap())
    });
    let each = all / files.count as f64;
    println!("idiom, score, draw and encode: {each:.3} ms; {}", files.sizes());
    let mut files = Files::default();
    (0..100).for_each(|game| rig.play(game, guesses(game, 10), Some(&mut |png| files.add(png))).unwrap());
    println!("idiom, games of ten guesses and the answer: {}", files.sizes());
    each
}

/// Each game is of ten guesses, which are included in its time.
pub fn review() {
    for level in ["beginner", "common", "standard", "hard"] {
        let settings = serde_json::from_value(json!({ "level": level })).unwrap();
        let (mut rig, mut files) = (Rig::<Idiom>::with_settings(settings).unwrap(), Files::default());
        rig.last_page = Some("review 0".into());
        let all = timed(|| {
            (0..200)
                .for_each(|game| rig.play(game, guesses(game, 10), Some(&mut |png| files.add(png))).unwrap())
        });
        println!("idiom, review at the {level} level: {:.1} ms; {}", all / files.count as f64, files.sizes());
    }
}

pub fn solitaire() {
    let (rig, mut files) = (Rig::<Solitaire>::new().unwrap(), Files::default());
    let marked = |buttons: Vec<(String, String)>| {
        Some(
            buttons
                .into_iter()
                .find(|(label, _)| label.starts_with('👉'))
                .map_or("hint".into(), |(_, mv)| mv),
        )
    };
    let all =
        timed(|| (0..50).for_each(|game| rig.play(game, marked, Some(&mut |png| files.add(png))).unwrap()));
    println!("solitaire, move, draw and encode: {:.3} ms; {}", all / files.count as f64, files.sizes());
}

/// Installs the peer, and returns its milliseconds of CPU for each guess.
pub fn peer() -> Option<f64> {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/peer");
    let runs = |command: &mut Command| command.status().is_ok_and(|status| status.success());
    let pip = ["install", "--quiet", "--disable-pip-version-check", "nonebot-plugin-handle==0.4.3"];
    if !(runs(Command::new("python3").args(["-m", "venv", folder]))
        && runs(Command::new(format!("{folder}/bin/pip")).args(pip)))
    {
        println!("peer: skipped, since python3 could not install it");
        return None;
    }
    let mut python = Command::new(format!("{folder}/bin/python"));
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../tools/peer.py")).current_dir(folder);
    let mut python = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let games: Vec<_> =
        (0..20).map(|game| idioms(game).take(1 + GUESSES).collect::<Vec<_>>().join(" ")).collect();
    python.stdin.take().unwrap().write_all(games.join("\n").as_bytes()).unwrap();
    let output = String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap();
    let figures: Value = serde_json::from_str(output.lines().last()?).unwrap();
    let (ms, pixels) = (figures["ms"].as_f64()?, figures["pixels"].as_str()?);
    println!(
        "peer, score, draw and encode: {ms:.1} ms; last board {} kB at {pixels}; {} MiB",
        figures["kb"], figures["mib"]
    );
    Some(ms)
}
