//! Reads standard input.

use std::io::{BufRead, Read};

use tokio::sync::mpsc;

/// The longest line that is read whole.
const MAX_LINE_BYTES: u64 = 64 << 10;

/// The lines of standard input. They are read on a separate thread, because a blocked read in the runtime's
/// pool would delay the exit.
pub(crate) fn lines() -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel(1);
    std::thread::spawn(move || {
        let (mut input, mut line) = (std::io::stdin().lock(), Vec::new());
        while input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
            if line.len() as u64 == MAX_LINE_BYTES
                && !line.ends_with(b"\n")
                && input.skip_until(b'\n').is_err()
            {
                break;
            }
            if sender.blocking_send(String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned()).is_err()
            {
                break;
            }
        }
    });
    receiver
}
