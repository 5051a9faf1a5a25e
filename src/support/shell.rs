//! Writes commands for a person to paste into a shell.

/// `text`, in quotes if a shell would split it. `shlex` would also quote every `KEY=VALUE`.
pub fn word(text: &str) -> String {
    let is_plain =
        text.chars().all(|letter| letter.is_alphanumeric() || "./-_=,:".contains(letter));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
