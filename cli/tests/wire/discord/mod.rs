//! The binary against a stand-in for Discord.
