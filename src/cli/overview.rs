//! `sower --help`, with the commands grouped by what a person came to do. clap has one list.

use std::fmt::Write;

use clap::Command;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Play", &["play", "studio", "list", "rules", "puzzles"]),
    ("Study a game", &["show", "replay", "analyze", "solve", "examples"]),
    ("Write a variant", &["new", "check", "test", "diff", "playtest"]),
    ("Try programs", &["match", "tournament", "grade", "uci"]),
    ("Set up an editor or a shell", &["schema", "completions"]),
    ("Measure the engine", &["perft", "bench"]),
];

pub fn with_groups(command: Command) -> Command {
    let (heading, literal) =
        (command.get_styles().get_header(), command.get_styles().get_literal());
    let width = command.get_subcommands().map(|it| it.get_name().len()).max().unwrap_or(0);
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        let _ = writeln!(template, "\n{heading}{title}:{heading:#}");
        for member in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let (name, about) =
                (member.get_name(), member.get_about().cloned().unwrap_or_default());
            let _ = writeln!(template, "  {literal}{name:width$}{literal:#}  {about}");
        }
    }
    let _ = write!(template, "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    command.help_template(template)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use crate::cli::commands::Cli;

    #[test]
    fn the_help_names_each_command_once_and_fits_a_terminal() {
        let help = super::with_groups(Cli::command()).render_help().to_string();
        for command in Cli::command().get_subcommands() {
            let start = format!("\n  {} ", command.get_name());
            assert_eq!(help.matches(&start).count(), 1, "{start}");
        }
        assert!(help.lines().all(|line| line.len() <= 80), "{help}");
    }
}
