// Lights any of sandfield's materials by the scene's sky, sun, toys and lanterns.

// `sunlit` and `open` are the shares of the sun and of the sky that the ground leaves it.
fn shade(point: vec3f, material: SandMaterial, sunlit: f32, open: f32) -> vec3f {
    let normal = material.normal;
    let to_eye = normalize(frame.eye - point);
    var light = SandLight(light_beam(point), light_from_sky(normal), lantern_light(point, normal), vec3(0.0), sunlit * toy_sunlight(point), open);
    if material.gloss > 0.0 {
        light.mirrored = light_of_sky(sand_mirrored(normal, to_eye));
    }
    return sand_lit(material, to_eye, light);
}

fn hazed(colour: vec3f, point: vec3f) -> vec3f {
    let haze = light_haze(point);
    return colour * haze.a + haze.rgb;
}
