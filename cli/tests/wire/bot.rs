//! Runs the `teahouse` binary in a folder of its own.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use tempfile::TempDir;
use tokio::time::{Instant, sleep};

/// How long `until` waits. It is enough for a debug build on a busy machine, and only a failing test reaches
/// it.
const WAIT_LIMIT: Duration = Duration::from_secs(45);
const CONFIG: &str = "teahouse.toml";
const LOG: &str = "teahouse.log";

/// Waits until `probe` finds something, and returns it.
#[track_caller]
pub fn until<T>(mut probe: impl FnMut() -> Option<T>) -> impl Future<Output = T> {
    let caller = std::panic::Location::caller();
    async move {
        let deadline = Instant::now() + WAIT_LIMIT;
        loop {
            if let Some(found) = probe() {
                return found;
            }
            assert!(Instant::now() < deadline, "gave up waiting at {caller}");
            sleep(Duration::from_millis(20)).await;
        }
    }
}

/// A running bot. Dropping it kills the process, and prints its log if the test is failing.
pub struct Bot {
    process: Child,
    folder: TempDir,
}

impl Bot {
    /// Starts the binary with `config`, and with `files` (name, contents) beside it.
    ///
    /// The environment is empty, and the default SQLite database lands in the same temporary folder.
    pub fn start(config: &str, files: &[(&str, &str)]) -> Self {
        Self::start_with_env(config, files, &[])
    }

    /// Like [`Bot::start`], with environment variables that last until the first restart.
    pub fn start_with_env(config: &str, files: &[(&str, &str)], env: &[(&str, &str)]) -> Self {
        Self::launch("run", config, files, env)
    }

    /// Like [`Bot::start`], but as `teahouse chat` for a user called Ann.
    pub fn chat(config: &str, files: &[(&str, &str)]) -> Self {
        Self::launch("chat", config, files, &[("USER", "Ann")])
    }

    fn launch(action: &str, config: &str, files: &[(&str, &str)], env: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, contents) in files.iter().chain(&[(CONFIG, config)]) {
            fs::write(folder.path().join(name), contents).unwrap();
        }
        Self { process: spawn(action, folder.path(), env), folder }
    }

    /// Runs the binary once more, beside the bot, in its folder and with its config.
    pub fn command(&self, args: &[&str]) -> std::process::Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_teahouse"));
        command.args(args).args(["--config", CONFIG]).current_dir(self.folder()).env_clear().output().unwrap()
    }

    /// Waits until the bot listens for HTTP, and returns its newest address.
    pub async fn address(&self) -> String {
        let last =
            |log: String| Some(log.rsplit_once("listening address=")?.1.split_once('\n')?.0.to_owned());
        until(|| last(self.log())).await
    }

    /// Sends a GET request to the bot, and returns the whole response.
    pub async fn get(&self, path: &str) -> String {
        use tokio::io::{AsyncReadExt, AsyncWriteExt};
        let (address, mut response) = (self.address().await, String::new());
        let mut socket = tokio::net::TcpStream::connect(&address).await.unwrap();
        let request = format!("GET {path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
        socket.write_all(request.as_bytes()).await.unwrap();
        socket.read_to_string(&mut response).await.unwrap();
        response
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// The most memory that the process has ever had resident.
    #[cfg(target_os = "linux")]
    pub fn peak_mib(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid())).unwrap();
        status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse::<u64>().unwrap()
            / 1024
    }

    /// Writes a line to standard input.
    pub fn type_line(&self, line: &str) {
        writeln!(self.process.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// Ends the process with SIGKILL.
    pub fn kill(&mut self) {
        // These two calls fail only if the process has already ended.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    /// Kills the process if it is running, and starts another on the same files.
    pub fn restart(&mut self) {
        self.restart_with_env(&[]);
    }

    pub fn restart_with_env(&mut self, env: &[(&str, &str)]) {
        self.kill();
        self.process = spawn("run", self.folder.path(), env);
    }

    /// Replaces the config file, without telling the process.
    pub fn rewrite_config(&self, config: &str) {
        fs::write(self.folder.path().join(CONFIG), config).unwrap();
    }

    /// Sends a signal by name, such as `HUP` or `TERM`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// All that has been written to standard output and standard error, across restarts.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.path().join(LOG)).unwrap()).into_owned()
    }

    /// Waits for the process to end by itself.
    pub async fn exit(&mut self) -> ExitStatus {
        until(|| self.process.try_wait().unwrap()).await
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("--- the bot's log ---\n{}", self.log());
        }
    }
}

fn spawn(action: &str, folder: &Path, env: &[(&str, &str)]) -> Child {
    let log = File::options().create(true).append(true).open(folder.join(LOG)).unwrap();
    // SIGXFSZ is ignored, so that a test can imitate a full disk by limiting the size of files.
    Command::new("/bin/sh")
        .args(["-c", r#"trap '' XFSZ; exec "$0" "$@""#, env!("CARGO_BIN_EXE_teahouse")])
        .args([action, "--config"])
        .arg(folder.join(CONFIG))
        .current_dir(folder)
        .env_clear()
        .envs(env.iter().copied())
        .stdin(Stdio::piped())
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .spawn()
        .unwrap()
}
