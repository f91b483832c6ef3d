//! Sends, edits and deletes the bot's messages.
//!
//! Each message's transaction id is the framework's delivery id, so the homeserver drops a repeat.

use ruma::{
    EventId, RoomId, TransactionId,
    api::client::{media::create_content, message::send_message_event, redact::redact_event},
};
use serde_json::Value;
use teahouse::adapter::{Failure, Message, MessageId};

use crate::{
    client::Client,
    content::{self, FILE_NAME},
    failure::{CallError, CallResult},
    json::{field, raw},
};

pub async fn send(
    client: &Client,
    room: &RoomId,
    thread: Option<&str>,
    message: &Message,
) -> Result<MessageId, Failure> {
    let mut content = match &message.picture {
        Some(picture) => content::picture(&message.text, &picture.png, &upload(client, &picture.png).await?),
        // By default, a notice makes no notification.
        None => content::text(&message.text, if message.silent { "m.notice" } else { "m.text" }),
    };
    content::relate(&mut content, thread, message.reply_to.as_ref().map(MessageId::as_str));
    Ok(send_event(client, room, &message.delivery_id, &content).await?)
}

pub async fn edit(client: &Client, room: &RoomId, id: &MessageId, message: &Message) -> Result<(), Failure> {
    // The server accepts an edit of a deleted message, though no client shows it. Deletion removes the type.
    let original = client.event(room, id.as_str()).await?;
    let (Some(kind @ ("m.text" | "m.notice")), None) =
        (original["content"]["msgtype"].as_str(), &message.picture)
    else {
        return Err(Failure::MessageGone);
    };
    let edit = content::replacement(id.as_str(), content::text(&message.text, kind));
    send_event(client, room, &message.delivery_id, &edit).await?;
    Ok(())
}

pub async fn delete(client: &Client, room: &RoomId, id: &MessageId) -> Result<(), Failure> {
    let event = EventId::parse(id.as_str()).map_err(|_| Failure::MessageGone)?;
    // A private chat may have moved to another room, and a deletion there would be a wasted message.
    if client.event(room, id.as_str()).await?["content"]["msgtype"].is_null() {
        return Err(Failure::MessageGone);
    }
    let transaction: &TransactionId = id.as_str().into();
    client.call(redact_event::v3::Request::new(room.to_owned(), event, transaction.to_owned())).await?;
    Ok(())
}

pub async fn send_event(
    client: &Client,
    room: &RoomId,
    transaction: &str,
    content: &Value,
) -> CallResult<MessageId> {
    let (room, kind) = (room.to_owned(), "m.room.message".into());
    let request = send_message_event::v3::Request::new_raw(room, transaction.into(), kind, raw(content)?);
    field::<String>(&client.call(request).await?, "event_id").map(MessageId::new)
}

/// Returns the picture's address on the server.
async fn upload(client: &Client, png: &[u8]) -> Result<String, Failure> {
    let mut request = create_content::v3::Request::new(png.to_vec());
    (request.filename, request.content_type) = (Some(FILE_NAME.into()), Some("image/png".into()));
    match client.call(request).await {
        // The account's quota is used up, or it may not upload at all.
        Err(CallError::Refused { status: 403 | 404, .. }) => Err(Failure::PicturesBarred),
        answer => Ok(field(&answer?, "content_uri")?),
    }
}
