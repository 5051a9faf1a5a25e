//! `sower rules`.

use std::io::Write;

use super::args::VariantArgs;
use super::failure::Done;
use super::output;
use crate::render::explain::Explanation;
use crate::tools::signs::Sign;
use crate::tools::{examples, relatives};

pub fn run(args: &VariantArgs, as_toml: bool, with_examples: bool, out: &mut dyn Write) -> Done {
    let variant = args.load()?;
    if as_toml {
        return Ok(write!(out, "{}", variant.to_toml())?);
    }
    let rules = variant.rules();
    let (heading, mut explanation, more) = match rules.as_part() {
        Some(part) => (
            format!("{} (a part)", rules.name),
            Explanation::of_part(part, &variant),
            vec![("Used by", relatives::users(part, rules.platform))],
        ),
        None => (
            format!("{} ({})", rules.name, rules.id),
            Explanation::of(&variant),
            vec![
                ("Games of the same name", relatives::namesakes(rules)),
                ("Nearest relatives", relatives::nearest(rules)),
            ],
        ),
    };
    explanation.sections.extend(more.into_iter().filter(|(_, points)| !points.is_empty()));
    let examples =
        if with_examples { examples::of(&variant, &Sign::all(&variant))? } else { Vec::new() };
    let width = output::width().saturating_sub(Explanation::INDENT.len());
    let mut pictures = Vec::new();
    for example in &examples {
        pictures.push((&*example.rule, format!("{}\n{}", example.rule, example.drawn(width)?)));
    }
    Ok(write!(out, "{}", explanation.illustrated(&heading, pictures))?)
}
