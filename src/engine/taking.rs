//! Moves the seeds that a capture takes, pit by pit along its chain.

use super::effect::Place;
use super::event::{Event, Observer};
use super::inquiry;
use super::play::Play;
use super::scene::Fault;
use super::storage::Storage;
use crate::rules::{Capture, Chain, Pit, PitSet, Player, Recipient, Target, Then};

impl<S: Storage, O: Observer> Play<'_, S, O> {
    /// Takes at `first` and along the chain, but for the `spared` pit. Returns the chain's last pit.
    #[inline(always)]
    pub fn take_chain(
        &mut self,
        capture: &Capture,
        first: Pit,
        spared: Option<Pit>,
    ) -> Result<Pit, Fault> {
        if spared != Some(first) {
            self.take_at(capture, first);
        }
        if capture.chain == Chain::None {
            Ok(first)
        } else {
            self.take_further(capture, first, spared)
        }
    }

    #[inline]
    fn take_further(
        &mut self,
        capture: &Capture,
        first: Pit,
        spared: Option<Pit>,
    ) -> Result<Pit, Fault> {
        let mut visited = S::Set::single(first);
        match capture.chain {
            Chain::Both if !S::IS_SIMPLE => {
                let back =
                    self.follow_chain(capture, Chain::Backward, first, spared, &mut visited)?;
                let on = self.follow_chain(capture, Chain::Forward, first, spared, &mut visited)?;
                Ok(if on == first { back } else { on })
            }
            chain => self.follow_chain(capture, chain, first, spared, &mut visited),
        }
    }

    #[inline(always)]
    fn follow_chain(
        &mut self,
        capture: &Capture,
        chain: Chain,
        first: Pit,
        spared: Option<Pit>,
        visited: &mut S::Set,
    ) -> Result<Pit, Fault> {
        let geometry = self.rules.geometry();
        let (mut pit, mut last, mut room) =
            (first, first, capture.chain_length.unwrap_or(u16::MAX) - 1);
        while room > 0 {
            let further = match chain {
                Chain::None | Chain::Both => None,
                Chain::Backward => Some(self.previous_pit(pit)),
                Chain::Forward => Some(self.next_pit(pit)),
                Chain::OverGaps => self.beyond_gap(pit),
                Chain::All => geometry.pits().find(|&pit| !visited.contains(pit)),
            };
            let Some(further) = further.filter(|&pit| !visited.contains(pit)) else { break };
            let is_in_reach = !capture.chain_in_row || geometry.row(further) == geometry.row(first);
            if is_in_reach && self.is_a_link(capture, further)? {
                if spared != Some(further) {
                    self.take_at(capture, further);
                }
                (last, room) = (further, room - 1);
            } else if chain != Chain::All {
                break;
            }
            pit = further;
            visited.set(pit, true);
        }
        Ok(last)
    }

    #[inline(always)]
    fn is_a_link(&mut self, capture: &Capture, pit: Pit) -> Result<bool, Fault> {
        match &capture.chain_if {
            Some(condition) if !S::IS_SIMPLE => {
                let is_protected = (self.state.claimed() | self.state.closed()).contains(pit);
                Ok(!is_protected && self.inquiry().holds(condition, pit))
            }
            _ => self.applies(capture, pit),
        }
    }

    #[inline]
    fn take_at(&mut self, capture: &Capture, pit: Pit) {
        self.announce(capture, pit);
        let (recipient, hand) = (self.recipient(capture, pit), self.so_far.hand);
        if let [Target::Pit] = capture.take[..] {
            self.take(pit, capture.at_most, recipient);
        } else {
            self.take_targets(capture, pit, recipient);
        }
        let does_more =
            capture.into.is_some() || !capture.mark.is_empty() || !capture.claim.is_empty();
        if !S::IS_SIMPLE && does_more {
            self.move_mark_and_claim(capture, pit, self.so_far.hand - hand);
        }
    }

    #[inline(never)]
    fn take_targets(&mut self, capture: &Capture, pit: Pit, recipient: Option<Player>) {
        for &target in &capture.take {
            for taken in self.targets(target, pit).pits() {
                self.take(taken, capture.at_most, recipient);
            }
        }
    }

    /// What a capture at `pit` does besides taking, once it has put `taken` seeds in the hand.
    #[inline(never)]
    fn move_mark_and_claim(&mut self, capture: &Capture, pit: Pit, taken: u16) {
        if let Some(target) = capture.into {
            let into = self.state.neighbour(self.rules, &self.so_far, target, pit);
            let into = into.filter(|&into| !self.state.closed.contains(into)).unwrap_or(pit);
            self.transfer(Place::Hand, Place::pit(into), taken.into());
        }
        for &target in &capture.mark {
            for marked in self.targets(target, pit).pits() {
                self.state.mark(marked, true, self.observer);
            }
        }
        for &target in &capture.claim {
            for claimed in self.targets(target, pit).pits() {
                self.state.claim(claimed, Some(self.state.mover()), self.observer);
            }
        }
    }

    /// Takes the pit that the mover has `chosen` to go with the capture at `pit`.
    pub fn take_as_a_bonus(&mut self, capture: &Capture, pit: Pit, chosen: Pit) {
        self.announce(capture, chosen);
        self.take(chosen, capture.at_most, self.recipient(capture, pit));
    }

    #[inline(always)]
    fn announce(&mut self, capture: &Capture, pit: Pit) {
        let (state, rules) = (&*self.state, self.rules);
        self.observer.observe(|| Event::Triggered {
            rule: capture.index,
            pit: pit.index(),
            count: state.worth(rules, pit),
        });
    }

    #[inline(always)]
    fn take(&mut self, pit: Pit, at_most: Option<u32>, recipient: Option<Player>) {
        if !S::IS_SIMPLE && self.rules.recalls.taken && self.state.worth(self.rules, pit) > 0 {
            self.state.taken.set(pit, true);
        }
        self.state.capture(self.rules, &mut self.so_far, pit, at_most, recipient, self.observer);
    }

    /// Who scores a capture at `pit`, unless its seeds stay in play.
    #[inline(always)]
    fn recipient(&self, capture: &Capture, pit: Pit) -> Option<Player> {
        let (state, mover) = (&*self.state, self.state.mover());
        match capture.to {
            _ if capture.then == Then::Resow || (!S::IS_SIMPLE && capture.into.is_some()) => None,
            Recipient::Mover => Some(mover),
            Recipient::Owner => state.claimant(pit).or_else(|| state.owner(pit)).or(Some(mover)),
            Recipient::Enemy => Some(self.state.player_after(self.rules, mover)),
        }
    }

    /// The pits that `target` means, but for those that a claim or a closure protects.
    #[inline(always)]
    fn targets(&self, target: Target, pit: Pit) -> S::Set {
        let pits = match target {
            Target::Pit => return S::Set::single(pit),
            Target::Column if !S::IS_SIMPLE => {
                S::Set::narrow(&inquiry::column(self.rules, pit).collect())
            }
            _ => self
                .state
                .neighbour(self.rules, &self.so_far, target, pit)
                .map(S::Set::single)
                .unwrap_or_default(),
        };
        pits & !(self.state.claimed() | self.state.closed())
    }
}
