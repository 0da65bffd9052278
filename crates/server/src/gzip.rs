//! Gzip in memory, for answers that are built once and sent many times.

use std::io::{self, Read, Write};

use axum::body::Bytes;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

pub(crate) fn compress(plain: &[u8]) -> io::Result<Bytes> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(plain)?;
    gzip.finish().map(Bytes::from)
}

pub(crate) fn decompress(gzip: &[u8]) -> io::Result<Bytes> {
    let mut plain = Vec::new();
    GzDecoder::new(gzip).read_to_end(&mut plain)?;
    Ok(plain.into())
}
