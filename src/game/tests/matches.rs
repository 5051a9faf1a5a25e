//! Matches under every mix of the `[rounds]` keys, which random rule files seldom get right.

use fastrand::Rng;

use super::keys::{HOOKS, KEYS};
use super::play_checked;
use super::sweep::assert_every_route_agrees;
use crate::game::Variant;
use crate::rules::overrides::Overrides;
use crate::search::Limits;

const GAMES: [&str; 7] = [
    "extends = 'kalah'\noption = false\nboard = { pits = 3, seeds = 3 }",
    "extends = 'oware'\noption = false\nboard = { pits = 4, seeds = 2 }",
    "extends = 'kalah'\noption = false\nboard = { players = 4, pits = 2, seeds = 2 }\ncapture = false",
    "extends = 'oware'\noption = false\nboard = { pits = 4, seeds = 3, owned = 'left-half' }",
    "extends = 'kalah'\noption = false\nboard = { pits = 3, seeds = 2, stones = 1, random_start = true }",
    "extends = 'hus'\nboard.pits = 4",
    "use = 'beyond-the-gap'\nboard = { shape = 'ring', pits = 5, seeds = 3 }",
];

#[test]
fn any_match_keeps_the_invariants_to_its_end() {
    let (mut matches, mut picks) = (0, 0);
    for seed in 0..600 {
        let mut random = Rng::with_seed(seed);
        let mut text = random.choice(GAMES).unwrap().to_owned();
        if seed % 5 == 0 {
            text += &format!("\nscript_text = '''{}'''", random.choice(HOOKS).unwrap());
        }
        let mut variant = match Variant::from_toml("match", &text) {
            // A hook may leave one of these games without a first move.
            Err(error) if error.to_string().contains("over before the first move") => continue,
            loaded => loaded.unwrap(),
        };
        let of = |table: &'static str| KEYS.iter().filter(move |(key, ..)| key.starts_with(table));
        // Each key in turn is kept if it goes with those before it.
        for (key, _, values) in
            of("rounds.").chain(of("end.")).chain(of("turn.")).chain(of("phase."))
        {
            let value = random.choice(values.split(" | ").collect::<Vec<_>>()).unwrap();
            let odds = if key.starts_with("rounds.") { 2 } else { 6 };
            if *key == "rounds.refill" || random.u32(..odds) == 0 {
                let set = Overrides::new()
                    .set(&format!("{}={value}", key.replace("NAME", "first")))
                    .set("rounds.max_rounds=5");
                variant = variant.overridden(&set).unwrap_or(variant);
            }
        }
        if variant.rules().rounds.is_none() {
            continue;
        }
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            assert!(variant.explain().contains("The match ends"));
            assert_every_route_agrees(&variant, 1);
            let mut game = play_checked(&variant, seed, 60_000);
            assert!(game.outcome().is_some());
            let mut picks = 0;
            while game.undo() {
                if game.position().contains("picking") {
                    let analysis = game.analyze(&Limits::new().depth(3)).unwrap();
                    assert_eq!(analysis.moves.len(), game.legal_moves().len());
                    picks += 1;
                }
            }
            picks
        }));
        picks += outcome.unwrap_or_else(|_| panic!("seed {seed} gave:\n{}", variant.to_toml()));
        matches += 1;
    }
    assert!(matches > 300 && picks > 30, "{matches} matches, with {picks} picks");
}
