//! `sower examples`.

use std::io::Write;

use clap::Args;

use super::args::VariantArgs;
use super::failure::Done;
use super::output::{self, BOLD, styled};
use crate::render::explain::Explanation;
use crate::render::wrap;
use crate::support::english::{self, counted};
use crate::tools::examples::{self, Example};
use crate::tools::signs::Sign;

#[derive(Args)]
pub struct ExamplesArgs {
    #[command(flatten)]
    variant: VariantArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &ExamplesArgs, out: &mut dyn Write) -> Done {
    let variant = args.variant.load()?;
    let examples = examples::of(&variant, &Sign::all(&variant))?;
    if args.json {
        return Ok(output::json(out, &examples.iter().map(Example::to_json).collect())?);
    }
    let explanation = Explanation::of(&variant);
    let (found, missing): (Vec<_>, Vec<_>) = examples.iter().partition(|it| it.excerpt.is_some());
    for example in &found {
        writeln!(out, "{}", styled(BOLD, &example.rule))?;
        if let Some(sentence) = explanation.sentences.get(&example.rule) {
            write!(out, "{}", wrap(sentence, ""))?;
        }
        writeln!(out, "\n{}", example.drawn(output::width())?)?;
    }
    let mut summary = format!("Found {} of {}.", found.len(), counted(examples.len(), "rule"));
    let set_up = Vec::from_iter(found.iter().filter(|it| it.is_set_up).map(|it| &it.rule));
    if !set_up.is_empty() {
        let rules = english::alternatives(set_up);
        summary += &format!(
            " No game from the start was found for {rules}, so a position is set up instead."
        );
    }
    if !missing.is_empty() {
        let rules = english::alternatives(missing.iter().map(|it| &it.rule));
        summary += &format!(" No game that was tried sets off {rules}.");
    }
    Ok(write!(out, "{}", wrap(&summary, ""))?)
}
