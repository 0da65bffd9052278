//! `pegs serve`: start a node, say where it is, and stop it on a signal.

use std::{
    io::{self, ErrorKind},
    net::SocketAddr,
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, anyhow, bail};
use tokio::net::{TcpListener, TcpSocket, lookup_host};
use tracing::Level;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

use super::{ServeOptions, address};
use crate::{
    config::Config,
    node::Node,
    store::{Access, DatabaseUrl, Store},
};

/// Room for every client to come back at once after a restart; the system may allow less.
const BACKLOG: u32 = 16 * 1024;
/// Bounds what the kernel holds for a client that has stopped reading.
const SEND_BUFFER: u32 = 64 * 1024;
/// After SIGTERM, the time a proxy has to see `/readyz` fail.
const LINGER: Duration = Duration::from_secs(1);

pub(super) async fn run(mut options: ServeOptions) -> anyhow::Result<()> {
    let url = options.database.url()?;
    if options.nats.is_some() && matches!(url, DatabaseUrl::Sqlite(_)) {
        bail!("--nats is for nodes that share PostgreSQL: add --database postgres://…, or leave --nats out");
    }
    start_logging(&options);
    if let Some(files) = raise_open_file_limit() {
        // The rest are for plain requests and the database.
        options.max_sockets = options.max_sockets.min(files - files / 10);
    }
    let (address, opens_browser) = (options.listen.clone(), options.open);
    let config = Config::try_from(options).map_err(anyhow::Error::msg)?;
    let stopped = stop_signal()?;
    let listener = listen(&address).await?;
    let listening = listener.local_addr()?;
    let store = Store::open(&url, Access::Serve).await?;
    let config = Arc::new(Config { guessed_url: address::guess(listening), ..config });
    let node = Node::start(config.clone(), store, listener).await?;
    address::greet(listening, &config).ok();
    if opens_browser {
        address::open_browser(listening);
    }
    tracing::info!(database = %url, max_sockets = config.max_sockets, "serving");

    let linger = stopped.await;
    tracing::info!("stopping");
    node.stop(linger).await;
    Ok(())
}

fn start_logging(options: &ServeOptions) {
    // Libraries only get to warn: in more detail they would quote what passes through them.
    let filter = Targets::new().with_default(options.log_level.min(Level::WARN)).with_target("pegs", options.log_level);
    let lines = fmt::layer().with_writer(io::stderr).log_internal_errors(false);
    let lines = if options.log_json { lines.json().boxed() } else { lines.boxed() };
    tracing_subscriber::registry().with(lines).with(filter).init();
}

async fn listen(address: &str) -> anyhow::Result<TcpListener> {
    let resolved = lookup_host(address).await.ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    let resolved =
        resolved.with_context(|| format!("--listen takes HOST:PORT, such as 0.0.0.0:8080, not {address:?}"))?;
    let bind = || {
        let socket = if resolved.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this would let two servers share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.set_send_buffer_size(SEND_BUFFER)?;
        socket.bind(resolved)?;
        socket.listen(BACKLOG)
    };
    bind().map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!("{address} is already in use; stop the program that has it, or choose another port with --listen")
        }
        _ => anyhow!("can't listen on {address}: {error}; choose another address or port with --listen"),
    })
}

/// Returns how many files may be open, where there is such a limit.
fn raise_open_file_limit() -> Option<usize> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        // macOS has no maximum, yet refuses more than this.
        let wanted = maximum.or(Some(10_240));
        setrlimit(Resource::Nofile, Rlimit { current: wanted, maximum }).ok();
        getrlimit(Resource::Nofile).current.and_then(|files| files.try_into().ok())
    }
    #[cfg(not(unix))]
    None
}

/// Listens for the signals from now on. The future gives how long to linger.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = Duration>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    // A file that has reached its size limit then fails the write, as a full disk does, instead of ending the process.
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => LINGER,
            _ = interrupt.recv() => Duration::ZERO,
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = Duration>> {
    Ok(async { tokio::signal::ctrl_c().await.map_or(LINGER, |()| Duration::ZERO) })
}
