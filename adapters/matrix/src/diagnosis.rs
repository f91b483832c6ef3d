//! What `check --online` says about the account. It only reads, so it is safe beside a running bot.

use std::net::IpAddr;

use ruma::api::client::{keys::get_keys, membership::joined_rooms};

use crate::{
    client::Client,
    failure::CallResult,
    json::{fields, items},
};

pub async fn report(client: &Client) -> CallResult<Vec<String>> {
    let me = client.me().await?;
    let rooms = items(&client.call(joined_rooms::v3::Request::new()).await?["joined_rooms"]).len();
    let mut lines = vec![
        format!("The token is good: {}. Rooms joined: {rooms}.", me.as_str().escape_debug()),
        format!("Invite it to an unencrypted room, or write to it: {}", me.matrix_to_uri()),
    ];
    let mut keys = get_keys::v3::Request::new();
    keys.device_keys.insert(me.to_owned(), Vec::new());
    if fields(&client.call(keys).await?["device_keys"][me.as_str()]).next().is_some() {
        lines.push(
            "The account is signed in to a client that has encryption keys, so people's clients will encrypt their \
             direct chats with it. Sign that client out."
                .into(),
        );
    }
    let host = client.server.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let is_local = host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
    if client.server.scheme() == "http" && !is_local {
        lines.push("matrix.api_url is not https, so the token crosses the network unencrypted.".into());
    }
    Ok(lines)
}
