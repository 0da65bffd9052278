//! The flags of `pegs serve`. Each is also an environment variable.

use std::{net::IpAddr, num::NonZeroU32, path::PathBuf, time::Duration};

use axum::http::Uri;
use clap::{Args, builder::BoolishValueParser};
use ipnet::IpNet;
use tracing::Level;

use super::database::Database;
use crate::{
    config::{Config, PushConfig, TableConfig},
    notify::parse_contact,
    voice::{Voice, parse_ice_url},
};

#[derive(Clone, Args)]
pub(super) struct ServeOptions {
    /// Where to listen; 0.0.0.0:8080 lets in the rest of your network
    #[arg(long, env = "PEGS_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080")]
    pub(super) listen: String,

    /// The address that friends open, if it is not this machine's own
    #[arg(long, env = "PEGS_PUBLIC_URL", value_name = "URL", value_parser = origin)]
    pub(super) public_url: Option<String>,

    /// Open the game in this computer's browser
    #[arg(long, env = "PEGS_OPEN", value_parser = BoolishValueParser::new())]
    pub(super) open: bool,

    #[command(flatten)]
    pub(super) database: Database,

    /// Join the other nodes that share this PostgreSQL database
    #[arg(long, env = "PEGS_NATS", value_name = "URL", hide_env_values = true)]
    pub(super) nats: Option<String>,

    /// The pause before a bot's move, so that people can follow it
    #[arg(long = "bot-delay-ms", env = "PEGS_BOT_DELAY_MS", value_name = "N", default_value = "1200", value_parser = millis)]
    pub(super) bot_delay: Duration,

    /// How long a table waits for a host or any player who is offline; five times that for one who is connected but idle
    #[arg(long = "host-grace-ms", env = "PEGS_HOST_GRACE_MS", value_name = "N", default_value = "60000", value_parser = millis)]
    pub(super) host_grace: Duration,

    /// How long a table that nobody is connected to stays in memory
    #[arg(long = "idle-ms", env = "PEGS_IDLE_MS", value_name = "N", default_value = "30000", value_parser = millis)]
    pub(super) idle: Duration,

    /// Delete tables that have had a game after this many days unused [default: keep them]
    #[arg(long, env = "PEGS_KEEP_DAYS", value_name = "N")]
    pub(super) keep_days: Option<NonZeroU32>,

    /// Believe X-Forwarded-For from these addresses or networks, separated by commas
    #[arg(long, env = "PEGS_TRUSTED_PROXY", value_name = "NET", value_delimiter = ',', value_parser = network)]
    pub(super) trusted_proxy: Vec<IpNet>,

    /// For a private server: no Play now, no public lists, and no real game on the television
    #[arg(long, env = "PEGS_NO_PUBLIC_PLAY", value_parser = BoolishValueParser::new())]
    pub(super) no_public_play: bool,

    /// Send no notifications, and so make no connection to a push service
    #[arg(long, env = "PEGS_NO_PUSH", value_parser = BoolishValueParser::new())]
    pub(super) no_push: bool,

    /// Push services to send to besides Apple's, Google's, Microsoft's and Mozilla's, separated by commas
    #[arg(long, env = "PEGS_PUSH_HOST", value_name = "HOST", value_delimiter = ',', value_parser = push_origin)]
    pub(super) push_host: Vec<String>,

    /// An email or https address at which push services can reach you [default: the site, if it has a public name]
    #[arg(long, env = "PEGS_PUSH_CONTACT", value_name = "ADDRESS", value_parser = parse_contact)]
    pub(super) push_contact: Option<String>,

    /// Offer no call at the tables
    #[arg(long, env = "PEGS_NO_VOICE", value_parser = BoolishValueParser::new())]
    pub(super) no_voice: bool,

    /// The stun:, turn: or turns: servers that carry voice beyond one network, separated by commas
    #[arg(long, env = "PEGS_ICE_SERVER", value_name = "URL", value_delimiter = ',', value_parser = parse_ice_url)]
    pub(super) ice_server: Vec<String>,

    /// coturn's static-auth-secret, from which each player gets a short-lived password
    #[arg(long, env = "PEGS_TURN_SECRET", value_name = "SECRET", hide_env_values = true)]
    pub(super) turn_secret: Option<String>,

    /// The most tables in memory
    #[arg(long, env = "PEGS_MAX_TABLES", value_name = "N", default_value_t = 50_000)]
    pub(super) max_tables: usize,

    /// The most open sockets; lowered to fit the limit on open files
    #[arg(long, env = "PEGS_MAX_SOCKETS", value_name = "N", default_value_t = 200_000)]
    pub(super) max_sockets: usize,

    /// The most spectators of one table
    #[arg(long, env = "PEGS_MAX_SPECTATORS", value_name = "N", default_value_t = 5_000)]
    pub(super) max_spectators: usize,

    /// Lift the rate and per-address limits (not those on size), for benchmarks
    #[arg(long, env = "PEGS_UNLIMITED", value_parser = BoolishValueParser::new())]
    pub(super) unlimited: bool,

    /// The least that is logged: error, warn, info or debug
    #[arg(long, env = "PEGS_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    pub(super) log_level: Level,

    /// Log one JSON object a line
    #[arg(long, env = "PEGS_LOG_JSON", value_parser = BoolishValueParser::new())]
    pub(super) log_json: bool,

    /// Serve the page from this folder instead of the built-in one, for working on it
    #[arg(long, env = "PEGS_WEB_DIR", value_name = "DIR")]
    pub(super) web_dir: Option<PathBuf>,
}

impl TryFrom<ServeOptions> for Config {
    type Error = &'static str;

    fn try_from(options: ServeOptions) -> Result<Self, Self::Error> {
        let ServeOptions { bot_delay, host_grace, idle, max_tables, max_spectators, .. } = options;
        let voice = (!options.no_voice).then(|| Voice::new(options.ice_server, options.turn_secret)).transpose()?;
        Ok(Self {
            public_url: options.public_url,
            guessed_url: None,
            nats_url: options.nats,
            trusted_proxies: options.trusted_proxy,
            unlimited: options.unlimited,
            max_sockets: options.max_sockets,
            keep_days: options.keep_days,
            web_dir: options.web_dir,
            push: (!options.no_push).then_some(PushConfig { hosts: options.push_host, contact: options.push_contact }),
            voice,
            public_play: !options.no_public_play,
            tables: TableConfig { bot_delay, host_grace, idle, max_tables, max_spectators },
        })
    }
}

fn millis(text: &str) -> Result<Duration, std::num::ParseIntError> {
    text.parse::<u32>().map(|millis| Duration::from_millis(millis.into()))
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let single = || text.trim().parse::<IpAddr>().map(IpNet::from);
    text.trim()
        .parse()
        .or_else(|_| single())
        .map_err(|_| "give an address or a network, such as 127.0.0.1 or 10.0.0.0/8")
}

fn push_origin(text: &str) -> Result<String, &'static str> {
    let scheme = if text.contains("://") { "" } else { "https://" };
    origin(&format!("{scheme}{}", text.trim()))
        .map_err(|_| "give a host such as push.example.org, or a scheme, a host and a port with no path")
}

fn origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim_end_matches('/');
    match origin.parse::<Uri>() {
        Ok(uri)
            if matches!(uri.scheme_str(), Some("http" | "https"))
                && uri.path_and_query().is_some_and(|rest| rest == "/") =>
        {
            Ok(origin.to_owned())
        }
        _ => Err(
            "give a scheme and a host with no path, such as https://pegs.example.org: Pegs needs a host name of its own",
        ),
    }
}
