//! Recognising the usual mistakes in a value that was typed or pasted.

pub(super) const QUOTES: [char; 13] =
    ['"', '\'', '`', '“', '”', '‘', '’', '「', '」', '『', '』', '＂', '＇'];
/// What a Chinese keyboard types between the items of a list.
pub(super) const LIST_SEPARATORS: [char; 3] = ['，', '、', '；'];

/// Whether quotation marks have become part of a value.
pub(super) fn is_quoted(value: &str) -> bool {
    value.trim().strip_prefix(QUOTES).is_some_and(|rest| rest.ends_with(QUOTES))
}

/// Whether an item of a list is really several. A sentence in Chinese is not.
pub(super) fn is_several(item: &str) -> bool {
    let parts = || item.split(LIST_SEPARATORS).filter(|part| !part.is_empty());
    parts().count() > 1 && parts().all(str::is_ascii)
}

/// Whether a variable has a name that Kubernetes makes from a service's.
/// See <https://kubernetes.io/docs/concepts/services-networking/service/#environment-variables>.
pub(super) fn is_service_variable(name: &str) -> bool {
    let words: Vec<_> = name.split('_').collect();
    let is_port = |words: &[&str]| matches!(words, ["PORT", number, "TCP" | "UDP" | "SCTP"] if number.parse::<u16>().is_ok());
    name.ends_with("_SERVICE_HOST")
        || name.ends_with("_PORT")
        || name.contains("_SERVICE_PORT_")
        || words.windows(3).any(is_port)
}

/// Whether such a variable is a port number that a person has set. Kubernetes gives `NAME_PORT` a URL.
pub(super) fn is_own_port(name: &str, value: &str) -> bool {
    name.strip_suffix("_PORT").is_some_and(|rest| !rest.contains("_SERVICE") && !is_service_variable(rest))
        && !value.contains("://")
}
