//! Writes a [`Node`] back as TOML.

use super::{Node, Value};
use crate::support::printable;

impl Node {
    pub fn to_toml(&self) -> String {
        match self.plain() {
            toml::Value::Table(table) => table.to_string(),
            other => other.to_string(),
        }
    }

    /// Each value below this table as `dotted.key = value`.
    pub fn settings(&self) -> Vec<String> {
        let mut settings = Vec::new();
        for (key, node) in self.table().into_iter().flatten() {
            match node.table() {
                Some(_) => {
                    settings.extend(node.settings().iter().map(|rest| format!("{key}.{rest}")))
                }
                None => settings.push(format!("{key} = {}", node.to_toml())),
            }
        }
        settings
    }

    pub fn plain(&self) -> toml::Value {
        match &self.value {
            Value::Text(text) => {
                let is_safe = |letter: &char| {
                    matches!(letter, '\n' | '\t') || !printable::is_control(*letter)
                };
                text.chars().filter(is_safe).collect::<String>().into()
            }
            Value::Integer(number) => (*number).into(),
            Value::Boolean(flag) => (*flag).into(),
            Value::Unusable(kind) => (*kind).into(),
            Value::List(items) => toml::Value::Array(items.iter().map(Node::plain).collect()),
            Value::Table(table) => toml::Value::Table(
                table.iter().map(|(key, node)| (key.clone(), node.plain())).collect(),
            ),
        }
    }
}
