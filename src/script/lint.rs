//! Finds at load time the mistakes that Rhai would find only when their line runs.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rhai::{AST, ASTNode, Expr, FnCallExpr, Position, Stmt};

use super::compile::Function;
use super::listing::Listing;
use super::sandbox::{ENGINE, FORBIDDEN};
use crate::rules::Rules;
use crate::rules::problem::Problem;
use crate::support::{english, spelling};

const GETTER: &str = "get$";

/// Rhai's functions that it does not register, and the usual ones that it does.
const COMMON_FUNCTIONS: [(&str, usize); 7] = [
    ("print", 1),
    ("debug", 1),
    ("type_of", 1),
    ("contains", 2),
    ("min", 2),
    ("max", 2),
    ("abs", 1),
];

struct Native {
    name: String,
    arity: usize,
    /// `game` or `move`, if that is its first parameter.
    receiver: Option<&'static str>,
}

/// Enough for most scripts, and quicker to list than [`NATIVES`].
static USUAL_NATIVES: LazyLock<Vec<Native>> = LazyLock::new(|| natives(false));
static NATIVES: LazyLock<Vec<Native>> = LazyLock::new(|| natives(true));

fn natives(with_all_of_rhais: bool) -> Vec<Native> {
    let types = [
        (std::any::TypeId::of::<super::view::GameView>(), "game"),
        (std::any::TypeId::of::<super::view::MoveView>(), "move"),
    ];
    let native = |function: rhai::FuncInfo<'_>| {
        let first = function.metadata.param_types.first();
        let receiver = types.iter().find(|(id, _)| first == Some(id)).map(|(_, name)| *name);
        Some(Native {
            name: function.metadata.name.to_string(),
            arity: function.metadata.num_params,
            receiver,
        })
    };
    let mut natives = ENGINE.collect_fn_metadata(None, native, with_all_of_rhais);
    natives.extend(COMMON_FUNCTIONS.map(|(name, arity)| Native {
        name: name.to_owned(),
        arity,
        receiver: None,
    }));
    natives
}

/// The functions that the scripts call, each with the place of one call.
#[derive(Default)]
pub struct Usage(BTreeMap<String, Position>);

impl Usage {
    pub fn calls(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn place_of(&self, name: &str) -> Option<Position> {
        self.0.get(name).copied()
    }
}

pub fn check(
    own: &AST,
    visible: &AST,
    rules: &Rules,
    listing: &Listing,
    usage: &mut Usage,
) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut report = |position: Position, problem: Option<Problem>| {
        if let Some(problem) = problem {
            problems.push(problem.at(&listing.span(position)));
        }
        problems.len() < crate::rules::limits::PROBLEMS_REPORTED
    };
    if let Some(statement) = own.statements().iter().find(|statement| !statement.is_noop()) {
        let help =
            "a script holds only functions; for a constant, write a function that returns it";
        report(
            statement.position(),
            Some(Problem::new("code outside a function never runs").help(help.to_owned())),
        );
    }
    own.walk(&mut |path: &[ASTNode<'_>]| {
        let (call, position, is_method) = match path.last() {
            Some(
                ASTNode::Expr(Expr::FnCall(call, position))
                | ASTNode::Stmt(Stmt::FnCall(call, position)),
            ) => (call, position, false),
            Some(ASTNode::Expr(Expr::MethodCall(call, position))) => (call, position, true),
            Some(ASTNode::Expr(Expr::Property(property, position))) => {
                return report(
                    *position,
                    check_property(&property.2, receiver(path)).or_else(|| check_assignment(path)),
                );
            }
            _ => return true,
        };
        if call.op_token.is_some() && call.name != "contains" {
            return report(*position, check_direction(call));
        }
        usage.0.entry(call.name.to_string()).or_insert(*position);
        let receiver = receiver(path).filter(|_| is_method);
        report(
            *position,
            check_call(call, is_method, receiver, visible)
                .or_else(|| check_name_argument(call, is_method, rules)),
        )
    });
    problems
}

