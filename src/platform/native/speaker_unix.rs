//! The computer's sound device. Its system library is loaded as the game runs, so building needs none.

use maudio::{
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};

/// The systems that are tried, in order. Left to itself, the library would end with one that only pretends to play.
const BACKENDS: [Backend; 3] = [Backend::CoreAudio, Backend::PulseAudio, Backend::Alsa];

/// Opens the default device, which calls `fill` on a thread of its own for each stretch of samples, left and right in
/// turn, at 48,000 of each a second. If there is no device, `fill` is dropped, and nothing is printed.
pub fn start(mut fill: impl FnMut(&mut [f32]) + Send + 'static) {
    // Opening a device can take seconds, so it is done in the background.
    std::thread::spawn(move || -> Option<()> {
        #[cfg(all(unix, not(target_os = "macos")))]
        let _alsa = silenced_alsa();
        let context = ContextBuilder::new().preferred_backends(BACKENDS).build().ok()?;
        let mut device = DeviceBuilder::playback()
            .f32()
            .playback_channels(2)
            .sample_rate(SampleRate::Sr48000)
            .context(&context)
            .with_callback(move |_, samples| fill(samples))
            .ok()?;
        device.device_start().ok()?;
        // The device is never closed, since closing one whose server has died hangs.
        loop {
            std::thread::park();
        }
    });
}

/// Loads ALSA, and stops it from printing its errors, of which it has dozens when there is no device.
#[cfg(all(unix, not(target_os = "macos")))]
#[allow(unsafe_code)]
fn silenced_alsa() -> Option<libloading::Library> {
    use std::ffi::{c_char, c_int};

    type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);
    extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char) {}

    // SAFETY: this is the library that the device is about to load, and the function has this type in its headers. It
    // calls a handler with further arguments, which C's calling convention lets that handler leave unread.
    unsafe {
        let alsa = libloading::Library::new("libasound.so.2").ok()?;
        alsa.get::<unsafe extern "C" fn(Handler) -> c_int>("snd_lib_error_set_handler").ok()?(ignore);
        Some(alsa)
    }
}
