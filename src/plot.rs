//! Saving a figure.

use std::path::{Path, PathBuf};

use repliq_core::{Error, ErrorCode, Result};
use repliq_figure::Figure;
use repliq_sheets::OutputFile;

/// A place to save a figure, whose name says whether it is SVG or PNG.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("trial.svg");
/// let answer = repliq::assess("HR 0.80 (95% CI 0.65 to 0.98)", &Default::default())?;
/// repliq::PlotFile::new(&path)?.save(&repliq::figure::assess(&answer))?;
///
/// assert!(repliq::PlotFile::new("trial.pdf").is_err());
/// # Ok::<(), repliq::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct PlotFile {
    path: PathBuf,
    encode: fn(&str) -> Result<Vec<u8>>,
}

impl PlotFile {
    /// Checks the name and the folder, so that a mistake in them is found before any work is done.
    pub fn new(path: impl Into<PathBuf>) -> Result<Self> {
        let path: PathBuf = path.into();
        let refuse = |error: Error| Err(error.help("for example: figure.svg").field("plot"));
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let encode: fn(&str) -> Result<Vec<u8>> = match extension.to_str() {
            Some("svg") => |svg| Ok(svg.into()),
            #[cfg(feature = "png")]
            Some("png") => repliq_figure::png,
            _ => {
                let kinds = if cfg!(feature = "png") { ".svg or .png" } else { ".svg" };
                return refuse(Error::unreadable(format!("a figure's name must end in {kinds}")));
            }
        };
        match path.parent().filter(|folder| *folder != Path::new("") && !folder.is_dir()) {
            Some(folder) => refuse(Error::new(
                ErrorCode::Io,
                format!("there is no folder {}", folder.display()),
            )),
            None => Ok(Self { path, encode }),
        }
    }

    /// Writes `figure` there. The file appears whole or not at all.
    pub fn save(&self, figure: &Figure) -> Result<()> {
        self.save_svg(&figure.svg())
    }

    /// [`save`](Self::save) for a figure that was kept as SVG.
    pub fn save_svg(&self, svg: &str) -> Result<()> {
        OutputFile::save(&self.path, &(self.encode)(svg)?).map_err(|error| error.field("plot"))
    }
}
