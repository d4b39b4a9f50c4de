//! Redraws the eleven figures of Llewelyn's two papers, and the manual's own, into
//! `docs/figures` or another folder: `cargo run --example gallery [FOLDER]`.

mod figures;

use std::path::PathBuf;

use repliq::PlotFile;

fn main() -> repliq::Result<()> {
    let usual = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/figures"));
    let folder = std::env::args_os().nth(1).map_or(usual, PathBuf::from);
    for (name, draw) in figures::ALL {
        let path = folder.join(name);
        PlotFile::new(&path)?.save(&draw()?)?;
        println!("{}", path.display());
    }
    Ok(())
}
