//! Runs Teahouse games on Telegram.
