//! What `check --online` says. It only reads.

use teahouse::adapter::Failure;

use crate::{connector::Connector, frames, json, listener::PATH, settings::Direction};

pub async fn report(direction: &Direction, accepts_friends: bool) -> Result<Vec<String>, Failure> {
    let mut lines = match direction {
        Direction::Connect(connector) => ask_client(connector).await?,
        Direction::Listen(_) => vec![
            "The token was not tried, because the OneBot client connects to the bot.".into(),
            format!(
                "Give the client the same token and the address ws://HOST:PORT{PATH}, where HOST:PORT is \
                 http.listen, which must not be \"off\"."
            ),
            "Once it has connected to the running bot, /readyz on that port says \"qq: up\".".into(),
        ],
    };
    lines.push(if accepts_friends {
        "Every friend request is accepted.".into()
    } else {
        "Friend requests are left for you to answer. To accept them all, set onebot.accept_friends = true."
            .into()
    });
    Ok(lines)
}

async fn ask_client(connector: &Connector) -> Result<Vec<String>, Failure> {
    let mut socket = connector.open().await?;
    let login = frames::login(&mut socket, &mut drop).await?;
    if !login.is_online {
        let text = format!("the QQ account {} is logged out; log it in again in the OneBot client", login.id);
        return Err(Failure::Rejected(text));
    }
    let mut lines = vec![format!("The token is good: {:?}, QQ {}.", login.name, login.id)];
    if let Ok(client) = frames::ask(&mut socket, "get_version_info", &mut drop).await? {
        let [name, version] = ["app_name", "app_version"].map(|field| json::text(&client[field]));
        lines.push(format!("The client is {name:?}, version {version:?}."));
    }
    Ok(lines)
}
