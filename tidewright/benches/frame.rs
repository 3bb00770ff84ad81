//! Moved to `tidewright bench`.
fn main() {}
