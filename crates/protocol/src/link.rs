//! The link to a table's call.

use crate::{Error, Reason};

/// The longest call link.
pub const MAX_LINK_BYTES: usize = 1000;

/// A link that is safe to offer as a button: `https`, and with a host that is what it looks like.
///
/// ```
/// use pegs_protocol::clean_link;
///
/// assert_eq!(clean_link(" HTTPS://meet.example.org/a?b#c\n").unwrap(), "https://meet.example.org/a?b#c");
/// for bad in ["http://example.org", "javascript:alert(1)", "https://", "https://example.org@evil.example", "https://a b"] {
///     assert!(clean_link(bad).is_err(), "{bad}");
/// }
/// ```
pub fn clean_link(typed: &str) -> Result<String, Error> {
    let link = url::Url::parse(typed.trim()).ok().filter(|link| {
        link.scheme() == "https"
            && link.username().is_empty()
            && link.password().is_none()
            && link.as_str().len() <= MAX_LINK_BYTES
    });
    link.map(String::from).ok_or_else(|| Reason::BadLink.into())
}
