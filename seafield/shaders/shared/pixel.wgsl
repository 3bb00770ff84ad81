// What the hook `sea_light_finish` is told about a pixel of water.
struct SeaPixel {
    // The lit water, before haze.
    colour: vec3f,
    // The scene without the water.
    behind: vec3f,
    position: vec3f,
    // With the ripples.
    normal: vec3f,
    // From the eye, of unit length.
    direction: vec3f,
    distance_m: f32,
    // Of the water here; 0 on sand that is only wet.
    depth_m: f32,
    // Height above the mean level.
    crest_m: f32,
    // 1 on water, 0 on sand that is only wet.
    cover: f32,
    // How much of the pixel is foam, with its lace.
    foam: f32,
    // The same without lace, for styles that draw their own.
    foam_amount: f32,
    // The sun's reflection, which `colour` includes.
    glitter: vec3f,
    // Its place in the target.
    pixel: vec2f,
}
