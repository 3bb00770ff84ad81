//! Writes photographs to the user's pictures folder, away from the frame.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;

use image::RgbImage;

use crate::delivery::deliver_png;
use crate::{Error, Result};

const PREFIX: &str = "tidewright-";

/// A photograph that is being written. Dropping it waits for the file, so that quitting loses nothing.
pub struct Saving {
    outcome: Receiver<Result<PathBuf>>,
    writer: Option<JoinHandle<()>>,
}

impl Saving {
    /// `Tidewright`, inside the user's pictures folder.
    pub fn usual_folder() -> PathBuf {
        let pictures = dirs::picture_dir().or_else(|| Some(dirs::home_dir()?.join("Pictures")));
        pictures.unwrap_or_default().join("Tidewright")
    }

    /// Begins to write a PNG in `folder`, numbered after those that are there.
    pub fn begin(folder: PathBuf, picture: RgbImage) -> Self {
        let (sender, outcome) = channel();
        if crate::IS_IN_BROWSER {
            _ = sender.send(download(&picture));
            return Self { outcome, writer: None };
        }
        let writer = std::thread::spawn(move || _ = sender.send(save(&folder, &picture)));
        Self { outcome, writer: Some(writer) }
    }

    /// The file, once, when it has been written. It never waits.
    pub fn finished(&mut self) -> Option<Result<PathBuf>> {
        self.outcome.try_recv().ok()
    }
}

impl Drop for Saving {
    fn drop(&mut self) {
        _ = self.writer.take().map(JoinHandle::join);
    }
}

/// A browser's folder cannot be looked in, so there the number is the time.
fn download(picture: &RgbImage) -> Result<PathBuf> {
    let now = web_time::UNIX_EPOCH.elapsed().unwrap_or_default();
    let file = PathBuf::from(format!("{PREFIX}{}.png", now.as_secs()));
    deliver_png(&file, picture).map_err(|cause| Error::Write { file: file.clone(), cause })?;
    Ok(file)
}

fn save(folder: &Path, picture: &RgbImage) -> Result<PathBuf> {
    let (path, file) =
        claim(folder).map_err(|cause| Error::Write { file: folder.into(), cause })?;
    let mut out = BufWriter::new(file);
    let encoded = picture.write_to(&mut out, image::ImageFormat::Png).map_err(io::Error::other);
    match encoded.and_then(|()| out.flush()) {
        Ok(()) => Ok(path),
        Err(cause) => {
            drop(out);
            _ = fs::remove_file(&path);
            Err(Error::Write { file: path, cause })
        }
    }
}

/// Makes a file that nobody else has, even if another game is saving too.
fn claim(folder: &Path) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    let number_of = |entry: fs::DirEntry| {
        entry.path().file_stem()?.to_str()?.strip_prefix(PREFIX)?.parse::<u32>().ok()
    };
    let highest = fs::read_dir(folder)?.flatten().filter_map(number_of).max();
    let mut number = u64::from(highest.unwrap_or(0));
    loop {
        number += 1;
        let path = folder.join(format!("{PREFIX}{number:04}.png"));
        match File::create_new(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created.map(|file| (path, file)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_photograph_replaces_another() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("Pictures/Tidewright");
        let picture = |shade| RgbImage::from_pixel(3, 2, [shade; 3].into());
        assert_eq!(save(&folder, &picture(9)).unwrap(), folder.join("tidewright-0001.png"));
        fs::write(folder.join("tidewright-0007.png"), "older").unwrap();

        drop([1, 2, 3].map(|shade| Saving::begin(folder.clone(), picture(shade))));
        let shade = |n| image::open(folder.join(format!("tidewright-{n:04}.png"))).unwrap();
        let mut shades = [1, 8, 9, 10].map(|n| shade(n).into_rgb8()[(2, 1)][0]);
        shades.sort();
        assert_eq!(shades, [1, 2, 3, 9]);
        assert_eq!(fs::read(folder.join("tidewright-0007.png")).unwrap(), b"older");

        let refusal = save(&folder.join("tidewright-0007.png"), &picture(0)).unwrap_err();
        assert!(refusal.to_string().starts_with("cannot write"), "{refusal}");
    }
}
