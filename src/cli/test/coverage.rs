//! `sower test --coverage` and `--add`.

use std::io::Write;
use std::path::PathBuf;

use crate::cli::failure::{Done, Failure};
use crate::cli::output::{BOLD, CAUTION, GOOD, styled};
use crate::game::Variant;
use crate::host::new_tests;
use crate::tools::coverage;

const NOT_FOUND: &str = ": no game was found that sets it off";
const SET_UP: &str = ": no game from the start was found, but a position that is set up shows it";

fn remark(test: Option<&str>) -> &'static str {
    test.map_or(NOT_FOUND, |test| if coverage::is_set_up(test) { SET_UP } else { "" })
}

pub fn report(variant: &Variant, out: &mut dyn Write) -> Done {
    let untested = coverage::suggest(variant)?;
    if untested.is_empty() {
        writeln!(out, "  every rule is set off by a test")?;
    }
    for (rule, test) in untested {
        let remark = remark(test.as_deref());
        writeln!(out, "  {} {rule}{remark}", styled(CAUTION, "untested"))?;
    }
    Ok(())
}

pub fn add(files: &[PathBuf], out: &mut dyn Write) -> Done {
    for path in files {
        // A file that does not load is reported when its tests are run.
        let Ok(variant) = Variant::from_file(path) else { continue };
        let suggestions = coverage::suggest(&variant)?;
        let mut tests = suggestions.iter().filter_map(|(_, test)| test.as_ref()).peekable();
        if tests.peek().is_some() {
            new_tests::append(path, tests).map_err(|cause| Failure::cannot_write(path, cause))?;
        }
        writeln!(out, "{}", styled(BOLD, path.display()))?;
        if suggestions.is_empty() {
            writeln!(out, "  needs no new test")?;
        }
        for (rule, test) in &suggestions {
            let remark = remark(test.as_deref());
            match test {
                Some(_) => {
                    writeln!(out, "  {} a test of {rule}{remark}", styled(GOOD, "added   "))?
                }
                None => writeln!(out, "  {} {rule}{remark}", styled(CAUTION, "untested"))?,
            }
        }
        out.flush()?;
    }
    Ok(writeln!(out)?)
}
