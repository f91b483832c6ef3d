//! Helpers with which the stand-ins break a connection on purpose.

use axum::{body::Body, response::Response};
use futures_util::stream;

/// Removes the first of `planned` that `fits`, and says whether there was one.
pub fn take_first<T>(planned: &mut Vec<T>, fits: impl Fn(&T) -> bool) -> bool {
    planned.iter().position(fits).map(|at| planned.remove(at)).is_some()
}

/// A response that makes the server drop the socket.
pub fn cut_off() -> Response {
    Response::new(Body::from_stream(stream::iter([Err::<Vec<u8>, _>("cut off")])))
}
