//! Embeds `web/` in the binary, each file plain and compressed, and names the whole by its hash.

use std::{env, error::Error, fmt::Write as _, fs, io::Write as _, path::PathBuf};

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
    for (index, entry) in WalkDir::new(&web).sort_by_file_name().into_iter().enumerate() {
        let entry = entry?;
        let name = entry.path().strip_prefix(&web)?.to_string_lossy().replace('\\', "/");
        if !entry.file_type().is_file() || name.ends_with(".d.ts") {
            continue;
        }
        let content = match entry.path().extension() {
            Some(extension) if extension == "js" => without_jsdoc(&fs::read_to_string(entry.path())?).into_bytes(),
            _ => fs::read(entry.path())?,
        };
        hash.update(format!("{name}\0{}\0", content.len()));
        hash.update(&content);

        let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
        gzip.write_all(&content)?;
        let (plain_path, gzip_path) = (out.join(index.to_string()), out.join(format!("{index}.gz")));
        fs::write(&plain_path, content)?;
        fs::write(&gzip_path, gzip.finish()?)?;
        writeln!(
            files,
            "Asset {{ path: {name:?}, plain: include_bytes!({plain_path:?}), gzip: include_bytes!({gzip_path:?}) }},"
        )?;
    }
    fs::write(out.join("assets.rs"), format!("&[{files}]"))?;
    println!("cargo::rustc-env=WEB_BUILD={}", hex::encode(&hash.finalize()[..6]));
    Ok(())
}

/// Blanks the JSDoc comments that have their lines to themselves: a browser has no use for them, and they are much
/// of the page's weight. Line numbers stay as they are.
fn without_jsdoc(script: &str) -> String {
    let mut kept = String::new();
    let mut rest = script;
    while let Some(line) = rest.split_inclusive('\n').next() {
        let comment = line.trim_start().starts_with("/**").then(|| rest.split_once("*/")).flatten();
        match comment.filter(|(_, after)| after.starts_with('\n')) {
            Some((comment, after)) => {
                kept.extend(comment.matches('\n'));
                rest = after;
            }
            None => {
                kept.push_str(line);
                rest = &rest[line.len()..];
            }
        }
    }
    kept
}
