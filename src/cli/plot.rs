//! `--plot`, which every command that has a figure shares.

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::figure::Figure;
use crate::{PlotFile, Result};

#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Plot {
    /// Also draw the answer, as an .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(PlotFile::new))]
    plot: Option<PlotFile>,
}

impl Plot {
    pub fn is_wanted(&self) -> bool {
        self.plot.is_some()
    }

    /// Draws and saves the figure, if one was asked for.
    pub fn save(&self, figure: impl FnOnce() -> Figure) -> Result<()> {
        self.plot.as_ref().map_or(Ok(()), |file| file.save(&figure()))
    }
}
