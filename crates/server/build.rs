//! Embeds `web/` in the binary, each file as it is written and in two compressions, and names the whole by its hash.

use std::{
    collections::BTreeMap,
    env,
    error::Error,
    fmt::Write as _,
    fs,
    io::Write as _,
    path::{Path, PathBuf},
};

use brotli::CompressorWriter;
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    // `include_dir!` embeds the migrations, but doesn't tell Cargo to watch for new ones.
    println!("cargo::rerun-if-changed=../../migrations");
    println!("cargo::rerun-if-changed=../../web");
    let web = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../../web");
    let out = PathBuf::from(env::var("OUT_DIR")?);

    let mut hash = Sha256::new();
    let mut files = String::new();
    for (name, content) in served_files(&web)? {
        hash.update(format!("{name}\0{}\0", content.len()));
        hash.update(&content);

        // Named by content, so that only the files that have changed are compressed again.
        let plain = out.join(hex::encode(&Sha256::digest(&content)[..16]));
        let (gzip, brotli) = (plain.with_extension("gz"), plain.with_extension("br"));
        if !plain.exists() {
            let mut gzipped = GzEncoder::new(Vec::new(), Compression::best());
            gzipped.write_all(&content)?;
            fs::write(&gzip, gzipped.finish()?)?;
            let mut compressed = CompressorWriter::new(Vec::new(), 4096, 11, 18);
            compressed.write_all(&content)?;
            fs::write(&brotli, compressed.into_inner())?;
            fs::write(&plain, content)?;
        }
        let [plain, gzip, brotli] = [plain, gzip, brotli].map(|path| format!("include_bytes!({path:?})"));
        let compressed = format!(r#"[("br", {brotli}), ("gzip", {gzip})]"#);
        writeln!(files, "Embedded {{ path: {name:?}, plain: {plain}, compressed: {compressed} }},")?;
    }
    fs::write(out.join("embedded.rs"), format!("&[{files}]"))?;
    println!("cargo::rustc-env=WEB_BUILD={}", hex::encode(&hash.finalize()[..6]));
    Ok(())
}

/// The content of each file, by its path below `web`. Type declarations are only for checking the source.
fn served_files(web: &Path) -> Result<BTreeMap<String, Vec<u8>>, Box<dyn Error>> {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(web) {
        let entry = entry?;
        let name = entry.path().strip_prefix(web)?.to_string_lossy().replace('\\', "/");
        if entry.file_type().is_file() && !name.ends_with(".d.ts") {
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(files)
}
