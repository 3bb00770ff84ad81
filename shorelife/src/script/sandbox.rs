//! A Rhai engine that can reach nothing but the world, and that counts what a script spends.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::packages::{self, Package};
use rhai::{Dynamic, Engine, EvalAltResult, Map, OptimizationLevel, Position};

use super::limits;
use super::values::{number, weight};

pub type Answer<T> = Result<T, Box<EvalAltResult>>;

/// `this` and `curry` would hold values that are never weighed, and `**` differs between machines.
const FORBIDDEN: [&str; 7] = ["eval", "print", "debug", "this", "curry", "Fn", "**"];

/// The operations that the call in hand has left.
#[derive(Clone, Default)]
pub struct Fuel(Rc<Cell<u64>>);

impl Fuel {
    pub fn fill(&self, operations: u64) {
        self.0.set(operations);
    }

    pub fn left(&self) -> u64 {
        self.0.get()
    }

    /// The script is stopped at its next operation if this leaves none.
    pub fn burn(&self, operations: usize) {
        self.0.set(self.0.get().saturating_sub(operations as u64));
    }
}

/// A script's top-level constants, which all of its functions may read.
pub type Constants = Rc<RefCell<Map>>;

pub fn engine(fuel: &Fuel, constants: &Constants) -> Engine {
    let mut engine = Engine::new_raw();
    packages::ArithmeticPackage::new().register_into_engine(&mut engine);
    packages::LogicPackage::new().register_into_engine(&mut engine);
    packages::BasicIteratorPackage::new().register_into_engine(&mut engine);
    packages::BasicStringPackage::new().register_into_engine(&mut engine);
    packages::MoreStringPackage::new().register_into_engine(&mut engine);
    packages::BasicArrayPackage::new().register_into_engine(&mut engine);
    packages::BasicMapPackage::new().register_into_engine(&mut engine);
    mathematics(&mut engine);
    for symbol in FORBIDDEN {
        engine.disable_symbol(symbol);
    }
    engine
        // The optimiser would build constants of any size, unmetered.
        .set_optimization_level(OptimizationLevel::None)
        // What a closure captures would be state that no snapshot holds.
        .set_allow_anonymous_fn(false)
        // They would pass over the division that is given below.
        .set_fast_operators(false)
        .set_max_call_levels(limits::CALL_DEPTH)
        .set_max_expr_depths(limits::NESTING, limits::NESTING)
        .set_max_variables(limits::VARIABLES)
        .set_max_functions(limits::DECLARATIONS)
        .set_max_string_size(limits::TEXT_BYTES)
        .set_max_array_size(limits::ITEMS)
        .set_max_map_size(limits::ITEMS);
    meter(&mut engine, fuel, constants);
    engine
}

fn meter(engine: &mut Engine, fuel: &Fuel, constants: &Constants) {
    let tank = fuel.clone();
    engine.on_progress(move |_| {
        tank.burn(1);
        (tank.left() == 0).then_some(Dynamic::UNIT)
    });
    // Rhai does not measure `list[0] = list`, which doubles a value each time. So each variable is
    // weighed and paid for as it is read, which bounds both memory and the time spent copying.
    let (tank, constants) = (fuel.clone(), constants.clone());
    engine.on_var(move |name, _, context| {
        let local = context.scope().get(name);
        let constant = local.is_none().then(|| constants.borrow().get(name).cloned()).flatten();
        if let Some(value) = local.or(constant.as_ref()) {
            let too_large = || EvalAltResult::ErrorDataTooLarge(name.into(), Position::NONE);
            tank.burn(weight(value, 2 * limits::ITEMS).ok_or_else(too_large)? / 4);
        }
        Ok(constant)
    });
}

/// Rhai's own takes no whole numbers, and leaves the last bit to the platform.
fn mathematics(engine: &mut Engine) {
    type Unary = fn(f64) -> f64;
    let unary: [(&str, Unary); 6] = [
        ("sqrt", libm::sqrt),
        ("sin", libm::sin),
        ("cos", libm::cos),
        ("exp", libm::exp),
        ("ln", libm::log),
        ("to_float", |x| x),
    ];
    for (name, function) in unary {
        engine.register_fn(name, move |x: Dynamic| number(&x).map(function));
    }
    let whole: [(&str, Unary); 4] = [
        ("floor", libm::floor),
        ("ceiling", libm::ceil),
        ("round", libm::round),
        ("to_int", libm::trunc),
    ];
    for (name, function) in whole {
        engine.register_fn(name, move |x: Dynamic| number(&x).map(|x| function(x) as i64));
    }
    for (name, function) in [("pow", libm::pow as fn(f64, f64) -> f64), ("atan2", libm::atan2)] {
        engine.register_fn(name, move |a: Dynamic, b: Dynamic| -> Answer<f64> {
            Ok(function(number(&a)?, number(&b)?))
        });
    }
    // `1 / 2` is a half, as `1.0 / 2.0` is.
    engine.register_fn("/", |a: i64, b: i64| a as f64 / b as f64);
    engine
        .register_fn("/=", |a: &mut Dynamic, b: i64| number(a).map(|x| *a = (x / b as f64).into()));
    engine.register_fn("clamp", |x: Dynamic, least: Dynamic, most: Dynamic| -> Answer<f64> {
        Ok(number(&x)?.max(number(&least)?).min(number(&most)?))
    });
}

/// The line at fault, if one is known, and what went wrong there.
pub fn explain(error: EvalAltResult) -> (Option<usize>, String) {
    use EvalAltResult::*;
    let mut error = error;
    let line = error.take_position().line();
    let cause = match error {
        ErrorInFunctionCall(_, _, inner, _) => {
            let (within, cause) = explain(*inner);
            return (within.or(line), cause);
        }
        ErrorRuntime(thrown, _) if !thrown.is_unit() => match weight(&thrown, limits::ITEMS) {
            Some(_) => thrown.to_string(),
            None => "it threw a large value".into(),
        },
        ErrorTerminated(..) => format!(
            "it ran out of operations (a call has {}, and a tick {} and {} for each entity)",
            limits::CALL_OPERATIONS,
            limits::TICK_OPERATIONS,
            limits::ENTITY_OPERATIONS
        ),
        ErrorDataTooLarge(..) => format!(
            "a value is too large (it may have {} items, {} deep, and {} bytes of text)",
            limits::ITEMS,
            limits::VALUE_DEPTH,
            limits::TEXT_BYTES
        ),
        ErrorStackOverflow(_) => format!("calls are more than {} deep", limits::CALL_DEPTH),
        ErrorFunctionNotFound(call, _) => format!("there is no function {call}"),
        ErrorParsing(cause, _) => cause.to_string(),
        other => other.to_string(),
    };
    let cause = cause.chars().take(limits::SENTENCE_BYTES);
    (line, cause.map(|letter| if letter.is_control() { ' ' } else { letter }).collect())
}
