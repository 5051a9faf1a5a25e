//! What a script adds to the rules in English, and what it takes away.

use super::Explainer;
use crate::engine::Hook;
use crate::render::Audience;
use crate::rules::Relay;
use crate::script::Conduct;
use crate::support::english;

/// The functions that start a lap of the rule file's.
const SOWS: [&str; 3] = ["relay", "sow_from", "sow_into"];
/// The other functions that say how a move goes on, a question aside.
const STEERS: [&str; 4] = ["land", "stop", "move_again", "give_turn"];
pub const UNLESS: &str = "unless another rule here says otherwise";

/// A rule of the file that a hook can overrule.
#[derive(Clone, Copy)]
pub enum Keyed {
    /// That the chosen pit is lifted, and sown into each following one.
    Lap,
    /// What a lap passes through.
    Path,
    Direction,
    /// The captures and the relay that follow a landing.
    Landing,
    /// The extra move for a landing in a store.
    ExtraMove,
    /// A capture's `then`.
    Then,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overruled {
    Never,
    Sometimes,
    Always,
}

impl Explainer<'_> {
    fn conduct(&self, hook: Hook) -> Option<Conduct> {
        self.variant.script()?.conduct(hook)
    }

    /// What the hook's comments say, unless it only ends play: that is told under the ending.
    pub(super) fn hook(&self, hook: Hook) -> Option<String> {
        let conduct = self.conduct(hook)?;
        let has_its_own_place = hook == Hook::AfterRound;
        let only_ends = !conduct.does_more_than_end && conduct.may_end_play();
        (has_its_own_place || !only_ends)
            .then(|| self.of([hook.name()], quoted(self.audience, hook, &conduct)))
    }

    /// The ways in which the script ends play.
    pub(super) fn scripted_endings(&self) -> Vec<String> {
        let mut points: Vec<String> = Vec::new();
        for hook in Hook::ALL {
            let Some(conduct) = self.conduct(hook).filter(Conduct::may_end_play) else { continue };
            let is_explained = conduct.docs.iter().any(|doc| !doc.is_empty());
            let is_moved_here = !conduct.does_more_than_end && is_explained;
            let own = ((conduct.ends_play_itself || is_moved_here) && hook != Hook::AfterRound)
                .then(|| quoted(self.audience, hook, &conduct));
            for point in own.into_iter().chain(conduct.endings) {
                let point = self.of([hook.name()], point);
                if !points.contains(&point) {
                    points.push(point);
                }
            }
        }
        points
    }

    /// Whether the script can name a winner, whatever the scores.
    pub(super) fn may_declare(&self) -> bool {
        let declares = |it: Conduct| it.may(&["win", "lose", "draw"]);
        Hook::ALL.into_iter().filter_map(|hook| self.conduct(hook)).any(declares)
    }

    /// The file's rule for who wins, which holds only where the script names no winner.
    pub(super) fn unless_declared(&self, sentence: &str) -> String {
        match self.may_declare() {
            true => format!("Where no rule above gives the result, {}", lowered(sentence)),
            false => sentence.to_owned(),
        }
    }

    /// The sentence as it stands, with a reservation, or not at all.
    pub(super) fn stated(&self, rule: Keyed, sentence: String) -> Option<String> {
        match self.overruled(rule) {
            Overruled::Never => Some(sentence),
            Overruled::Sometimes => {
                Some(format!("{}, {}", english::capitalised(UNLESS), lowered(&sentence)))
            }
            Overruled::Always => None,
        }
    }

    /// The same for the last part of a sentence.
    pub(super) fn stated_clause(&self, rule: Keyed, clause: String) -> Option<String> {
        match self.overruled(rule) {
            Overruled::Never => Some(clause),
            Overruled::Sometimes => Some(format!("{clause}, {UNLESS}")),
            Overruled::Always => None,
        }
    }

    pub(super) fn overruled(&self, rule: Keyed) -> Overruled {
        let may = |hook, calls: &[&str]| self.conduct(hook).is_some_and(|it| it.may(calls));
        let sometimes = |holds| if holds { Overruled::Sometimes } else { Overruled::Never };
        let first_lap = || self.steered_by(Hook::BeforeMove).max(self.steered_by(Hook::BeforeLap));
        let is_never_sown = || {
            let lands = |hook| may(hook, &["land"]);
            let keys_sow_on =
                self.rules.sowing.relay != Relay::None && Hook::ALL.into_iter().any(lands);
            first_lap() == Overruled::Always
                && !keys_sow_on
                && !Hook::ALL.into_iter().any(|hook| may(hook, &SOWS))
        };
        match rule {
            Keyed::Lap | Keyed::Path | Keyed::Direction if is_never_sown() => Overruled::Always,
            Keyed::Lap => sometimes(
                first_lap() > Overruled::Never || may(Hook::BeforeDrop, &["skip", "drop"]),
            ),
            Keyed::Path => Overruled::Never,
            Keyed::Direction => sometimes(self.conduct(Hook::Directions).is_some()),
            Keyed::Landing => self.steered_by(Hook::AfterLap),
            Keyed::ExtraMove => self
                .steered_by(Hook::AfterLap)
                .max(sometimes(may(Hook::AfterMove, &["stop", "give_turn"]))),
            Keyed::Then => self.steered_by(Hook::AfterCapture),
        }
    }

    /// How often the hook, or the answer to its question, says what comes next.
    fn steered_by(&self, hook: Hook) -> Overruled {
        let Some(conduct) = self.conduct(hook) else { return Overruled::Never };
        let asks = conduct.may(&["ask"]) && hook != Hook::AfterAnswer;
        let answered = asks.then(|| self.steered_by(Hook::AfterAnswer));
        if conduct.always_says_next && answered.is_none_or(|it| it == Overruled::Always) {
            Overruled::Always
        } else if conduct.may(&SOWS) || conduct.may(&STEERS) || answered > Some(Overruled::Never) {
            Overruled::Sometimes
        } else {
            Overruled::Never
        }
    }
}

fn quoted(audience: Audience, hook: Hook, conduct: &Conduct) -> String {
    let name = hook.name();
    let mut docs = conduct.docs.clone();
    docs.retain(|doc| !doc.is_empty());
    if docs.len() < conduct.docs.len() {
        docs.push(match audience {
            Audience::Players => "There is a further rule here, which is not described.".to_owned(),
            Audience::Authors => format!(
                "The script's `{name}` adds a rule here, and has no `///` comment to say what."
            ),
        });
    }
    docs.join(" ")
}

/// The sentence, to follow a comma.
fn lowered(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
