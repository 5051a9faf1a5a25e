//! What there is to know of games before one is played.

use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};

use super::{Context, Failure};
use crate::game::{Error, Variant};
use crate::render::Audience;
use crate::render::explain::{Explanation, OPTIONS};
use crate::search::Level;
use crate::tools::listing::{Catalogue, Entry};

/// The built-ins that match `search` under their headings, with those that bear that name first.
pub fn catalogue(search: &str, context: &Context) -> Result<Value, Failure> {
    static CATALOGUE: OnceLock<Result<Catalogue, Error>> = OnceLock::new();
    let catalogue = CATALOGUE.get_or_init(|| Catalogue::load(context.platform));
    let mut groups = catalogue.as_ref().map_err(Error::clone)?.groups(search);
    if !search.trim().is_empty() {
        let is_named = |entry: &mut Arc<Entry>| entry.closeness(search) > 0;
        let mut named: Vec<_> =
            groups.values_mut().flat_map(|entries| entries.extract_if(.., is_named)).collect();
        named.sort_by_key(|entry| std::cmp::Reverse(entry.closeness(search)));
        groups.shift_insert(0, "By name".to_owned(), named);
        groups.retain(|_, entries| !entries.is_empty());
    }
    let group = |(title, entries): (String, Vec<Arc<Entry>>)| json!({"title": title, "games": entries.iter().map(|it| it.to_json()).collect::<Value>()});
    Ok(groups.into_iter().map(group).collect())
}

/// Its facts, its options, its rules in English, and who can play it.
pub fn game(variant: &Variant, audience: Audience) -> Value {
    let (about, mut sections) =
        (&variant.rules().about, Explanation::to(audience, variant).sections);
    // The page has a form for those.
    sections.retain(|&(title, _)| title != OPTIONS);
    let section = |(title, points): (&str, Vec<String>)| json!({"title": title, "points": points});
    let options = variant.options().iter().map(|rule| {
        json!({"name": rule.name, "question": rule.question, "choices": rule.choices, "chosen": rule.chosen})
    });
    json!({
        "id": variant.id(),
        "name": variant.name(),
        "aliases": about.aliases,
        "region": about.region,
        "description": about.description,
        "players": variant.players(),
        "options": options.collect::<Value>(),
        "sections": sections.into_iter().map(section).collect::<Value>(),
        "ladder": Level::LADDER.map(Level::name),
        "levels": Level::NAMED.map(Level::name),
    })
}
