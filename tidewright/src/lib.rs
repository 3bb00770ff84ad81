//! A sandcastle game of nine tides.
