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