/// Finds a comparison of `move.direction` with text that it can never be.
fn check_direction(call: &FnCallExpr) -> Option<Problem> {
    let is_direction = |side: &Expr| matches!(side, Expr::Dot(chain, ..) if matches!(&chain.rhs, Expr::Property(name, _) if name.2 == "direction"));
    let is_other_text = |side: &Expr| matches!(side, Expr::StringConstant(text, _) if text != "ccw" && text != "cw");
    let is_futile = ["==", "!="].contains(&call.name.as_str())
        && call.args.iter().any(is_direction)
        && call.args.iter().any(is_other_text);
    is_futile.then(|| Problem::new("a direction is only ever \"ccw\" or \"cw\""))
}

/// Finds what a hook that judges a move reads of a sowing that has not happened.
pub fn reads_unmade_move(function: &Function, listing: &Listing) -> Vec<Problem> {
    const AFTER_SOWING: [&str; 7] =
        ["landing", "captured", "laps", "store", "reached_enemy", "earned_move", "lap_seeds"];
    let mut problems = Vec::new();
    let mut visit = |path: &[ASTNode<'_>]| {
        if let Some(ASTNode::Expr(Expr::Property(property, position))) = path.last()
            && receiver(path) == Some("move")
            && AFTER_SOWING.contains(&property.2.as_str())
        {
            let problem = Problem::new(format!(
                "in `{}` the move has not been made, so `move.{}` says nothing yet",
                function.name, property.2
            ));
            problems.push(
                problem
                    .at(&listing.span(*position))
                    .help(format!("write `move.try_out().{}`", property.2))
                    .into_warning(),
            );
        }
        true
    };
    for statement in function.body().statements() {
        statement.walk(&mut Vec::new(), &mut visit);
    }
    problems
}

