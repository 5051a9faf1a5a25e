//! Each phase in English: when it holds, and how its rules differ from the main game's.

use super::Explainer;
use super::moves::UNLESS_CAPTURED;
use crate::render::{Audience, phase_title};
use crate::rules::{Capture, Kind, Phase};
use crate::support::english::{self, counted};

impl Explainer<'_> {
    pub(super) fn phases(&self) -> Vec<String> {
        let phases = &self.rules.phases;
        let mut points: Vec<String> = (phases.all.iter().enumerate())
            .map(|(index, phase)| {
                let sentences = [
                    vec![self.of([format!("phase.{}", phase.name)], self.extent(phase, index))],
                    self.differences(phase),
                ]
                .concat();
                let title = match self.audience {
                    Audience::Players => {
                        english::capitalised(&phase_title(self.rules, &phase.name))
                    }
                    Audience::Authors => phase.name.clone(),
                };
                format!("{title}: {}", sentences.join(" "))
            })
            .collect();
        if phases.main > 0 {
            let main = "Then comes the main game, whose rules are those above. A player who has no legal move in an opening phase goes on at once.";
            points.insert(phases.main.into(), main.to_owned());
        }
        points
    }

    fn extent(&self, Phase { extent, .. }: &Phase, index: usize) -> String {
        let clause =
            |condition| self.rules.clause(condition, &format!("the chosen {}", self.words.pit.one));
        let rounds = extent.in_rounds.as_ref().map(|rounds| {
            let number = rounds.to_string().replace(" number of", " number");
            let which = if rounds.only().is_some() { "round" } else { "a round whose number is" };
            format!(" This is only in {which} {number}.")
        });
        let rounds = rounds.unwrap_or_default();
        if let Some(start) = &extent.starts_when {
            let whom = if extent.each_player { "you" } else { "everyone" };
            return format!(
                "This begins for {whom} once, after a move, {}.{rounds}",
                clause(start)
            );
        }
        let mut lengths: Vec<String> = Vec::new();
        lengths.extend(extent.moves.map(|moves| format!("for {} in all", counted(moves, "move"))));
        lengths.extend(
            extent.turns.map(|turns| format!("for {} of each player", counted(turns, "turn"))),
        );
        lengths.extend(extent.until.as_ref().map(|until| {
            format!(
                "{}until, after a move, {}",
                if extent.each_player { "and you stay in it " } else { "" },
                clause(until)
            )
        }));
        if lengths.is_empty() {
            lengths.push("for as long as you have a legal move in it".to_owned());
        }
        let order = if index == 0 { "Play opens with this" } else { "This comes next" };
        format!("{order}, {}.{rounds}", english::list(lengths, "or"))
    }

    fn differences(&self, phase: &Phase) -> Vec<String> {
        let changed = Explainer { rules: &phase.rules, ..*self };
        let points = |it: &Explainer<'_>| {
            let points = [it.choosing(), it.sowing(), it.turns(), it.ending(), it.footnote()];
            // The captures are compared below.
            points.concat().iter().map(|it| it.replace(UNLESS_CAPTURED, "")).collect::<Vec<_>>()
        };
        let (usual, own) = (points(self), points(&changed));
        let mut sentences: Vec<String> =
            own.iter().filter(|point| !usual.contains(point)).cloned().collect();
        let opening = |point: &str| point.split(' ').take(3).collect::<String>();
        let is_replaced = |point: &String| {
            own.contains(point)
                || self.footnote().contains(point)
                || sentences
                    .iter()
                    .any(|new| opening(new) == opening(point) && !point.starts_with("You may"))
        };
        let dropped: Vec<String> = usual
            .iter()
            .filter(|point| !is_replaced(point) && phase.rules.moves.kind.has_laps())
            .map(|point| format!("\"{point}\""))
            .collect();
        if phase.rules.moves.kind == Kind::Place {
            let mut points = [changed.choosing(), changed.turns()].concat();
            points.retain(|point| !usual.contains(point));
            return points;
        }

        let (usual, own) = (&self.rules.captures.all, &phase.rules.captures.all);
        let is_new = |capture: &&Capture| capture.index >= usual.len();
        let lead = if self.audience == Audience::Players { "A capture:" } else { "The capture" };
        sentences.extend(
            own.iter()
                .filter(is_new)
                .filter_map(|capture| Some(format!("{lead} {}", changed.capture(capture)?))),
        );
        let gone = usual.iter().filter(|capture| own.iter().all(|kept| kept.name != capture.name));
        match gone.collect::<Vec<_>>() {
            gone if gone.is_empty() => {}
            _ if own.is_empty() => sentences.push("There are no captures.".to_owned()),
            gone if self.audience == Audience::Players => {
                let quoted = gone.into_iter().filter_map(|capture| self.capture(capture));
                sentences.extend(quoted.map(|it| format!("This capture does not apply: \"{it}\"")))
            }
            gone => {
                let names = english::alternatives(gone.iter().map(|capture| &capture.name));
                sentences.push(format!("There is no capture by {names}."))
            }
        }
        if !dropped.is_empty() {
            sentences.push(format!("This does not apply: {}", dropped.join(" ")));
        }
        sentences
    }
}
