//! What is kept when someone reports a name or a line of chat.

use pegs_protocol::{Error, ErrorCode, MemberId, NewReport};

use crate::Table;

/// The table's own copy of what was reported, so that a report can't put words in anyone's mouth.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reported {
    /// Whose it is.
    pub member: MemberId,
    /// Their name.
    pub name: String,
    /// The line; none if it is the name that was reported.
    pub line: Option<String>,
}

impl Table {
    /// What a report is about, if the table still shows it.
    pub fn reported(&self, report: &NewReport) -> Result<Reported, Error> {
        let found = match *report {
            NewReport { member: Some(member), line: None } => {
                self.name_of(member).map(|name| Reported { member, name: name.to_owned(), line: None })
            }
            NewReport { member: None, line: Some(key) } => {
                self.chat.lines.iter().find(|&(seq, _)| seq == key).and_then(|(_, kept)| {
                    let said = kept.shown.line.clone();
                    Some(Reported { member: kept.shown.member?, name: said.name, line: Some(said.text) })
                })
            }
            _ => return Err(Error::bad_request("a report has either a `member` or a `line`")),
        };
        found.ok_or_else(|| Error::new(ErrorCode::NotFound, "this table no longer shows that name or line"))
    }
}
