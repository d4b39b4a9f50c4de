//! `wasm-bindgen --target web`, and then xz, which leaves the page a fifth smaller than gzip does.
//!
//! The library of `wasm-bindgen` compiles in a fraction of the time of its command, and the lock
//! file keeps it at the version of the crate.

use std::error::Error;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use lzma_rust2::{XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = &arguments[..] else {
        return Err("give the WebAssembly module and the folder to write to".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).generate(folder)?;

    let mut packed = XzWriter::new(Vec::new(), XzOptions::with_preset(6))?;
    packed.write_all(&fs::read(folder.join("repliq_web_bg.wasm"))?)?;
    Ok(fs::write(folder.join("repliq_web_bg.wasm.xz"), packed.finish()?)?)
}
