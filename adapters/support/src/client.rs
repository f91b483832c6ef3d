//! An HTTP client that follows the config's `proxy` and `ca_file`, and the words for its failures.

use std::{error::Error as _, iter::successors};

use reqwest::{Certificate, Client, ClientBuilder, Proxy, redirect::Policy};
use teahouse::{Error, Load};

/// Finishes a client. It follows no redirect, which could hand a token on to another server.
///
/// `has_own_server` says that the operator gave the server's address. The environment's proxy variables are then ignored.
///
/// # Errors
/// If the proxy or a certificate cannot be used. The error quotes neither, since an address can hold a password.
pub fn build_client(client: ClientBuilder, cx: &Load, has_own_server: bool) -> Result<Client, Error> {
    let client = client.use_rustls_tls().redirect(Policy::none());
    let client =
        match cx.proxy() {
            Some(address) => client.proxy(Proxy::all(address.expose()).map_err(|_| {
                Error::new("proxy is not a usable address; write it like http://127.0.0.1:7890")
            })?),
            None if has_own_server => client.no_proxy(),
            None => client,
        };
    let Some(pem) = cx.certificates() else {
        return client.build().map_err(|cause| Error::new(format!("cannot set up HTTPS: {cause}")));
    };
    // The text of a certificate is read first, and its contents only when the client is built.
    let roots = Certificate::from_pem_bundle(pem).ok().filter(|roots| !roots.is_empty());
    roots
        .and_then(|roots| roots.into_iter().fold(client, ClientBuilder::add_root_certificate).build().ok())
        .ok_or_else(|| {
            Error::new("ca_file holds a certificate that cannot be read; save it again in PEM form")
        })
}

/// Why a request failed, without its URL, which can hold a token.
pub fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let cause = successors(error.source(), |&cause| cause.source()).last();
    cause.map_or_else(|| error.to_string(), ToString::to_string)
}

/// The report that a `server` did not answer.
pub fn cannot_reach(server: &str, is_proxied: bool, cause: &str) -> String {
    format!("cannot reach {server}{}: {cause}", if is_proxied { " through the proxy" } else { "" })
}
