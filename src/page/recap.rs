//! A move told back to the learner who made it, in the order in which things happened.

use indexmap::IndexSet;

use crate::engine::{Event, Hook, Place};
use crate::game::Report;
use crate::render::default_names;
use crate::render::narrate::Narrator;
use crate::rules::{Pit, Rules, Stores};
use crate::support::english;

/// Of a longer move, only the beginning is told.
const MOST_DEEDS: usize = 7;

pub fn of(rules: &Rules, Report { mover, events, .. }: &Report) -> String {
    let names = default_names(rules);
    let narrator = Narrator { rules, names: &names };
    let is_later = |event: &Event| {
        matches!(event, Event::RoundEnded { .. } | Event::Hooked { hook: Hook::BeforeTurn })
    };
    let (own, later) = events.split_at(events.iter().position(is_later).unwrap_or(events.len()));
    let is_a_deed = |event: &&Event| match event {
        Event::Captured { player, .. } => player.is_none_or(|it| it == mover.index()),
        _ => matches!(event, Event::Landed { .. } | Event::Transferred { .. }),
    };
    let (deeds, rest): (Vec<&Event>, Vec<&Event>) = own.iter().partition(is_a_deed);

    let is_same_deed = |one: &&Event, other: &&Event| {
        !matches!(one, Event::Transferred { .. })
            && std::mem::discriminant(*one) == std::mem::discriminant(*other)
    };
    let mut deeds: Vec<String> =
        deeds.chunk_by(is_same_deed).map(|it| deed(&narrator, it)).collect();
    if deeds.len() > MOST_DEEDS {
        deeds.splice(MOST_DEEDS - 1.., ["went on in the same way".to_owned()]);
    }
    let mut sentences: Vec<String> = Vec::new();
    sentences.extend((!deeds.is_empty()).then(|| format!("You {}.", english::list(deeds, "and"))));
    sentences.extend(rest.iter().find_map(|event| match (event, &rules.text.marked) {
        (&&Event::Marked { pit, is_marked: false }, Some(mark)) => {
            Some(format!("{} lost its mark ({mark}).", narrator.pits([Pit::at(pit)])))
        }
        _ => None,
    }));

    let rest = rest.into_iter().chain(later).filter(|it| **it != Event::Asked).cloned();
    sentences.push(narrator.effect(&rest.collect::<Vec<_>>()));

    let reword = |sentence: &String| {
        let mut sentence = sentence.replace(&format!("{}'s", names[*mover]), "your");
        if names.len() == 2 {
            sentence = sentence.replace(&format!("{}'s", names[1 - mover.index()]), "the enemy's");
        }
        english::capitalised(&sentence)
    };
    sentences.iter().map(reword).collect::<Vec<_>>().join(" ").trim().to_owned()
}

/// One transfer, or laps or captures that follow each other.
fn deed(narrator: &Narrator<'_>, events: &[&Event]) -> String {
    let (rules, seed) = (narrator.rules, &narrator.rules.text.seed);
    let whose = |player: usize, what: &str| format!("{}'s {what}", narrator.names[player]);
    let place = |place: Place| match place {
        Place::Pit(pit) => narrator.pits([Pit::at(pit)]),
        Place::Score(player) if rules.sowing.stores == Stores::None => whose(player, "score"),
        Place::Score(player) => whose(player, &rules.text.store.one),
        Place::Reserve(player) => whose(player, "reserve"),
        Place::Hand => "your hand".to_owned(),
    };
    match *events {
        [&Event::Transferred { from, to, seeds }] => {
            format!("moved {} from {} to {}", seed.counted(seeds), place(from), place(to))
        }
        [&Event::Landed { place: end, seeds, .. }] => {
            format!("sowed {} as far as {}", seed.counted(seeds), place(end))
        }
        [&Event::Landed { place: first, .. }, &Event::Landed { place: second, .. }] => {
            format!("sowed one lap to {} and another to {}", place(first), place(second))
        }
        [.., &Event::Landed { place: end, .. }] => {
            format!("sowed {} laps as far as {}", english::thousands(events.len()), place(end))
        }
        _ => {
            let taken = events.iter().filter_map(|event| match **event {
                Event::Captured { pit, seeds, .. } => Some((Pit::at(pit), seeds)),
                _ => None,
            });
            let (pits, seeds): (IndexSet<Pit>, Vec<u32>) = taken.unzip();
            format!(
                "captured {} from {}",
                seed.counted(seeds.iter().sum::<u32>()),
                narrator.pits(pits)
            )
        }
    }
}
