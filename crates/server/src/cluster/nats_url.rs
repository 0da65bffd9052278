//! Reading `--nats`.

use std::sync::atomic::{AtomicUsize, Ordering};

use async_nats::{Auth, ConnectOptions, ServerAddr};
use percent_encoding::percent_decode_str;

/// The servers of a comma-separated list of URLs, and options with the first one's credentials.
///
/// The credentials are cut out before a URL is parsed, since a generated password may hold `=`, `/` or `#`.
pub(super) fn parse(urls: &str) -> std::io::Result<(Vec<ServerAddr>, ConnectOptions)> {
    let (credentials, servers): (Vec<_>, Vec<_>) = urls.split(',').map(split_credentials).unzip();
    let servers = servers.iter().map(|server| server.parse()).collect::<Result<_, _>>()?;
    Ok((servers, credentials[0].map_or_else(ConnectOptions::new, log_in_with)))
}

fn split_credentials(url: &str) -> (Option<&str>, String) {
    let (scheme, rest) = url.split_once("://").unwrap_or(("nats", url));
    let (credentials, host) = rest.rsplit_once('@').map_or((None, rest), |(before, host)| (Some(before), host));
    (credentials, format!("{scheme}://{host}"))
}

/// A `%3D` may stand for `=` or for itself, so the attempts to connect take the two readings in turn.
fn log_in_with(credentials: &str) -> ConnectOptions {
    let read = |text: fn(&str) -> String| {
        let mut auth = Auth::new();
        match credentials.split_once(':') {
            Some((user, password)) => (auth.username, auth.password) = (Some(text(user)), Some(text(password))),
            None => auth.token = Some(text(credentials)),
        }
        auth
    };
    let readings = [read(|text| percent_decode_str(text).decode_utf8_lossy().into_owned()), read(str::to_owned)];
    let attempts = AtomicUsize::new(0);
    ConnectOptions::with_auth_callback(move |_| {
        std::future::ready(Ok(readings[attempts.fetch_add(1, Ordering::Relaxed) % 2].clone()))
    })
}
