//! Checks each phase into rules of its own, and settles what all of them must share.

use super::document::{self, Node};
use super::language::capture::{self, CaptureKeys};
use super::language::phase::{self, Extent};
use super::language::{Checker, FileKeys, rounds, sides, words};
use super::{Captures, Ending, Feed, Phase, Phases, Rules, key_errors, limits};

impl Rules {
    pub(super) fn add_phases(
        &mut self,
        extents: Vec<(String, Extent)>,
        document: &Node,
        checker: &mut Checker<'_>,
    ) {
        let main = extents.iter().filter(|(_, extent)| extent.starts_when.is_none()).count() as u8;
        let mut all = Vec::new();
        for (name, extent) in extents {
            let Some(changes) = phase::changes(document, &name) else { continue };
            let merged = phase::laid_over(document, changes.clone());
            let mut own = checker.for_phase(&merged, &changes);
            let rules = self.changed(&merged, &changes, &mut own);
            checker.problems.extend(
                own.problems
                    .into_iter()
                    .map(|problem| problem.help(format!("this is in the phase `{name}`"))),
            );
            checker.recalls.sown |= own.recalls.sown;
            checker.recalls.taken |= own.recalls.taken;
            checker.recalls.last_move |= own.recalls.last_move;
            all.extend(rules.map(|rules| {
                let changes_laps = !rules.sowing.has_the_laps_of(&self.sowing);
                Phase { name, extent, changes_laps, rules }
            }));
        }
        if self.every_capture.len() > limits::CAPTURES {
            let message = format!(
                "with those of the phases, there are more captures than the limit of {}",
                limits::CAPTURES
            );
            checker.refuse("phase", message, None);
        }
        self.phases = Phases { all, main };

        (self.moves.words, self.moves.word_places) = words::gather(self, checker);
        self.recalls = checker.recalls;
        for Phase { rules, .. } in &mut self.phases.all {
            rules.moves.words.clone_from(&self.moves.words);
            rules.every_capture.clone_from(&self.every_capture);
            (rules.moves.word_places, rules.recalls) = (self.moves.word_places, self.recalls);
        }
    }

    /// The rules of the phase that makes `changes`. Its new captures join `every_capture`.
    fn changed(
        &mut self,
        merged: &Node,
        changes: &Node,
        checker: &mut Checker<'_>,
    ) -> Option<Self> {
        let (file, errors) = document::read_leniently::<FileKeys>(merged);
        if !errors.is_empty() {
            checker
                .problems
                .extend(errors.into_iter().map(|error| key_errors::explain(error, merged)));
            return None;
        }
        let (file, board) = (file?, &self.board);
        let mut moves = file.moves.check(checker, board);
        checker.needs(
            moves.min_seeds == 0 && !checker.has_script,
            "move.min_seeds",
            "script",
            "to be 1 or more, without a script",
        );
        let drops_move_rules = !moves.kind.has_laps() && self.moves.kind.has_laps();
        if drops_move_rules {
            // The main game's rules for moves are about sowing.
            let is_own = |key: &str| changes.get(key).is_some();
            moves.rules.retain(|rule| is_own(&rule.key()));
            moves.forced = moves.forced.filter(|_| is_own("move.forced"));
            moves.must_capture &= is_own("move.must_capture");
            if !is_own("move.feed") {
                moves.feed = Feed::None;
            }
            moves.sow_whole_store &= is_own("move.sow_whole_store");
        }
        let resows = file.capture.values().any(CaptureKeys::starts_a_lap);
        let sowing = file.sow.check(checker, board, resows, Some(&self.sowing));
        let Captures { mut all, claimed_seeds, has_claims, .. } =
            capture::check(file.capture, &file.claim, checker, &board.geometry);
        for capture in &mut all {
            let is_changed =
                changes.child("capture").and_then(|table| table.child(&capture.name)).is_some();
            match self.captures.all.iter().find(|main| main.name == capture.name && !is_changed) {
                Some(main) => capture.index = main.index,
                None => {
                    capture.index = self.every_capture.len();
                    self.every_capture.push(capture.clone());
                }
            }
        }
        let captures = Captures::new(all, claimed_seeds, has_claims);
        let turn = file.turn.check(checker, &board.geometry, &sowing, &captures, self.ending.goal);
        let ending = file.end.check(checker, board, turn.stuck, has_claims);

        // A phase that drops a whole table still has what holds for the whole game.
        moves.opening = self.moves.opening;
        moves.starting_words = if drops_move_rules { 0 } else { self.moves.starting_words };
        let main = &self.ending;
        let Ending { goal, misere, repetition, may_repeat, max_moves, .. } = *main;
        let ending = Ending { goal, misere, repetition, may_repeat, max_moves, ..ending };
        let is_by_score = self.rounds.as_ref().is_some_and(|it| it.refill.is_by_score());
        for key in rounds::keys_that_leave_seeds(&ending) {
            let what = "to score every seed, since the scores refill the board";
            checker.needs(is_by_score, key, "rounds.refill", what);
        }
        moves.check_lap_rules(checker);
        // Only the main game's are read, and they may be large.
        let (about, tests) = Default::default();
        let rules = Self { moves, sowing, captures, turn, ending, about, tests, ..self.clone() };
        sides::check(&rules, checker);
        Some(rules)
    }
}
