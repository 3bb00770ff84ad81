// Places the tiles that `choose.wgsl` listed.

const SAND_GROUP = 0;
const SAND_BINDING = 0;

struct Vertex {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
}

// A vertex's index is its column and row; see `mesh.rs`.
@vertex
fn place_surface(@builtin(vertex_index) vertex: u32, @location(0) tile: vec2u) -> Vertex {
    let own = tile.y & 15u;
    let squares = 1u << own;
    var corner = vec2(vertex & 127u, vertex >> 7u);
    // On an edge, fall in with a coarser neighbour's vertices, so that no crack opens.
    let spare = own - min((vec4(tile.y) >> vec4(4u, 8u, 12u, 16u)) & vec4(15u), vec4(own));
    let ends = select(vec4(0u), spare, corner.xxyy == vec4(0u, squares, 0u, squares));
    let dropped = ends.zx + ends.wy;
    corner = (corner >> dropped) << dropped;

    let origin = vec2(tile.x & 0xffffu, tile.x >> 16u);
    let texel = (vec2f(origin) + vec2f(corner) / f32(squares)) * f32(SAND_TILE_TEXELS);
    let place = sand_world_from_chart(texel);
    let point = vec3(place.x, sand_form(texel, sand_spacing_m(place)).height_m, place.y);
    return Vertex(sand_view.clip_from_world * vec4(point, 1.0), point);
}
