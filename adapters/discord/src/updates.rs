//! Passes one shard's events to the inbox, and follows how far they are settled.
//!
//! It runs beside the shard's socket, which therefore never waits for the store.

use std::{convert::Infallible, future::pending, sync::Mutex};

use teahouse::adapter::Receipt;
use teahouse_adapter_support::lock;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use crate::{
    inbox::{Dispatch, Inbox},
    session::{Session, SessionWriter},
};

/// What a shard reports, in the order that it happened.
pub(crate) enum Update {
    NewSession(Session),
    Event(Dispatch),
    Disconnected,
}

/// An event's sequence number, and its receipt if it was submitted.
type Submitted = (u64, Option<Receipt>);

pub(crate) async fn forward(
    shard: u32,
    mut updates: UnboundedReceiver<Update>,
    inbox: &Mutex<Inbox<'_>>,
    writer: &SessionWriter<'_>,
) -> Infallible {
    // Sequence numbers start again in each session, so each has its own queue of receipts.
    loop {
        let (submitted, receipts) = unbounded_channel();
        let until_new_session = async {
            loop {
                match updates.recv().await {
                    Some(Update::NewSession(session)) => return session,
                    Some(Update::Event(event)) => {
                        let receipt = lock(inbox).receive(shard, &event);
                        submitted.send((event.sequence, receipt)).ok();
                    }
                    Some(Update::Disconnected) => lock(inbox).disconnected(shard),
                    None => pending().await,
                }
            }
        };
        let session = tokio::select! {
            session = until_new_session => session,
            never = follow(receipts, writer) => match never {},
        };
        lock(inbox).start_session(&session.bot);
        writer.replace(session).await;
        lock(inbox).connected(shard);
    }
}

/// Advances the stored session past each event in turn. It stays before one that is left unsettled, so that
/// the next process gets that event again.
async fn follow(mut receipts: UnboundedReceiver<Submitted>, writer: &SessionWriter<'_>) -> Infallible {
    while let Some((sequence, receipt)) = receipts.recv().await {
        if let Some(receipt) = receipt
            && !receipt.settled().await
        {
            break;
        }
        writer.advance(sequence);
    }
    drop(receipts);
    pending().await
}
