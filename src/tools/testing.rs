//! Judges each `[[test]]` of a rule file against its snapshot.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::scenario;
use super::snapshot::{Snapshots, comparable};
use crate::game::Variant;
use crate::rules::problem::Problem;

pub struct Tested {
    pub name: String,
    /// The file of its snapshot, which may not exist yet.
    pub snapshot: PathBuf,
    pub verdict: Verdict,
}

pub enum Verdict {
    Passed,
    /// It could not be played, or an expectation was not met. No snapshot would mend that.
    Failed(Vec<Problem>),
    /// It would pass if its snapshot were `new`. `old` is empty if none could be read.
    Differs {
        old: String,
        new: String,
        cause: String,
    },
}

pub fn run(variant: &Variant, snapshots: &Snapshots) -> Vec<Tested> {
    let texts: Vec<Result<String, Vec<Problem>>> =
        scenario::run_each(variant).map(|text| text.map(|text| comparable(&text))).collect();
    let slugs = slugs(variant, snapshots, &texts);
    let tests = variant.rules().tests.iter().zip(slugs).zip(texts);
    let judged = tests.map(|((test, slug), text)| Tested {
        name: test.name.clone(),
        snapshot: snapshots.path(variant, &slug),
        verdict: text.map_or_else(Verdict::Failed, |new| compare(variant, snapshots, &slug, new)),
    });
    judged.collect()
}

fn compare(variant: &Variant, snapshots: &Snapshots, slug: &str, new: String) -> Verdict {
    let path = snapshots.path(variant, slug);
    let file = path.display();
    let (old, cause) = match snapshots.read(variant, slug) {
        Ok(Some(old)) if old == new => return Verdict::Passed,
        Ok(Some(old)) => (old, format!("the boards differ from {file}")),
        Ok(None) => (String::new(), format!("the snapshot {file} is missing")),
        Err(cause) => (String::new(), format!("cannot read {file}: {cause}")),
    };
    Verdict::Differs { old, new, cause }
}

/// What names each test's snapshot: its short slug where that will do, or else its unique one.
///
/// A test keeps a snapshot that it has, whichever other tests come and go.
fn slugs(
    variant: &Variant,
    snapshots: &Snapshots,
    texts: &[Result<String, Vec<Problem>>],
) -> Vec<String> {
    let tests = &variant.rules().tests;
    let mut slugs: Vec<String> = tests.iter().map(|test| test.unique_slug()).collect();
    let mut claimants: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, test) in tests.iter().enumerate() {
        if !snapshots.has(variant, &slugs[index]) {
            claimants.entry(test.slug()).or_default().push(index);
        }
    }
    for (short, claimants) in claimants.into_iter().filter(|(short, _)| !short.is_empty()) {
        let heir = match claimants[..] {
            [only] => Some(only),
            _ => snapshots.read(variant, &short).ok().flatten().map(|stored| {
                let wrote_it = |&&index: &&usize| texts[index].as_ref().ok() == Some(&stored);
                *claimants.iter().find(wrote_it).unwrap_or(&claimants[0])
            }),
        };
        if let Some(heir) = heir {
            slugs[heir] = short;
        }
    }
    slugs
}
