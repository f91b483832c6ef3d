//! A PostgreSQL server for one test, on the loopback interface.

use std::{
    env, fs,
    net::TcpListener,
    os::unix::{
        fs::{MetadataExt, chown},
        process::CommandExt,
    },
    path::{Path, PathBuf},
    process::{self, Command},
    sync::atomic::{AtomicU32, Ordering},
};

use tempfile::TempDir;

pub const PASSWORD: &str = "only-good-for-this-cluster";
const SETTINGS: &str = "listen_addresses = '127.0.0.1'\nunix_socket_directories = ''\nfsync = off\n\
                        shared_buffers = 16MB\n";

/// Dropping it stops the server and deletes its data.
pub struct Postgres {
    folder: TempDir,
    programs: PathBuf,
    /// The user and group to run as, since the server refuses root.
    owner: Option<(u32, u32)>,
    port: u32,
}

impl Postgres {
    pub fn new() -> Self {
        Self::create().launched()
    }

    /// Starts a server that accepts only TLS. Its certificate is for 127.0.0.1, and is signed by
    /// [`authority`](Self::authority).
    pub fn with_tls() -> Self {
        let server = Self::create();
        for request in [
            "-subj /CN=authority -keyout ca.key -out ca.crt",
            "-subj /CN=server -keyout data/server.key -out data/server.crt -CA ca.crt -CAkey ca.key \
             -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
        ] {
            let new = "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1";
            server.run("openssl", &format!("{new} {request}")).unwrap();
        }
        server.write("data/pg_hba.conf", "hostssl all all 127.0.0.1/32 scram-sha-256\n");
        server.write("data/postgresql.auto.conf", &format!("{SETTINGS}ssl = on\n"));
        server.launched()
    }

    pub fn authority(&self) -> PathBuf {
        self.folder.path().join("ca.crt")
    }

    pub fn url(&self) -> String {
        format!("postgres://teahouse:{PASSWORD}@127.0.0.1:{}/postgres", self.port)
    }

    /// Starts PgBouncer in session mode in front of the server. Returns it and the URL for connecting through
    /// it.
    pub fn pooled(&self) -> (tokio::process::Child, String) {
        let (port, server) = (free_port(), self.port);
        self.write("users", &format!("\"teahouse\" \"{PASSWORD}\"\n"));
        self.write(
            "pgbouncer.ini",
            &format!(
                "[databases]\npostgres = host=127.0.0.1 port={server}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
                 listen_port = {port}\nunix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users\n\
                 pool_mode = session\n"
            ),
        );
        let program =
            Some("/usr/sbin/pgbouncer").filter(|path| Path::new(path).exists()).unwrap_or("pgbouncer");
        let mut command = tokio::process::Command::from(self.command(program, "--quiet pgbouncer.ini"));
        (
            command.kill_on_drop(true).spawn().unwrap(),
            self.url().replace(&format!(":{server}/"), &format!(":{port}/")),
        )
    }

    /// Stops it as a crash would.
    pub fn stop(&self) {
        self.control("stop --mode immediate").unwrap();
    }

    /// Starts it again, at the same URL.
    pub fn start(&self) {
        self.try_start().unwrap();
    }

    fn create() -> Self {
        let folder = TempDir::new().unwrap();
        let owner = (folder.path().metadata().unwrap().uid() == 0).then(|| (id("-u"), id("-g")));
        chown(folder.path(), owner.map(|it| it.0), owner.map(|it| it.1)).unwrap();
        let server = Self { folder, programs: programs(), owner, port: 0 };
        server.write("password", PASSWORD);
        let options = "-D data -U teahouse --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync";
        server.run(server.programs.join("initdb"), options).unwrap();
        server.write("data/postgresql.auto.conf", SETTINGS);
        server
    }

    /// Another process can take a port between its choice and its use.
    fn launched(mut self) -> Self {
        let started = (0..5).any(|_| {
            self.port = free_port();
            self.try_start().inspect_err(|error| eprintln!("{error}")).is_ok()
        });
        assert!(started, "PostgreSQL did not start");
        self
    }

    fn try_start(&self) -> Result<(), String> {
        let log = || fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        self.control(&format!("start -l log -o --port={}", self.port)).map_err(|error| error + &log())
    }

    fn control(&self, action: &str) -> Result<(), String> {
        self.run(self.programs.join("pg_ctl"), &format!("{action} -D data --wait"))
    }

    fn command(&self, program: impl AsRef<Path>, args: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(args.split_whitespace()).current_dir(self.folder.path());
        if let Some((user, group)) = self.owner {
            command.uid(user).gid(group);
        }
        command
    }

    fn run(&self, program: impl AsRef<Path>, args: &str) -> Result<(), String> {
        let mut command = self.command(program, args);
        let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
        output.status.success().then_some(()).ok_or_else(|| String::from_utf8_lossy(&output.stderr).into())
    }

    fn write(&self, name: &str, contents: &str) {
        let path = self.folder.path().join(name);
        fs::write(&path, contents).unwrap();
        chown(path, self.owner.map(|it| it.0), self.owner.map(|it| it.1)).unwrap();
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        // This fails if it is stopped already.
        let _ = self.control("stop --mode immediate");
    }
}

/// Finds the folder of the server's programs, which is not in `PATH` on Debian.
fn programs() -> PathBuf {
    let path = env::var_os("PATH").unwrap_or_default();
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    env::split_paths(&path)
        .chain(versions.map(|version| version.path().join("bin")))
        .find(|folder| ["initdb", "pg_ctl"].iter().all(|name| folder.join(name).exists()))
        .expect("PostgreSQL's initdb and pg_ctl are not installed")
}

fn id(which: &str) -> u32 {
    let printed = Command::new("id").args([which, "postgres"]).output().unwrap().stdout;
    String::from_utf8(printed).unwrap().trim().parse().expect("as root, this needs a user called postgres")
}

/// Picks a port below the range that the system assigns, so that no other test gets it while the server is
/// stopped.
fn free_port() -> u32 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next = || 20_000 + (process::id() % 500 * 20 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 10_000;
    std::iter::repeat_with(next).find(|port| TcpListener::bind(format!("127.0.0.1:{port}")).is_ok()).unwrap()
}
