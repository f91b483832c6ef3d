//! The Teahouse bot: idiom Wordle and solitaire on Discord, Telegram and the terminal.

use std::{io::Write, path::PathBuf, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};
use teahouse::{App, Error};
use teahouse_discord::Discord;
use teahouse_idiom::Idiom;
use teahouse_solitaire::Solitaire;
use teahouse_telegram::Telegram;
use teahouse_terminal::Terminal;
use teahouse_web::Web;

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
    /// Serve every platform that has a token, or else a playground in the browser (the default)
    #[default]
    Run,
    /// Play in this terminal
    Chat,
    /// Check the config, the files that it names and the database
    Check {
        /// Also try each token, and say how each platform is set up
        #[arg(long)]
        online: bool,
    },
    /// Copy the database to a new file, even while the bot runs
    Backup {
        /// Where to write the copy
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
    // Under load Tokio starts threads faster than they fall idle, and each keeps memory. This is enough for
    // drawing, one game's rules and a name look-up or two.
    let threads = 4 * std::thread::available_parallelism().map_or(2, usize::from) + 2;
    let runtime =
        tokio::runtime::Builder::new_multi_thread().max_blocking_threads(threads).enable_all().build();
    match runtime.map_err(Error::new).and_then(|runtime| runtime.block_on(act(cli))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("teahouse: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn act(cli: Cli) -> Result<(), Error> {
    let games = App::new().game::<Solitaire>().game::<Idiom>();
    // The playground comes last: it is on by default only if no platform before it is.
    let mut app = games.adapter::<Telegram>().adapter::<Discord>().adapter::<Web>();
    if let Some(file) = cli.config {
        app = app.config(file);
    }
    match cli.action.unwrap_or_default() {
        Action::Run => app.run().await,
        Action::Chat => app.run_on(Terminal::new()).await,
        Action::Check { online: false } => app.check().await.map(print),
        Action::Check { online: true } => app.check_online().await.map(print),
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
    let _ = std::io::stdout().write_all(output.as_ref());
}
