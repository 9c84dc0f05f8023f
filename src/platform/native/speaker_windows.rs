//! The computer's sound device, through DirectSound. The library that other systems use does not build with MinGW.

use tinyaudio::{OutputDeviceParameters, run_output_device};

/// The samples of each side in one stretch, which is 20 ms.
const STRETCH: usize = 960;

/// Opens the default device, which calls `fill` on a thread of its own for each stretch of samples, left and right in
/// turn, at 48,000 of each a second. If there is no device, `fill` is dropped.
pub fn start(fill: impl FnMut(&mut [f32]) + Send + 'static) {
    // Opening a device can take seconds, so it is done in the background.
    std::thread::spawn(move || -> Option<()> {
        let parameters =
            OutputDeviceParameters { sample_rate: 48_000, channels_count: 2, channel_sample_count: STRETCH };
        let _device = run_output_device(parameters, fill).ok()?;
        loop {
            std::thread::park();
        }
    });
}
