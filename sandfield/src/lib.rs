//! Sand and shallow water on the GPU, conserved to the last integer.
