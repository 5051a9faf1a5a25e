//! What a change does to a game: the diff against its parent, and the playtest.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Context, Failure, GivenRules, drawn, keys, own_file};
use crate::game::{Error, Game};
use crate::rules::overrides::Overrides;
use crate::tools::diff::{self, Diff};
use crate::tools::playtest::report::{Cell, Chart, Report};
use crate::tools::playtest::{Plan, Study, subjects};

const LONGEST_SECONDS: u64 = 600;
const MOST_THREADS: usize = 64;

/// What to playtest, and for how long.
#[derive(Deserialize)]
pub struct Trial {
    seconds: u64,
    seed: u64,
    threads: usize,
    with_parent: bool,
    /// Each as `--vary` takes it.
    vary: Vec<String>,
}

/// In each pair, the parent comes first.
pub fn diff(rules: &GivenRules, context: &Context) -> Result<Value, Failure> {
    let (parent, own) = (keys::parent(rules, context)?.load(context)?, rules.load(context)?);
    let diff = Diff::of([&parent, &own])?;
    let parting = |games: &[Game; 2]| {
        let earlier = games[0].moves_played().checked_sub(1).map(|moves| games[0].rewound(moves));
        Ok::<_, Error>(json!({
            "moves": games[0].moves(),
            "before": earlier.map(|game| drawn(game.variant(), game.state())),
            "after": games.each_ref().map(|game| drawn(game.variant(), game.state())),
            "stories": [diff::last_story(&games[0])?, diff::last_story(&games[1])?],
            "legal": games.each_ref().map(Game::legal_moves),
        }))
    };
    Ok(json!({
        "names": [parent.name(), own.name()],
        "verdict": diff.verdict(),
        "sentences": diff.sentences,
        "keys": diff.keys,
        "scripts_differ": diff.scripts_differ,
        "parting": diff.parting.as_ref().map(parting).transpose()?,
    }))
}

pub fn playtest(rules: &GivenRules, trial: &Trial, context: &Context) -> Result<Value, Failure> {
    let (own, mut variants) = (rules.load(context)?, Vec::new());
    if trial.with_parent {
        let parent = keys::parent(rules, context)?.load(context)?;
        variants.push((parent.name().to_owned(), parent.id().to_owned(), parent));
    }
    variants.push((own.name().to_owned(), own_file(rules)?.0.to_owned(), own));
    let axes = trial.vary.iter().map(|axis| axis.parse().map_err(Failure::new));
    let axes = axes.collect::<Result<Vec<_>, _>>()?;
    let subjects =
        subjects::all(&variants, &Overrides::new(), &axes, str::to_owned).map_err(Failure::new)?;
    let plan = Plan {
        games: None,
        duration: Duration::from_secs(trial.seconds.min(LONGEST_SECONDS))
            / subjects.len().max(1) as u32,
        seed: trial.seed,
        threads: trial.threads.clamp(1, MOST_THREADS),
        limits: context.limits(),
        seats: None,
        bots: |_, _, _| unreachable!("only the usual pairings play"),
        interrupt: Arc::clone(&context.stop),
        progress: Arc::default(),
    };
    Ok(report(&Study::run(subjects, &plan)?.report()))
}

fn report(Report { title, findings, charts, method }: &Report) -> Value {
    let cell = |cell: &Cell| match cell {
        Cell::Share(it) => json!({"text": cell.text(), "share": [it.low, it.value, it.high]}),
        Cell::Text(_) | Cell::Blank => json!({"text": cell.text()}),
    };
    let row = |(label, cells): &(String, Vec<Cell>)| json!({"label": label, "cells": cells.iter().map(cell).collect::<Value>()});
    let chart = |Chart { title, columns, rows, note }: &Chart| {
        let rows: Value = rows.iter().map(row).collect();
        json!({"title": title, "columns": columns, "rows": rows, "note": note})
    };
    let findings = findings.iter().map(
        |it| json!({"message": it.message, "warning": it.warning.is_some(), "command": it.command}),
    );
    json!({
        "title": title,
        "findings": findings.collect::<Value>(),
        "charts": charts.iter().map(chart).collect::<Value>(),
        "method": method,
    })
}
