//! `sower test`.

mod coverage;
mod diff;
mod watch;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anstream::AutoStream;
use clap::Args;

use super::failure::{Done, Failure};
use super::output::{self, BAD, BOLD, CAUTION, GOOD, Unbreakable, styled};
use super::rule_files;
use crate::game::Variant;
use crate::host::System;
use crate::host::files::{self, Replacing};
use crate::rules::inherit::RuleFile;
use crate::rules::overrides::Overrides;
use crate::rules::problem::{Problem, Problems};
use crate::support::english::counted;
use crate::support::platform::Platform;
use crate::support::printable;
use crate::tools::scenario;
use crate::tools::snapshot::{self, Snapshots, Unclaimed};
use crate::tools::testing::{self, Tested, Verdict};
use watch::Stamps;

#[derive(Args)]
pub struct TestArgs {
    /// Rule files, parts, or folders of them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Write each missing or changed snapshot
    #[arg(long)]
    accept: bool,
    /// Run again whenever a rule file, part, script or snapshot is saved
    #[arg(long)]
    watch: bool,
    /// List the rules that no test sets off
    #[arg(long)]
    coverage: bool,
    /// Add a test for each of those to the end of its file
    #[arg(long, conflicts_with = "watch")]
    add: bool,
}

struct Run<'a> {
    out: &'a mut dyn Write,
    accept: bool,
    coverage: bool,
    passed: usize,
    accepted: usize,
    failed: usize,
    differing: usize,
    /// By the folder of their rule files, each of which is listed once.
    unclaimed: BTreeMap<PathBuf, Unclaimed>,
    orphans: BTreeSet<PathBuf>,
    /// The user's own parts that the files so far use.
    parts: Vec<PathBuf>,
    /// Every file that the result depends on, as far as is known.
    inputs: &'a mut BTreeSet<PathBuf>,
}

pub fn run(args: &TestArgs, out: &mut dyn Write) -> Done {
    let mut inputs = BTreeSet::new();
    if args.add {
        coverage::add(&rule_files::expand(&args.paths)?, &mut Unbreakable(out))?;
    }
    loop {
        let stamps = args.watch.then(|| Stamps::take(&args.paths, &inputs));
        let result = Run {
            out: &mut Unbreakable(out),
            accept: args.accept,
            coverage: args.coverage,
            passed: 0,
            accepted: 0,
            failed: 0,
            differing: 0,
            unclaimed: BTreeMap::new(),
            orphans: BTreeSet::new(),
            parts: Vec::new(),
            inputs: &mut inputs,
        }
        .all(&args.paths);
        let Some(stamps) = stamps else { return result };
        match result {
            Err(Failure::Io(error)) => return Err(error.into()),
            Err(failure) => drop(failure.report()),
            Ok(()) => {}
        }
        writeln!(out, "Watching for changes. Ctrl-C stops.\n")?;
        out.flush()?;
        stamps.wait_for_change(&args.paths, &inputs);
    }
}

