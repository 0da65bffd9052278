//! What a messenger shows beside a link. It runs no script, so the server writes this into the page.

use axum::http::{HeaderMap, header};
use pegs_protocol::TableInfo;

struct Words {
    game: &'static str,
    /// Follows the host's name.
    invites: &'static str,
    description: &'static str,
}

const ENGLISH: Words = Words {
    game: "Pegs and Jokers",
    invites: "invites you to play Pegs and Jokers",
    description: "Play Pegs and Jokers with family and friends. A name is all you need.",
};
const AZERBAIJANI: Words = Words {
    game: "Daşlar və Jokerlər",
    invites: "sizi “Daşlar və Jokerlər” oynamağa dəvət edir",
    description: "Ailəniz və dostlarınızla oynayın. Yalnız adınız lazımdır.",
};

pub(super) fn inviter(table: &TableInfo) -> Option<&str> {
    Some(&table.seats.get(&table.away_host.or(table.host)?)?.name)
}

pub(super) fn fill(template: &str, origin: &str, inviter: Option<&str>, request: &HeaderMap) -> String {
    let words = words(request);
    let title = inviter.map_or_else(|| words.game.to_owned(), |name| format!("{name} {}", words.invites));
    // The name goes in last, so that one which looks like a placeholder stays as it is.
    template
        .replace("{{origin}}", &escape(origin))
        .replace("{{description}}", words.description)
        .replace("{{title}}", &escape(&title))
}

/// In the first of the reader's languages that we have. Many messengers fetch a preview from the sender's device.
fn words(request: &HeaderMap) -> Words {
    let languages = request.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let known = languages.split(',').find_map(|tag| match tag.trim().split(['-', ';']).next() {
        Some("en") => Some(ENGLISH),
        Some("az") => Some(AZERBAIJANI),
        _ => None,
    });
    known.unwrap_or(ENGLISH)
}

/// For a double-quoted attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;").replace('>', "&gt;")
}
