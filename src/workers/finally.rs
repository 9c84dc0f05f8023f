//! Cleaning up, however a function ends.

/// Runs a closure when it is dropped, and so after a panic too.
pub struct Finally<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}
