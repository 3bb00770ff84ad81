const SAND_GROUP = 0;
const SAND_BINDING = 0;

// Each is given as x and z, and is answered as the height and the slope.
@group(1) @binding(0) var<storage, read_write> points: array<vec4f>;

@compute @workgroup_size(64)
fn probe(@builtin(global_invocation_id) id: vec3u) {
    let point = points[id.x].xy;
    let form = sand_form(sand_chart_from_world(point), sand_spacing_m(point));
    points[id.x] = vec4(form.height_m, form.slope, 0.0);
}
