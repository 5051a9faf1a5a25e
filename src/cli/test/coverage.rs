//! `sower test --coverage` and `--add`.

use std::io::Write;
use std::path::PathBuf;

use crate::cli::failure::{Done, Failure};
use crate::cli::output::{BOLD, CAUTION, GOOD, styled};
use crate::game::Variant;
use crate::host::new_tests;
use crate::tools::coverage::{self, Suggestion};

const NOT_FOUND: &str = ": no game was found that sets it off";
const SET_UP: &str = ": no game from the start was found, but a position that is set up shows it";

fn remark(suggestion: &Suggestion) -> &'static str {
    match suggestion.test {
        None => NOT_FOUND,
        Some(_) if suggestion.is_set_up => SET_UP,
        Some(_) => "",
    }
}

pub fn report(variant: &Variant, out: &mut dyn Write) -> Done {
    let untested = coverage::suggest(variant)?;
    if untested.is_empty() {
        writeln!(out, "  every rule is set off by a test")?;
    }
    for suggestion in &untested {
        let (rule, remark) = (&suggestion.rule, remark(suggestion));
        writeln!(out, "  {} {rule}{remark}", styled(CAUTION, "untested"))?;
    }
    Ok(())
}

pub fn add(files: &[PathBuf], out: &mut dyn Write) -> Done {
    for path in files {
        // A file that does not load is reported when its tests are run.
        let Ok(variant) = Variant::from_file(path) else { continue };
        let suggestions = coverage::suggest(&variant)?;
        let mut tests = suggestions.iter().filter_map(|it| it.test.as_ref()).peekable();
        if tests.peek().is_some() {
            new_tests::append(path, tests).map_err(|cause| Failure::cannot_write(path, cause))?;
        }
        writeln!(out, "{}", styled(BOLD, path.display()))?;
        if suggestions.is_empty() {
            writeln!(out, "  needs no new test")?;
        }
        for suggestion in &suggestions {
            let (rule, remark) = (&suggestion.rule, remark(suggestion));
            match suggestion.test {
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
