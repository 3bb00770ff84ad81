//! How much a script may use. All are counts, so every machine stops a script at the same point.

/// Bytes in its file.
pub const FILE_BYTES: usize = 64 * 1024;
/// Operations in one call of one of its functions.
pub const CALL_OPERATIONS: u64 = 100_000;
/// Operations in all of a tick's calls, besides [`ENTITY_OPERATIONS`].
pub const TICK_OPERATIONS: u64 = 200_000;
/// Operations that each entity in the world adds to a tick's.
pub const ENTITY_OPERATIONS: u64 = 500;
/// Calls within calls.
pub const CALL_DEPTH: usize = 12;
/// Expressions and blocks within each other.
pub const NESTING: usize = 32;
/// Variables in one function.
pub const VARIABLES: usize = 128;
/// Functions, and likewise declarations.
pub const DECLARATIONS: usize = 128;
/// Bytes of text in one value.
pub const TEXT_BYTES: usize = 2048;
/// Bytes in a sentence for people.
pub const SENTENCE_BYTES: usize = 300;
/// Items in one value, counting those of the arrays and maps within it.
pub const ITEMS: usize = 1024;
/// Arrays and maps within each other.
pub const VALUE_DEPTH: usize = 8;
/// Items that it may remember of one creature, or put in one event. 16 bytes of text count as one.
pub const CREATURE_ITEMS: usize = 64;
/// Items that it may remember of the world, counted likewise.
pub const WORLD_ITEMS: usize = 1024;
/// Changes to the world in one call.
pub const CALL_CHANGES: usize = 1024;
/// Events and deaths in one tick, besides one for each entity.
pub const TICK_EVENTS: usize = 256;
/// Different pairs of an event's kind and label.
pub const EVENT_SORTS: usize = 64;
/// Different pairs of a modifier's stat and cause.
pub const MODIFIER_SORTS: usize = 16;
/// Entities of its making that are in the world at once.
pub const CREATIONS: usize = 512;
/// Discs of ground that it may ever raise.
pub const RAISINGS: usize = 32;
/// Entities that one search returns.
pub const NEIGHBOURS: usize = 32;
/// How far a search reaches, in paces.
pub const REACH: f32 = 32.0;
