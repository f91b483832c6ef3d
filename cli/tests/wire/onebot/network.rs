//! Connecting to the client through a proxy, and over TLS.

use super::{NapCat, fixture::Fixture};
use crate::{
    proxy::{LOGIN, Proxy, closed_port},
    tls::{authority, in_front_of},
};

#[tokio::test]
async fn the_connection_goes_through_the_proxy() {
    let (closed, _held) = closed_port();
    for (scheme, request) in [("socks5", closed.to_string()), ("http", format!("GET http://{closed}/"))] {
        let mut napcat = NapCat::serve().await;
        let proxy = Proxy::to(&napcat.address.replace(closed.to_string()).unwrap()).await;
        let fixture =
            Fixture::start_with(napcat, &format!("proxy = '{scheme}://{LOGIN}@{}'", proxy.address)).await;
        fixture.ann.asks("/id", "qq:").await;
        assert!(proxy.saw(&request), "{scheme}");
    }
}

#[tokio::test]
async fn a_dead_proxy_is_not_bypassed_and_its_password_is_not_logged() {
    let ((closed, _held), napcat) = (closed_port(), NapCat::serve().await);
    let config = format!("{}proxy = 'socks5://{LOGIN}@{closed}'", napcat.config());
    let fixture = Fixture::unconnected(napcat, &config, &[]);
    fixture.logs("cannot reach the OneBot client through the proxy").await;
    assert!(fixture.napcat.lock().events.is_empty() && !fixture.bot.log().contains("hunter2"));
}

#[tokio::test]
async fn wss_works_only_if_ca_file_names_the_authority() {
    let ((pem, tls), mut napcat) = (authority(), NapCat::serve().await);
    napcat.address = Some(in_front_of(napcat.address.unwrap(), tls).await);
    let config = napcat.config().replace("ws://", "wss://");
    Fixture::unconnected(napcat.clone(), &config, &[]).logs("invalid peer certificate").await;
    let fixture = Fixture::connect(napcat, &(config + "ca_file = 'ca.pem'"), &[("ca.pem", &pem)]).await;
    assert!(fixture.ann.asks("/solitaire", "Flip").await.picture.is_some());
}
