//! Whom a limit is counted against.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;
use pegs_access::Fingerprint;
use pegs_protocol::TableCode;

/// An IPv4 address, or an IPv6 /64, since one household has a whole one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Address(IpAddr);

impl Address {
    /// Stands for everyone who is not tracked singly.
    pub(super) const OTHERS: Self = Self(IpAddr::V6(Ipv6Addr::from_bits(1)));

    /// The client behind a request: going back through `X-Forwarded-For`, the first hop that is no trusted proxy.
    pub(crate) fn of_request(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> Self {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        let mut client = peer;
        while is_proxy(client, proxies)
            && let Some(hop) = hops.next().and_then(parse_hop)
        {
            client = hop;
        }
        client.into()
    }

    /// What a table or a circle may store of it.
    pub(crate) fn fingerprint_at(self, place: TableCode) -> Fingerprint {
        Fingerprint::of(place, &self.0.to_string())
    }
}

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            v4 @ IpAddr::V4(_) => v4,
        })
    }
}

pub(crate) fn is_proxy(ip: IpAddr, proxies: &[IpNet]) -> bool {
    proxies.iter().any(|proxy| proxy.contains(&ip.to_canonical()))
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().ok().or_else(|| hop.parse().as_ref().map(SocketAddr::ip).ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(peer: &str, forwarded: &str) -> Address {
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", forwarded.parse().unwrap());
        Address::of_request(peer.parse().unwrap(), &headers, &["192.0.2.0/24".parse().unwrap()])
    }

    fn address(ip: &str) -> Address {
        ip.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn only_a_trusted_proxy_is_believed_and_only_for_the_hop_it_added() {
        assert_eq!(client("198.51.100.1", "203.0.113.9"), address("198.51.100.1"));
        assert_eq!(client("192.0.2.1", "203.0.113.1, 203.0.113.9"), address("203.0.113.9"));
        assert_eq!(client("::ffff:192.0.2.1", "203.0.113.9:4711, 192.0.2.7"), address("203.0.113.9"));
        assert_eq!(client("192.0.2.1", "nonsense"), address("192.0.2.1"));
    }

    #[test]
    fn ipv6_counts_by_its_first_64_bits() {
        assert_eq!(address("2001:db8:0:1::1"), address("2001:db8:0:1:ffff::2"));
        assert_ne!(address("2001:db8:0:1::1"), address("2001:db8:0:2::1"));
        assert_ne!(address("::ffff:203.0.113.1"), address("::ffff:203.0.113.2"));
    }
}
