//! Unpacking a `.zip` or a `.tar.gz`, inside one folder and within the limits of a hand-in.

use std::fs::{self, File, Permissions};
use std::io::{self, BufReader, Read};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Component, Path, PathBuf};

use flate2::read::MultiGzDecoder;

use crate::files::{MOST_BYTES, check_limits};

const ZIP: &str = ".zip";
const ENDINGS: [&str; 3] = [ZIP, ".tar.gz", ".tgz"];
const LONGEST_LINK: u64 = 4096;

/// The name of the archive at `path` without its ending, if it has an archive's.
pub(crate) fn stem(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy();
    let ending = ENDINGS
        .iter()
        .find(|&ending| name.to_ascii_lowercase().ends_with(ending))?;
    Some(name[..name.len() - ending.len()].to_owned())
}

pub(crate) fn unpack(archive: &Path, folder: &Path) -> io::Result<()> {
    let file = BufReader::new(File::open(archive)?);
    let mut target = Target {
        folder,
        files: 0,
        bytes: 0,
        links: Vec::new(),
    };
    if archive
        .to_string_lossy()
        .to_ascii_lowercase()
        .ends_with(ZIP)
    {
        let mut zip = zip::ZipArchive::new(file)?;
        check_limits(
            zip.len(),
            zip.decompressed_size()
                .unwrap_or(0)
                .try_into()
                .unwrap_or(u64::MAX),
        )?;
        for index in 0..zip.len() {
            let mut item = zip.by_index(index)?;
            // Some programs on Windows write their own separator.
            let path = PathBuf::from(String::from_utf8_lossy(item.name_raw()).replace('\\', "/"));
            if item.is_symlink() {
                target.link(
                    &path,
                    io::read_to_string((&mut item).take(LONGEST_LINK))?.into(),
                )?;
            } else if !path.to_string_lossy().ends_with('/') {
                target.file(&path, item.unix_mode().unwrap_or(0), item.size(), &mut item)?;
            }
        }
    } else {
        // Headers count too, so that an archive of nothing else ends as well.
        let mut tar = tar::Archive::new(MultiGzDecoder::new(file).take(2 * MOST_BYTES));
        for item in tar.entries()? {
            let mut item = item?;
            let (path, kind) = (item.path()?.into_owned(), item.header().entry_type());
            match item.link_name()?.map(|to| to.into_owned()) {
                Some(to) if kind.is_symlink() => target.link(&path, to)?,
                Some(to) => {
                    let original = target.place_for(&to)?;
                    target.file(
                        &path,
                        0o755,
                        original.metadata()?.len(),
                        File::open(original)?,
                    )?;
                }
                None if kind.is_file() => {
                    target.file(&path, item.header().mode()?, item.size(), &mut item)?
                }
                None => {}
            }
        }
        // Only its last bytes show that it is whole.
        io::copy(&mut tar.into_inner(), &mut io::sink())?;
    }
    target.finish()
}

struct Target<'a> {
    folder: &'a Path,
    files: usize,
    bytes: u64,
    /// These are made last, so that nothing is written through one.
    links: Vec<(PathBuf, PathBuf)>,
}

impl Target<'_> {
    fn file(&mut self, path: &Path, mode: u32, length: u64, content: impl Read) -> io::Result<()> {
        self.bytes = self.bytes.saturating_add(length);
        let mut file = File::create(self.place_for(path)?)?;
        io::copy(&mut content.take(length), &mut file)?;
        file.set_permissions(Permissions::from_mode(0o644 | mode & 0o111))
    }

    fn link(&mut self, path: &Path, to: PathBuf) -> io::Result<()> {
        let place = self.place_for(path)?;
        self.links.push((place, to));
        Ok(())
    }

    fn place_for(&mut self, path: &Path) -> io::Result<PathBuf> {
        self.files += 1;
        check_limits(self.files, self.bytes)?;
        if !path
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            return Err(io::Error::other(format!(
                "{} would lie outside its folder",
                path.display()
            )));
        }
        let place = self.folder.join(path);
        fs::create_dir_all(place.parent().unwrap_or(self.folder))?;
        Ok(place)
    }

    /// Each link's folder was made as a real one, so a link can only fail to take the place of another's.
    fn finish(self) -> io::Result<()> {
        self.links
            .iter()
            .try_for_each(|(place, to)| symlink(to, place))
    }
}
