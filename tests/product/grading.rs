//! `grade`, with real processes. They need only a shell.

use serde_json::Value;

use crate::folder::{Folder, assert_has};

/// It keeps the course's rules, unless its argument is `once`.
const STUDENT: &str = r#"
printf 'First name? '; read name0; printf 'Second name? '; read name1
c0=0 c7=0 mover=0
for i in 1 2 3 4 5 6 8 9 10 11 12 13; do eval c$i=4; done
line='*********************************************************'
row() { printf '*%6s*%6s*%6s*%6s*%6s*%6s*%6s*%6s*\n' "$@"; }
while :; do
  echo "$line"
  row "$name1" 1 2 3 4 5 6 "$name0"; row $c0 $c1 $c2 $c3 $c4 $c5 $c6 $c7
  row '' 13 12 11 10 9 8 ''; row '' $c13 $c12 $c11 $c10 $c9 $c8 ''
  echo "$line"
  [ $(((c1 + c2 + c3 + c4 + c5 + c6) * (c8 + c9 + c10 + c11 + c12 + c13))) = 0 ] && break
  hand=0
  while [ $hand = 0 ]; do
    eval "printf '%s, which cup? ' \$name$mover"; read at || exit
    case $at in [1-689] | 1[0-3]) hand=$((c$at)) ;; esac
  done
  eval c$at=0
  while [ $hand != 0 ]; do at=$(((at + 1) % 14)) hand=$((hand - 1)); : $((c$at += 1)); done
  [ $((at % 7)) = 0 ] && [ "$1" != once ] || mover=$((1 - mover))
done
if [ $c7 = $c0 ]; then echo 'A tie'; elif [ $c7 -gt $c0 ]; then echo "$name0 wins"; else echo "$name1 wins"; fi
"#;

fn reports(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_class_gets_a_verdict_each() {
    let folder = Folder::new();
    folder.write("game.sh", STUDENT);
    folder.write("=chat.sh", "while echo Hello; read line; do :; done");
    let class = "grade cmsc201 'exec:sh game.sh' 'exec:sh game.sh once' 'exec:sh =chat.sh' lost.py";
    let reports = reports(&folder.run(&format!("{class} --json")).failed(1));
    let verdicts = Vec::from_iter(reports.iter().map(|it| it["verdict"].as_str().unwrap()));
    assert_eq!(verdicts, ["pass", "fail", "unreadable", "unreadable"], "{reports:?}");
    let finding = &reports[1]["findings"][0];
    assert_eq!([&finding["kind"], &finding["plays_like"]], ["turn", "turn.again=never"]);
    assert_eq!(finding["input"], serde_json::json!(["Amelia", "Gustav", "3"]));
    assert_has(&folder.run("grade cmsc201 'exec:sh game.sh'").ok(), "1 pass, 0 fail");
    assert_has(&folder.run("grade cmsc201 =1.py --csv").failed(1), "\n'=1.py,unreadable,");
}

#[test]
fn a_hang_or_a_flood_is_a_finding_and_leaves_nothing_behind() {
    let folder = Folder::new();
    let note = folder.path("note");
    folder.write("hang.sh", format!(": > litter; sleep 60 & echo $! $PWD > {note:?}; wait"));
    let ran = folder.run("grade cmsc201 'exec:sh hang.sh' exec:yes --time 1s --json");
    let reports = reports(&ran.failed(1));
    let kinds = Vec::from_iter(reports.iter().map(|it| &it["findings"][0]["kind"]));
    assert_eq!(kinds, ["hang", "flood"]);
    let note = folder.read("note");
    let (process, scratch) = note.trim().split_once(' ').unwrap();
    assert!(!std::path::Path::new(scratch).exists() && !folder.path("litter").exists());
    let process = rustix::process::Pid::from_raw(process.parse().unwrap()).unwrap();
    assert!(rustix::process::test_kill_process(process).is_err());
}

#[test]
fn the_games_are_exported_with_their_boards() {
    let folder = Folder::new();
    folder.run("grade cmsc201 --export cases").ok();
    assert!(folder.read("cases/01-wrong-entries.in").starts_with("Amelia\nGustav\n"));
    assert_has(&folder.read("cases/01-wrong-entries.txt"), "which is refused");
    assert_has(&folder.run("grade cmsc201 --export cases").refused(), "--force");
    assert_has(&folder.run("grade oware --export cases").refused(), "board.style=asterisks");
}

#[test]
fn a_changed_count_number_or_list_is_named() {
    let (kalah, sower) = ("kalah --set board.style=asterisks", env!("CARGO_BIN_EXE_sower"));
    let settings = ["capture.facing.facing=any", "end.target=20", "capture.facing.take=facing"];
    let class = settings.map(|it| format!("\"exec:'{sower}' play {kalah} --set {it}\""));
    let ran = Folder::new().run(&format!("grade {kalah} {} --json", class.join(" ")));
    let reports = reports(&ran.failed(1));
    let named = Vec::from_iter(reports.iter().map(|it| &it["findings"][0]["plays_like"]));
    assert_eq!(named, settings);
}
