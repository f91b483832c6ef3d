//! Statements and rows that either database takes and gives. Every column is an integer or text.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use crate::base::{BoardId, SessionId};
use crate::{Day, PlayerId};

/// A query with its parameters, `$1` onward.
macro_rules! sql {
    ($text:expr $(, $parameter:expr)* $(,)?) => {
        $crate::store::db::Query { text: $text.into(), parameters: vec![$($parameter.into()),*] }
    };
}
pub(crate) use sql;

pub(crate) type Result<T, E = StoreError> = std::result::Result<T, E>;

/// How long a server may take to answer.
pub(super) const ANSWER_TIMEOUT: Duration = Duration::from_secs(25);

#[derive(Clone, Debug, thiserror::Error)]
#[error("the store failed: {cause}")]
pub(crate) struct StoreError {
    pub(crate) cause: String,
    /// The database's own code for it; empty if the database did not answer.
    pub(crate) code: String,
    /// Whether the same work can succeed later, as it can after a lock, a restart or a full disk.
    pub is_temporary: bool,
}

impl StoreError {
    pub(crate) fn permanent(cause: impl Display) -> Self {
        Self { cause: cause.to_string(), code: String::new(), is_temporary: false }
    }

    pub(crate) fn temporary(cause: impl Display) -> Self {
        Self { is_temporary: true, ..Self::permanent(cause) }
    }
}

/// A list of so many parameters, from the one with the number `first`.
pub(crate) fn places(first: usize, count: usize) -> String {
    (first..first + count).map(|place| format!("${place}")).collect::<Vec<_>>().join(", ")
}

pub(crate) struct Query {
    pub text: Cow<'static, str>,
    pub parameters: Vec<Value>,
}

impl Query {
    pub fn followed_by(self, text: &str) -> Self {
        Self { text: (self.text.into_owned() + text).into(), ..self }
    }
}

/// PostgreSQL wants to know the type even of a NULL.
#[derive(serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
}

macro_rules! values {
    ($($kind:ty => |$it:ident| $value:expr;)+) => {$(
        impl From<$kind> for Value {
            fn from($it: $kind) -> Self {
                $value
            }
        }
    )+};
}
values! {
    i64 => |it| Self::Integer(Some(it));
    Option<i64> => |it| Self::Integer(it);
    bool => |it| i64::from(it).into();
    PlayerId => |it| it.0.into();
    SessionId => |it| it.0.into();
    BoardId => |it| it.0.into();
    Day => |it| it.0.into();
    String => |it| Self::Text(Some(it));
    Option<String> => |it| Self::Text(it);
    &str => |it| Self::Text(Some(it.into()));
    &String => |it| Self::Text(Some(it.clone()));
    Option<&str> => |it| Self::Text(it.map(Into::into));
}

pub(crate) struct Row {
    pub names: Arc<[String]>,
    pub values: Vec<Value>,
}

impl Row {
    /// Whether an integer column has a value.
    pub fn has(&self, column: &str) -> bool {
        column
            .place(self)
            .is_some_and(|place| matches!(self.values.get(place), Some(Value::Integer(Some(_)))))
    }

    pub fn get<'a, T: Field<'a>>(&'a self, column: impl Column) -> Result<T> {
        let value = column.place(self).and_then(|place| self.values.get(place));
        value
            .and_then(T::read)
            .ok_or_else(|| StoreError::permanent(format!("column {column} is missing or of another type")))
    }
}

/// A column's place or its name.
pub(crate) trait Column: Display {
    fn place(&self, row: &Row) -> Option<usize>;
}

impl Column for usize {
    fn place(&self, _: &Row) -> Option<usize> {
        Some(*self)
    }
}

impl Column for &str {
    fn place(&self, row: &Row) -> Option<usize> {
        row.names.iter().position(|name| name == self)
    }
}

/// What a column can be read as.
pub(crate) trait Field<'a>: Sized {
    fn read(value: &'a Value) -> Option<Self>;
}

macro_rules! integer_fields {
    ($($kind:ty => $read:expr;)+) => {$(
        impl Field<'_> for $kind {
            fn read(value: &Value) -> Option<Self> {
                if let Value::Integer(number) = value { number.map($read) } else { None }
            }
        }
    )+};
}
integer_fields! {
    i64 => |it| it;
    u32 => |it| it.try_into().unwrap_or(u32::MAX);
    bool => |it| it != 0;
    PlayerId => PlayerId;
    SessionId => SessionId;
    BoardId => BoardId;
    Day => Day;
}

impl<'a> Field<'a> for &'a str {
    fn read(value: &'a Value) -> Option<Self> {
        if let Value::Text(text) = value { text.as_deref() } else { None }
    }
}

impl Field<'_> for String {
    fn read(value: &Value) -> Option<Self> {
        <&str>::read(value).map(Into::into)
    }
}

impl<'a, T: Field<'a>> Field<'a> for Option<T> {
    fn read(value: &'a Value) -> Option<Self> {
        if matches!(value, Value::Integer(None) | Value::Text(None)) {
            Some(None)
        } else {
            T::read(value).map(Some)
        }
    }
}
