//! A move lap by lap, for an author who wants to see why a rule did or did not fire.

use super::narrate::Narrator;
use crate::engine::{Event, MoveSoFar, Position, Storage};
use crate::notation::position;
use crate::rules::Pit;

pub struct Tracer<'a> {
    narrator: Narrator<'a>,
    /// The position as the events so far have left it.
    shown: Position,
    so_far: MoveSoFar,
    laps: u32,
}

impl<'a> Tracer<'a> {
    pub fn new(narrator: Narrator<'a>, before: &Position) -> Self {
        let so_far = before.move_so_far();
        Self { narrator, shown: *before, so_far, laps: 0 }
    }

    /// The line for an event, if it has one. Must be given every event, single drops included.
    pub fn line(&mut self, event: &Event) -> Option<String> {
        self.shown.follow(self.narrator.rules, &mut self.so_far, event);
        let (narrator, rules) = (&self.narrator, self.narrator.rules);
        let line = match *event {
            Event::Dropped { .. } => return None,
            Event::Lifted { pit, seeds } => {
                format!("lifts {seeds} from {}", narrator.pits([Pit::at(pit)]))
            }
            Event::Landed { place, seeds, direction, count } => {
                self.laps += 1;
                let (way, counts) = (
                    rules.sowing.direction_name(direction),
                    position::write_counts(rules, &self.shown),
                );
                format!(
                    "lap {}: {seeds} sown {way}, last in {}, count {count}: {counts}",
                    self.laps,
                    narrator.landing(place)
                )
            }
            Event::Triggered { rule, pit, .. } => {
                format!(
                    "  capture.{} applies to {}",
                    rules.every_capture[rule].name,
                    narrator.pits([Pit::at(pit)])
                )
            }
            Event::Missed { rule, pit, key } => {
                let path = format!("capture.{}", rules.every_capture[rule].name);
                let value = rules
                    .document
                    .get(&format!("{path}.{key}"))
                    .map(|value| format!(" = {}", value.to_toml()));
                let held = if key == "count" {
                    format!(", for the count is {}", self.shown.pits.get(Pit::at(pit)))
                } else {
                    String::new()
                };
                format!(
                    "  {path} does not apply: `{key}{}` is not met{held}",
                    value.unwrap_or_default()
                )
            }
            Event::Hooked { hook } => format!("  the script's {} acts", hook.name()),
            _ => format!("  {}", narrator.tell(event)),
        };
        (!line.trim().is_empty()).then_some(line)
    }
}
