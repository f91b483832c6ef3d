//! One use of a plug-in's command.

use super::results::Player;
use crate::TimeOfDay;
use crate::command::Call;

/// Who gave a command, and its [arguments](super::Argument), which have been checked.
#[derive(Clone, Debug)]
pub struct Arguments {
    pub(crate) call: Call,
    pub(crate) caller: Player,
    pub(crate) is_press: bool,
    pub(crate) values: Vec<(&'static str, Value)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Text(String),
    Number(i64),
    Time(TimeOfDay),
    Player(Player),
}

impl Arguments {
    /// The command's declared name, whichever alias was typed.
    pub fn command(&self) -> &str {
        self.call.name()
    }

    /// The subcommand's declared name; empty for a command that has none.
    pub fn subcommand(&self) -> &str {
        self.call.subcommand().unwrap_or("")
    }

    /// Who gave it.
    pub fn caller(&self) -> &Player {
        &self.caller
    }

    /// Whether a button gave it.
    pub fn is_press(&self) -> bool {
        self.is_press
    }

    /// Whether the flag with this declared name is on.
    pub fn flag(&self, name: &str) -> bool {
        self.call.flag(name)
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// A text argument, or the declared value of a choice; empty if it was left out.
    pub fn text(&self, name: &str) -> &str {
        if let Some(Value::Text(text)) = self.value(name) { text } else { "" }
    }

    /// A number argument, unless it was left out.
    pub fn number(&self, name: &str) -> Option<i64> {
        if let Value::Number(number) = self.value(name)? { Some(*number) } else { None }
    }

    /// A time argument, unless it was left out.
    pub fn time(&self, name: &str) -> Option<TimeOfDay> {
        if let Value::Time(time) = self.value(name)? { Some(*time) } else { None }
    }

    /// A player argument, unless it was left out.
    pub fn player(&self, name: &str) -> Option<&Player> {
        if let Value::Player(player) = self.value(name)? { Some(player) } else { None }
    }
}
