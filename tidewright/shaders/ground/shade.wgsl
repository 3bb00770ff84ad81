// Lights any of sandfield's materials by the scene's sky, sun, toys and lanterns.

// `sunlit` and `open` are the shares of the sun and of the sky that reach it.
fn shade_by(lamps: vec3f, point: vec3f, material: SandMaterial, sunlit: f32, open: f32) -> vec3f {
    let to_eye = normalize(frame.eye - point);
    // Nothing but the sea is smooth enough to show the sky's shapes.
    let mirrored = light_from_sky(sand_mirrored(material.normal, to_eye));
    let light = SandLight(light_beam(point), light_from_sky(material.normal), lamps, mirrored, sunlit, open);
    return sand_lit(material, to_eye, light);
}

// The same, with the toys' own light and shadows.
fn shade(point: vec3f, material: SandMaterial, sunlit: f32, open: f32) -> vec3f {
    return shade_by(lantern_light(point, material.normal), point, material, sunlit * toy_sunlight(point), open);
}

fn hazed(colour: vec3f, point: vec3f) -> vec3f {
    let haze = light_haze(point);
    return colour * haze.a + haze.rgb;
}
