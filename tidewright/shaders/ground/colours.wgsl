// The albedo of sand, on the ground and in the air.

const DRY_SAND = vec3(0.80, 0.635, 0.415);
const DAMP_SAND = vec3(0.60, 0.415, 0.225);
const SOAKED_SAND = vec3(0.40, 0.275, 0.155);
