//! Counts of move sequences, held against other programs.

use sower::Variant;

/// From a model-written implementation of the same rules that shares no code with sower.
/// OpenSpiel agrees with it on Kalah, and Jeroen Donkers' program on Bao.
const REFERENCE: &[(&str, &[u64])] = &[
    ("cmsc201", &[12, 132, 1360, 13460]),
    ("kalah", &[6, 35, 185, 942, 4690]),
    ("ayo", &[6, 32, 141, 639, 3059]),
    ("ayo-houses", &[6, 32, 141, 639, 3059]),
    ("kalah-empty-capture", &[6, 35, 185, 942, 4685]),
    ("bestemshe", &[5, 21, 91, 407, 1761, 7782]),
    ("mangala", &[6, 36, 213, 1233, 6956]),
    ("bohnenspiel", &[6, 36, 206, 1166, 6599]),
    ("vai-lung-thlan", &[6, 36, 190, 1015, 5454]),
    ("um-el-bagara", &[6, 36, 168, 784, 3664]),
    ("qelat", &[6, 36, 198, 1094, 5960]),
    ("pic", &[3, 9, 27, 78, 205, 591, 1700, 4461]),
    ("avalanche", &[6, 31, 156, 796, 3969]),
    ("ayoayo", &[6, 28, 132, 624, 2870, 13060]),
    ("ba-awa", &[6, 32, 140, 638, 3048]),
    ("nam-nam", &[6, 32, 140, 638, 3029]),
    ("anywoli", &[12, 116, 1223, 12429]),
    ("congkak", &[7, 36, 230, 1406, 8295]),
    ("sungka", &[7, 36, 230, 1406, 8295]),
    ("dakon", &[7, 36, 230, 1394, 8145]),
    ("endodoi", &[8, 58, 366, 2372, 15272]),
    ("en-gehe", &[40, 1255, 40701]),
    ("layli-goobalay", &[1, 4, 20, 92, 414, 1851, 8226]),
    ("weg", &[6, 32, 157, 769, 3668]),
    ("giuthi", &[12, 116, 1000, 7944]),
    ("lab-akila", &[7, 37, 224, 1324, 7703]),
    ("pallanguzhi", &[7, 41, 210, 1043, 4578]),
    ("ali-guli-mane", &[7, 36, 184, 845, 4208]),
    ("o-an-quan", &[10, 80, 664, 5132]),
    ("tchuka-ruma", &[4, 3, 6, 7, 3, 1, 0]),
    ("hus", &[12, 144, 1244, 11350]),
    ("tsoro", &[8, 64, 376, 2209, 11095]),
    ("hawalis", &[14, 182, 1539, 12626]),
    ("bao-la-kujifunza", &[16, 108, 500, 1902, 6550]),
    ("bao", &[4, 14, 38, 122, 354, 1083, 4003]),
    ("omweso", &[8, 64, 419, 2731]),
];

fn assert_counts(id: &str, counts: &[u64]) {
    let game = Variant::load(id).unwrap().start().unwrap();
    let found: Vec<u64> =
        (1..=counts.len() as u32).map(|depth| game.perft(depth).unwrap()).collect();
    assert_eq!(found, counts, "{id}");
}

#[test]
fn counts_match_the_reference() {
    for (id, counts) in REFERENCE {
        assert_counts(id, counts);
    }
}

#[test]
fn oware_matches_aalina() {
    assert_counts("oware", &[6, 36, 190, 1014, 5219, 27332, 139157, 711414, 3592872]);
}

#[test]
fn togyzkumalak_matches_9qumalaq() {
    assert_counts("togyzkumalak", &[9, 73, 613, 5199, 43184, 360035]);
}
