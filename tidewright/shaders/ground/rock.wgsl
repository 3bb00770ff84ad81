// Rock as the sea leaves it: in bands of weed, barnacles, black tar lichen and yellow lichen.

fn sea_worn(rock: SandMaterial, at: SandFootprint, repeat_m: f32) -> SandMaterial {
    let patches = sand_drift(at.point * (70.0 / repeat_m));
    let speckle = sand_grain(sand_plane(at.normal, 0.0), at);
    // The bands are taller on a cliff, where the swell breaks.
    let reach = 0.8 + repeat_m / 40.0;
    let ragged_m = at.point.y / reach + 0.3 * patches.z + 0.2 * patches.w + 0.15 * speckle.tone;
    let lichen = smoothstep(1.2, 1.9, ragged_m) * smoothstep(0.3, 0.42, patches.y + 0.6 * patches.w + 0.5 * speckle.tone) * saturate(at.normal.y + 0.3);
    let barnacles = smoothstep(0.15, 0.35, speckle.tone + 0.5 * patches.w - 1.5 * abs(ragged_m - 0.5) + 0.2);
    var albedo = rock.albedo * (1.0 + 0.7 * speckle.tone) * mix(0.45, 1.0, smoothstep(0.65, 1.25, ragged_m));
    albedo = mix(albedo, vec3(0.46, 0.33, 0.09), 0.6 * lichen / reach);
    albedo = mix(albedo, vec3(0.34, 0.31, 0.25), 0.6 * barnacles / reach);
    albedo = mix(vec3(0.05, 0.062, 0.018) * (1.0 + patches.w + speckle.tone), albedo, smoothstep(0.05, 0.35, ragged_m));
    let wet = 1.0 - smoothstep(0.1, 0.45, ragged_m - frame.sea_level_m);
    let worn = SandMaterial(albedo * (1.0 - 0.3 * wet), sand_bumped(rock.normal, 0.5 * speckle.tilt), 0.25 * wet, 0.0);
    // Well under water it passes for the bed, since the sea cannot always refract it away.
    return sand_blend(worn, sand_matte(SAND_SOAKED, vec3(0.0, 1.0, 0.0)), smoothstep(0.5, 1.3, frame.sea_level_m - at.point.y));
}
