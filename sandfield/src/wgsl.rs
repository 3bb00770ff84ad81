//! WGSL for your own shaders. Link a module by putting its text before yours:
//! `[sandfield::wgsl::SAMPLE, own_source].concat()`. Every name starts with `sand`.

macro_rules! link {
    ($($file:literal),+) => {
        concat!($(include_str!(concat!("../shaders/", $file, ".wgsl"))),+)
    };
}

/// Links a kernel after the modules that they all use.
macro_rules! kernel {
    ($($file:literal),+) => {
        link!("shared/maths", "shared/params", "shared/books", "rules", "state", $($file),+)
    };
}

/// Reads the `heights` texture of a [`Surface`](crate::Surface). It declares no bindings.
///
/// | Function | Gives |
/// |---|---|
/// | `sand_heights_in(heights, cell: vec2i) -> vec2f` | ground height and water depth of a cell, in metres |
/// | `sand_heights_at(heights, at: vec2f) -> SandHeights` | both interpolated, and the ground's rise over a cell |
///
/// `at` is `(world.xz - grid.origin()) / grid.cell()`.
pub const SAMPLE: &str = link!("shared/sample");

/// Lets a compute kernel that runs in [`Field::exchange`](crate::Field::exchange) move sand.
/// It declares bind group 1, whose layout is [`Solver::exchange_layout`](crate::Solver::exchange_layout).
///
/// Heights are in 2^-20 m and volumes in [`Quanta`](crate::Quanta). A 64-bit volume is a `vec2u` of
/// its low and high words. Moisture runs from 0 to `SAND_FULL`.
///
/// | Function | Does |
/// |---|---|
/// | `sand.size`, `sand.cell`, `sand_contains(cell)` | the grid's size, a cell's side, and whether a cell is on the grid |
/// | `sand_column(cell: vec2i) -> vec2i` | ground height and water depth, as they were when the exchange began |
/// | `sand_account_moisture(account) -> i32` | an account's moisture, likewise |
/// | `sand_can_give(account, promised: vec2u, wanted: vec2u) -> vec2u` | what it could give after `promised`, likewise; debits nothing |
/// | `sand_withdraw(account, wanted: vec2u) -> vec2u` | debits what the account can give; call it from one invocation only |
/// | `sand_credit(account, volume: vec2u, moisture)` | pays into an account |
/// | `sand_debit(account, volume: vec2u)` | takes out of an account, unchecked |
/// | `sand_deposit(cell, volume: u32, moisture, sets: bool)` | drops sand on a cell: loose, or as slurry that sets |
/// | `sand_deposit_sum(cell, volume: u32, water: u32, sets: bool)` | drops several at once; `water` is the sum of their `sand_water_in(volume, moisture)` |
///
/// The total is kept if your kernel credits and deposits as much as it withdraws and debits. The
/// exact arithmetic that the solver uses comes with it: `sand_part`, `sand_mul_div`, `sand_sqrt`,
/// `sand_length` and `sand_wide_*`.
///
/// ```
/// use sandfield::*;
///
/// // Empties account 0 onto one cell, a centimetre at a time.
/// const TRICKLE: &str = "
///     @compute @workgroup_size(1)
///     fn trickle() {
///         let load = sand_withdraw(0u, vec2(10486u, 0u));
///         sand_deposit(vec2(4, 4), load.x, sand_account_moisture(0u), false);
///     }";
///
/// let mut field = Headless::new(Grid::new(8, 8, Metres(0.1))?, |_| Column::rock(Metres(0.0)))?;
/// let hopper = field.open_account("hopper", Account::holding(CubicMetres(1.0), Fraction(0.0)))?;
/// let solver = field.solver().clone();
/// let device = solver.device();
/// let module = gpu::shader(device, "trickle", &[wgsl::EXCHANGE, TRICKLE].concat());
/// let own = gpu::layout(device, "trickle", &[]);
/// let layout = gpu::pipeline_layout(device, "trickle", &[&own, solver.exchange_layout()]);
/// let kernel = gpu::kernel(device, &module, "trickle", Some(&layout), Default::default());
/// let group = gpu::bind_buffers(device, "trickle", &own, &[]);
///
/// field.record(|field, encoder| {
///     field.exchange(encoder, hopper, |pass| {
///         pass.set_bind_group(0, &group, &[]);
///         gpu::dispatch(pass, &kernel, [1, 1]);
///     })
/// })?;
/// assert_eq!(field.census()?.ground, Quanta(10486));
/// # Ok::<(), Error>(())
/// ```
pub const EXCHANGE: &str =
    link!("shared/maths", "shared/params", "shared/books", "shared/exchange");

/// Links the step with one way of sharing a tile among invocations.
macro_rules! step {
    ($way:literal) => {
        kernel!(
            "step/next",
            "step/water",
            "step/edge",
            "step/site",
            "step/sand",
            "step/cross",
            $way,
            "step/step"
        )
    };
}

pub(crate) const STEP_AT_ONCE: &str = step!("step/at_once");
pub(crate) const STEP_BY_ROWS: &str = step!("step/by_rows");
pub(crate) const WEATHER: &str = kernel!("cell", "step/next", "weather");
pub(crate) const EDIT: &str = kernel!("cell", "edit/edit", "edit/apply", "edit/settle");
pub(crate) const UNDO: &str = kernel!("cell", "undo");
pub(crate) const ABSORB: &str = kernel!("cell", "absorb");
pub(crate) const QUERY: &str =
    kernel!("cell", "query/query", "query/sums", "query/ray", "query/patch");
pub(crate) const SURFACE: &str = kernel!("cell", "surface");
