//! Gzip in memory, for the page and for large answers.

use std::io::{self, Read, Write};

use axum::body::Bytes;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use pegs_protocol::Error;
use serde::Serialize;

pub(crate) fn compress(plain: &[u8]) -> io::Result<Bytes> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(plain)?;
    gzip.finish().map(Bytes::from)
}

pub(crate) fn json(value: &impl Serialize) -> Result<Bytes, Error> {
    serde_json::to_vec(value).ok().and_then(|json| compress(&json).ok()).ok_or_else(Error::unavailable)
}

pub(crate) fn decompress(gzip: &[u8]) -> io::Result<Bytes> {
    let mut plain = Vec::new();
    GzDecoder::new(gzip).read_to_end(&mut plain)?;
    Ok(plain.into())
}
