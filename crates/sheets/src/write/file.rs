//! An output file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use repliq_core::{Error, ErrorCode, Result};
use tempfile::{Builder, TempPath};

/// A file that takes its place only when it is [committed](Self::commit). Until then, and if the
/// program fails or is stopped, any file of that name stays as it was and can still be read.
///
/// ```
/// use std::io::Write;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("answers.csv");
/// let mut file = repliq_sheets::OutputFile::create(&path)?;
/// file.write_all(b"p\n")?;
/// assert!(!path.exists());
/// file.commit()?;
/// assert_eq!(std::fs::read(&path)?, b"p\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct OutputFile {
    file: File,
    path: PathBuf,
    draft: Draft,
    /// How much has been written, if it replaces a file.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    replacing: Option<u64>,
}

enum Draft {
    /// A device or a pipe, which cannot be replaced.
    None,
    /// A file with no name, of which nothing is left even if the program is killed.
    #[cfg(target_os = "linux")]
    Unnamed,
    Named(TempPath),
}

impl OutputFile {
    /// Starts a file. If `path` is a link, its target is what gets replaced.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        Self::start(path.as_ref()).map_err(|cause| refusal(path.as_ref(), &cause))
    }

    /// Writes a whole file at once.
    pub fn save(path: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
        let mut file = Self::create(&path)?;
        file.write_all(bytes).map_err(|cause| refusal(path.as_ref(), &cause))?;
        file.commit()
    }

    /// Says that the file to be replaced will not be read, so that the memory which caches it can
    /// serve the new one. The file itself is untouched.
    pub fn release_old(&self) {
        #[cfg(target_os = "linux")]
        if let Some(Ok(old)) = self.replacing.map(|_| File::open(&self.path)) {
            rustix::fs::fadvise(old, 0, None, rustix::fs::Advice::DontNeed).ok();
        }
    }

    /// Puts the file in its place.
    pub fn commit(self) -> Result<()> {
        let draft = match self.draft {
            Draft::None => return Ok(()),
            #[cfg(target_os = "linux")]
            Draft::Unnamed => unnamed::name(&self.file, folder(&self.path)),
            // A network drive, which has no unnamed files, may report a full disk only now.
            Draft::Named(draft) => self.file.sync_data().map(|()| draft),
        };
        drop(self.file);
        draft
            .and_then(|draft| Ok(draft.persist(&self.path)?))
            .map_err(|cause| refusal(&self.path, &cause))
    }

    fn start(path: &Path) -> io::Result<Self> {
        let existing = match File::options().write(true).open(path) {
            Ok(file) => Some((file.metadata()?, file)),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            Err(cause) => return Err(cause),
        };
        let (path, permissions) = match existing {
            Some((kind, file)) if !kind.is_file() => {
                return Ok(Self { file, path: path.into(), draft: Draft::None, replacing: None });
            }
            Some((metadata, _)) => (fs::canonicalize(path)?, Some(metadata.permissions())),
            None => (path.into(), None),
        };
        let (file, draft) = draft_in(folder(&path))?;
        let replacing = permissions.is_some().then_some(0);
        permissions.map(|permissions| file.set_permissions(permissions)).transpose()?;
        Ok(Self { file, path, draft, replacing })
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file.write(bytes)?;
        // Linux sends a file to the disk before it lets it replace another. This advice starts
        // that now, so that it goes on beside the work.
        #[cfg(target_os = "linux")]
        if let Some(written) = &mut self.replacing {
            const STEP: u64 = 2 << 20;
            let from = *written / STEP * STEP;
            *written += count as u64;
            if let Ok(length) = (*written / STEP * STEP - from).try_into() {
                rustix::fs::fadvise(&self.file, from, Some(length), rustix::fs::Advice::DontNeed)
                    .ok();
            }
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn draft_in(folder: &Path) -> io::Result<(File, Draft)> {
    #[cfg(target_os = "linux")]
    if let Some(file) = unnamed::create(folder) {
        return Ok((file, Draft::Unnamed));
    }
    fs::metadata(folder)?;
    let (file, path) = Builder::new().make_in(folder, |path| File::create_new(path))?.into_parts();
    Ok((file, Draft::Named(path)))
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn refusal(path: &Path, cause: &io::Error) -> Error {
    Error::new(ErrorCode::Io, format!("cannot write {}: {cause}", path.display()))
}

/// `O_TMPFILE`, as open(2) describes it.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{Builder, File, Path, TempPath, io};

    /// `None` where the file system has no such files, or they could not be given a name.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?);
        Path::new(&handle(&file)).exists().then_some(file)
    }

    pub fn name(file: &File, folder: &Path) -> io::Result<TempPath> {
        let link = |path: &Path| {
            Ok(rustix::fs::linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
        };
        Ok(Builder::new().make_in(folder, link)?.into_temp_path())
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}
