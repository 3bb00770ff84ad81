//! WGSL for shading a [`Terrain`](super::Terrain) yourself. Put a module's text before your own.

macro_rules! link {
    ($($file:literal),+) => {
        concat!($(include_str!(concat!("../../shaders/", $file, ".wgsl"))),+)
    };
}

/// Reads the baked ground. It declares the bindings of [`Terrain::bindings`](super::Terrain::bindings),
/// from `const SAND_BINDING` on in the group `const SAND_GROUP`, both of which you define.
///
/// | Function | Gives |
/// |---|---|
/// | `sand_spot(point: vec3f, may_be_steep) -> SandSpot` | the normal, moisture, packing, shadow and occlusion of a point on the surface |
/// | `sand_shape(xz) -> SandShape` | slope and height, how worked the sand is, and the landscape's cover |
/// | `sand_skin(xz) -> vec3f` | moisture, packing and the depth of sand |
/// | `sand_sunlight(point: vec3f) -> f32` | the share of the sun at a point on or above the ground |
/// | `sand_inset_m(xz) -> f32` | how far inside the field a point is |
///
/// The last two need only the first [`Terrain::LIGHT_BINDINGS`](super::Terrain::LIGHT_BINDINGS).
pub const TERRAIN: &str = link!("shared/chart", "shared/form", "shared/terrain");

/// Sand and stone, and how they give back the light. It needs [`TERRAIN`].
///
/// | Function | Gives |
/// |---|---|
/// | `sand_footprint(point, normal) -> SandFootprint` | the patch of surface under a pixel |
/// | `sand_material(spot, footprint, sand_drift(point)) -> SandMaterial` | sand's albedo, bumped normal, gloss and glint |
/// | `sand_stone(footprint, repeat_m) -> SandMaterial` | rock, for any surface |
/// | `sand_hardpack(stone, spot)`, `sand_blend(under, over, share)` | rock that the sand has left bare; a mix of two materials |
/// | `sand_colour(moisture) -> vec3f` | sand's plain albedo |
/// | `sand_lit(material, to_eye, SandLight) -> vec3f` | the light that leaves it |
pub const MATERIAL: &str = link!("shared/detail", "shared/material", "shared/lighting");

pub(super) const SHAPE: &str = link!("shared/chart", "render/tiles", "render/shape");
pub(super) const LIGHT: &str = link!("shared/chart", "render/tiles", "render/light");
pub(super) const CHOOSE: &str = link!("shared/chart", "render/tiles", "render/choose");

pub(super) fn drawing() -> String {
    [TERRAIN, MATERIAL, link!("render/mesh", "render/daylight")].concat()
}

#[cfg(test)]
mod tests {
    use testkit::{Shader, assert_layout};
    use wgpu::util::DrawIndexedIndirectArgs;

    use super::super::bake::NEW_TILE;
    use super::super::view::SandView;
    use super::*;

    #[test]
    fn shaders_are_valid_and_match_rust() {
        let drawing = Shader::validate("drawing", &drawing());
        assert_layout!(
            drawing,
            "SandView",
            SandView {
                clip_from_world,
                eye,
                pixel_m,
                to_sun,
                lowest_m,
                sunlight,
                relight_turn,
                skylight,
                sun_motion,
                texels,
                centre_half_texels,
                texel_m,
                growth,
                veiled_m
            }
        );
        let [shape, _, choose] = [SHAPE, LIGHT, CHOOSE].map(|text| Shader::validate("bake", text));
        assert_eq!(shape.layout("Tile").0, size_of_val(&NEW_TILE));
        assert_layout!(
            choose,
            "Draw",
            DrawIndexedIndirectArgs {
                index_count,
                instance_count,
                first_index,
                base_vertex,
                first_instance
            }
        );
    }
}
