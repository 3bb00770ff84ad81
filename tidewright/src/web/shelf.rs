//! Settings and saves, in the browser's database.

use std::io::{self, Read};
use std::path::PathBuf;

use js_sys::Uint8Array;

use super::page;
use crate::save::{self, Key, Version};
use crate::settings;

const LATEST: &str = "saves/";
const PREVIOUS: &str = "previous/";

pub struct Shelf;

/// Gives each name its bytes, or removes it, all in one transaction.
fn change<const N: usize>(changes: [(&str, Option<Uint8Array>); N]) -> io::Result<()> {
    let changed = changes.into_iter().try_for_each(|(name, bytes)| page::put(name, bytes));
    let committed = changed.and_then(|()| page::commit());
    committed.map_err(|cause| io::Error::other(String::from(cause.message())))
}

fn existing(name: &str) -> io::Result<Uint8Array> {
    page::get(name).ok_or(io::ErrorKind::NotFound.into())
}

fn name(key: &Key, version: Version) -> String {
    format!("{}{key}", if version == Version::Latest { LATEST } else { PREVIOUS })
}

/// Copies only what is read: a list of saves needs no more than the start of each.
struct Unread(Uint8Array);

impl Read for Unread {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.length().min(buffer.len() as u32);
        self.0.subarray(0, count).copy_to(&mut buffer[..count as usize]);
        self.0 = self.0.subarray(count, self.0.length());
        Ok(count as usize)
    }
}

impl settings::Storage for Shelf {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(page::get(name).map(|bytes| bytes.to_vec()))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        change([(name, Some(bytes.into()))])
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        change([(to, Some(existing(from)?)), (from, None)])
    }
}

impl save::Storage for Shelf {
    fn keys(&self) -> io::Result<Vec<Key>> {
        Ok(page::names().iter().filter_map(|name| Key::new(name.strip_prefix(LATEST)?)).collect())
    }

    fn open(&self, key: &Key, version: Version) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(Unread(existing(&name(key, version))?)))
    }

    fn write(&self, key: &Key, bytes: &[u8]) -> io::Result<()> {
        let latest = name(key, Version::Latest);
        change([(&name(key, Version::Previous), page::get(&latest)), (&latest, Some(bytes.into()))])
    }

    fn remove(&self, key: &Key) -> io::Result<()> {
        change([(&name(key, Version::Previous), None), (&name(key, Version::Latest), None)])
    }

    fn place(&self, _: &Key) -> PathBuf {
        "the save".into()
    }
}
