//! The STUN and TURN servers that pages are given for a call. `docs/voice.md` explains them.

use axum::http::uri::Authority;
use data_encoding::BASE64;
use hmac::{Hmac, KeyInit, Mac};
use pegs_protocol::{IceServer, MemberId, TableCode};
use pegs_table::Millis;
use sha1::Sha1;

/// coturn checks the time only when a connection is made, so a longer call goes on.
const PASSWORD_SECONDS: u64 = 15 * 60;

/// It has no `Debug`, because it holds a secret.
#[derive(Clone, Default)]
pub(crate) struct Voice {
    stun: Vec<String>,
    turn: Vec<String>,
    /// Empty unless there is a TURN server.
    secret: String,
}

impl Voice {
    /// Takes addresses that [`parse_ice_url`] has accepted.
    pub(crate) fn new(urls: Vec<String>, secret: Option<String>) -> Result<Self, &'static str> {
        let (stun, turn): (Vec<_>, Vec<_>) = urls.into_iter().partition(|url| url.starts_with("stun:"));
        match (turn.is_empty(), secret) {
            (false, None) => Err("a turn: address needs --turn-secret, which is coturn's static-auth-secret"),
            (true, Some(_)) => Err("--turn-secret needs its server, such as --ice-server turn:pegs.example.org"),
            (_, secret) => Ok(Self { stun, turn, secret: secret.unwrap_or_default() }),
        }
    }

    /// A sentence for the operator.
    pub(crate) fn reach(&self) -> String {
        match (self.stun.first(), self.turn.first()) {
            (_, Some(relay)) => format!("Voice reaches across the internet, through {relay} where it must."),
            (Some(stun), None) => format!("Voice reaches most homes with {stun}; the others need a turn: server."),
            (None, None) => "Voice reaches only players on one network; --ice-server lets it go further.".to_owned(),
        }
    }

    /// The servers for one player, with a password that is new at `now`.
    pub(crate) fn ice_servers(&self, table: TableCode, MemberId(player): MemberId, now: Millis) -> Vec<IceServer> {
        let stun = (!self.stun.is_empty()).then(|| IceServer::new(self.stun.clone(), None));
        let turn = (!self.turn.is_empty()).then(|| {
            // coturn counts its quota by this name and logs it, so it is the player's own but doesn't show the code.
            let name = hex::encode(&self.sign(&format!("{table}/{player}"))[..8]);
            let username = format!("{}:{name}", now / 1000 + PASSWORD_SECONDS);
            let password = BASE64.encode(&self.sign(&username));
            IceServer::new(self.turn.clone(), Some((username, password)))
        });
        stun.into_iter().chain(turn).collect()
    }

    fn sign(&self, text: &str) -> [u8; 20] {
        let mac = Hmac::<Sha1>::new_from_slice(self.secret.as_bytes()).expect("HMAC takes a key of any length");
        mac.chain_update(text).finalize().into_bytes().into()
    }
}

/// A browser refuses to make any connection if one address is malformed, so that is found out at the start.
pub(crate) fn parse_ice_url(text: &str) -> Result<String, &'static str> {
    let url = text.trim();
    let server = match url.split_once(':') {
        Some(("stun", server)) => Some(server),
        Some(("turn" | "turns", server)) => {
            Some(server.strip_suffix("?transport=udp").or(server.strip_suffix("?transport=tcp")).unwrap_or(server))
        }
        _ => None,
    };
    let is_host_and_port = |server: Authority| {
        let port = server.port_u16().filter(|&port| port > 0).map(|port| format!(":{port}")).unwrap_or_default();
        !server.host().is_empty() && server.as_str() == format!("{}{port}", server.host())
    };
    if server.and_then(|server| server.parse().ok()).is_some_and(is_host_and_port) {
        Ok(url.to_owned())
    } else {
        Err("give stun:HOST, turn:HOST or turns:HOST, with :PORT if need be and no //, such as turn:pegs.example.org")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_that_a_browser_takes_are_accepted() {
        for url in ["stun:a.example", "stun:192.0.2.1:3478", "turn:[2001:db8::1]:80?transport=tcp", "turns:a.example"] {
            assert_eq!(parse_ice_url(&format!(" {url} ")).as_deref(), Ok(url));
        }
        let malformed = "a.example turn: turn::3478 turn://a.example turn:me:secret@a.example turn:a.example:x \
            turn:a.example:70000 turn:a.example:0 turn:a.example/ turn:a?transport=sctp stun:a?transport=tcp https:a";
        for url in malformed.split_whitespace() {
            assert!(parse_ice_url(url).is_err(), "{url}");
        }
    }

    #[test]
    fn each_player_has_a_name_of_their_own_and_a_password_that_expires() {
        let voice = Voice::new(vec!["turn:a.example".into()], Some("secret".into())).unwrap();
        let login = |table, player, now| {
            let [server] = &voice.ice_servers(TableCode::from_random(table), MemberId(player), now)[..] else {
                panic!("one server was given");
            };
            let (expiry, name) = server.username.as_deref().unwrap().split_once(':').unwrap();
            (expiry.to_owned(), name.to_owned(), server.credential.clone())
        };
        let (first, later) = (login(1, 1, 1_000_000), login(1, 1, 1_060_000));
        assert_eq!((&*first.0, &*later.0), ("1900", "1960"));
        assert!(first.1 == later.1 && first.2 != later.2);
        assert!(first.1 != login(1, 2, 0).1 && first.1 != login(2, 1, 0).1);
    }
}
