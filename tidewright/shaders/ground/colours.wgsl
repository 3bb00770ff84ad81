// The albedo of sand, on the ground and in the air.

const DRY_SAND = vec3(0.76, 0.59, 0.38);
const DAMP_SAND = vec3(0.585, 0.42, 0.24);
const SOAKED_SAND = vec3(0.41, 0.285, 0.16);
