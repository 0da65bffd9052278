//! Writing JSON Merge Patches (RFC 7396) straight from two values of a view.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use pegs_engine::{Card, Place, Rules, Seat, Seed, SeedHash, TableSize, Team, Teams};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    Colour, Kind, Level, MemberId, Pace, PhaseName, RankPowers, RequestKind, Sheet, SmallMap, Status, TableCode,
    TableKind,
};

/// A value that can say how it differs from an earlier one.
///
/// ```
/// use std::collections::BTreeMap;
///
/// use pegs_protocol::MergePatch;
///
/// let mut json = Vec::new();
/// BTreeMap::from([(2, true), (3, false)]).write_patch(&BTreeMap::from([(1, true), (2, true)]), &mut json);
/// assert_eq!(json, br#"{"1":null,"3":false}"#);
/// ```
pub trait MergePatch: Serialize + PartialEq {
    /// Appends the patch that turns `before` into this. The default, the whole value, suits all but JSON objects.
    fn write_patch(&self, _before: &Self, json: &mut Vec<u8>) {
        append(json, self);
    }
}

/// Writes the members of one JSON object, between braces that the caller writes.
#[derive(Debug)]
pub struct PatchWriter<'a>(pub &'a mut Vec<u8>);

impl PatchWriter<'_> {
    /// Writes a member's patch, if it has changed.
    pub fn compare<T: MergePatch>(&mut self, key: &str, before: &T, after: &T) {
        if before != after {
            self.key(key);
            after.write_patch(before, self.0);
        }
    }

    /// Writes a member as it is.
    pub fn put(&mut self, key: &str, value: &impl Serialize) {
        self.key(key);
        append(self.0, value);
    }

    fn key(&mut self, key: &(impl Serialize + ?Sized)) {
        if self.0.last() != Some(&b'{') {
            self.0.push(b',');
        }
        let start = self.0.len();
        append(self.0, key);
        if self.0[start] != b'"' {
            self.0.insert(start, b'"');
            self.0.push(b'"');
        }
        self.0.push(b':');
    }
}

fn append(json: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    serde_json::to_writer(json, value).expect("a view's keys are all strings or numbers");
}

/// Declares a struct of the view together with its [`MergePatch`], so that no field can be left out of a diff.
macro_rules! patchable {
    (
        $(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident $(as $key:literal)?: $type:ty,)+ }
        $(not_sent { $(#[$unsent_meta:meta])* pub $unsent:ident: $unsent_type:ty, })?
    ) => {
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
        #[allow(missing_docs, reason = "docs/protocol.md explains the fields")]
        $(#[$meta])*
        pub struct $name {
            $($(#[$field_meta])* $(#[serde(rename = $key)])? pub $field: $type,)+
            $($(#[$unsent_meta])* #[serde(skip)] pub $unsent: $unsent_type,)?
        }

        impl $crate::MergePatch for $name {
            fn write_patch(&self, before: &Self, json: &mut Vec<u8>) {
                json.push(b'{');
                let mut object = $crate::PatchWriter(json);
                $(object.compare([$($key,)? stringify!($field)][0], &before.$field, &self.$field);)+
                json.push(b'}');
            }
        }
    };
}
pub(crate) use patchable;

macro_rules! sent_whole {
    ($($type:ty),+) => { $(impl MergePatch for $type {})+ };
}
sent_whole!(bool, u16, u32, u64, usize, String);
sent_whole!(Card, Place, Seat, Seed, SeedHash, TableSize, Team, Teams);
sent_whole!(Colour, Kind, Level, MemberId, Pace, PhaseName, RequestKind, Status, TableCode, TableKind);

impl<T: Serialize + PartialEq> MergePatch for Vec<T> {}
impl<T: Serialize + PartialEq, const N: usize> MergePatch for ArrayVec<T, N> {}

impl<T: MergePatch> MergePatch for Option<T> {
    fn write_patch(&self, before: &Self, json: &mut Vec<u8>) {
        match (before, self) {
            (Some(before), Some(after)) => after.write_patch(before, json),
            _ => append(json, self),
        }
    }
}

impl<K: Serialize + Ord, V: MergePatch> MergePatch for BTreeMap<K, V> {
    fn write_patch(&self, before: &Self, json: &mut Vec<u8>) {
        patch_map(before.iter(), self.iter(), json);
    }
}

impl<K: Serialize + Ord, V: MergePatch> MergePatch for SmallMap<K, V> {
    fn write_patch(&self, before: &Self, json: &mut Vec<u8>) {
        patch_map(before.iter(), self.iter(), json);
    }
}

/// Both maps come in the order of their keys.
fn patch_map<'a, K: Serialize + Ord + 'a, V: MergePatch + 'a>(
    before: impl Iterator<Item = (&'a K, &'a V)>,
    after: impl Iterator<Item = (&'a K, &'a V)>,
    json: &mut Vec<u8>,
) {
    json.push(b'{');
    let (mut before, mut after) = (before.peekable(), after.peekable());
    while let Some(key) = before.peek().into_iter().chain(after.peek()).map(|&(key, _)| key).min() {
        let old = before.next_if(|&(next, _)| next == key).map(|(_, value)| value);
        let new = after.next_if(|&(next, _)| next == key).map(|(_, value)| value);
        if old != new {
            PatchWriter(json).key(key);
            new.write_patch(&old, json);
        }
    }
    json.push(b'}');
}

impl<T: MergePatch> MergePatch for &T {
    fn write_patch(&self, before: &Self, json: &mut Vec<u8>) {
        T::write_patch(self, before, json);
    }
}

macro_rules! replaced_whole {
    ($($type:ty),+) => {$(
        impl MergePatch for $type {
            fn write_patch(&self, before: &Self, json: &mut Vec<u8>) {
                append(json, &replacement(json!(before), json!(self)));
            }
        }
    )+};
}
replaced_whole!(Rules, Sheet, RankPowers);

/// For objects that leave fields out: all that `after` has, and at every depth `null` for what it no longer has.
fn replacement(before: Value, after: Value) -> Value {
    let (Value::Object(before), Value::Object(mut patch)) = (before, after.clone()) else { return after };
    for (key, old) in before {
        let new = patch.entry(key).or_insert(Value::Null);
        *new = replacement(old, new.take());
    }
    patch.into()
}
