//! Validates linked WGSL with naga and compares its struct layouts with Rust's.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use naga::valid::{Capabilities, ValidationFlags, Validator};

/// A linked shader that naga has accepted.
pub struct Shader(naga::Module);

impl Shader {
    /// Parses and validates `source`, and panics with naga's report if it is wrong.
    ///
    /// A copy goes to the folder that `TESTKIT_LINKED_SHADERS` names, for a browser to compile.
    pub fn validate(name: &str, source: &str) -> Self {
        let module = naga::front::wgsl::parse_str(source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string_with_path(source, name)));
        if let Err(error) =
            Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module)
        {
            panic!("{}", error.emit_to_string_with_path(source, name));
        }
        if let Some(folder) = std::env::var_os("TESTKIT_LINKED_SHADERS") {
            let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(source);
            let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
            let file = Path::new(&folder).join(format!("{name}-{digest:016x}.wgsl"));
            std::fs::write(file, source).expect("the folder for linked shaders can be written");
        }
        Self(module)
    }

    /// The size of a WGSL struct and the offset of each member, in bytes.
    pub fn layout(&self, name: &str) -> (usize, Vec<(&str, usize)>) {
        let found = self.0.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name));
        let Some(naga::TypeInner::Struct { members, span }) = found.map(|(_, ty)| &ty.inner) else {
            panic!("the shader has no struct named {name}");
        };
        let offsets = members
            .iter()
            .map(|member| (member.name.as_deref().unwrap_or_default(), member.offset as usize));
        (*span as usize, offsets.collect())
    }
}

/// Asserts that a Rust struct has the size, member names and offsets of a WGSL struct.
///
/// List every WGSL member, in order: `assert_layout!(shader, "SkyParams", Params { sun, haze })`.
#[macro_export]
macro_rules! assert_layout {
    ($shader:expr, $wgsl:expr, $rust:ty { $($field:ident),+ $(,)? }) => {
        assert_eq!(
            $shader.layout($wgsl),
            (
                ::std::mem::size_of::<$rust>(),
                vec![$((stringify!($field), ::std::mem::offset_of!($rust, $field))),+],
            ),
            "WGSL `{}` (left) and Rust `{}` (right) differ",
            $wgsl,
            stringify!($rust),
        )
    };
}
