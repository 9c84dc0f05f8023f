//! Reads a mod's WAV or Ogg Vorbis file as a clip.

use std::{error::Error, io::Cursor, sync::Arc};

use symphonia::{
    core::{
        formats::{TrackType, probe::Hint},
        io::MediaSourceStream,
    },
    default::{get_codecs, get_probe},
};

use crate::{limits, world::Clip};

/// Decodes a file, and mixes its channels into one, since the game places it between the speakers.
pub fn decode(bytes: Arc<[u8]>) -> Result<Clip, Box<dyn Error>> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut file = get_probe().probe(&Hint::new(), stream, Default::default(), Default::default())?;
    let track = file.default_track(TrackType::Audio).ok_or("it has no sound in it")?;
    let (track_id, codec) = (track.id, track.codec_params.as_ref().and_then(|codec| codec.audio()));
    let mut decoder = get_codecs().make_audio_decoder(codec.ok_or("its codec is not known")?, &Default::default())?;

    let mut clip = Clip { samples: Vec::new(), rate: 0.0 };
    let mut interleaved: Vec<f32> = Vec::new();
    while let Some(packet) = file.next_packet()? {
        if packet.track_id != track_id {
            continue;
        }
        let decoded = decoder.decode(&packet)?;
        clip.rate = decoded.spec().rate() as f32;
        interleaved.resize(decoded.samples_interleaved(), 0.0);
        decoded.copy_to_slice_interleaved(&mut interleaved);
        for frame in interleaved.chunks(decoded.num_planes().max(1)) {
            let mean = frame.iter().sum::<f32>() / frame.len() as f32;
            // A file of floats may hold any number at all.
            clip.samples.push(if mean.is_nan() { 0.0 } else { mean.clamp(-1.0, 1.0) });
        }
        if clip.samples.len() > limits::SOUND_SAMPLES {
            return Err(format!("it is longer than the limit of {} samples", limits::SOUND_SAMPLES).into());
        }
    }
    if clip.rate == 0.0 { Err("it has no sound in it".into()) } else { Ok(clip) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mangling::mangled;

    /// Gives each page of an Ogg file its right checksum again, so that damage gets as far as the decoder.
    fn mend_checksums(file: &mut [u8]) {
        let starts = Vec::from_iter((0..file.len()).filter(|&at| file[at..].starts_with(b"OggS")).chain([file.len()]));
        for pair in starts.windows(2).filter(|pair| pair[1] - pair[0] > 26) {
            let page = &mut file[pair[0]..pair[1]];
            page[22..26].fill(0);
            let mut checksum = symphonia::core::checksum::Crc32::new(0);
            symphonia::core::io::Monitor::process_buf_bytes(&mut checksum, page);
            page[22..26].copy_from_slice(&checksum.crc().to_le_bytes());
        }
    }

    #[test]
    fn no_mangled_sound_panics_the_decoder_or_gives_a_bad_sample() {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: 8_000,
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        let mut wav = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut wav, format).unwrap();
        (0..400).for_each(|sample| writer.write_sample((sample as f32).sin()).unwrap());
        writer.finalize().unwrap();

        for whole in [&wav.into_inner()[..], include_bytes!("../../tests/fixtures/1000-hz.ogg")] {
            let mut decoded = 0;
            for mut file in mangled(whole, 300) {
                mend_checksums(&mut file);
                if let Ok(clip) = decode(file.into()) {
                    assert!(clip.rate > 0.0 && clip.samples.iter().all(|sample| sample.abs() <= 1.0));
                    decoded += 1;
                }
            }
            assert!(decoded > 10);
        }
    }
}
