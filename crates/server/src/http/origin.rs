//! The address at which a browser reached this server, and the one to hand to its friends.

use std::net::IpAddr;

use axum::http::{HeaderMap, header, uri::Authority};

use crate::config::Config;

/// The request's host and port, if they are safe to put in a header or a page.
pub(super) fn host(request: &HeaderMap) -> Option<&str> {
    let is_plain = |host: &&str| host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:[]".contains(&byte));
    request.get(header::HOST)?.to_str().ok().filter(is_plain)
}

/// The scheme and host for an absolute link in the answer to this request.
pub(super) fn for_links(config: &Config, request: &HeaderMap) -> Option<String> {
    // Whoever forges this header misleads only themselves.
    let is_https = request.get("x-forwarded-proto").is_some_and(|scheme| scheme.as_bytes().starts_with(b"https"));
    let own = || host(request).map(|host| format!("{}://{host}", if is_https { "https" } else { "http" }));
    config.public_url.clone().or_else(own)
}

/// The address to put in invitations. None if the page should use its own.
pub(super) fn for_friends(config: &Config, request: &HeaderMap) -> Option<String> {
    config.public_url.clone().or_else(|| config.guessed_url.clone().filter(|_| is_at_loopback(request)))
}

/// Whether the browser reached us at an address that works only on its own machine. Any other address has just been
/// seen to work, so it is better than our guess.
fn is_at_loopback(request: &HeaderMap) -> bool {
    let proxy_headers = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];
    let is_loopback = |authority: Authority| {
        let name = authority.host().to_ascii_lowercase();
        let ip = name.trim_matches(['[', ']']).parse::<IpAddr>();
        name.rsplit('.').next() == Some("localhost") || ip.is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
    };
    !proxy_headers.iter().any(|name| request.contains_key(*name))
        && host(request).and_then(|host| host.parse().ok()).is_some_and(is_loopback)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::config::TableConfig;

    fn config(public_url: Option<&str>) -> Config {
        let zero = Duration::ZERO;
        Config {
            public_url: public_url.map(Into::into),
            guessed_url: Some("guessed".into()),
            nats_url: None,
            trusted_proxies: Vec::new(),
            unlimited: false,
            max_sockets: 0,
            keep_days: None,
            web_dir: None,
            push: None,
            voice: None,
            public_play: true,
            tables: TableConfig { bot_delay: zero, host_grace: zero, idle: zero, max_tables: 0, max_spectators: 0 },
        }
    }

    #[test]
    fn a_guess_goes_only_to_a_browser_at_a_loopback_address() {
        let request = |host: &str| HeaderMap::from_iter([(header::HOST, host.parse().expect("a header"))]);
        for host in ["localhost:8080", "Pegs.LocalHost", "127.0.0.1:8080", "127.9.9.9", "[::1]:8080", "0.0.0.0:8080"] {
            let mut request = request(host);
            assert_eq!(for_friends(&config(None), &request).as_deref(), Some("guessed"), "{host}");
            assert_eq!(for_friends(&config(Some("given")), &request).as_deref(), Some("given"), "{host}");
            request.insert("x-forwarded-for", "192.0.2.1".parse().expect("a header"));
            assert_eq!(for_friends(&config(None), &request), None, "{host}");
        }
        for host in ["pegs.example", "192.168.1.5:8080", "[2001:db8::1]", "localhost.example", "127.pegs.example", ""] {
            assert_eq!(for_friends(&config(None), &request(host)), None, "{host}");
            assert_eq!(for_friends(&config(Some("given")), &request(host)).as_deref(), Some("given"), "{host}");
        }
    }
}
