//! `sower grade`.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::time::Duration;

use clap::Args;

use super::args::{self, VariantArgs};
use super::failure::{Done, Failure};
use super::output::{self, BAD, BOLD, CAUTION, GOOD, Unbreakable, styled};
use super::progress;
use crate::host::files::{self, Replacing};
use crate::host::submission::{Allowance, Submission};
use crate::host::{bots, interrupt, processes};
use crate::players::Protocol;
use crate::support::english::counted;
use crate::support::printable::{self, Align, fit};
use crate::support::sharing::locked;
use crate::tools::grade::report::{self, Report, Verdict};
use crate::tools::grade::{Grader, Refusal};

/// A program spends much of its time waiting for sower, and sower for it.
const PROGRAMS_A_CORE: usize = 2;

#[derive(Args)]
pub struct GradeArgs {
    #[command(flatten)]
    variant: VariantArgs,
    /// Each a .py file, or exec:COMMAND
    #[arg(value_name = "PROGRAM", value_parser = program, required_unless_present = "export")]
    programs: Vec<String>,
    /// Print JSON, an object a program
    #[arg(long)]
    json: bool,
    /// Print CSV, a row a program
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write the games to this folder, as input files with their expected boards
    #[arg(long, value_name = "FOLDER")]
    export: Option<PathBuf>,
    /// Replace those files if they exist
    #[arg(long, requires = "export")]
    force: bool,
    /// The time that a program may take over one entry
    #[arg(long, default_value = "5s", value_parser = args::duration, help_heading = "Limits")]
    time: Duration,
    /// The memory that a program may take
    #[arg(long, value_name = "SIZE", default_value = "512MB", value_parser = args::bytes, help_heading = "Limits")]
    memory: usize,
    /// The programs to run at once [default: two for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256), help_heading = "Limits")]
    threads: Option<u16>,
}

fn program(text: &str) -> Result<String, String> {
    match text.strip_prefix("exec:") {
        Some(command) => bots::words(Protocol::Exec, command).map(|_| text.to_owned()),
        None if text.to_lowercase().ends_with(".py") => Ok(text.to_owned()),
        None => Err("a program is a `.py` file, or `exec:` and a command".to_owned()),
    }
}

pub fn run(args: &GradeArgs, out: &mut dyn Write) -> Done {
    let grader = Grader::new(&args.variant.load()?).map_err(|refusal| match refusal {
        Refusal::Game(error) => Failure::Game(error),
        other => Failure::Refused(other.to_string()),
    })?;
    if let Some(folder) = &args.export {
        export(&grader, folder, if args.force { Replacing::Anything } else { Replacing::Nothing })?;
    }
    if args.programs.is_empty() {
        return Ok(());
    }
    if !cfg!(unix) {
        return Err(Failure::Refused("grading needs Linux or macOS; on Windows, use WSL".into()));
    }
    let (reports, out) = (grade(&grader, args), &mut Unbreakable(out));
    if args.json {
        reports.iter().try_for_each(|report| output::json(out, &report.to_json()))?;
    } else if args.csv {
        write!(out, "{}", report::to_csv(&reports))?;
    } else {
        write(&reports, out)?;
    }
    out.flush()?;
    match args.programs.len() - reports.len() {
        0 if reports.iter().all(|report| report.verdict() == Verdict::Pass) => Ok(()),
        0 => Err(Failure::Reported),
        left => {
            Err(Failure::Refused(format!("stopped, with {} not graded", counted(left, "program"))))
        }
    }
}

/// In the order given. After Ctrl-C, only those that were finished.
fn grade(grader: &Grader, args: &GradeArgs) -> Vec<Report> {
    let (allowance, is_stopped) =
        (Allowance { time: args.time, memory: args.memory }, &interrupt::flag());
    let programs: Vec<_> =
        args.programs.iter().map(|name| Submission { name, allowance, is_stopped }).collect();
    let threads = args.threads.map_or_else(|| PROGRAMS_A_CORE * args::cores(), usize::from);
    let reports = Mutex::new(BTreeMap::new());
    let lock = || locked(&reports);
    let update = |bar: &indicatif::ProgressBar| {
        let done = lock().len();
        bar.set_length(programs.len() as u64);
        bar.set_position(done as u64);
        bar.set_message(format!("{done} of {}", counted(programs.len(), "program")));
    };
    let keep = |index: usize, report: Report| {
        lock().extend((!is_stopped.load(Ordering::Relaxed)).then_some((index, report)));
    };
    progress::while_running(update, || {
        processes::leaving_none(|| grader.grade_all(&programs, threads, &keep));
    });
    std::mem::take(&mut *lock()).into_values().collect()
}

/// The findings, and then the table, which so stays on the screen.
fn write(reports: &[Report], out: &mut dyn Write) -> io::Result<()> {
    for report in reports.iter().filter(|report| !report.findings.is_empty()) {
        writeln!(out, "{}", styled(BOLD, report.title()))?;
        report.findings.iter().try_for_each(|it| writeln!(out, "{}", it.page(output::width())))?;
    }
    let width = reports.iter().map(|report| printable::width(&report.title())).max().unwrap_or(0);
    for report in reports {
        let (verdict, kinds) = (report.verdict(), report.kinds());
        let style = match verdict {
            Verdict::Pass => GOOD,
            Verdict::Fail => BAD,
            Verdict::Unreadable => CAUTION,
        };
        let kinds = if verdict == Verdict::Fail { format!("  {kinds}") } else { String::new() };
        let title = fit(&report.title(), width, Align::Left);
        writeln!(out, "{title}  {}{kinds}", styled(style, verdict.name()))?;
    }
    let counts = Verdict::ALL.map(|verdict| {
        format!(
            "{} {}",
            reports.iter().filter(|it| it.verdict() == verdict).count(),
            verdict.name()
        )
    });
    writeln!(out, "\n{}", counts.join(", "))
}

fn export(grader: &Grader, folder: &Path, replacing: Replacing) -> Done {
    let files: Vec<_> =
        grader.handouts().into_iter().map(|(name, it)| (folder.join(name), it)).collect();
    for (path, _) in &files {
        files::check(path, replacing).map_err(|cause| Failure::needs_force(path, cause))?;
    }
    fs::create_dir_all(folder).map_err(|cause| Failure::cannot_write(folder, cause))?;
    for (path, text) in &files {
        files::write(path, text, replacing).map_err(|cause| Failure::cannot_write(path, cause))?;
    }
    let folder = printable::line(&folder.display().to_string());
    output::complain(format!("Wrote {} to {folder}.", counted(files.len() / 2, "game")));
    Ok(())
}
