//! Lowers calls: of the script's functions, mostly in place, and of sower's and Rhai's.

use rhai::Position;

use super::assembler::Source;
use super::lower::{Frame, Goal, Lowering, Operand, Purpose, Remark};
use super::variables::is_plain_index;
use super::{Op, SCRAP};
use crate::engine::{self, Engine, MoveSoFar, Scene, Shortcuts};
use crate::script::functions::{self, Code, Does, Function, GameQuery, Native};
use crate::script::heap::{Heap, Store};
use crate::script::inherited::{self, Inherited};
use crate::script::syntax::{Access, Call, Definition, Node, Step};
use crate::script::types::{Kind, Type};
use crate::script::value::Value;
use crate::script::view::View;
use crate::support::english;

/// Past any of these, a function is called rather than compiled in place.
const DEEPEST_INLINING: usize = 7;
const INSTRUCTIONS_FOR_INLINING: usize = 3_000;
const REGISTERS_FOR_INLINING: u8 = 128;

impl<'a> Lowering<'a> {
    /// Lowers the nodes in turn. Each keeps its value, whatever the later ones assign.
    pub fn operands(&mut self, nodes: &[&'a Node]) -> Vec<Operand> {
        let assigns = |node: &&Node| {
            let mut assigns = false;
            node.visit(&mut |part| assigns |= part.assigned().is_some());
            assigns
        };
        let lower = |(index, node): (usize, &&'a Node)| {
            let operand = self.lower(node, Goal::Anywhere);
            let is_at_risk = operand.may_change && nodes[index + 1..].iter().any(assigns);
            if is_at_risk { self.kept(operand) } else { operand }
        };
        nodes.iter().enumerate().map(lower).collect()
    }

    pub fn call(&mut self, call: &'a Call, goal: Goal, at: Position) -> Operand {
        let (name, arguments) = (call.name.as_str(), &call.arguments[..]);
        if let ("!", [negated]) = (name, arguments) {
            return self.truth(goal, at, |this, [yes, no]| this.test(negated, [no, yes]));
        }
        // Rhai reads a variable that is the first argument after the others.
        let is_read_last =
            !call.is_operator && arguments.first().and_then(Node::variable).is_some();
        let mut nodes: Vec<&Node> = arguments.iter().collect();
        nodes.rotate_left(is_read_last.into());
        let mut operands = self.operands(&nodes);
        operands.rotate_right(is_read_last.into());

        match (self.library.find(name, arguments.len()), name, &operands[..]) {
            (Some(function), ..) => self.call_script(function, &operands, goal, at),
            (None, inherited::NAME, _) => self.call_inherited(&operands, goal, at),
            (None, "push", &[_, item]) if is_read_last => {
                self.push(&arguments[0], &[], item, at);
                self.deliver(Operand::NOTHING, goal, at)
            }
            (None, ..) => {
                self.code.cost += i32::from(!call.is_operator && name != "type_of");
                self.apply_to_a_copy(name, &operands, goal, at)
            }
        }
    }

    pub fn chain(&mut self, root: &'a Node, steps: &'a [Step], goal: Goal) -> Operand {
        let nodes: Vec<&Node> = steps.iter().flat_map(Step::arguments).chain([root]).collect();
        let mut operands = self.operands(&nodes);
        let mut value = operands.pop().unwrap_or(Operand::NEVER);
        let mut used = 0;
        for (index, step @ &Step { at, .. }) in steps.iter().enumerate() {
            let goal = if index + 1 == steps.len() { goal } else { Goal::Anywhere };
            let (earlier, arguments) = operands[..used + step.arguments().len()].split_at(used);
            used += arguments.len();
            let is_in_a_variable =
                root.variable().is_some() && steps[..index].iter().all(is_plain_index);
            value = match (&step.access, arguments) {
                _ if step.is_optional && value.ty.may_be(Kind::Nothing) => {
                    self.unsupported(at, "`?.`", "test for `()` with `if`", goal)
                }
                (Access::Index(_), _) => self.index(value, arguments[0], goal, at),
                (Access::Property(name), _) => {
                    self.code.cost += 1;
                    self.apply(name, true, &[value], goal, at)
                }
                (Access::Method(call), &[item]) if call.name == "push" && is_in_a_variable => {
                    // The way to the array has been paid for once already.
                    self.code.cost += 1 - earlier.len() as i32;
                    self.push(root, earlier, item, at);
                    self.deliver(Operand::NOTHING, goal, at)
                }
                (Access::Method(call), _)
                    if call.name == "push" && steps[..index].iter().any(|it| it.is_optional) =>
                {
                    self.unsupported(at, "`?[`", "test for `()` with `if`", goal)
                }
                (Access::Method(call), _) => {
                    self.code.cost +=
                        i32::from(call.name != "type_of") + i32::from(!arguments.is_empty());
                    self.apply_to_a_copy(&call.name, &[&[value], arguments].concat(), goal, at)
                }
            };
        }
        value
    }

    fn call_inherited(&mut self, arguments: &[Operand], goal: Goal, at: Position) -> Operand {
        let own = self.library;
        let (definition, library) = match own.inherited(at) {
            Some(Inherited::Function { definition, library, .. }) => (definition, library),
            Some(Inherited::Neutral(answer)) => return self.literal(answer, goal, at),
            None => return self.unsupported(at, "this call", "call a function that exists", goal),
        };
        self.library = library;
        let result = self.call_script(definition, arguments, goal, at);
        self.library = own;
        // The caller may overrule it.
        if let Some(way) = &mut self.code.way {
            way.said = None;
        }
        result
    }

    fn call_script(
        &mut self,
        function: &'a Definition,
        arguments: &[Operand],
        goal: Goal,
        at: Position,
    ) -> Operand {
        let is_running = self.frames.iter().any(|frame| std::ptr::eq(frame.function, function));
        if !is_running
            && self.frames.len() <= DEEPEST_INLINING
            && self.code.len() < INSTRUCTIONS_FOR_INLINING
            && self.code.top < REGISTERS_FOR_INLINING
        {
            self.code.cost += i32::from(!function.is_empty());
            return self.inline(function, arguments, goal);
        }
        if self.code.way.is_none() {
            return Operand::NEVER;
        }
        let known = self.called.iter().find(|(called, library, _)| {
            std::ptr::eq(*called, function) && std::ptr::eq(*library, self.library)
        });
        let label = known.map(|&(.., label)| label).unwrap_or_else(|| {
            self.called.push((function, self.library, self.code.label()));
            self.called[self.called.len() - 1].2
        });
        let first = Source::Register(self.code.top);
        for (name, argument) in function.parameters().iter().zip(arguments) {
            let register = self.code.register();
            self.code.emit(Op::Copy, register, &[argument.source]);
            self.widen(name, argument.ty);
        }
        let (to, depth) = (self.code.register(), Source::Constant(Value::small(self.frames.len())));
        self.code.cost += i32::from(!function.is_empty());
        self.code.emit_with(Op::Call, to, &[first, depth], arguments.len());
        self.code.aim([label; 2]);
        let ty = self.widen(function, Type::NEVER);
        self.deliver(Operand::at(to, ty), goal, at)
    }

    pub fn inline(
        &mut self,
        function: &'a Definition,
        arguments: &[Operand],
        goal: Goal,
    ) -> Operand {
        let (exit, hidden) =
            (function.returns_early.then(|| self.open_join(goal)), self.variables.len());
        self.deepest_inlining = self.deepest_inlining.max(self.frames.len());
        self.frames.push(Frame { function, hidden, exit, loops: Vec::new() });
        for (name, &argument) in function.parameters().iter().zip(arguments) {
            self.bind(name, argument);
        }
        let result = match exit {
            Some(join) => {
                self.join_with(join, |this, goal| this.lower(&function.body, goal));
                self.close_join()
            }
            None => self.lower(&function.body, goal),
        };
        self.frames.pop();
        self.variables.truncate(hidden);
        result
    }

    /// A call whose first argument is no variable, so that a change to it is lost.
    fn apply_to_a_copy(
        &mut self,
        name: &str,
        operands: &[Operand],
        goal: Goal,
        at: Position,
    ) -> Operand {
        match (name, operands) {
            ("push", _) => drop(self.apply(name, false, operands, Goal::Discard, at)),
            ("print" | "debug", [_]) => self.code.emit(Op::Print, SCRAP, &[]),
            _ => return self.apply(name, false, operands, goal, at),
        }
        self.deliver(Operand::NOTHING, goal, at)
    }

    /// Lowers a call of one of the [`functions`].
    pub fn apply(
        &mut self,
        name: &str,
        is_property: bool,
        operands: &[Operand],
        goal: Goal,
        at: Position,
    ) -> Operand {
        let types: Vec<Type> = operands.iter().map(|operand| operand.ty).collect();
        let operator = if name == "+=" { "+" } else { name };
        let named = functions::named(name, is_property)
            .chain(functions::named(operator, false).filter(|_| operator != name))
            .filter(|function| function.parameters.len() == operands.len());
        if named.clone().next().is_none() {
            let instead = "keep to the functions that the page on hooks lists";
            return self.unsupported(at, "this function of Rhai's", instead, goal);
        }
        let overloads = overloads(named.clone(), &types);
        let Some(first) = overloads.first() else {
            return self.mistake(at, &types, goal, || misfit(operator, named, &types));
        };
        if overloads.iter().all(|function| matches!(function.code, Code::Interpreted)) {
            let instead = "keep to whole numbers, or to the uses that the page on hooks lists";
            return self.unsupported(at, "this use of a function of Rhai's", instead, goal);
        }
        if let Some(refusal) = first.refusal(self.entry.definition.name(), self.entry.role) {
            return self.mistake(at, &[], goal, || refusal);
        }
        if let (Does::Says(..), Some(way)) = (first.does, &mut self.code.way)
            && let Some(earlier) = way.said.replace(at)
        {
            self.note(at, Remark::Overrules(earlier));
        }
        if let Some(value) = self.folded(&overloads, operands) {
            return self.deliver(Operand::constant(value), goal, at);
        }
        self.emit_call(operator, overloads, operands, goal, at)
    }

    fn emit_call(
        &mut self,
        name: &str,
        overloads: Vec<&'static Function>,
        operands: &[Operand],
        goal: Goal,
        at: Position,
    ) -> Operand {
        let sources: Vec<Source> = operands.iter().map(|operand| operand.source).collect();
        let ty = overloads.iter().fold(Type::NEVER, |all, it| all | result(it, operands));
        if let [&Function { code: Code::Native(native), parameters, .. }] = overloads[..]
            && operands[0].ty == parameters[0].1
        {
            let op = match native {
                Native::Game(GameQuery::Seeds) => Op::Seeds,
                Native::Game(it) => Op::Game(it),
                Native::Move(it) => Op::Move(it),
                Native::Action(it) => Op::Action(it),
                Native::Flow(it) => Op::Flow(it),
            };
            return self.compute(op, &sources[1..], 0, ty, goal, at);
        }
        if let ("==" | "!=", &[one, other]) = (name, operands)
            && is_equal_only_to_itself(one.ty, other.ty)
        {
            let same = |this: &mut Self, [yes, no]: [_; 2]| {
                this.branch_if_same(one, other, if name == "==" { [yes, no] } else { [no, yes] });
            };
            return self.truth(goal, at, same);
        }
        self.overloads.push(overloads);
        let extra = self.overloads.len() - 1;
        let op = match (name, operands.len()) {
            ("+", 2) => Op::Add,
            ("-", 2) => Op::Subtract,
            ("*", 2) => Op::Multiply,
            ("/", 2) => Op::Divide,
            ("%", 2) => Op::Remainder,
            ("min", 2) => Op::Min,
            ("max", 2) => Op::Max,
            _ => Op::Apply,
        };
        let test = match name {
            "==" => Op::IfEqual,
            "!=" => Op::IfUnequal,
            "<" => Op::IfLess,
            "<=" => Op::IfAtMost,
            ">" => Op::IfMore,
            ">=" => Op::IfAtLeast,
            _ => return self.compute(op, &sources, extra, ty, goal, at),
        };
        self.truth(goal, at, |this, targets| {
            this.code.emit_with(test, SCRAP, &sources, extra);
            this.code.aim(targets);
        })
    }

    /// The result, if it can be known now and fits in a word.
    fn folded(&self, overloads: &[&Function], operands: &[Operand]) -> Option<Value> {
        let [function] = overloads else { return None };
        match (function.name, operands) {
            ("type_of", [it]) => return self.texts.find(it.ty.only()?.name()?),
            ("==" | "!=" | "<" | "<=" | ">" | ">=", [one, other])
                if one.ty != Type::NEVER
                    && other.ty != Type::NEVER
                    && !one.ty.may_compare_with(other.ty) =>
            {
                return Some(Value::bool(function.name == "!="));
            }
            _ if function.does != Does::Fixed => return None,
            _ => {}
        }
        let receivers = usize::from(function.receiver().is_some());
        let mut arguments = [Value::NOTHING; 3];
        for (argument, operand) in arguments.iter_mut().zip(&operands[receivers..]) {
            *argument = operand.value()?;
        }
        let mut store = Store::new();
        let mut heap = Heap::new(self.texts, &mut store);
        let value = match function.code {
            Code::Plain(call) | Code::OnArrays(call, _) => call(&mut heap, arguments),
            Code::Native(native)
                if self.purpose == Purpose::Running && operands[0].ty.only().is_some() =>
            {
                let engine = Engine::new(self.rules, None, Shortcuts::NONE);
                let (mut state, mut so_far) =
                    (engine::Position::laid_out(self.rules), MoveSoFar::idle());
                let scene = &mut Scene::new(&engine, &mut state, &mut so_far);
                native.call(
                    &mut View { scene, heap, script: None, tried: Vec::new(), spent: 0 },
                    arguments,
                )
            }
            Code::Native(_) | Code::Interpreted => return None,
        };
        value.ok().filter(|&value| match value.kind() {
            Kind::Int | Kind::Bool | Kind::Nothing | Kind::Place => true,
            kind => kind == Kind::Text && self.texts.meaning(value).is_some(),
        })
    }
}

/// Those of the functions that a call with these types may mean.
fn overloads(
    named: impl Iterator<Item = &'static Function>,
    types: &[Type],
) -> Vec<&'static Function> {
    let mut found = Vec::new();
    for function in named {
        let pairs = || function.parameters.iter().map(|(_, ty)| *ty).zip(types);
        if pairs().all(|(wanted, given)| given.overlaps(wanted)) {
            found.push(function);
            if pairs().all(|(wanted, given)| given.is_within(wanted)) {
                break;
            }
        }
    }
    found
}

