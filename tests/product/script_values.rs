//! Values on pits and the larger memory: kept, written down and shown.

use sower::{Event, Limits, Place};

use crate::added_hooks::{both_ways, played, refusal};

const KEYS: &str = "board = { pits = 3, seeds = 2 }\nturn.pie_rule = true
    value.gold = { symbol = 'G', meaning = 'gold' }\nvalue.age.symbol = '[{value}]'\nvalue.secret = {}";
const SCRIPT: &str = "fn after_move(game, move) {
    game.set_value(move.landing, \"gold\", game.value(move.landing, \"gold\") + 2);
    game.set_value(score_of(game.mover), \"age\", -7);
    game.set_value(0, \"secret\", game.value(0, \"gold\") + 1);
    game.set_value(hand(), \"secret\", 9);
}";
const START: &str = "2,2,2/2,2,2 0,0 1";

#[test]
fn values_are_kept_told_of_and_written_down() {
    for variant in both_ways(KEYS, &[SCRIPT]) {
        let (mut game, mut told) = (variant.start().unwrap(), Vec::new());
        let note = |event| {
            if let Event::Valued { place, value, number, .. } = event {
                told.push((place, value, number));
            }
        };
        game.play_watched("1", note).unwrap();
        assert_eq!(told, [(Place::Pit(2), 0, 2), (Place::Score(0), 1, -7), (Place::Hand, 2, 9)]);
        assert_eq!(variant.value_names(), ["gold", "age", "secret"]);
        assert_eq!(game.board()[2].values, [2, 0, 0]);
        assert!(game.values(Place::Pit(6)).is_empty());
        let fields = "value.gold=3:2 value.age=score1:-7 value.secret=hand:9";
        assert_eq!(game.position(), format!("0,3,3/2,2,2 0,0 2 may-swap=yes {fields}"));
        let json = &game.to_json()["values"];
        assert_eq!(json["gold"]["pits"].to_string(), "[[0,0,2],[0,0,0]]");
        assert_eq!(json["age"]["scores"].to_string(), "[-7,0]");

        let swapped = played(&variant, START, "1 swap").position();
        assert!(swapped.ends_with("value.gold=6:2 value.age=score2:-7 value.secret=hand:9"));
    }
}

#[test]
fn symbols_are_drawn_in_their_pits_and_the_rest_is_listed() {
    let [variant, _] = both_ways(KEYS, &[SCRIPT]);
    let fields = "value.gold=1:2,2:12,3:30000 value.age=4:3,reserve2:-7 value.secret=5:77";
    let drawn = played(&variant, &format!("{START} {fields}"), "").to_string();
    for part in ["|    GG | G(12) |   ... |", "|   [3] |", "G gold", "Player 1's pit 3: G(30000)"] {
        assert!(drawn.contains(part), "no `{part}` in\n{drawn}");
    }
    assert!(drawn.contains("Player 2's reserve: [-7]") && !drawn.contains("77"), "{drawn}");
}

#[test]
fn a_search_sees_values() {
    let script = "fn after_move(game, move) {
        if game.value(move.pit, \"gold\") > 0 { game.win(game.mover) } else { game.set_value(0, \"gold\", 0) }
    }";
    for variant in both_ways(KEYS, &[script]) {
        let game = played(&variant, &format!("{START} value.gold=2:1"), "");
        assert_eq!(game.analyze(&Limits::new().depth(1)).unwrap().moves[0].name, "2");
    }
}

#[test]
fn a_remembered_pit_is_the_same_pit_for_every_player() {
    let keys = "board = { pits = 3, seeds = 2 }\nturn.pie_rule = true\nmemory.last = 'pit'
        text.memory.last = 'Resting: {value}'";
    let script = "fn after_move(game, move) { game.remember(\"last\", move.landing) }
        fn allow_move(game, move) { move.pit != game.recall(\"last\") }";
    for variant in both_ways(keys, &[script]) {
        assert!(!variant.start().unwrap().to_string().contains("Resting"));
        // Player 1's pit 5 is player 2's pit 2.
        let game = played(&variant, START, "3");
        assert_eq!(game.legal_moves(), ["1", "3", "swap"]);
        assert!(game.to_string().contains("Resting: Player 2's pit 2"), "{game}");
        assert_eq!(played(&variant, START, "3 swap").legal_moves(), ["1", "3"]);
        assert!(variant.start_from(&format!("{START} memory.last=7")).is_err());
    }
}

#[test]
fn memory_past_the_eighth_number_lasts_or_is_cleared_like_the_rest() {
    let names: String = (0..20).map(|number| format!("memory.m{number} = {number}\n")).collect();
    let keys = format!("board = {{ pits = 3, seeds = 2 }}\n{names}move.memory = 'scratch'");
    let script = "fn after_move(game, move) {
        game.remember(\"scratch\", game.recall(\"scratch\") - 30);
        game.remember(\"m19\", game.recall(\"m19\") + game.recall(\"scratch\"));
    }";
    for variant in both_ways(&keys, &[script]) {
        assert_eq!(played(&variant, START, "1 1").position(), "0,3,3/0,3,3 0,0 1 memory.m19=-41");
    }
}

#[test]
fn the_sixteenth_word_can_be_an_answer() {
    let words: Vec<String> = ('a'..='p').map(|letter| format!("'w{letter}'")).collect();
    let keys = format!("board = {{ pits = 3, seeds = 2 }}\nmove.answers = [{}]", words.join(", "));
    let script = "fn after_lap(game, move) { game.ask([\"wa\", \"wp\"]) }
        fn after_answer(game, move) { if move.answer == \"wp\" { game.capture(4) } }";
    for variant in both_ways(&keys, &[script]) {
        assert_eq!(played(&variant, START, "1 wp").scores(), [2, 0]);
    }
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    let sets = "fn setup(game) { game.set_value(1, \"gold\", 1) }";
    for (keys, script, complaint) in [
        ("value.gilt = {}", sets, "`gold` is not in the rule file's `[value]`"),
        ("value.gold = {}", "fn setup(game) { }", "needs a script that calls `set_value`"),
        ("value.gold.symbol = '●'", sets, "characters of ASCII"),
        ("value.gold.symbol = '{count}'", sets, "has no placeholder `{count}`"),
        ("value.gold.meaning = 'gold'", sets, "needs a `symbol`"),
        ("value = { gold.symbol = 'G', gilt.symbol = 'G' }", sets, "the same symbol"),
        ("value.gold = {}\nboard.pits = 63", sets, "need 131 cells, and the pits leave 130"),
        ("value.gold = {}\ntext.memory.turns = '{value}'", sets, "needs `turns` in `[memory]`"),
        ("value.gold = {}\nmemory.last = 'hole'", sets, "a whole number, or \"pit\""),
    ] {
        let error = refusal(keys, script);
        assert!(error.contains(complaint), "{keys}: {error}");
    }
    let [variant, _] = both_ways(KEYS, &[SCRIPT]);
    for (field, complaint) in [
        ("value.gold=3", "PLACE:NUMBER"),
        ("value.gold=7:1", "a pit"),
        ("value.gold=score3:1", "a player"),
        ("value.gold=cup:1", "is not a place"),
        ("value.gold=1:40000", "the value"),
    ] {
        let error = variant.start_from(&format!("{START} {field}")).unwrap_err().to_string();
        assert!(error.contains(complaint), "{field}: {error}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_drawing_has_the_symbols_as_text() {
    let folder = crate::folder::Folder::new();
    let keys = KEYS.replace("'G'", "'<'");
    folder.write("mine.toml", format!("script_text = '''{SCRIPT}'''\n{keys}"));
    let drawn = folder.run("show mine.toml --moves 1 --svg").out;
    assert!(drawn.contains(">&lt;&lt;</text>") && drawn.contains("score: [-7]"), "{drawn}");
}

#[test]
fn a_board_without_sides_has_one_row_of_values_in_json() {
    let text = "board = { shape = 'ring', pits = 5, seeds = 2 }\nvalue.gold.symbol = 'G'
        script_text = 'fn setup(game) { game.set_value(2, \"gold\", 1); }'";
    let shown = sower::Variant::from_toml("gold", text).unwrap().start().unwrap().to_json();
    assert_eq!(shown["values"]["gold"]["pits"], serde_json::json!([[0, 1, 0, 0, 0]]));
}

#[test]
fn the_text_of_a_ring_lists_its_values() {
    let keys = "board = { shape = 'ring', pits = 5, seeds = 2 }\nvalue.gold.symbol = 'G'";
    for variant in both_ways(keys, &["fn setup(game) { game.set_value(2, \"gold\", 2) }"]) {
        let text = variant.start().unwrap().to_string();
        assert!(text.contains("2: GG"), "{text}");
    }
}
