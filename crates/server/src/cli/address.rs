//! Where a running server can be opened: a guess for friends, the greeting, and the host's own browser.

use std::{
    env,
    io::{self, Write},
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    path::Path,
    thread,
};

use crate::{config::Config, voice::Voice};

/// This machine's address on its network, if the server listens there.
pub(super) fn guess(listening: SocketAddr) -> Option<String> {
    // A container's address and port are not the ones that its host publishes.
    if is_in_container() {
        return None;
    }
    let ip = if listening.ip().is_unspecified() { local_ip_address::local_ip().ok()? } else { listening.ip() };
    (!ip.is_loopback()).then(|| format!("http://{}", SocketAddr::new(ip, listening.port())))
}

fn is_in_container() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    ["container", "KUBERNETES_SERVICE_HOST"].into_iter().any(is_set)
        || ["/.dockerenv", "/run/.containerenv"].iter().any(|marker| Path::new(marker).exists())
}

pub(super) fn greet(listening: SocketAddr, config: &Config) -> io::Result<()> {
    let friends = match (&config.public_url, &config.guessed_url) {
        (Some(url), _) => format!("Friends open {url}"),
        (None, Some(url)) => format!("Friends on your network open {url}"),
        _ if !listening.ip().is_loopback() => {
            "Give --public-url if friends open another address than you do.".to_owned()
        }
        _ if !config.trusted_proxies.is_empty() => "Friends open the address of your proxy or tunnel.".to_owned(),
        _ => "Only this machine can open it; --listen 0.0.0.0:PORT lets in the rest of your network.".to_owned(),
    };
    let voice = config.voice.as_ref().map_or_else(|| "Voice is off.".to_owned(), Voice::reach);
    let is_plain =
        config.public_url.as_ref().or(config.guessed_url.as_ref()).is_some_and(|url| url.starts_with("http:"));
    let warning =
        if is_plain && config.voice.is_some() { " Over plain http, friends can listen but not speak." } else { "" };
    writeln!(io::stdout(), "Pegs is ready at {}\n{friends}\n{voice}{warning}", local_url(listening))
}

pub(super) fn open_browser(listening: SocketAddr) {
    let url = local_url(listening);
    // Some launchers wait until the browser is closed.
    thread::spawn(move || {
        if let Err(error) = open::that(&url) {
            tracing::warn!(%error, "no browser could be started; open {url} yourself");
        }
    });
}

fn local_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    format!("http://{address}")
}
