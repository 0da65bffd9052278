//! Which endpoints may be sent to. A stranger chooses the URL, so it must not lead into the server's own network.

use axum::http::Uri;

/// The browsers' own push services. A leading dot stands for any subdomain.
const KNOWN: [&str; 5] = [
    "fcm.googleapis.com",         // stable Chrome
    "jmt17.google.com",           // other builds of Chromium
    ".push.services.mozilla.com", // Firefox
    ".push.apple.com",            // Safari
    ".notify.windows.com",        // Edge
];
const MAX_ENDPOINT_BYTES: usize = 2000;

/// The known push services, and the origins that the operator has added.
pub(super) struct PushHosts(pub(super) Vec<String>);

/// An address at a push service that is allowed.
pub(super) struct Endpoint {
    pub(super) uri: Uri,
    pub(super) origin: String,
}

impl PushHosts {
    pub(super) fn allow(&self, endpoint: &str) -> Option<Endpoint> {
        let uri: Uri = endpoint.parse().ok().filter(|_| endpoint.len() <= MAX_ENDPOINT_BYTES)?;
        let (scheme, authority) = (uri.scheme_str()?, uri.authority()?.as_str().to_ascii_lowercase());
        // An authority with a port or a user name fails this check.
        let is_host_name = authority.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
        let fits = |known: &&str| if known.starts_with('.') { authority.ends_with(known) } else { authority == *known };
        let is_known = scheme == "https" && is_host_name && KNOWN.iter().any(fits);
        let origin = format!("{scheme}://{authority}");
        (is_known || self.0.iter().any(|added| added.eq_ignore_ascii_case(&origin))).then_some(Endpoint { uri, origin })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_services_and_added_origins_are_allowed() {
        let hosts = PushHosts(vec!["http://push.example:81".into()]);
        for origin in [
            "https://fcm.googleapis.com",
            "https://jmt17.google.com",
            "https://updates.push.services.mozilla.com",
            "https://web.push.apple.com",
            "https://wns2-par02p.notify.windows.com",
            "http://push.example:81",
        ] {
            assert_eq!(hosts.allow(&format!("{origin}/a/b?c=d")).map(|it| it.origin).as_deref(), Some(origin));
        }
        for endpoint in [
            "http://fcm.googleapis.com/a",
            "https://fcm.googleapis.com:8443/a",
            "https://fcm.googleapis.com.example/a",
            "https://sites.google.com/a",
            "https://notfcm.googleapis.com/a",
            "https://fcm.googleapis.com@other.example/a",
            "https://user@web.push.apple.com/a",
            "https://other.example/.push.apple.com",
            "https://other.example#.push.apple.com",
            "https://notpush.apple.com/a",
            "https://192.0.2.1/a",
            "http://push.example/a",
            "https://push.example:81/a",
            "/a",
            "",
            &format!("https://fcm.googleapis.com/{}", "a".repeat(MAX_ENDPOINT_BYTES)),
        ] {
            assert!(hosts.allow(endpoint).is_none(), "{endpoint}");
        }
    }
}
