//! Kalah, Oware and Ayo under each value of each key, and under each pair of values.
//!
//! Random rule files are seldom simple enough to take a shortcut. These are one or two keys away
//! from taking all of them.

use super::keys::{CONDITION, HOOKS, KEYS};
use super::readings;
use crate::engine::Shortcut;
use crate::game::{Game, Variant};
use crate::rules::overrides::Overrides;
use crate::tools::explore;
use crate::tools::routes::{self, Disagreement};

fn compare(variant: &Variant, games: u64) -> Result<Vec<bool>, Disagreement> {
    (0..games).map(|seed| routes::compare(variant, seed, u64::MAX)).collect()
}

/// Tells whether the solver was among them.
pub fn assert_every_route_agrees(variant: &Variant, games: u64) -> bool {
    let solved = compare(variant, games).unwrap_or_else(|Disagreement { game, what }| {
        panic!("{what}\nafter {:?} under these rules:\n{}", game.moves(), variant.to_toml())
    });
    solved.contains(&true)
}

/// A built-in on a board of another size, with no tests or options to read again and again.
fn resized(id: &str, pits: u32, seeds: u32) -> Variant {
    let text =
        format!("extends = '{id}'\noption = false\nboard.pits = {pits}\nboard.seeds = {seeds}");
    Variant::from_toml(id, &text).unwrap()
}

/// Each value of each key as `KEY=VALUE`, with `NAME` standing for the first capture of `base`.
fn settings(base: &Variant) -> Vec<String> {
    let mut settings: Vec<String> = Vec::new();
    for (key, _, values) in KEYS {
        let key = key.replace("capture.NAME", &format!("capture.{}", base.capture_names()[0]));
        settings.extend(values.split(" | ").map(|value| format!("{key}={value}")));
    }
    settings.dedup();
    settings
}

fn with(base: &Variant, settings: &[&String]) -> Option<Variant> {
    let overrides = settings.iter().fold(Overrides::new(), |all, setting| all.set(setting));
    base.overridden(&overrides).ok()
}

/// Of the pairs in which a value leaves simple storage behind, one in this many is tried.
const SAMPLE: usize = 16;

/// `SWEEP=all` tries every pair on every game. Otherwise the games take turns.
fn sweep_pairs(id: &str, turn: usize) {
    let tries_all = std::env::var("SWEEP").is_ok_and(|it| it == "all");
    // Weights only steer a search, labels only name moves, and the sizes are the sweep's own.
    let idle = ["evaluation.", "board.labels", "board.style", "board.pits", "board.seeds"];
    let bases = [resized(id, 4, 1), resized(id, 2, 2), resized(id, 4, 2)];
    let mut settings = settings(&bases[0]);
    settings.retain(|setting| !idle.iter().any(|key| setting.starts_with(key)));
    let stays_simple = |setting| {
        with(&bases[0], &[setting])
            .is_some_and(|it| it.engine().shortcuts.has(Shortcut::SimpleStorage))
    };
    let is_simple: Vec<bool> = settings.iter().map(stays_simple).collect();
    let (mut compared, mut solved, mut random) = (0, 0, fastrand::Rng::with_seed(1));
    for (index, first) in settings.iter().enumerate() {
        for (offset, second) in settings[..index].iter().enumerate() {
            let lot = random.usize(..3 * SAMPLE);
            let is_due = lot == turn || (is_simple[index] && is_simple[offset] && lot % 3 == turn);
            if first.split('=').next() == second.split('=').next() || !(tries_all || is_due) {
                continue;
            }
            // The sizes take turns, but some values fit only one of them.
            let mut sizes = bases.iter().cycle().skip((index + offset) % 3).take(2);
            if let Some(variant) = sizes.find_map(|base| with(base, &[first, second])) {
                compared += 1;
                solved += usize::from(assert_every_route_agrees(&variant, 1));
            }
        }
    }
    assert!(compared > 1_500 && solved > compared * 2 / 3, "{solved} of {compared} were solved");
}

#[test]
fn kalah_under_each_pair_of_values() {
    sweep_pairs("kalah", 0);
}

#[test]
fn oware_under_each_pair_of_values() {
    sweep_pairs("oware", 1);
}

#[test]
fn ayo_under_each_pair_of_values() {
    sweep_pairs("ayo", 2);
}

