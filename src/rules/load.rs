//! Checks a family of files, with its overrides, into [`Rules`].

use super::document::{Node, Value};
use super::inherit::{self, Family, RuleFile};
use super::language::capture::{self, CaptureKeys};
use super::language::{Checker, FileKeys, phase, scenario, script_values, sides};
use super::overrides::{self, Overrides};
use super::problem::{Problem, Problems};
use super::{Choosable, Path, Phases, Recalls, Rules, document, key_errors, limits};
use crate::support::platform::Platform;
use crate::support::printable;

/// Rules with problems.
pub struct Refused {
    pub problems: Problems,
    /// What could be read. It must not be played, but its script can be checked as well.
    pub remains: Option<Box<Rules>>,
}

impl From<Problems> for Refused {
    fn from(problems: Problems) -> Self {
        Self { problems, remains: None }
    }
}

impl Rules {
    pub fn load(file: &RuleFile, platform: &'static dyn Platform) -> Result<Self, Refused> {
        Self::load_among(file, platform, platform)
    }

    /// Reads `file`, and those that it names, from `files` alone.
    pub fn load_among(
        file: &RuleFile,
        files: &dyn Platform,
        platform: &'static dyn Platform,
    ) -> Result<Self, Refused> {
        let mut family = inherit::resolve(file, files)?;
        family.problems.extend(overrides::check_choices(&family.document));
        Self::check(file.id(), family, platform)
    }

    /// These rules, which must have no option chosen yet, with `overrides` laid over them.
    pub fn overridden(self, overrides: &Overrides) -> Result<Self, Problems> {
        if overrides.is_empty() {
            return Ok(self);
        }
        let Self { id, mut document, mut options, scripts, parts, paths, platform, .. } = self;
        // The tests are about the rules as written.
        document.take("test");
        overrides.apply(&mut document, &mut options)?;
        let family = Family { document, scripts, parts, paths, problems: Vec::new() };
        let mut rules = Self::check(id, family, platform).map_err(|refused| refused.problems)?;
        for rule in &mut rules.options {
            if let Some(offered) = options.iter().find(|offered| offered.name == rule.name) {
                rule.chosen.clone_from(&offered.chosen);
            }
        }
        Ok(rules)
    }

    fn check(id: String, family: Family, platform: &'static dyn Platform) -> Result<Self, Refused> {
        let Family { document, scripts, parts, paths, mut problems } = family;
        let (file, errors) = document::read_leniently::<FileKeys>(&document);
        let table_of = |error: &document::KeyError| {
            if error.path.len() > 1 { error.path[0].clone() } else { String::new() }
        };
        let mut in_doubt: Vec<String> = errors.iter().map(table_of).collect();
        in_doubt.extend((!problems.is_empty()).then(|| "script".to_owned()));
        problems.extend(errors.into_iter().map(|error| key_errors::explain(error, &document)));
        let Some(file) = file else { return Err(Problems::from(problems).into()) };

        let mut checker = Checker::new(&document, !scripts.is_empty(), problems, in_doubt);
        let text = file.text.check(&mut checker);
        let memory = script_values::check_memory(file.memory, &file.moves.memory, &mut checker);
        let options =
            file.option.into_iter().map(|(name, keys)| keys.check(name, &mut checker)).collect();
        scenario::check(&file.test, &mut checker);
        let board = file.board.check(&mut checker);

        let geometry = &board.geometry;
        let values = script_values::check(file.value, &memory, &text, geometry, &mut checker);
        let moves = file.moves.check(&mut checker, &board);
        let resows = file.capture.values().any(CaptureKeys::starts_a_lap);
        let sowing = file.sow.check(&mut checker, &board, resows, None);
        let captures = capture::check(file.capture, &file.claim, &mut checker, geometry);
        let turn = file.turn.check(&mut checker, geometry, &sowing, &captures, file.end.goal);
        let ending = file.end.check(&mut checker, &board, turn.stuck, captures.has_claims);
        let rounds =
            file.rounds.and_then(|keys| keys.check(&mut checker, &board, &sowing, &ending));

        let extents = phase::check_all(file.phase, &mut checker, geometry);
        let weights =
            file.evaluation.check(&mut checker, &sowing, &captures, &ending, rounds.is_some());

        moves.check_lap_rules(&mut checker);
        let can_capture = !captures.all.is_empty() || checker.has_script;
        checker.needs(
            moves.must_capture && !can_capture,
            "move.must_capture",
            "capture",
            "a capture",
        );
        let cannot_play_empty_pits = moves.min_seeds == 0 && !checker.has_script;
        checker.needs(
            cannot_play_empty_pits,
            "move.min_seeds",
            "script",
            "to be 1 or more, without a script",
        );
        let is_off_path = moves.from == Choosable::Any && sowing.path == Path::Own;
        let path_key = if checker.is_set("sow.path") { "sow.path" } else { "board.rows" };
        checker.needs(is_off_path, "move.from", path_key, "a path through the enemy's pits");

        let mut rules = Self {
            name: file.name.map_or_else(|| id.clone(), |name| printable::line(&name)),
            about: file.about,
            tests: file.test,
            id,
            board,
            moves,
            sowing,
            every_capture: captures.all.clone(),
            phases: Phases::default(),
            recalls: Recalls::default(),
            captures,
            turn,
            ending,
            rounds,
            weights,
            memory: memory.slots,
            lasting_memory: memory.lasting,
            values,
            text,
            options,
            scripts,
            parts,
            paths,
            document: Node {
                value: Value::Boolean(false),
                span: document.span.clone(),
                key_span: document.key_span.clone(),
            },
            platform,
        };
        sides::check(&rules, &mut checker);
        if checker.problems.is_empty() {
            rules.add_phases(extents, &document, &mut checker);
        }
        // A phase that could not be read may be the one that does.
        let brings_seeds_in = checker.has_script
            || rules.in_every_phase().any(|rules| rules.moves.kind.uses_the_reserve())
            || (checker.is_set("phase") && !checker.problems.is_empty());
        checker.needs(
            rules.board.has_reserve() && !brings_seeds_in,
            "board.reserve",
            "script",
            "a script or `move.kind` to bring the seeds in",
        );
        let problems: Vec<Problem> = checker.problems;
        rules.document = document;
        if problems.is_empty() {
            Ok(rules)
        } else {
            // A script would seem to use unknown names, if their list was cut at its limit.
            let is_whole = rules.memory.len() < limits::MEMORY
                && rules.moves.words.len() < limits::WORDS
                && rules.values.all.len() < limits::PITS;
            Err(Refused { problems: problems.into(), remains: is_whole.then(|| Box::new(rules)) })
        }
    }
}
