//! The Teahouse bot: chat games on Discord, Telegram, QQ and Matrix, in a browser and in the terminal.

use std::io::{IsTerminal, Write, stdout};
use std::{path::PathBuf, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};
use teahouse::{App, Error};

/// Idiom Wordle, solitaire and more games for Discord, Telegram, QQ and Matrix.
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
    /// Serve every platform that has a token, or else a playground in the browser (the default)
    #[default]
    Run,
    /// Play in this terminal
    #[cfg(feature = "terminal")]
    Chat,
    /// Check the config, the files that it names and the database
    Check {
        /// Also try each token, and say how each platform is set up
        #[arg(long)]
        online: bool,
    },
    /// Copy the database to a new file, even while the bot runs
    Backup {
        /// Where to write the copy, or - for standard output
        file: PathBuf,
    },
    /// Move the SQLite database to PostgreSQL; stop the bot first
    Migrate {
        /// An empty database, as postgres://user:password@host/database
        #[arg(long, value_name = "URL")]
        to: String,
    },
    /// Print completions for a shell
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

/// A board is thousands of small allocations, on which this is quicker than the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let cli = Cli::parse();
    let run = |runtime: tokio::runtime::Runtime| {
        let result = runtime.block_on(act(cli));
        // A name look-up or a read of standard input may be blocking, and must not keep the process alive.
        runtime.shutdown_background();
        result
    };
    match tokio::runtime::Runtime::new().map_err(Error::new).and_then(run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("teahouse: {error}");
            ExitCode::FAILURE
        }
    }
}

/// The bot, with the games and platforms that this build has.
fn app() -> App {
    let app = App::new();
    #[cfg(feature = "solitaire")]
    let app = app.game::<teahouse_solitaire::Solitaire>();
    #[cfg(feature = "idiom")]
    let app = app.game::<teahouse_idiom::Idiom>();
    #[cfg(feature = "chain")]
    let app = app.game::<teahouse_chain::Chain>();
    #[cfg(feature = "word")]
    let app = app.game::<teahouse_word::FiveLetters>();
    #[cfg(feature = "undercover")]
    let app = app.game::<teahouse_undercover::Undercover>();
    #[cfg(feature = "daily")]
    let app = app.plugin::<teahouse_daily::Daily>();
    #[cfg(feature = "telegram")]
    let app = app.adapter::<teahouse_telegram::Telegram>();
    #[cfg(feature = "discord")]
    let app = app.adapter::<teahouse_discord::Discord>();
    #[cfg(feature = "onebot")]
    let app = app.adapter::<teahouse_onebot::OneBot>();
    #[cfg(feature = "matrix")]
    let app = app.adapter::<teahouse_matrix::Matrix>();
    // The playground comes last: it is on by default only if no platform before it is.
    #[cfg(feature = "web")]
    let app = app.adapter::<teahouse_web::Web>();
    app
}

async fn act(cli: Cli) -> Result<(), Error> {
    let mut app = app();
    if let Some(file) = cli.config {
        app = app.config(file);
    }
    match cli.action.unwrap_or_default() {
        Action::Run => app.run().await,
        #[cfg(feature = "terminal")]
        Action::Chat => app.run_on(teahouse_terminal::Terminal::new()).await,
        Action::Check { online: false } => app.check().await.map(print),
        Action::Check { online: true } => app.check_online().await.map(print),
        Action::Backup { file } if file.as_os_str() == "-" => match stdout().is_terminal() {
            true => Err(Error::new("a backup is not text; send it to a file or a pipe")),
            false => app.back_up_to(stdout()).await,
        },
        Action::Backup { file } => {
            app.back_up(&file).await.map(|()| print(format!("Saved {}.\n", file.display())))
        }
        Action::Migrate { to } => {
            let moved = app.copy_store_to(&to, |line| print(format!("{line}\n"))).await;
            moved.map(|()| print("Done. Set storage.url to the new database, and start the bot.\n"))
        }
        Action::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "teahouse", &mut script);
            print(script);
            Ok(())
        }
    }
}

/// Unlike `print!`, this does not panic when the reader has gone, as `head` does.
fn print(output: impl AsRef<[u8]>) {
    let _ = stdout().write_all(output.as_ref());
}
