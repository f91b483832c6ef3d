//! Statements and rows that either database takes and gives. Every column is an integer or text.

use std::{borrow::Cow, fmt::Display, sync::Arc};

/// A query with its parameters, `$1` onward.
macro_rules! sql {
    ($text:expr $(, $parameter:expr)* $(,)?) => {
        $crate::store::Query { text: $text.into(), parameters: vec![$($parameter.into()),*] }
    };
}
pub(super) use sql;

pub(super) type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[error("the store failed: {cause}")]
pub(crate) struct StoreError {
    pub(super) cause: String,
    /// The database's own code for it; empty if the database did not answer.
    pub(super) code: String,
}

impl StoreError {
    pub(super) fn other(cause: impl Display) -> Self {
        Self { cause: cause.to_string(), code: String::new() }
    }
}

pub(super) struct Query {
    pub text: Cow<'static, str>,
    pub parameters: Vec<Value>,
}

/// PostgreSQL wants to know the type even of a NULL.
#[derive(serde::Serialize)]
#[serde(untagged)]
pub(super) enum Value {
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
    String => |it| Self::Text(Some(it));
    Option<String> => |it| Self::Text(it);
    &str => |it| Self::Text(Some(it.into()));
    &String => |it| Self::Text(Some(it.clone()));
    Option<&str> => |it| Self::Text(it.map(Into::into));
}

pub(super) struct Row {
    pub names: Arc<[String]>,
    pub values: Vec<Value>,
}

impl Row {
    pub fn get<'a, T: Field<'a>>(&'a self, column: impl Column) -> Result<T> {
        let value = column.place(self).and_then(|place| self.values.get(place));
        value
            .and_then(T::read)
            .ok_or_else(|| StoreError::other(format!("column {column} is missing or of another type")))
    }
}

/// A column's place or its name.
pub(super) trait Column: Display {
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
pub(super) trait Field<'a>: Sized {
    fn read(value: &'a Value) -> Option<Self>;
}

impl Field<'_> for i64 {
    fn read(value: &Value) -> Option<Self> {
        if let Value::Integer(number) = value { *number } else { None }
    }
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
