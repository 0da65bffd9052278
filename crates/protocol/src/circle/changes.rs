//! The list of who did what, from which an organiser can undo it.

bodies! {
    /// The answer to `GET /api/circles/{code}/changes`.
    pub struct ChangeList {
        pub title: String,
        pub changes: Vec<PastChange>,
    }

    /// Something that was done in the last 30 days. Names are as they were then.
    pub struct PastChange {
        pub id: u64,
        pub at: u64,
        pub by: String,
        #[serde(flatten)]
        pub what: WhatChanged,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub undone_by: Option<String>,
    }

    /// What was done.
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum WhatChanged {
        Deleted,
        Removed { name: String },
        Erased { name: String },
        Merged { name: String, into: String },
        Renamed { name: String, to: String },
        Dismissed { name: String },
        Struck { game: u64 },
        GaveLine { line: String, to: String },
        ReplacedTally,
        EndedSeason { name: String },
        RemovedSeason { name: String },
        Configured { settings: Vec<String> },
    }
}
