// A sloping plane of sand, and a wall. SCENE is the plane's height and fall, and the wall's z.

struct Vertex {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) colour: vec3f,
}

@vertex
fn place(@builtin(vertex_index) index: u32, @builtin(instance_index) is_wall: u32) -> Vertex {
    let corner = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index)) & vec2u(1u)) * 2.0 - 1.0;
    if is_wall == 1u {
        return Vertex(CAMERA * vec4f(corner * vec2f(4.0, 2.0), SCENE.z, 1.0), vec3f(1.0, 0.0, 0.0));
    }
    let at = corner * 300.0;
    return Vertex(CAMERA * vec4f(at.x, SCENE.x - at.y * SCENE.y, at.y, 1.0), vec3f(0.625, 0.5, 0.375));
}

@fragment
fn paint(in: Vertex) -> @location(0) vec4f {
    return vec4f(in.colour, 1.0);
}
