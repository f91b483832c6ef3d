//! Runs the real binary, and reads its CPU time and memory from `/proc`.

use std::{
    fs,
    path::Path,
    process::{Child, Command, Stdio},
};

/// User and system time, over all of a process's threads.
pub fn cpu_ms(pid: u32) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    let ticks = stat.rsplit_once(')').unwrap().1.split_whitespace().skip(11).take(2);
    10.0 * ticks.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>()
}

pub struct Node(Child);

impl Node {
    /// Runs the bot in `folder`, with `settings` as its variables.
    pub fn start(folder: &Path, settings: &[(&str, String)]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_teahouse"));
        command.current_dir(folder).env_clear().stdin(Stdio::null()).stderr(Stdio::null());
        Self(
            command
                .envs(settings.iter().map(|(key, value)| (format!("TEAHOUSE_{key}"), value)))
                .spawn()
                .unwrap(),
        )
    }

    pub fn cpu_ms(&self) -> f64 {
        cpu_ms(self.0.id())
    }

    /// How often the process's threads have left a core so far.
    pub fn context_switches(&self) -> u64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.0.id())).unwrap();
        let status: String =
            threads.filter_map(|it| fs::read_to_string(it.ok()?.path().join("status")).ok()).collect();
        status
            .lines()
            .filter_map(|line| line.split_once("ctxt_switches:")?.1.trim().parse::<u64>().ok())
            .sum()
    }

    /// The most memory that the process has had resident so far.
    pub fn peak_mib(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
        status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse::<f64>().unwrap()
            / 1024.0
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
