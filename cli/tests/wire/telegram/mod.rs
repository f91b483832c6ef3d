//! The binary against a stand-in for Telegram.
