//! The `game` and `move` that the interpreter is given, and its calls of sower's functions.
//!
//! Rhai's values own what they hold, so it works on a copy of the position.

use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use rhai::Dynamic;

use super::Script;
use super::functions::{Arguments, Function, Native};
use super::heap::{Heap, Store};
use super::library::Entry;
use super::syntax::Name;
use super::texts::Texts;
use super::types::Kind;
use super::value::Value;
use super::view::{Fallible, View};
use crate::engine::{Engine, Move, MoveSoFar, Position, Reply, Role, Scene, Shortcuts, Storage};
use crate::support::sharing::locked;

#[derive(Clone)]
pub struct GameHandle(Arc<Mutex<Draft>>);

#[derive(Clone)]
pub struct MoveHandle(pub GameHandle);

#[derive(Clone)]
pub struct PlaceHandle(Value);

#[derive(Clone)]
struct Draft {
    /// Muted, for trying a move out.
    script: Script,
    shortcuts: Shortcuts,
    phase: Option<usize>,
    /// The hook that is running.
    name: Name,
    role: Role,
    position: Position,
    so_far: MoveSoFar,
    answer: Option<Move>,
    reply: Reply,
}

impl GameHandle {
    pub fn new<S: Storage>(script: &Script, entry: &Entry, scene: &Scene<'_, S>) -> Self {
        Self::of(Draft {
            script: script.muted(),
            shortcuts: scene.engine.shortcuts,
            phase: scene.engine.phase_in_force(),
            name: entry.definition.rhai.name.clone(),
            role: entry.role,
            position: scene.state.convert(scene.rules),
            so_far: *scene.so_far,
            answer: scene.answer,
            reply: scene.reply.clone(),
        })
    }

    fn of(draft: Draft) -> Self {
        Self(Arc::new(Mutex::new(draft)))
    }

    fn draft(&self) -> MutexGuard<'_, Draft> {
        locked(&self.0)
    }

    pub fn copy_to<S: Storage>(&self, scene: &mut Scene<'_, S>) {
        let mut draft = self.draft();
        if draft.reply.has_acted {
            scene.prepare_to_act();
            (*scene.state, *scene.so_far) = (draft.position.convert(scene.rules), draft.so_far);
        }
        scene.reply = std::mem::take(&mut draft.reply);
    }
}

/// The result, and the operations that it cost.
pub fn call_native(
    function: &Function,
    native: Native,
    arguments: &[&mut Dynamic],
) -> Fallible<(Dynamic, u64)> {
    let of_move = || Some(arguments[0].read_lock::<MoveHandle>()?.0.clone());
    let game = arguments[0].read_lock::<GameHandle>().map(|game| game.clone()).or_else(of_move);
    let game = game.ok_or("this needs the game or the move")?;
    let draft = &mut *game.draft();
    if let Some(refusal) = function.refusal(&draft.name, draft.role) {
        return Err(refusal.into());
    }
    let (script, mut store) = (&draft.script, Store::new());
    let rules = &script.loaded.rules;
    let phase = draft.phase.map(|index| &rules.phases.all[index]);
    let engine = Engine::new(rules, Some(script), draft.shortcuts).under(phase);
    let mut scene = Scene::new(&engine, &mut draft.position, &mut draft.so_far);
    (scene.answer, scene.reply) = (draft.answer, std::mem::take(&mut draft.reply));
    let mut heap = Heap::new(&script.loaded.texts, &mut store);
    let arguments = values(&arguments[1..], &mut heap);
    let mut view =
        View { scene: &mut scene, heap, script: Some(script), tried: Vec::new(), spent: 0 };
    let result = native.call(&mut view, arguments);
    draft.reply = std::mem::take(&mut view.scene.reply);
    let View { heap, mut tried, spent, .. } = view;

    let result = match (result?, tried.pop()) {
        (_, Some((position, so_far))) => {
            let (role, answer, reply) = (Role::Evaluates, None, Reply::default());
            let tried = Draft { position, so_far, role, answer, reply, ..draft.clone() };
            Dynamic::from(MoveHandle(GameHandle::of(tried)))
        }
        (value, None) if value.kind() == Kind::Game => Dynamic::from(game.clone()),
        (value, None) => dynamic(value, &heap),
    };
    Ok((result, spent))
}

pub fn call_plain(
    call: fn(&mut Heap<'_>, Arguments) -> Fallible<Value>,
    arguments: &[&mut Dynamic],
) -> Fallible<Dynamic> {
    static DIRECTIONS: LazyLock<Texts> = LazyLock::new(Texts::default);
    let mut store = Store::new();
    let mut heap = Heap::new(&DIRECTIONS, &mut store);
    let arguments = values(arguments, &mut heap);
    Ok(dynamic(call(&mut heap, arguments)?, &heap))
}

fn values(arguments: &[&mut Dynamic], heap: &mut Heap<'_>) -> Arguments {
    std::array::from_fn(|index| arguments.get(index).map_or(Value::NOTHING, |it| value(it, heap)))
}

/// As much of an argument as sower's functions look at.
fn value(argument: &Dynamic, heap: &mut Heap<'_>) -> Value {
    if let Ok(items) = argument.as_array_ref() {
        let item = |it: &Dynamic| {
            it.as_int().map_or_else(|_| heap.add_text(&it.to_string()), Value::saturated)
        };
        let items: Vec<Value> = items.iter().map(item).collect();
        heap.flat_array(items.into_iter())
    } else if let Ok(text) = argument.as_immutable_string_ref() {
        heap.add_text(&text)
    } else if let Some(range) = argument.read_lock::<Range<i64>>() {
        heap.range(Kind::Range, [range.start, range.end, 1])
    } else if let Some(range) = argument.read_lock::<RangeInclusive<i64>>() {
        heap.range(Kind::InclusiveRange, [*range.start(), *range.end(), 1])
    } else if let Some(place) = argument.read_lock::<PlaceHandle>() {
        place.0
    } else {
        let simple =
            argument.as_int().map(Value::saturated).or(argument.as_bool().map(Value::bool));
        simple.unwrap_or(Value::new(Kind::Other, 0))
    }
}

/// A result of one of sower's functions.
fn dynamic(value: Value, heap: &Heap<'_>) -> Dynamic {
    match value.kind() {
        Kind::Int => value.as_int().unwrap_or_default().into(),
        Kind::Bool => (value == Value::bool(true)).into(),
        Kind::Text => heap.text(value).unwrap_or_default().into(),
        Kind::Array => {
            heap.items(value).into_iter().flatten().map(|&it| dynamic(it, heap)).collect()
        }
        Kind::Place => Dynamic::from(PlaceHandle(value)),
        _ => Dynamic::UNIT,
    }
}
