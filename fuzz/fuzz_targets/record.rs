//! A file is read or refused, what is read survives being saved again, and checking it never panics.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(record) = pegs_record::read(bytes) else { return };
    let saved = serde_json::to_vec(&record).expect("a record is JSON");
    assert_eq!(pegs_record::read(&saved).as_ref(), Ok(&record));
    drop(pegs_record::verify_record(&record));
});
