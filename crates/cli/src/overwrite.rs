//! Keeping a program from writing over its own input.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// Whether writing to `output` would destroy `input`: both are one regular file, by any two names.
/// An `input` of `-` is the file that stdin was redirected from, if any.
pub fn would_overwrite(output: &Path, input: &Path) -> bool {
    let input = if input.as_os_str() == "-" {
        Path::new("/dev/stdin")
    } else {
        input
    };
    let identity = |path| {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some((file.dev(), file.ino()))
    };
    identity(input).is_some_and(|input| Some(input) == identity(output))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_through_links() {
        let folder = tempfile::tempdir().unwrap();
        let [map, hard, soft, copy] =
            ["map", "hard", "soft", "copy"].map(|f| folder.path().join(f));
        fs::write(&map, "O.X").unwrap();
        fs::hard_link(&map, &hard).unwrap();
        std::os::unix::fs::symlink(&map, &soft).unwrap();
        fs::copy(&map, &copy).unwrap();
        assert!(would_overwrite(&hard, &map) && would_overwrite(&soft, &map));
        assert!(!would_overwrite(&copy, &map));
        assert!(!would_overwrite("/dev/null".as_ref(), "/dev/null".as_ref()));
    }
}
