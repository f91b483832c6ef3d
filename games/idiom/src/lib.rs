//! Chinese idiom Wordle for Teahouse.
