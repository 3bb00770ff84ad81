//! A physically based sky from noon to starlight, in lookup tables.
