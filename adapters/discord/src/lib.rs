//! Runs Teahouse games on Discord.
