//! Plays Teahouse games in a terminal.
