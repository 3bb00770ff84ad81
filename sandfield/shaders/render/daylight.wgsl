// Shades the mesh by the view's plain sunlight and skylight.

// Haze hides half of what lies this many of the field's half-widths beyond it.
const HAZE_WIDTHS = 12.0;

@fragment
fn shade_in_daylight(vertex: Vertex) -> @location(0) vec4f {
    let spot = sand_spot(vertex.point, true);
    let at = sand_footprint(spot.point, spot.normal);
    var material = sand_material(spot, at, sand_drift(spot.point));
    let bare = 1.0 - smoothstep(0.0, 0.05, spot.depth_m);
    if bare > 0.0 && sand_inset_m(spot.point.xz) > 0.0 {
        material = sand_blend(material, sand_hardpack(sand_stone(at, 7.0), spot), bare);
    }
    let horizon = 2.5 * sand_view.skylight;
    let sky = sand_view.skylight * (0.65 + 0.35 * material.normal.y);
    let colour = sand_lit(material, at.to_eye, SandLight(sand_view.sunlight, sky, vec3(0.0), horizon, spot.sunlit, spot.open));
    let beyond = max(-sand_inset_m(spot.point.xz), 0.0) / length(sand_field_half_m());
    return vec4(mix(horizon, colour, exp2(-beyond / HAZE_WIDTHS)), 1.0);
}
