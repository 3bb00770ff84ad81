// The other half of the double-buffered state, and what only a step needs to know.

struct Substep {
    index: i32,
    // How far through the tick this step ends, in 2^-15.
    progress: i32,
}

@group(1) @binding(0) var<storage, read_write> next_columns: array<vec2<i32>>;
@group(1) @binding(1) var<storage, read_write> next_faces: array<vec2<i32>>;
@group(1) @binding(2) var<storage, read_write> next_skins: array<vec2<i32>>;
@group(1) @binding(3) var<uniform> substep: Substep;
// For each side, 256 of: a sample's sea surface at the tick's start and end, then the next sample's.
@group(1) @binding(4) var<uniform> waves: array<vec4<i32>, 1024>;
