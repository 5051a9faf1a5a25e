//! `sower show --svg`.

use roxmltree::Document;
use sower::Variant;

use crate::folder::{Folder, sower};

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

/// Where each part of this class is drawn.
fn places(document: &Document, class: &str) -> Vec<[f64; 2]> {
    let parts = document.descendants().filter(|node| node.attribute("class") == Some(class));
    let place = |node: roxmltree::Node| {
        let moved = node.attribute("transform").unwrap();
        let (x, y) = moved["translate(".len()..moved.len() - 1].split_once(' ').unwrap();
        [x, y].map(|number| number.parse().unwrap())
    };
    parts.map(place).collect()
}

/// The texts, in the order in which one reads them, apart from those within a pit or a name.
fn read_across(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let mut texts: Vec<_> = document.descendants().filter(|it| it.has_tag_name("text")).collect();
    texts.retain(|text| text.ancestors().skip(1).all(|group| !group.has_attribute("class")));
    let number = |text: &roxmltree::Node, name| text.attribute(name).unwrap().parse::<f64>();
    texts.sort_by_key(|text| ["y", "x"].map(|name| number(text, name).unwrap() as i64));
    texts.iter().map(|text| text.text().unwrap().to_owned()).collect()
}

#[test]
fn every_variant_draws_each_pit_inside_the_picture() {
    let folder = Folder::new();
    crate::cores::each(Variant::builtin_ids(), |id| {
        let game = Variant::load(id).unwrap().start().unwrap();
        let pits = game.board().len();
        let svg = folder.run(&format!("show {id} --svg")).ok();
        let document = Document::parse(&svg).unwrap();
        let centres = places(&document, "pit");
        assert_eq!(centres.len(), pits, "{id}");
        for (axis, side) in ["width", "height"].into_iter().enumerate() {
            let edge: f64 = document.root_element().attribute(side).unwrap().parse().unwrap();
            assert!(centres.iter().all(|pit| (32.0..edge - 32.0).contains(&pit[axis])), "{id}");
        }
        assert_eq!(places(&document, "name").len(), game.variant().players(), "{id}");
    });
}

#[test]
fn names_stay_text() {
    let svg = sower("show kalah --svg --names <b>Zoë&\u{1b}</b>,田中").ok();
    let texts = texts(&svg);
    assert!(texts.contains(&"<b>Zoë&</b> to move".to_owned()), "{texts:?}");
    assert!(texts.contains(&"田中: 0".to_owned()));
}

#[test]
fn a_sheet_has_a_diagram_for_the_start_and_each_move() {
    let texts = texts(&sower("show oware --svg --each --moves C,e").ok());
    let captions = texts.iter().filter(|text| *text == "Start" || text.contains(" plays "));
    let beginnings: Vec<&str> = captions.filter_map(|text| text.split(':').next()).collect();
    assert_eq!(beginnings, ["Start", "1. Player 1 plays C", "1. Player 2 plays e"]);
}

#[test]
fn an_illegal_move_draws_nothing() {
    let ran = sower("show oware --svg --each --moves C,C");
    assert_eq!((ran.status, ran.out.as_str()), (1, ""));
    assert!(ran.errors.contains("move 2, `C`"), "{}", ran.errors);
}

#[test]
fn a_board_of_asterisks_lies_the_same_way_in_every_view() {
    for (direction, order) in [("clockwise", ["1", "2", "5", "4"]), ("ccw", ["2", "1", "4", "5"])] {
        let show = format!(
            "show kalah --set board.style=asterisks --set board.labels=with-stores \
             --set board.pits=2 --set board.seeds=9 --set sow.direction={direction}"
        );
        let is_label = |text: &&str| order.contains(text);
        let (lines, svg) = (sower(&show).ok(), sower(&format!("{show} --svg")).ok());
        let texts = read_across(&svg);
        assert_eq!(lines.split(['*', ' ']).filter(is_label).take(4).collect::<Vec<_>>(), order);
        assert_eq!(texts.iter().map(String::as_str).filter(is_label).collect::<Vec<_>>(), order);
        let left = if order[0] == "1" { "Player 2" } else { "Player 1" };
        assert_eq!(texts.iter().find(|text| text.starts_with("Player")).unwrap(), left);
        let names = places(&Document::parse(&svg).unwrap(), "name");
        assert!(names[0][1] < names[1][1]);
    }
}

#[test]
fn signs_are_drawn_and_have_a_drawn_key() {
    let tuzdyk = "togyzkumalak --position 5,0,0,0,0,0,0,0,3/4,2,1,0,0,0,0,0,0 --moves 9";
    for (game, meanings) in [
        ("bao", &["live house"][..]),
        ("o-an-quan", &["big stone, worth 10", "nobody's"]),
        ("raja-pasu-mandiri", &["owned by Player 1", "owned by Player 2", "owned by Player 3"]),
        (tuzdyk, &["tuzdyk of Player 1"]),
    ] {
        let svg = sower(&format!("show {game} --svg")).ok();
        let (document, mut texts) = (Document::parse(&svg).unwrap(), texts(&svg));
        texts.retain(|text| !meanings.contains(&text.as_str()));
        assert!(!texts.concat().contains(['\'', '*', '^', '@', '~', '#']), "{game}: {texts:?}");
        assert_eq!(places(&document, "key").len(), meanings.len(), "{game}");
        assert!(
            meanings.iter().all(|it| document.descendants().any(|node| node.text() == Some(it)))
        );
    }
}

#[test]
fn three_players_sit_round_one_board() {
    let svg = sower("show pic --svg").ok();
    let document = Document::parse(&svg).unwrap();
    assert_eq!(svg.matches("class=\"board\"").count(), 1);
    let (pits, stores) = (places(&document, "pit"), places(&document, "store"));
    assert_eq!(stores.len(), 3);
    let nearest = |&[x, y]: &[f64; 2]| {
        let mut order: Vec<usize> = (0..pits.len()).collect();
        order.sort_by_key(|&pit| (pits[pit][0] - x).hypot(pits[pit][1] - y) as i64);
        [order[0].min(order[1]), order[0].max(order[1])]
    };
    assert_eq!(stores.iter().map(nearest).collect::<Vec<_>>(), [[2, 3], [5, 6], [0, 8]]);
}
