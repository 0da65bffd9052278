//! Embeds `web/` in the binary, each file plain and in two compressions, and names the whole by its hash.

use std::{env, error::Error, fmt::Write as _, fs, io::Write as _, path::PathBuf};

use brotli::CompressorWriter;
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../../migrations");
    println!("cargo::rerun-if-changed=../../web");
    let web = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../../web");
    let out = PathBuf::from(env::var("OUT_DIR")?);

    let mut hash = Sha256::new();
    let mut files = String::new();
    for entry in WalkDir::new(&web).sort_by_file_name() {
        let entry = entry?;
        let name = entry.path().strip_prefix(&web)?.to_string_lossy().replace('\\', "/");
        if !entry.file_type().is_file() || name.ends_with(".d.ts") {
            continue;
        }
        let content = match entry.path().extension() {
            Some(extension) if extension == "js" || extension == "css" => {
                without_comments(&fs::read_to_string(entry.path())?).into_bytes()
            }
            _ => fs::read(entry.path())?,
        };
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
        writeln!(files, "Asset {{ path: {name:?}, plain: {plain}, gzip: {gzip}, brotli: {brotli} }},")?;
    }
    fs::write(out.join("assets.rs"), format!("&[{files}]"))?;
    println!("cargo::rustc-env=WEB_BUILD={}", hex::encode(&hash.finalize()[..6]));
    Ok(())
}

/// Drops indentation, and the comments that have their lines to themselves: a browser has no use for them, and they
/// are much of the page's weight. Line numbers stay as they are.
fn without_comments(source: &str) -> String {
    let mut kept = String::new();
    let mut rest = source;
    while let Some(line) = rest.split_inclusive('\n').next() {
        let code = line.trim_start_matches(' ');
        let comment = code.starts_with("/*").then(|| rest.split_once("*/")).flatten();
        match comment.filter(|(_, after)| after.starts_with('\n')) {
            Some((comment, after)) => {
                kept.extend(comment.matches('\n'));
                rest = after;
            }
            None => {
                kept.push_str(if code.starts_with("// ") { "\n" } else { code });
                rest = &rest[line.len()..];
            }
        }
    }
    kept
}
