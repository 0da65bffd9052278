//! The latest few items of a history, by `seq`.

use std::{collections::VecDeque, sync::Arc};

/// At most `MOST` items, oldest first. Items are shared, so a clone is cheap.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Recent<T, const MOST: usize>(VecDeque<(u64, Arc<T>)>);

impl<T, const MOST: usize> Default for Recent<T, MOST> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T, const MOST: usize> Recent<T, MOST> {
    pub(crate) fn push(&mut self, seq: u64, item: Arc<T>) {
        if self.0.len() >= MOST {
            self.0.pop_front();
        }
        self.0.push_back((seq, item));
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(u64, &T) -> bool) {
        self.0.retain(|(seq, item)| keep(*seq, item));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u64, &T)> {
        self.0.iter().map(|(seq, item)| (*seq, &**item))
    }

    /// The items that have gone since `before`, as `None`, and then those that are new.
    pub(crate) fn changes_since<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = (u64, Option<&'a T>)> {
        let gone = before.missing_from(self).map(|(seq, _)| (seq, None));
        gone.chain(self.missing_from(before).map(|(seq, item)| (seq, Some(item))))
    }

    fn missing_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u64, &'a T)> {
        let mut others = other.0.iter().map(|(seq, _)| *seq).peekable();
        self.iter().filter(move |(seq, _)| {
            while others.next_if(|other| other < seq).is_some() {}
            others.peek() != Some(seq)
        })
    }
}

impl<T, const MOST: usize> FromIterator<(u64, T)> for Recent<T, MOST> {
    fn from_iter<I: IntoIterator<Item = (u64, T)>>(items: I) -> Self {
        let mut recent = Self::default();
        items.into_iter().for_each(|(seq, item)| recent.push(seq, Arc::new(item)));
        recent
    }
}
