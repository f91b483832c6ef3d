//! Klondike solitaire for Teahouse.