/// `game` or `move`, if the last node of `path` follows that variable and a dot.
fn receiver(path: &[ASTNode<'_>]) -> Option<&'static str> {
    let mut inner = path.last()?;
    for outer in path.iter().rev().skip(1).take(2) {
        let (ASTNode::Expr(Expr::Dot(chain, ..) | Expr::Index(chain, ..)), ASTNode::Expr(link)) =
            (outer, inner)
        else {
            return None;
        };
        if std::ptr::eq(&chain.rhs, *link) {
            let Expr::Variable(variable, ..) = &chain.lhs else { return None };
            let is_dot = matches!(outer, ASTNode::Expr(Expr::Dot(..)));
            return ["game", "move"].into_iter().find(|name| is_dot && variable.1 == *name);
        }
        inner = outer;
    }
    None
}

fn check_assignment(path: &[ASTNode<'_>]) -> Option<Problem> {
    let [.., ASTNode::Stmt(Stmt::Assignment(assignment)), ASTNode::Expr(target), _] = path else {
        return None;
    };
    let help = "change the game with functions such as `game.capture(pit)` and `game.remember(name, value)`";
    std::ptr::eq(&assignment.1.lhs, *target)
        .then(|| Problem::new("a property cannot be assigned").help(help.to_owned()))
}

fn natives_of(receiver: Option<&str>) -> impl Iterator<Item = &'static Native> + Clone {
    NATIVES.iter().filter(move |native| receiver.is_none() || native.receiver == receiver)
}

fn is_usual(name: &str, arity: usize, receiver: Option<&str>) -> bool {
    USUAL_NATIVES.iter().any(|native| {
        native.arity == arity
            && native.name == name
            && (receiver.is_none() || native.receiver == receiver)
    })
}

fn check_property(name: &str, receiver: Option<&str>) -> Option<Problem> {
    if is_usual(&[GETTER, name].concat(), 1, receiver) {
        return None;
    }
    let properties = natives_of(receiver).filter_map(|native| native.name.strip_prefix(GETTER));
    if properties.clone().any(|known| known == name) {
        return None;
    }
    let message = match receiver {
        Some(receiver) => format!("`{receiver}` has no property `{name}`"),
        None => format!("there is no property `{name}`"),
    };
    let help = elsewhere(name).or_else(|| spelling::did_you_mean(name, properties.clone()));
    let all = || {
        receiver.map(|_| {
            let mut names: Vec<&str> = properties.collect();
            names.sort_unstable();
            format!("it has {}", names.join(", "))
        })
    };
    Some(Problem::new(message).help(help.or_else(all)))
}

/// How to write `name`, if `game` or `move` has it in another form.
fn elsewhere(name: &str) -> Option<String> {
    NATIVES.iter().find_map(|native| {
        let receiver = native.receiver?;
        let form = match native.name.strip_prefix(GETTER) {
            Some(property) => (property == name).then_some(""),
            None => (native.name == name).then_some(if native.arity == 1 { "()" } else { "(…)" }),
        };
        Some(format!("write `{receiver}.{name}{}`", form?))
    })
}

fn check_call(
    call: &FnCallExpr,
    is_method: bool,
    receiver: Option<&str>,
    visible: &AST,
) -> Option<Problem> {
    let name = call.name.as_str();
    if FORBIDDEN.contains(&name) || !call.namespace.is_empty() || call.capture_parent_scope {
        return Some(Problem::new(format!("scripts cannot call `{name}` in this way")));
    }
    let scripted = || {
        visible
            .iter_fn_def()
            .filter(|function| function.name == name)
            .map(|function| function.params.len())
    };
    // Rhai would call the script's function, and give it `game` as `this`.
    if is_method && scripted().any(|arity| arity == call.args.len()) {
        let help = format!("call the script's as `{name}(…)`, or rename it to reach sower's");
        let message = format!("a function of the script, `{name}`, is not called with a dot");
        return Some(Problem::new(message).help(help));
    }
    let arguments = call.args.len() + usize::from(is_method);
    if scripted().any(|arity| !is_method && arity == arguments)
        || is_usual(name, arguments, receiver)
    {
        return None;
    }
    let native =
        natives_of(receiver).filter(|native| native.name == name).map(|native| native.arity);
    let mut arities: Vec<usize> = native.chain(scripted().filter(|_| !is_method)).collect();
    if arities.contains(&arguments) {
        return None;
    }
    arities.sort_unstable();
    arities.dedup();
    if !arities.is_empty() {
        let expected = english::list(
            arities.iter().map(|arity| arity.saturating_sub(usize::from(is_method))),
            "or",
        );
        let message = format!(
            "`{name}` takes {}, not {}",
            english::counted(expected, "argument"),
            call.args.len()
        );
        return Some(Problem::new(message).help(elsewhere(name).filter(|_| !is_method)));
    }
    let help = if scripted().count() > 0 {
        Some(format!("a function of the script is not called with a dot: write `{name}(game, …)`"))
    } else {
        let scripted = visible.iter_fn_def().map(|function| function.name.as_str());
        let native = natives_of(receiver)
            .map(|native| native.name.as_str())
            .filter(|name| !name.contains('$'));
        elsewhere(name).or_else(|| spelling::did_you_mean(name, scripted.chain(native)))
    };
    Some(Problem::new(format!("there is no function `{name}`")).help(help))
}

/// Checks a literal name against those that the rule file declares.
fn check_name_argument(call: &FnCallExpr, is_method: bool, rules: &Rules) -> Option<Problem> {
    let (table, known): (&str, Vec<&str>) = match call.name.as_str() {
        "recall" | "remember" => (
            "`[memory]` or `move.memory`",
            rules.memory.iter().map(|(name, _)| name.as_str()).collect(),
        ),
        "option" => ("options", rules.options.iter().map(|rule| rule.name.as_str()).collect()),
        "ask" => ("`move.answers`", rules.moves.words.iter().map(String::as_str).collect()),
        _ => return None,
    };
    let arguments = match call.args.first().filter(|_| is_method)? {
        Expr::Array(items, _) => items.as_slice(),
        single => std::slice::from_ref(single),
    };
    arguments.iter().find_map(|argument| match argument {
        Expr::StringConstant(name, _) if !known.contains(&name.as_str()) => {
            let problem = Problem::new(format!("`{name}` is not in the rule file's {table}"));
            Some(problem.help(spelling::did_you_mean(name, known.iter().copied())))
        }
        _ => None,
    })
}
