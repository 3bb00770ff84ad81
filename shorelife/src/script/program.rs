//! A script that has been compiled, and whose top level has been run.

use rhai::{AST, CallFnOptions, Dynamic, Engine, EvalAltResult, FuncArgs, Scope};
use serde_json::Value;

use super::call::{Host, State};
use super::manifest::{self, Declared, Draft, Manifest};
use super::sandbox::{self, Answer, Constants, explain};
use super::values::{from_data, to_json};
use super::{deeds, limits, senses};
use crate::{Context, Fault, Outcome, Refusal};

pub struct Program {
    engine: Engine,
    ast: AST,
    host: Host,
    source: String,
}

impl Program {
    pub fn load(source: &str) -> Answer<(Self, Manifest)> {
        let (host, constants, draft) = (Host::default(), Constants::default(), Draft::default());
        let mut engine = sandbox::engine(&host.fuel, &constants);
        manifest::register(&mut engine, &draft);
        senses::register(&mut engine, &host);
        deeds::register(&mut engine, &host);

        let ast = engine.compile(source)?;
        let functions = ast.iter_functions().map(|it| (it.name.to_owned(), it.params.len()));
        draft.replace(Some(Manifest { functions: functions.collect(), ..Manifest::default() }));
        host.fuel.fill(limits::CALL_OPERATIONS);
        let mut top = Scope::new();
        engine.run_ast_with_scope(&mut top, &ast)?;
        let manifest = draft.take().unwrap_or_default();

        // Now that the constants are known, a mistyped variable is found before its line is run.
        let mut known = Scope::new();
        for (name, _, value) in top.iter().filter(|variable| variable.1) {
            known.push(name, ());
            constants.borrow_mut().insert(name.into(), value);
        }
        manifest.functions.iter().for_each(|(name, _)| _ = known.push(name, ()));
        engine.set_strict_variables(true).compile_with_scope(&known, source)?;

        let settings = manifest.declared.iter().filter_map(|declared| match declared {
            Declared::Setting(setting) => Some(setting.clone()),
            _ => None,
        });
        host.settings.replace(settings.collect());
        Ok((Self { engine, ast, host, source: source.into() }, manifest))
    }

    /// A failure with no line of its own, such as a wrong result, has its function's.
    fn fault(&self, error: EvalAltResult, function: &str) -> Fault {
        let ((line, cause), head) = (explain(error), format!("fn {function}("));
        let start = || Some(1 + self.source.lines().position(|line| line.contains(&head))?);
        Fault(match line.or_else(start) {
            Some(line) => format!("line {line}: {cause}"),
            None => format!("in {function}: {cause}"),
        })
    }

    fn evaluate(&self, function: &str, arguments: impl FuncArgs) -> Answer<Dynamic> {
        let options = CallFnOptions::new().eval_ast(false);
        self.engine.call_fn_with_options(options, &mut Scope::new(), &self.ast, function, arguments)
    }

    /// Calls a function that may change the world, and reads its result, which is part of the call.
    pub fn call<T>(
        &self,
        (state, world): (&mut State, &mut Context),
        function: &str,
        arguments: impl FuncArgs,
        read: impl FnOnce(Dynamic) -> Answer<T>,
    ) -> Result<T, Refusal> {
        match self.host.transact(state, world, || read(self.evaluate(function, arguments)?)) {
            (_, Some(refusal)) => Err(Refusal::Invalid(refusal)),
            (answer, None) => answer.map_err(|error| self.fault(*error, function).into()),
        }
    }

    /// Calls a function that gives a memory of an earlier version its present form.
    pub fn migrate(&self, function: &str, from: u32, memory: Value, most: usize) -> Outcome<Value> {
        let migrated = || {
            let memory: rhai::Map = from_data(&memory)?.try_cast().unwrap_or_default();
            self.host.fuel.fill(limits::CALL_OPERATIONS);
            match self.evaluate(function, (i64::from(from), memory))? {
                memory if memory.is_map() => to_json(&memory, most),
                other => Err(format!("it must return a map, not {}", other.type_name()).into()),
            }
        };
        migrated().map_err(|error| self.fault(*error, function))
    }
}
