//! A Gerstner sea that shoals, refracts and breaks over any bed.
