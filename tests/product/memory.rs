//! The largest things that the limits allow, under a cap of 512 MB.

use std::process::Command;

use crate::folder::{Folder, SOWER, assert_has};

#[test]
fn a_move_that_is_followed_by_every_round_of_a_match_is_told() {
    let folder = Folder::new();
    folder.write(
        "idle.toml",
        "board = { pits = 128, seeds = 1 }\nmove.forbid.later.round = '2+'\nend.over_if.lap = 1\n\
         rounds = { refill = 'open', max_rounds = 60000 }",
    );
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -v 524288; \"$0\" show idle.toml --moves 1 --each", SOWER]);
    let output = shell.current_dir(folder.root()).envs(folder.variables()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_has(&String::from_utf8_lossy(&output.stdout), "Round 60000 of 60000. Game over");
}