impl Run<'_> {
    fn all(&mut self, paths: &[PathBuf]) -> Done {
        let files = rule_files::expand(paths)?;
        files.iter().try_for_each(|file| self.file(file))?;
        let mut done: BTreeSet<_> = files.iter().map(|file| System.identity(file)).collect();
        // Not those of the games that the parts are tested on, which the files may not use.
        for part in std::mem::take(&mut self.parts) {
            if done.insert(System.identity(&part)) {
                self.file(&part)?;
            }
        }
        for folder in paths.iter().filter_map(|path| rule_files::folder(path)) {
            let orphans = self.unclaimed_in(&folder).of_no_file();
            self.orphans.extend(orphans);
        }
        for orphan in &self.orphans {
            writeln!(
                self.out,
                "{} {} belongs to no test; delete it, or restore the test's name",
                styled(CAUTION, "orphan:"),
                shown(orphan)
            )?;
        }

        let mut counts = vec![format!("{} passed", self.passed), format!("{} failed", self.failed)];
        counts.extend((self.accepted > 0).then(|| format!("{} accepted", self.accepted)));
        counts.extend((!self.orphans.is_empty()).then(|| counted(self.orphans.len(), "orphan")));
        writeln!(
            self.out,
            "\n{}",
            styled(if self.failed == 0 { GOOD } else { BAD }, counts.join(", "))
        )?;
        if self.differing > 0 {
            writeln!(self.out, "If the boards above are right, run again with --accept.")?;
        }
        if self.failed == 0 { Ok(()) } else { Err(Failure::Reported) }
    }

    fn unclaimed_in(&mut self, folder: &Path) -> &mut Unclaimed {
        let folder = folder.strip_prefix(".").unwrap_or(folder);
        self.unclaimed.entry(folder.to_owned()).or_insert_with(|| {
            let snapshots = Snapshots::in_folder(folder, &System);
            let entries = fs::read_dir(snapshots.folder()).into_iter().flatten().flatten();
            Unclaimed::new(entries.map(|entry| entry.path()), &rule_files::in_folder(folder))
        })
    }

    fn file(&mut self, path: &Path) -> Done {
        writeln!(self.out, "{}", styled(BOLD, path.display()))?;
        self.out.flush()?;
        let variant = match RuleFile::file(path)
            .map_err(Problems::from)
            .and_then(|file| Variant::open(&file, &Overrides::new(), &System))
        {
            Ok(variant) => variant,
            Err(problems) => {
                output::report(problems.iter());
                // The mistake may lie in a parent or a part in another folder.
                let places = problems.iter().flat_map(Problem::files);
                self.inputs.extend(places.map(PathBuf::from));
                self.failed += 1;
                return Ok(());
            }
        };
        output::report_warnings(&variant);
        output::report(&scenario::warnings(&variant));
        self.inputs.extend(variant.rules().paths.iter().cloned());
        self.parts.extend(variant.rules().parts.iter().filter_map(|part| part.path.clone()));
        let folder = path.parent().unwrap_or(Path::new(""));
        let tests = testing::run(&variant, &Snapshots::in_folder(folder, &System));
        if tests.is_empty() {
            writeln!(self.out, "  has no [[test]]")?;
        }
        let orphans =
            self.unclaimed_in(folder).left_by(path, tests.iter().map(|test| &*test.snapshot));
        self.orphans.extend(orphans);
        tests.into_iter().try_for_each(|test| self.test(test, path))?;
        if self.coverage { coverage::report(&variant, self.out) } else { Ok(()) }
    }

    fn test(&mut self, Tested { name, snapshot, verdict }: Tested, rule_file: &Path) -> Done {
        let (title, pending) = (printable::line(&name), snapshot::pending(&snapshot));
        self.inputs.insert(snapshot.clone());
        match verdict {
            Verdict::Passed => {
                self.passed += 1;
                writeln!(self.out, "  {} {title}", styled(GOOD, "ok      "))?;
            }
            Verdict::Failed(problems) => {
                self.failed += 1;
                writeln!(self.out, "  {} {title}", styled(BAD, "FAILED  "))?;
                for problem in &problems {
                    let colours = AutoStream::choice(&io::stdout());
                    writeln!(self.out, "{}\n", output::rendered(problem, colours))?;
                }
            }
            Verdict::Differs { new, .. } if self.accept => {
                save(&snapshot, rule_file, &new)?;
                self.accepted += 1;
                let label = styled(CAUTION, "accepted");
                writeln!(self.out, "  {label} {title} ({})", shown(&snapshot))?;
            }
            Verdict::Differs { old, new, cause } => {
                (self.failed, self.differing) = (self.failed + 1, self.differing + 1);
                let cause = printable::line(&cause);
                writeln!(self.out, "  {} {title}: {cause}", styled(BAD, "FAILED  "))?;
                diff::write(&old, &new, self.out)?;
                if leaves_pending_snapshots() {
                    save(&pending, rule_file, &new).unwrap_or_else(output::warn);
                }
                return Ok(());
            }
        }
        // There is seldom one, and one that cannot be removed changes no result.
        let _ = fs::remove_file(pending);
        Ok(())
    }
}

fn save(path: &Path, rule_file: &Path, text: &str) -> Done {
    let text = snapshot::with_header(rule_file, text);
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| files::write(path, &text, Replacing::Only(files::SNAPSHOT)))
        .map_err(|cause| Failure::cannot_write(path, cause))
}

/// Whether insta would leave a `.snap.new`, by the same variables.
fn leaves_pending_snapshots() -> bool {
    let is_ci = match env::var("CI").as_deref() {
        Ok(value) => !["false", "0", ""].contains(&value),
        Err(_) => env::var_os("TF_BUILD").is_some(),
    };
    match env::var("INSTA_UPDATE").unwrap_or_default().as_str() {
        "" | "auto" => !is_ci,
        mode => mode != "no",
    }
}

fn shown(path: &Path) -> String {
    printable::line(&path.display().to_string())
}
