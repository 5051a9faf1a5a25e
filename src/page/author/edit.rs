//! Changes one key of a rule file. The rest of its text stays as it is, and so does every comment.

use serde::Deserialize;
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};
use toml_parser::lexer::TokenKind;

use super::{Failure, Files, GivenRules, keys, own_file};
use crate::rules::{document, limits};

/// The tables whose entries have the author's own names, and a `[header]` each.
const OF_NAMES: [&str; 4] = ["capture", "phase", "option", "value"];

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    Value(toml::Value),
    /// Read as `--set` reads a value, so a word needs no quotes.
    Typed(String),
    Nothing,
}

pub fn set_in(rules: &GivenRules, key: &[String], to: Setting) -> Result<Files, Failure> {
    // It explains a slip in the text better than the editing parser would.
    keys::own(rules)?;
    let (name, text) = own_file(rules)?;
    let value = match to {
        Setting::Value(value) => Some(value),
        Setting::Typed(typed) => Some(read(&typed)?),
        Setting::Nothing => None,
    };
    Ok([(name.to_owned(), set(text, key, value)?)].into())
}

fn read(typed: &str) -> Result<toml::Value, Failure> {
    let typed = typed.trim();
    let is_bare_list = typed.contains(',') && !typed.starts_with(['[', '{', '"', '\'']);
    let typed = if is_bare_list { format!("[{typed}]") } else { typed.to_owned() };
    let with_bare_words = || {
        let keys = document::parse_override(&format!("value={typed}"), 0).ok()?;
        Some(keys.child("value")?.plain())
    };
    let value = typed.parse().ok().or_else(with_bare_words);
    value.ok_or_else(|| Failure::new("write a word, a number or a list such as `2, 3`"))
}

/// Without a value the key goes, as does each table that is then empty. A number in `key` picks
/// from a list of tables.
pub fn set(
    text: &str,
    key: &[impl AsRef<str>],
    value: Option<toml::Value>,
) -> Result<String, Failure> {
    if key.is_empty() || key.len() > limits::NESTING {
        return Err(Failure::new("there is no such key"));
    }
    let key: Vec<&str> = key.iter().map(AsRef::as_ref).collect();
    let mut file: DocumentMut = text.parse().map_err(Failure::new)?;
    match value {
        Some(value) => {
            let value = value.to_string().parse().map_err(Failure::new)?;
            let headers = if OF_NAMES.contains(&key[0]) { 2 } else { 1 };
            // Tests stay last.
            let rules = file.iter().filter(|&(key, _)| key != "test");
            let place = rules.filter_map(|(_, item)| last_place(item)).max().unwrap_or(0);
            insert(file.as_table_mut(), &key, value, Headers { left: headers, place });
        }
        None => remove(file.as_table_mut(), &key),
    }
    Ok(with_comments_of(text, file.to_string()))
}

/// How many more levels get a `[header]` if they are new, and after which table it goes.
#[derive(Clone, Copy)]
struct Headers {
    left: usize,
    place: isize,
}

impl Headers {
    fn new_table(self) -> Table {
        let mut table = Table::new();
        table.set_dotted(self.left == 0);
        table.set_implicit(self.left != 1);
        table.set_position(Some(self.place));
        table
    }
}

fn last_place(item: &Item) -> Option<isize> {
    let table = item.as_table()?;
    table.iter().filter_map(|(_, item)| last_place(item)).chain(table.position()).max()
}

/// The table at the start of `key`, with the rest of the key.
fn inside<'a, 'b>(
    table: &'a mut dyn TableLike,
    key: &'b [&'b str],
) -> Option<(&'a mut dyn TableLike, &'b [&'b str])> {
    let item = table.get_mut(key.first()?)?;
    match item.is_table_like() {
        true => Some((item.as_table_like_mut()?, &key[1..])),
        false => Some((
            item.get_mut(key.get(1)?.parse::<usize>().ok()?)?.as_table_like_mut()?,
            &key[2..],
        )),
    }
}

fn insert(table: &mut dyn TableLike, key: &[&str], mut value: Value, headers: Headers) {
    let [first, rest @ ..] = key else { return };
    if rest.is_empty() {
        let is_new_table = value.as_inline_table().is_some_and(InlineTable::is_empty);
        match table.get_mut(first).and_then(Item::as_value_mut) {
            _ if is_new_table && headers.left > 0 => {
                let header = Headers { left: 1, ..headers }.new_table();
                table.remove(first);
                table.insert(first, header.into());
            }
            Some(old) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            None => {
                table.remove(first);
                table.insert(first, value.into());
            }
        }
        return;
    }
    if inside(table, key).is_none() {
        table.remove(first);
        table.insert(first, headers.new_table().into());
    }
    let has_header = table.get(first).and_then(Item::as_table).is_some_and(|it| !it.is_dotted());
    let left = if has_header { headers.left.saturating_sub(1) } else { 0 };
    if let Some((inner, rest)) = inside(table, key) {
        insert(inner, rest, value, Headers { left, ..headers });
    }
}

fn remove(table: &mut dyn TableLike, key: &[&str]) {
    let [first, rest @ ..] = key else { return };
    let index =
        rest.first().and_then(|index| index.parse::<usize>().ok()).filter(|_| rest.len() == 1);
    match (table.get_mut(first), index) {
        (Some(Item::ArrayOfTables(list)), Some(index)) if index < list.len() => {
            drop(list.remove(index))
        }
        (Some(Item::Value(Value::Array(list))), Some(index)) if index < list.len() => {
            list.remove(index);
        }
        _ => inside(table, key).into_iter().for_each(|(inner, rest)| remove(inner, rest)),
    }
    let is_empty = table.get(first).and_then(Item::as_table_like).is_some_and(TableLike::is_empty);
    if rest.is_empty() || is_empty {
        table.remove(first);
    }
}

/// `new`, with each comment that it has lost put back where the two texts first differ.
fn with_comments_of(old: &str, mut new: String) -> String {
    fn tokens(text: &str, kind: TokenKind) -> impl Iterator<Item = std::ops::Range<usize>> {
        let tokens = toml_parser::Source::new(text).lex().filter(move |token| token.kind() == kind);
        tokens.map(|token| token.span().start()..token.span().end())
    }
    let shared = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let line_starts = tokens(&new, TokenKind::Newline).map(|end| end.end);
    let start = line_starts.take_while(|&start| start <= shared).last().unwrap_or(0);

    let mut kept = std::collections::BTreeMap::<&str, usize>::new();
    for comment in tokens(&new, TokenKind::Comment) {
        *kept.entry(&new[comment]).or_default() += 1;
    }
    let mut lost = String::new();
    for comment in tokens(old, TokenKind::Comment) {
        match kept.get_mut(&old[comment.clone()]).filter(|count| **count > 0) {
            Some(count) => *count -= 1,
            None => {
                let is_a_paragraph =
                    old[..comment.start].ends_with("\n\n") && comment.start > start;
                lost += &format!("{}{}\n", if is_a_paragraph { "\n" } else { "" }, &old[comment]);
            }
        }
    }
    new.insert_str(start, &lost);
    new
}
