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
        let content = fs::read(entry.path())?;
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
