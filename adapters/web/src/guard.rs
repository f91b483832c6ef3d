//! Refuses requests from other sites. The playground has no login, so these checks are its only protection.

use std::net::IpAddr;

use teahouse::{
    Error,
    adapter::http::{
        HeaderMap,
        header::{HOST, ORIGIN},
        uri::Authority,
    },
};

pub(crate) struct Guard {
    /// Names that are allowed besides the loopback ones, as [`name`] gives them.
    hosts: Vec<String>,
}

impl Guard {
    pub fn new(hosts: &[String]) -> Result<Self, Error> {
        let bare = |host: &String| {
            name(host).filter(|name| name.eq_ignore_ascii_case(host) && !name.contains('*')).ok_or_else(
                || {
                    Error::new(format!(
                        "{host:?} in hosts is not a host name; write it like \"tea.example.org\" or \
                     \"192.168.1.5\", with no scheme, port or wildcard"
                    ))
                },
            )
        };
        Ok(Self { hosts: hosts.iter().map(bare).collect::<Result<_, _>>()? })
    }

    /// Checking `Host` stops DNS rebinding, and checking `Origin` stops another site's scripts.
    pub fn check(&self, headers: &HeaderMap, listening: Option<IpAddr>) -> Result<(), &'static str> {
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        if !name(host).is_some_and(|name| self.allows(&name, listening)) {
            return Err("the playground does not answer to this name; add it to web.hosts");
        }
        let is_own = |origin: &str| {
            let authority = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
            authority.is_some_and(|authority| authority.eq_ignore_ascii_case(host))
        };
        if !headers.get_all(ORIGIN).iter().all(|origin| origin.to_str().is_ok_and(is_own)) {
            return Err("the playground answers its own page only");
        }
        Ok(())
    }

    fn allows(&self, name: &str, listening: Option<IpAddr>) -> bool {
        let is_here = |ip: IpAddr| ip.is_loopback() || (Some(ip) == listening && !ip.is_unspecified());
        name == "localhost"
            || name.trim_matches(['[', ']']).parse().is_ok_and(is_here)
            || self.hosts.iter().any(|host| host == name)
    }
}

/// A `Host` header's name, in lower case. The port is left out, since a tunnel or a container may change it.
fn name(host: &str) -> Option<String> {
    let authority = host.parse::<Authority>().ok().filter(|_| !host.contains('@'))?;
    Some(authority.host().to_ascii_lowercase()).filter(|name| !name.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(host: &str, listening: &str) -> bool {
        let headers = HeaderMap::from_iter([(HOST, host.parse().unwrap())]);
        Guard::new(&["Tea.example".into()]).unwrap().check(&headers, listening.parse().ok()).is_ok()
    }

    #[test]
    fn only_loopback_the_listening_address_and_listed_names_are_hosts() {
        for host in ["localhost", "LOCALHOST:1", "127.0.0.1:80", "[::1]:80", "192.0.2.1:80", "tea.example:8"]
        {
            assert!(admits(host, "192.0.2.1"), "{host}");
        }
        for host in ["", ":80", "192.0.2.2", "localhost.example", "127.0.0.1.example", "a.example@localhost"]
        {
            assert!(!admits(host, "192.0.2.1"), "{host}");
        }
        assert!(!admits("0.0.0.0:80", "0.0.0.0"));
    }

    #[test]
    fn a_listed_host_is_a_bare_name() {
        for host in ["", "http://tea.example", "tea.example:80", "*.example", "tea example"] {
            assert!(Guard::new(&[host.into()]).is_err(), "{host}");
        }
    }
}
