//! The contact that a push service is given for this server: the `sub` claim of RFC 8292.
//!
//! Apple refuses every message whose contact is missing or is not at a public domain.

use axum::http::Uri;

/// For a site with no public name. RFC 2606 reserves this domain for examples, so the address is nobody's.
const PLACEHOLDER: &str = "mailto:noreply@example.com";

/// Top-level names that are reserved, or that home networks use.
const PRIVATE_ENDINGS: [&str; 11] =
    ["arpa", "corp", "example", "home", "internal", "invalid", "lan", "local", "localdomain", "localhost", "test"];

/// Reads the value of `--push-contact`.
pub(crate) fn parse_contact(text: &str) -> Result<String, &'static str> {
    let text = text.trim();
    let contact = if text.starts_with("https://") {
        public_host(text).map(|_| text.to_owned())
    } else {
        let address = text.strip_prefix("mailto:").unwrap_or(text);
        let is_plain =
            |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_graphic() && byte != b':');
        let parts = address.split_once('@').filter(|&(name, domain)| is_plain(name) && is_public(domain));
        parts.map(|_| format!("mailto:{address}"))
    };
    contact.ok_or("give an email address or an https:// address at a public domain; Apple refuses any other")
}

/// The contact when the operator has given none. `site` is the address at which the browser subscribed.
pub(super) fn default_contact(site: &str) -> String {
    public_host(site).map_or_else(|| PLACEHOLDER.to_owned(), |host| format!("https://{host}"))
}

fn public_host(url: &str) -> Option<String> {
    url.parse::<Uri>().ok()?.host().filter(|host| is_public(host)).map(str::to_owned)
}

fn is_public(domain: &str) -> bool {
    let is_label = |label: &str| !label.is_empty() && label.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
    let Some((_, ending)) = domain.rsplit_once('.') else { return false };
    // Only an IP address ends in a number.
    domain.split('.').all(is_label)
        && ending.starts_with(char::is_alphabetic)
        && !PRIVATE_ENDINGS.iter().any(|private| private.eq_ignore_ascii_case(ending))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_public_site_is_its_own_contact() {
        for site in ["https://pegs.example.org", "http://pegs.example.org:8080"] {
            assert_eq!(default_contact(site), "https://pegs.example.org");
        }
        for host in ["localhost:8080", "pegs.LocalHost", "pi", "pi.local", "pi.home.arpa", "192.168.1.5", "[::1]", ""] {
            assert_eq!(default_contact(&format!("https://{host}")), PLACEHOLDER, "{host}");
        }
    }

    #[test]
    fn a_given_contact_is_an_email_or_https_address_at_a_public_domain() {
        for (given, contact) in [
            (" host@example.org ", "mailto:host@example.org"),
            ("mailto:host@example.org", "mailto:host@example.org"),
            ("https://example.org/club", "https://example.org/club"),
        ] {
            assert_eq!(parse_contact(given).as_deref(), Ok(contact));
        }
        for given in
            ["me@localhost", "mailto: me@example.org", "@example.org", "http://example.org", "https://10.0.0.1"]
        {
            assert!(parse_contact(given).is_err(), "{given}");
        }
    }
}
