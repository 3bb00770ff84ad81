// Draws all of the Living Shore but the glims, as toys are drawn. Needs `role.wgsl`.

fn stretched(corner: Corner, role: Role) -> Corner {
    var moved = corner;
    moved.point = squashed(corner.point, role.stretch);
    return moved;
}

@vertex
fn place_thing_shadow(corner: Corner, @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
    let role = roles[instance];
    return vec4(shadow_clip(placed(stretched(corner, role), pose_of(role)).point), 1.0);
}

@vertex
fn place_thing(corner: Corner, @builtin(instance_index) instance: u32) -> Figure {
    let role = roles[instance];
    return figure_of(stretched(corner, role), pose_of(role));
}

// What glows does so in its own colour, and enough by day to be read in the shade.
@fragment
fn shade_thing(figure: Figure) -> @location(0) vec4f {
    let glow = figure.albedo * figure.finish.z * mix(0.3, 0.55, frame.night);
    // Leaves are all that lets the sun through, and the looks paint them as they do marram.
    let kind = select(KIND_TOY, KIND_GRASS, figure.finish.y > 0.0);
    return vec4(lit_figure(figure) * (1.0 - 0.35 * saturate(figure.finish.z)) + glow, facts_of_thing(kind, figure.albedo));
}
