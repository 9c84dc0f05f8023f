//! Writes mods as one zip, whose bytes depend only on their files.

use std::{
    io::{Cursor, Write},
    sync::Arc,
};

use zip::{CompressionMethod, DateTime, System, ZipWriter, result::ZipResult, write::SimpleFileOptions};

use super::{
    archive::{PACKED_COMMENT, parts_of},
    package::Package,
};
use crate::{diagnostic::Diagnostic, limits, script::player::plain_text};

/// The permissions of every file: its owner may write it, and anyone may read it.
const PERMISSIONS: u32 = 0o644;

/// Makes a zip with a folder for each mod. It fails if a game would refuse that zip.
pub fn pack(packages: &[Arc<Package>]) -> Result<Vec<u8>, Diagnostic> {
    let mut files: Vec<(String, Arc<[u8]>)> = Vec::new();
    for package in packages {
        files.extend(
            package.portable_files().into_iter().map(|(key, bytes)| (format!("{}/{key}", package.name), bytes)),
        );
    }
    files.sort();
    for (path, _) in &files {
        if let Err(fault) = parts_of(path) {
            return Err(Diagnostic::error(format!("cannot pack the mods: `{}` {fault}", plain_text(path))));
        }
    }

    let too_large = || {
        let (mebibytes, entries) = (limits::PACK_BYTES >> 20, limits::PACK_ENTRIES);
        Diagnostic::error(format!("the mods are past the limit of {mebibytes} MiB in {entries} files"))
    };
    let bytes: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    if bytes > limits::PACK_BYTES || files.len() > limits::PACK_ENTRIES {
        return Err(too_large());
    }
    let zip = write_zip(&files).map_err(|error| Diagnostic::error(format!("cannot pack the mods: {error}")))?;
    if zip.len() > limits::PACK_BYTES { Err(too_large()) } else { Ok(zip) }
}

fn write_zip(files: &[(String, Arc<[u8]>)]) -> ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(PERMISSIONS);
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    writer.set_comment(PACKED_COMMENT)?;
    for (path, bytes) in files {
        writer.start_file(path, options)?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}
