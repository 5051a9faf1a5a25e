//! `sower list`.

use std::io::Write;

use clap::Args;
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::failure::{Done, Failure};
use super::output::{self, BOLD};
use crate::game::{Error, Variant};
use crate::rules::Rules;
use crate::support::printable::{self, Align};
use crate::support::spelling::fold;

#[derive(Args)]
pub struct ListArgs {
    /// List only the variants whose name, family, region or description has this word
    word: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &ListArgs, out: &mut dyn Write) -> Done {
    let families = families(args.word.as_deref().unwrap_or_default())?;
    let variants = families.values().flatten();
    if args.json {
        return Ok(output::json(out, &variants.map(as_json).collect())?);
    }
    if families.is_empty() {
        let word = printable::excerpt(args.word.as_deref().unwrap_or_default());
        return Err(Failure::Refused(format!("no variant matches `{word}`")));
    }
    let column = |text: &dyn Fn(&Variant) -> String| {
        let width =
            variants.clone().map(|variant| printable::width(&text(variant))).max().unwrap_or(0);
        move |text: &str| printable::fit(text, width, Align::Left)
    };
    let (id, size) = (
        column(&|variant| variant.id().to_owned()),
        column(&|variant| board_size(variant.rules())),
    );
    for (index, (family, variants)) in families.iter().enumerate() {
        writeln!(out, "{}{}", if index == 0 { "" } else { "\n" }, output::styled(BOLD, family))?;
        for rules in variants.iter().map(Variant::rules) {
            let region = rules
                .about
                .region
                .as_ref()
                .map(|region| format!(", from {region}"))
                .unwrap_or_default();
            writeln!(
                out,
                "  {}  {}  {}{region}",
                id(&rules.id),
                size(&board_size(rules)),
                rules.name
            )?;
        }
    }
    Ok(())
}

/// The built-ins that match `word`, by family. Families with simpler boards and moves come first.
pub fn families(word: &str) -> Result<IndexMap<String, Vec<Variant>>, Error> {
    let mut families: IndexMap<String, Vec<Variant>> = IndexMap::new();
    for id in Variant::builtin_ids() {
        let variant = Variant::load(id)?;
        families
            .entry(variant.rules().about.family.clone().unwrap_or_default())
            .or_default()
            .push(variant);
    }
    let intricacy = |variant: &Variant| {
        (variant.rules().geometry().rows.max(2), variant.rules().sowing.relay as u8)
    };
    families.sort_by_cached_key(|_, variants| variants.iter().map(intricacy).min());
    families.retain(|_, variants| {
        variants.retain(|variant| matches(variant, word));
        !variants.is_empty()
    });
    Ok(families)
}

pub fn matches(variant: &Variant, word: &str) -> bool {
    let Rules { id, name, about, .. } = variant.rules();
    let texts = [id, name]
        .into_iter()
        .chain(&about.aliases)
        .chain(&about.family)
        .chain(&about.region)
        .chain(&about.description);
    let word = fold(word);
    // A match starts with a word, so that `ayo` does not find "play on".
    texts
        .flat_map(|text| {
            [0].into_iter()
                .chain(text.match_indices([' ', '-']).map(|(at, _)| at))
                .map(|at| &text[at..])
        })
        .any(|rest| fold(rest).starts_with(&word))
}

/// Rows by pits, and by seeds if every pit starts with the same number.
pub fn board_size(rules: &Rules) -> String {
    let (geometry, seeds) = (rules.geometry(), &rules.board.seeds);
    let each = if seeds.iter().all(|&count| count == seeds[0]) {
        format!("x{}", seeds[0])
    } else {
        String::new()
    };
    format!("{}x{}{each}", geometry.rows, geometry.columns)
}

fn as_json(variant: &Variant) -> Value {
    let about = &variant.rules().about;
    let options = variant.options().iter().map(|rule| {
        json!({"name": rule.name, "question": rule.question, "choices": rule.choices, "default": rule.choices[0]})
    });
    json!({
        "id": variant.id(),
        "name": variant.name(),
        "aliases": about.aliases,
        "family": about.family,
        "region": about.region,
        "description": about.description,
        "players": variant.players(),
        "options": options.collect::<Value>(),
    })
}