#[test]
fn each_value_of_each_key_on_boards_of_each_size() {
    let mut solved = 0;
    for id in ["kalah", "oware", "ayo"] {
        for base in [resized(id, 2, 2), resized(id, 4, 1), resized(id, 4, 2), resized(id, 6, 4)] {
            for variant in settings(&base).iter().filter_map(|setting| with(&base, &[setting])) {
                solved += usize::from(assert_every_route_agrees(&variant, 4));
            }
        }
    }
    assert!(solved > 1_500, "only {solved} were solved");
}

#[test]
fn each_value_of_each_key_in_an_opening_phase_and_after_one() {
    let mut compared = 0;
    let waived = ["end=false".to_owned(), "capture=false".to_owned()];
    for base in ["kalah", "oware", "ayo"].map(|id| resized(id, 4, 2)) {
        for setting in settings(&base).iter().chain(&waived) {
            let (inside, quiet) =
                (format!("phase.first.{setting}"), "phase.first.capture=false".into());
            for (moves, games) in [(1, 4), (12, 12)] {
                let span = format!("phase.first.moves={moves}");
                let both = [with(&base, &[&span, &inside]), with(&base, &[&span, &quiet, setting])];
                for variant in both.into_iter().flatten() {
                    assert_every_route_agrees(&variant, games);
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 1_500, "only {compared} were compared");
}

#[test]
fn each_value_of_each_key_in_a_late_phase_and_before_one() {
    let mut quiet = 0;
    let start = "phase.last.starts_when.in_play='0-12'".to_owned();
    for base in ["kalah", "oware"].map(|id| resized(id, 4, 2)) {
        for setting in &settings(&base) {
            let (inside, waived) =
                (format!("phase.last.{setting}"), "phase.last.capture=false".into());
            let both = [with(&base, &[&start, &inside]), with(&base, &[&start, &waived, setting])];
            for variant in both.into_iter().flatten() {
                assert_every_route_agrees(&variant, 2);
                quiet += usize::from(variant.engine().shortcuts.has(Shortcut::QuietMoves));
            }
        }
    }
    assert!(quiet > 200, "only {quiet} had quiet moves");
}

#[test]
fn conditions_that_are_put_to_a_quiet_move() {
    for keys in [
        "turn.again_if = { lap_seeds = 2, lap = 1, hand = 0, reached_enemy = true }",
        "turn.again_if = { pits = 2, count = 0, landing.count = '2+' }",
        "end.over_if = { origin.pits = 1, score = '3+', direction = 'counterclockwise' }",
        "end.lose_if.no_pit = { side = 'own', count = '2+' }",
        "move.last_resort.back.last_move = 'landing'",
        "sow.skip_if.count = 'empty'\nsow.origin = 'keeps-first'",
        "sow.skip_if.count = 4\nboard.seeds = 7",
        "sow.skip_if = { pits = 2, no_pit = { count = '5+' } }",
        "phase.last = { starts_when.score = '2+', each_player = true, capture = false }",
        "phase.last = { starts_when.lap_seeds = 4, sow.direction = 'clockwise' }",
    ] {
        for id in ["kalah", "oware"] {
            let text = format!("extends = '{id}'\noption = false\nboard.pits = 4\n{keys}");
            let variant = Variant::from_toml("judged", &text).unwrap();
            let shortcuts = variant.engine().shortcuts;
            assert!(shortcuts.has(Shortcut::QuietMoves), "{text}");
            assert!(!shortcuts.has(Shortcut::SimpleQuietMoves), "{text}");
            assert_every_route_agrees(&variant, 10);
        }
    }
}

#[test]
fn each_value_of_each_key_under_a_look_ahead() {
    let mut compared = 0;
    let looks = [
        "move.prefer.look.would_capture=true",
        "move.last_resort.look.lands_in={count='2+',side='enemy'}",
        "sow.may_reverse_if.would_capture=true",
    ];
    for base in ["kalah", "oware", "ayo"].map(|id| resized(id, 4, 2)) {
        for look in looks.map(str::to_owned) {
            for variant in settings(&base).iter().filter_map(|it| with(&base, &[&look, it])) {
                assert_every_route_agrees(&variant, 2);
                compared += 1;
            }
        }
    }
    assert!(compared > 1_000, "only {compared} were compared");
}

#[test]
fn each_value_of_each_key_with_a_rule_that_the_tables_allow_for() {
    for (shortcut, keys) in [
        (
            Shortcut::SteadyPlaces,
            "board.marked = [1, 3]\nsow.skip_if = { side = 'own', marked = true }",
        ),
        (Shortcut::SlamsByTable, "capture.two-or-three.grand_slam = 'illegal'"),
        (Shortcut::QuietMoves, "capture.lone = { when = 'lift', count = 1, take = 'facing' }"),
        (Shortcut::QuietMoves, "rounds = { refill = 'territory', max_rounds = 4 }"),
        (
            Shortcut::SmallStorage,
            "rounds = { refill = 'closing', fill_from = 'chosen', max_rounds = 4 }",
        ),
    ] {
        let text =
            format!("extends = 'oware'\noption = false\nboard.pits = 3\nboard.seeds = 2\n{keys}");
        let (base, mut allowed) = (Variant::from_toml("tabled", &text).unwrap(), 0);
        for variant in settings(&base).iter().filter_map(|setting| with(&base, &[setting])) {
            assert_every_route_agrees(&variant, 2);
            allowed += usize::from(variant.engine().shortcuts.has(shortcut));
        }
        assert!(allowed > 100, "only {allowed} had {shortcut:?}");
    }
}

#[test]
fn a_capture_of_every_pit_that_brings_another_within_its_reach() {
    for keys in [
        "count = 3, take = ['pit', 'next'], at_most = 1",
        "count = [2, 4], into = 'next'",
        "count = '0-1', take = 'next'",
        "count = 'odd', marked = true, mark = 'next'",
    ] {
        for when in ["before-sowing", "after-sowing"] {
            let text = format!(
                "extends = 'oware'\noption = false\nboard.marked = [1]\n\
                 move.prefer.flagged.marked = true\ncapture.all = {{ when = '{when}', {keys} }}"
            );
            assert_every_route_agrees(&Variant::from_toml("everywhere", &text).unwrap(), 5);
        }
    }
}

#[test]
fn laps_that_pass_over_pits() {
    for keys in [
        "sow.skip_if.claimed_by = 'enemy'\ncapture.own = { when = 'landing', count = 3, claim = 'pit' }",
        "sow.skip_if.unless.pits = 2\nsow.origin = 'keeps-first'\nsow.direction = 'either'",
        "sow.skip_if.any = [{ side = 'own' }, { side = 'enemy' }]",
        "sow.skip_if.pits = 1\ncapture.lost = { when = 'drop', pits = 2, sown = true, count = 3 }",
        "sow.skip_if.marked = true\ncapture.cover = { when = 'drop', count = 5, mark = 'next' }",
        "rounds = { refill = 'closing', max_rounds = 4 }\nsow.origin = 'skipped'",
    ] {
        for id in ["kalah", "oware", "ayoayo"] {
            let text = format!("extends = '{id}'\noption = false\nboard.pits = 3\n{keys}");
            assert_every_route_agrees(&Variant::from_toml("passing", &text).unwrap(), 3);
        }
    }
}

/// Whether two variants part in any of some random games, judged by what they print.
fn part_by_chance(variants: [&Variant; 2]) -> bool {
    let mut random = fastrand::Rng::with_seed(1);
    (0..20).any(|_| {
        let mut games = variants.map(|variant| variant.start_seeded(0).unwrap());
        loop {
            let [one, other] = games.each_ref().map(Game::to_json);
            if ["pits", "scores", "to_move", "legal", "winner"]
                .iter()
                .any(|&it| one[it] != other[it])
            {
                return true;
            }
            let Some(name) = random.choice(games[0].legal_moves()) else { return false };
            games.iter_mut().for_each(|game| game.play(&name).unwrap());
        }
    })
}

#[test]
fn the_search_finds_each_changed_key_that_random_games_find() {
    crate::support::cores::each(["kalah", "oware", "ayo"], |id| {
        let (base, mut found) = (resized(id, 5, 3), 0);
        for setting in settings(&base) {
            let Some(changed) = with(&base, &[&setting]) else { continue };
            if part_by_chance([&base, &changed]) {
                let (games, _) = explore::parting([&base, &changed], explore::BUDGET / 16).unwrap();
                let [one, other] = games.expect(&setting);
                assert!(one.moves() == other.moves() && one.to_json() != other.to_json());
                found += 1;
            }
        }
        assert!(found > 80, "only {found} were found");
    });
}

#[test]
fn an_ending_that_an_opening_has_put_off() {
    let text = "extends = 'oware'\nboard.score = [60, 0]\nphase.first = { moves = 1, end.majority = false }";
    let variant = Variant::from_toml("put off", text).unwrap();
    assert!(variant.engine().shortcuts.has(Shortcut::QuietMoves));
    assert_every_route_agrees(&variant, 10);
}

#[test]
fn each_hook_with_each_value_of_each_key() {
    let mut compared = 0;
    for hook in HOOKS {
        let text = format!(
            "extends = 'kalah'\noption = false\nboard.pits = 4\nboard.seeds = 2\n\
             script_text = '''{hook}\n{CONDITION}'''"
        );
        let base = Variant::from_toml("hooked", &text).unwrap();
        for variant in settings(&base).iter().filter_map(|setting| with(&base, &[setting])) {
            assert_every_route_agrees(&variant, 1);
            compared += 1;
        }
    }
    assert!(compared > 100 * HOOKS.len(), "only {compared} were compared");
}

#[test]
fn a_board_that_setup_has_changed() {
    for change in
        ["game.give_pit(2, 2)", "game.claim(6, 1)", "game.capture(3); game.close(3, true)"]
    {
        let script = format!("fn setup(game) {{ {change} }}");
        let text = format!(
            "extends = 'kalah'\nboard = {{ pits = 4, seeds = 2 }}\nscript_text = '{script}'"
        );
        assert_every_route_agrees(&Variant::from_toml("changed", &text).unwrap(), 40);
    }
}

#[test]
fn every_built_in_under_every_option() {
    crate::support::cores::each(Variant::builtin_ids().flat_map(readings), |variant| {
        assert_every_route_agrees(&variant, 2);
    });
}

#[test]
fn boards_past_the_edges_of_the_tables() {
    for id in ["kalah", "oware", "mangala"] {
        for (pits, seeds) in [(1, 9), (3, 32), (3, 42), (4, 70), (8, 3), (9, 9), (16, 2), (17, 2)] {
            assert_every_route_agrees(&resized(id, pits, seeds), 4);
        }
    }
}

#[test]
fn a_shortcut_that_the_rules_do_not_allow_is_found_out() {
    for (shortcut, keys) in [
        (Shortcut::NoRepetition, "board.owned = 'left-half'\nend.empty_row = false"),
        (Shortcut::QuietMoves, "sow.relay = 'landing'"),
        (Shortcut::SimpleQuietMoves, "sow.skip_if.count = 1"),
        (Shortcut::NoTrials, "move.must_capture = true"),
        (Shortcut::NoTrialsButSlams, "move.must_capture = true\ncapture.facing.take = 'pit'"),
        (Shortcut::SimpleLifts, "capture.lone = { when = 'lift', count = 1, take = 'facing' }"),
        (Shortcut::SteadyPlaces, "sow.skip_if.previous = 'occupied'"),
        (
            Shortcut::SlamsByTable,
            "sow = { relay = 'landing', stores = 'none' }\nturn.again = 'never'\n\
             capture.facing = { lap = '2+', grand_slam = 'illegal' }",
        ),
        (Shortcut::SmallStorage, "board.stones = 1"),
        (Shortcut::SimpleStorage, "capture.facing.next = 'empty'"),
        (Shortcut::ScoresDecide, "capture.facing.then = 'lose'"),
        (Shortcut::DirectSolver, "end.leftovers = 'starter'"),
    ] {
        let text = format!("extends = 'kalah'\nboard.pits = 4\nboard.seeds = 1\n{keys}");
        let variant = Variant::from_toml("wrong", &text).unwrap();
        let shortcuts = variant.engine().shortcuts;
        assert!(!shortcuts.has(shortcut) && compare(&variant, 60).is_ok(), "{shortcut:?}");
        let wrong = variant.with_shortcuts(shortcuts.wrongly_with(shortcut));
        assert!(compare(&wrong, 60).is_err(), "{shortcut:?} was not missed under {keys}");
    }
}

#[test]
fn the_shortcuts_are_classified_without_a_catch_all_pattern() {
    let code = include_str!("../../engine/shortcuts.rs").lines().map(str::trim);
    for line in code.filter(|line| !line.starts_with("//")) {
        let words: Vec<&str> = line.split([' ', ',', '(', ')']).collect();
        assert!(!words.contains(&"_") && !words.contains(&".."), "{line}");
    }
}
