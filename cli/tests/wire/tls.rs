//! HTTPS and `wss`, against stand-ins whose certificate comes from an authority made for the test.

use std::sync::Arc;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
};
use tokio_rustls::{
    TlsAcceptor,
    rustls::{ServerConfig, pki_types::PrivateKeyDer},
};

use crate::{
    bot::{Bot, until},
    discord::stand_in::{self, ANN, DM, StandIn},
    telegram::{self, Person, Server},
    terminal::BotFolder,
};

/// Makes a certificate authority. Returns its certificate as PEM, and a TLS acceptor for 127.0.0.1.
pub fn authority() -> (String, TlsAcceptor) {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params.distinguished_name.push(DnType::CommonName, "Test authority");
    let authority = CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap();
    let key = KeyPair::generate().unwrap();
    let server =
        CertificateParams::new(["127.0.0.1".to_owned()]).unwrap().signed_by(&key, &authority).unwrap();
    #[expect(deprecated, reason = "ring is the provider that the bot is built with")]
    let config = ServerConfig::builder()
        .with_no_client_auth()
        .with_single_cert(vec![server.der().clone()], PrivateKeyDer::Pkcs8(key.serialize_der().into()));
    (authority.pem(), Arc::new(config.unwrap()).into())
}

/// Puts TLS in front of a server, and returns the new address.
pub async fn in_front_of(server: String, tls: TlsAcceptor) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string();
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            let (client, server) = (tls.accept(client), TcpStream::connect(server.clone()));
            tokio::spawn(async { copy_bidirectional(&mut client.await?, &mut server.await?).await });
        }
    });
    address
}

#[tokio::test]
async fn both_platforms_are_played_over_tls_only_if_ca_file_names_the_authority() {
    let ((pem, tls), telegram, discord) = (authority(), Server::start().await, StandIn::start().await);
    let telegram_address = in_front_of(telegram.url.replace("http://", ""), tls.clone()).await;
    let plain = discord.state().address.clone();
    let discord_address = in_front_of(plain, tls).await;
    discord.state().address.clone_from(&discord_address);
    discord.state().scheme = "wss";
    let config = format!(
        "http.listen = 'off'\ntelegram = {{ token = '{}', api_url = 'https://{telegram_address}' }}\n\
         discord = {{ token = '{}', api_url = 'https://{discord_address}' }}\n",
        telegram::TOKEN,
        stand_in::TOKEN
    );
    // Write two certificates in one file, as Windows Notepad would save them.
    let bundle = format!("\u{feff}{}{pem}", authority().0).replace('\n', "\r\n");
    let mut bot = Bot::start(&config, &[("ca.pem", &bundle)]);
    until(|| {
        ["Telegram", "Discord"]
            .iter()
            .all(|it| bot.log().contains(&format!("reach {it}: invalid peer certificate")))
            .then_some(())
    })
    .await;
    assert!(telegram.lock().calls.is_empty() && discord.state().requests.is_empty());

    bot.rewrite_config(&(config + "ca_file = 'ca.pem'"));
    bot.restart();
    let bob = Person { server: telegram, id: 7, name: "Bob", chat: 7, topic: None };
    assert!(bob.flips(&bob.starts_solitaire().await).await.content.photo.is_some());
    until(|| discord.state().commands.first().map(drop)).await;
    discord.state().session(DM).close(4000);
    discord.state().say(ANN, DM, "/solitaire");
    let board = until(|| discord.state().shown(DM).find(|post| post.button("Flip").is_some()).cloned()).await;
    discord.state().press(ANN, DM, &board, "Flip");
    until(|| (discord.state().post(board.id).files != board.files).then_some(())).await;
    assert_eq!(discord.state().session(DM).resumes, 1);
}

#[test]
fn a_ca_file_without_a_certificate_is_named() {
    let folder = BotFolder::new(&[("key.pem", &KeyPair::generate().unwrap().serialize_pem())]);
    for (file, cause) in [("key.pem", "holds no certificate"), ("missing.pem", "check the path")] {
        let refusal = folder.refusal(&["check"], &[("TEAHOUSE_CA_FILE", file)]);
        assert!(refusal.contains("ca_file") && refusal.contains(cause), "{refusal}");
    }
}
