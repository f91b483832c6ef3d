//! The Teahouse bot: idiom Wordle and solitaire on Discord, Telegram and the terminal.

use std::{io::IsTerminal, path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};
use teahouse::{App, Error};
use teahouse_discord::Discord;
use teahouse_idiom::Idiom;
use teahouse_solitaire::Solitaire;
use teahouse_telegram::Telegram;
use teahouse_terminal::Terminal;
use tracing_subscriber::{
    filter::{LevelFilter, Targets},
    prelude::*,
};

/// Idiom Wordle and solitaire for Discord and Telegram.
#[derive(Parser)]
#[command(name = "teahouse", version, after_help = "Any config key can be set as TEAHOUSE_SECTION__KEY.")]
struct Cli {
    /// The config file [default: config/teahouse.toml, if it exists]
    #[arg(long, short, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand, Default)]
enum Action {
    /// Serve every platform that has a token (the default)
    #[default]
    Run,
    /// Play in this terminal
    Chat,
    /// Check the config and the files that it names
    Check,
}

#[tokio::main]
async fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut app = App::new().game::<Solitaire>().game::<Idiom>().adapter::<Telegram>().adapter::<Discord>();
    if let Some(file) = cli.config {
        app = app.config(file);
    }
    let action = cli.action.unwrap_or_default();
    log(if matches!(action, Action::Run) { LevelFilter::INFO } else { LevelFilter::WARN });
    let result = match action {
        Action::Run => app.run().await,
        Action::Chat => app.run_on(Terminal::new()).await,
        Action::Check => check(app).await,
    };
    result.map_or_else(
        |error| {
            eprintln!("teahouse: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

async fn check(app: App) -> Result<(), Error> {
    let platforms = app.check().await?;
    println!(
        "The config is good. Platforms: {}.",
        if platforms.is_empty() { "none".into() } else { platforms.join(", ") }
    );
    Ok(())
}

/// `RUST_LOG` sets the level of Teahouse's own crates only: libraries log URLs and payloads, which
/// hold tokens and chat.
fn log(default: LevelFilter) {
    let level = std::env::var("RUST_LOG").ok().and_then(|level| level.parse().ok()).unwrap_or(default);
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    tracing_subscriber::registry()
        .with(lines.with_ansi(std::io::stderr().is_terminal()))
        .with(Targets::new().with_target("teahouse", level))
        .init();
}
