//! The browser's sound device, for which the page asks samples a little ahead of time.

use std::cell::RefCell;

use super::page;

struct Speaker {
    fill: Box<dyn FnMut(&mut [f32])>,
    samples: Vec<f32>,
}

thread_local! {
    static SPEAKER: RefCell<Option<Speaker>> = const { RefCell::new(None) };
}

/// Opens the device, which calls `fill` between frames for each stretch of samples, left and right in turn, at 48,000 of
/// each a second. If there is no device, `fill` is dropped.
pub fn start(fill: impl FnMut(&mut [f32]) + Send + 'static) {
    if page::speaker_start() {
        SPEAKER.set(Some(Speaker { fill: Box::new(fill), samples: Vec::new() }));
    }
}

/// The page calls this for so many samples, and reads them from where it says.
#[unsafe(no_mangle)]
extern "C" fn speaker_fill(count: usize) -> *const f32 {
    SPEAKER.with_borrow_mut(|speaker| {
        let Speaker { fill, samples } = speaker.as_mut().expect("the speaker has been started");
        samples.resize(count, 0.0);
        fill(samples);
        samples.as_ptr()
    })
}
