//! What came of the greedy client's deeds.

use std::{
    collections::BTreeMap,
    fmt::{self, Display},
};

use super::Deed;
use crate::load::Refusal;

#[derive(Default)]
pub struct Outcomes {
    pub begun: usize,
    pub done: BTreeMap<Deed, usize>,
    /// By cause.
    refused: BTreeMap<String, usize>,
    /// The first failure that was no refusal.
    pub first_error: Option<String>,
}

impl Outcomes {
    pub(super) fn note(&mut self, deed: Deed, outcome: anyhow::Result<()>) {
        let Err(error) = outcome else { return *self.done.entry(deed).or_default() += 1 };
        match error.downcast_ref::<Refusal>() {
            Some(refusal) => *self.refused.entry(refusal.cause.clone()).or_default() += 1,
            None => drop(self.first_error.get_or_insert_with(|| format!("{deed:?}: {error:#}"))),
        }
    }
}

impl Display for Outcomes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (done, refused): (usize, usize) = (self.done.values().sum(), self.refused.values().sum());
        let unanswered = self.begun - done - refused;
        write!(f, "of {} deeds {done} were done, {unanswered} unanswered and {refused} refused", self.begun)?;
        let causes: Vec<_> = self.refused.iter().map(|(cause, count)| format!("{count} `{cause}`")).collect();
        if causes.is_empty() { Ok(()) } else { write!(f, " ({})", causes.join(", ")) }
    }
}
