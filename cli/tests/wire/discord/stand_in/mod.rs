//! A Discord server on the loopback interface, which refuses what the real one refuses.

mod actions;
mod commands;
mod gateway;
mod interactions;
mod json;
mod limits;
mod people;
mod rest;
mod server;
mod session;
mod state;

pub use people::{
    ANN, BOB, CAI, DM, GENERAL, GROUP_DM, NO_BOT_USER, OTHER_SERVER, Person, Place, THREAD, USER_INSTALL,
};
pub use server::StandIn;
pub use session::Session;
pub use state::{
    ADD_REACTIONS, ATTACH_FILES, BOT, Fault, INTERACTION_TOKEN, Post, SEND_MESSAGES,
    SEND_MESSAGES_IN_THREADS, State, TOKEN, VIEW_CHANNEL,
};
