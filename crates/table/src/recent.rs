//! The latest few items of a history, by `seq`.

use std::sync::Arc;

use arrayvec::ArrayVec;

/// At most `MOST` items, oldest first. A table is cloned for every move, so clones share all but the newest as a whole.
#[derive(Debug, Clone)]
pub(crate) struct Recent<T, const MOST: usize> {
    /// Its first items may have been pushed out by the `newer`.
    older: Arc<[(u64, Arc<T>)]>,
    newer: ArrayVec<(u64, Arc<T>), 8>,
}

impl<T, const MOST: usize> Default for Recent<T, MOST> {
    fn default() -> Self {
        Self { older: Arc::default(), newer: ArrayVec::new() }
    }
}

impl<T: PartialEq, const MOST: usize> PartialEq for Recent<T, MOST> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T, const MOST: usize> Recent<T, MOST> {
    pub(crate) fn push(&mut self, seq: u64, item: Arc<T>) {
        if self.newer.is_full() {
            *self = Self { older: self.items().cloned().collect(), newer: ArrayVec::new() };
        }
        self.newer.push((seq, item));
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(u64, &T) -> bool) {
        let kept = self.items().filter(|(seq, item)| keep(*seq, item));
        *self = Self { older: kept.cloned().collect(), newer: ArrayVec::new() };
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u64, &T)> {
        self.items().map(|(seq, item)| (*seq, &**item))
    }

    fn items(&self) -> impl Iterator<Item = &(u64, Arc<T>)> {
        let pushed_out = (self.older.len() + self.newer.len()).saturating_sub(MOST);
        self.older.iter().chain(&self.newer).skip(pushed_out)
    }

    /// The items that have gone since `before`, as `None`, and then those that are new.
    pub(crate) fn changes_since<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = (u64, Option<&'a T>)> {
        let gone = before.missing_from(self).map(|(seq, _)| (seq, None));
        gone.chain(self.missing_from(before).map(|(seq, item)| (seq, Some(item))))
    }

    fn missing_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u64, &'a T)> {
        let mut others = other.iter().map(|(seq, _)| seq).peekable();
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
