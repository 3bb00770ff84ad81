// The albedo of sand, on the ground and in the air.

const DRY_SAND = vec3(0.73, 0.585, 0.40);
const DAMP_SAND = vec3(0.56, 0.40, 0.235);
const SOAKED_SAND = vec3(0.40, 0.29, 0.175);
