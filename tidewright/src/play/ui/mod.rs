//! What every screen is made of: colours, type, icons, controls and panels, and the egui behind them.

mod casts;
mod controls;
mod events;
pub mod icons;
mod interface;
mod marks;
mod painter;
mod panels;
mod rows;
mod theme;

pub use self::casts::mould_picture;
pub use self::controls::*;
pub use self::interface::{Interface, MOTION_PERIOD_S, Manner, Words};
pub use self::marks::*;
pub use self::panels::*;
pub use self::rows::*;
pub use self::theme::*;
