//! GPU particles that carry exact volumes of sand.
