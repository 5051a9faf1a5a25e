//! Says in a line or two what a move did.

use indexmap::{IndexMap, IndexSet};

use super::{Audience, home_label, phase_title, rounds, why_it_ended, wrap};
use crate::engine::{Event, Hook, Place};
use crate::game::Report;
use crate::rules::{Pit, Player, Rules, Stores, Then};
use crate::support::{english, printable};

/// The most pits, and the most of a script's remarks, that are listed one by one.
const LISTED: usize = 4;

pub struct Narrator<'a> {
    pub rules: &'a Rules,
    pub names: &'a [String],
}

/// The captures of one move that share a rule and a taker.
#[derive(Default)]
struct Haul {
    seeds: u32,
    pits: IndexSet<Pit>,
}

impl Narrator<'_> {
    /// What the sowing did, then what followed from it, as ended lines.
    pub fn narrate(&self, report: &Report) -> String {
        self.narrate_to(Audience::Players, report)
    }

    pub fn narrate_to(&self, audience: Audience, report: &Report) -> String {
        let (deeds, consequences) = self.story(audience, &report.events);
        let separator = if deeds.is_empty() { "" } else { ": " };
        let mut text = wrap(
            &format!("{} plays {}{separator}{deeds}.", self.name(report.mover), report.name),
            "",
        );
        if !consequences.is_empty() {
            text += &wrap(&consequences, "");
        }
        text
    }

    /// The same on one line, without who played what. Empty if there is no more to say.
    pub fn effect(&self, events: &[Event]) -> String {
        let (deeds, consequences) = self.story(Audience::Players, events);
        let stop = if deeds.is_empty() { "" } else { ". " };
        printable::line(format!("{deeds}{stop}{consequences}").trim_end())
    }

    /// The move's own deeds as clauses, and what followed from them as sentences.
    fn story(&self, audience: Audience, events: &[Event]) -> (String, String) {
        let is_next_turn = |event: &Event| *event == Event::Hooked { hook: Hook::BeforeTurn };
        let (own, later) =
            events.split_at(events.iter().position(is_next_turn).unwrap_or(events.len()));
        let mut consequences = self.consequences(audience, events);
        let later = self.deeds(audience, later);
        consequences.extend(
            (!later.is_empty()).then(|| format!("Before the next move, {}.", later.join("; "))),
        );
        (self.deeds(audience, own).join("; "), consequences.join(" "))
    }

    /// What one event did, if that is worth saying. Of the rule file's names, it gives only a phase's.
    pub(super) fn tell(&self, event: &Event) -> String {
        let alone = std::slice::from_ref(event);
        [self.deeds(Audience::Authors, alone), self.consequences(Audience::Authors, alone)]
            .concat()
            .join(" ")
    }

    fn deeds(&self, audience: Audience, events: &[Event]) -> Vec<String> {
        let mut is_moved_first = false;
        let (mut laps, mut last_lap, mut rule) = (0, None, None);
        let mut hauls: IndexMap<(Option<usize>, Option<Player>), Haul> = IndexMap::new();
        let mut collected: IndexMap<Player, u32> = IndexMap::new();
        let mut moved: IndexMap<(String, String), Haul> = IndexMap::new();
        let mut remarks: IndexSet<String> = IndexSet::new();
        let seed = &self.rules.text.seed;
        for event in events.iter().take_while(|event| !matches!(event, Event::RoundEnded { .. })) {
            match *event {
                Event::Landed { place, seeds, .. } => {
                    (laps, last_lap) = (laps + 1, Some((place, seeds)))
                }
                Event::Triggered { rule: index, .. } => {
                    rule = Some(index);
                    remarks.extend(self.verdict(audience, index));
                }
                Event::Hooked { .. } => rule = None,
                Event::Captured { pit, seeds, player, .. } => hauls
                    .entry((rule, player.map(Player::at)))
                    .or_default()
                    .add(seeds, Some(Pit::at(pit))),
                Event::Collected { seeds, player, .. } => {
                    *collected.entry(Player::at(player)).or_default() += seeds
                }
                Event::Transferred { from, to, seeds } => {
                    is_moved_first |= laps == 0;
                    let (pit, to) = if let Place::Pit(pit) = to {
                        (Some(Pit::at(pit)), String::new())
                    } else {
                        (None, self.place(to))
                    };
                    moved.entry((self.place(from), to)).or_default().add(seeds, pit);
                }
                _ => remarks.extend(self.remark(event)),
            }
        }

        let mut deeds: Vec<String> = Vec::new();
        deeds.extend(last_lap.map(|(place, seeds)| {
            let sown = if laps == 1 {
                seed.counted(seeds)
            } else {
                english::counted(english::thousands(laps), "lap")
            };
            format!("{sown}, ending in {}", self.landing(place))
        }));
        // What a capture puts in the hand can leave it only afterwards.
        let hand = hauls.keys().any(|(_, taker)| taker.is_none()).then(|| self.place(Place::Hand));
        let mut moved_later = Vec::new();
        for ((from, to), haul) in moved.into_iter().take(LISTED) {
            let to = if to.is_empty() { self.pits(haul.pits) } else { to };
            let list = if Some(&from) == hand.as_ref() { &mut moved_later } else { &mut deeds };
            list.push(format!("{} moved from {from} to {to}", seed.counted(haul.seeds)));
        }
        if is_moved_first && last_lap.is_some() {
            deeds.rotate_left(1);
        }
        deeds.extend(hauls.into_iter().map(|((rule, player), haul)| {
            let (seeds, pits, citation) =
                (haul.seeds, self.pits(haul.pits), self.citation(audience, rule));
            match player {
                Some(player) => {
                    format!("{} captures {seeds} from {pits}{citation}", self.name(player))
                }
                None => format!("{seeds} captured into the hand from {pits}{citation}"),
            }
        }));
        deeds.append(&mut moved_later);
        deeds.extend(collected.into_iter().map(|(player, seeds)| {
            format!(
                "{} collects {seeds} from {}",
                self.name(player),
                english::a(&self.rules.text.claimed_pit.one)
            )
        }));
        deeds.extend(remarks.into_iter().take(LISTED));
        deeds
    }

    /// Names a capture that decides the game.
    fn verdict(&self, audience: Audience, rule: usize) -> Option<String> {
        let verb = match self.rules.every_capture[rule].then {
            Then::Win => "wins",
            Then::Lose => "loses",
            _ => return None,
        };
        let what = if self.rules.tally().is_some() { "round" } else { "game" };
        Some(format!("that {verb} the {what}{}", self.citation(audience, Some(rule))))
    }

    fn remark(&self, event: &Event) -> Option<String> {
        Some(match *event {
            Event::Claimed { pit, player: Some(player) } => {
                format!("{} claims {}", self.name(Player::at(player)), self.pits([Pit::at(pit)]))
            }
            Event::Claimed { pit, player: None } => {
                format!("{} is no longer claimed", self.pits([Pit::at(pit)]))
            }
            Event::Spared { .. } => "a grand slam captures nothing".to_owned(),
            Event::Endless => "the sowing would never end, so it stops here".to_owned(),
            Event::Said { ref text } => text.clone(),
            Event::PickedForRefill { pit } => {
                format!(
                    "picks {} to {}",
                    self.pits([Pit::at(pit)]),
                    rounds::purpose_of_pick(self.rules)
                )
            }
            Event::Swapped => "the two sides change places".to_owned(),
            _ => return None,
        })
    }

    fn consequences(&self, audience: Audience, events: &[Event]) -> Vec<String> {
        let plays_on = !events.iter().any(|event| {
            matches!(event, Event::Ended { .. } | Event::RoundEnded { .. } | Event::Passed { .. })
        });
        let sentence = |event: &Event| {
            Some(match *event {
                Event::EarnedMove { player } if plays_on => {
                    format!("{} moves again.", self.name(Player::at(player)))
                }
                Event::PhaseBegan { player, ref name } => {
                    let is_same = |other: &&Event| matches!(other, Event::PhaseBegan { name: it, .. } if it == name);
                    let phase = match (name, audience) {
                        (None, _) => "the main game".to_owned(),
                        (Some(name), Audience::Players) => phase_title(self.rules, name),
                        (Some(name), Audience::Authors) => format!("the {name} phase"),
                    };
                    match events.iter().filter(is_same).count() == self.rules.players() {
                        true if player == 0 => english::sentence(format!("{phase} begins")),
                        true => return None,
                        false => format!("{} goes on to {phase}.", self.name(Player::at(player))),
                    }
                }
                Event::Asked => "The move is not over.".to_owned(),
                Event::Passed { player } => {
                    format!("{} cannot move, and passes.", self.name(Player::at(player)))
                }
                Event::Swept { player, seeds, .. } => {
                    format!("{} takes {seeds} left on the board.", self.name(Player::at(player)))
                }
                Event::RoundEnded { round, reason, ref scores } => {
                    let why = why_it_ended(self.rules, reason)
                        .map(|why| format!(", for {why}"))
                        .unwrap_or_default();
                    let scores = Player::enumerate(scores)
                        .map(|(player, score)| format!("{} has {score}", self.name(player)));
                    format!("Round {round} ends{why}: {}.", english::list(scores, "and"))
                }
                Event::Tallied { winner, ref tally } => {
                    let winner = winner.map_or("Nobody".to_owned(), |it| self.name(Player::at(it)));
                    let tally: Vec<String> = tally.iter().map(u32::to_string).collect();
                    format!("{winner} wins the round, and the tally is {}.", tally.join("-"))
                }
                Event::DroppedOut { player } => {
                    format!("{} drops out.", self.name(Player::at(player)))
                }
                Event::RoundStarted { round } => format!("Round {round} begins."),
                _ => return None,
            })
        };
        events.iter().filter_map(sentence).take(4 * LISTED).collect()
    }

    fn name(&self, player: Player) -> String {
        printable::shortened(&self.names[player], 24)
    }

    fn citation(&self, audience: Audience, rule: Option<usize>) -> String {
        let rule = rule.filter(|_| audience == Audience::Authors);
        rule.map(|rule| format!(" ({})", self.rules.every_capture[rule].name)).unwrap_or_default()
    }

    pub(super) fn landing(&self, place: Place) -> String {
        match place {
            Place::Score(player) if self.rules.sowing.stores != Stores::None => {
                format!("{}'s {}", self.name(Player::at(player)), self.rules.text.store.one)
            }
            _ => self.place(place),
        }
    }

    fn place(&self, place: Place) -> String {
        match place {
            Place::Pit(pit) => self.pits([Pit::at(pit)]),
            Place::Score(player) => format!("{}'s score", self.name(Player::at(player))),
            Place::Reserve(player) => format!("{}'s reserve", self.name(Player::at(player))),
            Place::Hand => "the hand".to_owned(),
        }
    }

    /// `houses 3 and 9`, or `Ann's pit 2 and Bob's pit 5`, or just how many.
    pub fn pits(&self, pits: impl IntoIterator<Item = Pit>) -> String {
        let noun = &self.rules.text.pit;
        let mut by_side: IndexMap<Option<Player>, Vec<String>> = IndexMap::new();
        for (label, side) in pits.into_iter().map(|pit| home_label(self.rules, pit)) {
            by_side.entry(side).or_default().push(label);
        }
        let count: usize = by_side.values().map(Vec::len).sum();
        if count > LISTED {
            return noun.counted(count as u32);
        }
        let group = |(side, labels): (Option<Player>, Vec<String>)| {
            let owner = side.map(|player| format!("{}'s ", self.name(player))).unwrap_or_default();
            format!(
                "{owner}{} {}",
                if labels.len() == 1 { &noun.one } else { &noun.many },
                english::list(labels, "and")
            )
        };
        english::list(by_side.into_iter().map(group), "and")
    }
}

impl Haul {
    fn add(&mut self, seeds: u32, pit: Option<Pit>) {
        self.seeds = self.seeds.saturating_add(seeds);
        self.pits.extend(pit);
    }
}
