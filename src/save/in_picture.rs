//! A save inside a PNG. It is a *chunk* of that file, which other programs pass over.

use std::io::{self, Write};

use image::RgbImage;
use png::chunk::ChunkType;

/// The cases of its letters say that it is optional, private, and safe for an editor to copy.
const CHUNK: ChunkType = ChunkType(*b"siLt");
const SIGNATURE: &[u8; 8] = b"\x89PNG\r\n\x1a\n";
/// The bytes of the checksum that ends each chunk.
const CHECKSUM_BYTES: usize = 4;

/// Writes a picture with the bytes of a save inside it.
pub fn write(picture: &RgbImage, save: &[u8], file: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(file, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture)?;
    writer.write_chunk(CHUNK, save)?;
    Ok(writer.finish()?)
}

pub fn is_png(file: &[u8]) -> bool {
    file.starts_with(SIGNATURE)
}

/// The save in a PNG, if it has one. The error is for a file that ends too soon to tell.
pub fn find_save(file: &[u8]) -> Result<Option<&[u8]>, &'static str> {
    const CUT_SHORT: &str = "it is cut short";
    let mut rest = file.strip_prefix(SIGNATURE).unwrap_or_default();
    loop {
        let (length, after_length) = rest.split_first_chunk().ok_or(CUT_SHORT)?;
        let (kind, after_kind) = after_length.split_first_chunk().ok_or(CUT_SHORT)?;
        let (data, after_data) = after_kind.split_at_checked(u32::from_be_bytes(*length) as usize).ok_or(CUT_SHORT)?;
        match ChunkType(*kind) {
            CHUNK => return Ok(Some(data)),
            png::chunk::IEND => return Ok(None),
            _ => rest = after_data.get(CHECKSUM_BYTES..).ok_or(CUT_SHORT)?,
        }
    }
}