fn result(function: &Function, operands: &[Operand]) -> Type {
    let returns = function.returns;
    match (function.code, operands) {
        (Code::Native(_), [receiver, ..])
            if returns.overlaps(Type::of(Kind::Game) | Type::of(Kind::Move)) =>
        {
            let is_tried = receiver.ty.may_be_tried() || function.does != Does::Reads;
            if is_tried { returns.tried() } else { returns }
        }
        (Code::Plain(_) | Code::OnArrays(..), [array, more])
            if returns.only() == Some(Kind::Array) =>
        {
            let appends = function.parameters[1].1.only().is_some();
            Type::array_of(array.ty.items() | if appends { more.ty.items() } else { more.ty })
        }
        _ => returns,
    }
}

/// Whether `==` between these types holds just where the two values are one and the same.
fn is_equal_only_to_itself(one: Type, other: Type) -> bool {
    let is_simple = |ty: Type, other: Type| {
        ty.is_within(Type::SIMPLE) && !(ty.may_be(Kind::Int) && other.may_be(Kind::Float))
    };
    is_simple(one, other) || is_simple(other, one)
}

/// Says what none of the functions of this name takes.
fn misfit(name: &str, named: impl Iterator<Item = &'static Function>, types: &[Type]) -> String {
    let given = english::list(types, "and");
    let functions: Vec<&Function> = named.collect();
    if !name.starts_with(char::is_alphabetic) {
        return format!("`{name}` does not work on {given}");
    }
    let wanted =
        |index: usize| functions.iter().fold(Type::NEVER, |all, it| all | it.parameters[index].1);
    match (0..types.len()).find(|&index| !types[index].overlaps(wanted(index))) {
        Some(0) => format!("`{name}` needs {}, not {}", wanted(0), types[0]),
        Some(index) => {
            let parameter = functions[0].parameters[index].0;
            format!("the `{parameter}` of `{name}` is {}, not {}", wanted(index), types[index])
        }
        None => format!("`{name}` does not take {given}"),
    }
}
