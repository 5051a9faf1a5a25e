//! Which phase each player is in, and when they go on to the next.

use super::Engine;
use super::event::{Event, Observer};
use super::inquiry::Inquiry;
use super::play::Play;
use super::state::{MoveSoFar, State};
use super::storage::Storage;
use crate::rules::{Condition, Kind, Phase, Player, Rules};

impl<'a> Engine<'a> {
    /// The rules in force for `player`.
    #[inline(always)]
    pub fn rules_of<S: Storage>(&self, state: &State<S>, player: Player) -> &'a Rules {
        state.rules_of(self.main, player)
    }

    /// This engine under the mover's phase, unless it is so already.
    #[inline(always)]
    pub fn in_phase<S: Storage>(&self, state: &State<S>) -> Option<Self> {
        if S::IS_SIMPLE || self.main.phases.all.is_empty() {
            return None;
        }
        let phase = self.main.phases.at(state.phase_of(state.mover()));
        let rules = phase.map_or(self.main, |phase| &phase.rules);
        (!std::ptr::eq(rules, self.rules)).then(|| self.under(phase))
    }

    /// This engine under `phase`, or under the main game.
    #[inline(always)]
    pub fn under(&self, phase: Option<&'a Phase>) -> Self {
        Self {
            rules: phase.map_or(self.main, |phase| &phase.rules),
            laps: match phase.filter(|phase| phase.changes_laps) {
                Some(phase) => self.main_laps.and_then(|laps| {
                    laps.phases
                        .get(self.main.phases.all.iter().position(|it| std::ptr::eq(it, phase))?)
                }),
                None => self.main_laps,
            },
            ..*self
        }
    }

    /// The index of the phase whose rules are in force. A move keeps them to its end, even once
    /// the position has gone on to the next.
    pub fn phase_in_force(&self) -> Option<usize> {
        self.main.phases.all.iter().position(|phase| std::ptr::eq(&phase.rules, self.rules))
    }

    /// Whether someone has yet to lay out their seeds.
    #[inline(always)]
    pub fn is_being_set_up<S: Storage>(&self, state: &State<S>) -> bool {
        let is_placing = |player: Player| {
            state.side(player).reserve > 0 && self.rules_of(state, player).moves.kind == Kind::Place
        };
        !S::IS_SIMPLE && state.seats(self.main).any(is_placing)
    }
}

impl<S: Storage> State<S> {
    /// Which of `main` and its phases' rules are in force for `player`.
    #[inline(always)]
    pub fn rules_of<'a>(&self, main: &'a Rules, player: Player) -> &'a Rules {
        if S::IS_SIMPLE || main.phases.all.is_empty() {
            return main;
        }
        main.phases.at(self.phase_of(player)).map_or(main, |phase| &phase.rules)
    }

    /// The player's place among the round's phases.
    #[inline(always)]
    pub fn phase_of(&self, player: Player) -> u8 {
        self.course.as_ref().first().map_or(0, |course| course.phases[player.index()])
    }

    /// The first place from `place` on that this round has, the main game at the latest.
    pub fn opening_from(&self, rules: &Rules, place: u8) -> u8 {
        (place..rules.phases.main)
            .find(|&place| self.has_phase(rules, place))
            .unwrap_or(rules.phases.main)
    }

    #[inline]
    fn has_phase(&self, rules: &Rules, place: u8) -> bool {
        let rounds = rules.phases.at(place).and_then(|phase| phase.extent.in_rounds.as_ref());
        rounds.is_none_or(|rounds| rounds.contains(self.round.into()))
    }

    /// Puts every player at `place`.
    pub fn start_phase(&mut self, rules: &Rules, place: u8) {
        self.change_course(|course| {
            course.phases[..rules.players()].fill(place);
            course.phase_moves.fill(0);
        });
    }
}

impl<S: Storage, O: Observer> Play<'_, S, O> {
    /// Forgets the last round's course, and opens this one's.
    pub fn begin_course(&mut self) {
        self.state.change_course(|course| {
            (course.last_origin, course.last_landing) = (None, None);
            (course.keeps_direction, course.goes_backward) = (0, 0);
        });
        let (main, place) = (self.engine.main, self.state.opening_from(self.engine.main, 0));
        for player in main.seats() {
            self.enter_phase(player, place);
        }
        self.rules = self.engine.rules_of(self.state, self.state.mover());
    }

    /// Counts the move that has been made, and moves on each player whose phase it ends.
    #[inline(always)]
    pub fn advance_phases(&mut self, ends_the_turn: bool) {
        let last = *self.engine.main.phases.places().end();
        for player in self.state.seats(self.rules) {
            if self.state.phase_of(player) != last {
                return self.advance_each_player(ends_the_turn);
            }
        }
    }

    /// Whether the move that has been made takes anyone on from the mover's phase, which is no
    /// opening, and which everyone is in.
    #[inline(always)]
    pub fn starts_a_late_phase(&self) -> bool {
        let (phases, mover) = (&self.engine.main.phases, self.state.mover());
        for index in self.state.phase_of(mover)..*phases.places().end() {
            let each_player = phases.all[usize::from(index)].extent.each_player;
            for player in self.state.seats(self.rules) {
                if (each_player || player == mover) && self.has_begun(index + 1, player) {
                    return true;
                }
            }
        }
        false
    }

    /// Whether the late phase at `place` is due for `player`.
    #[inline(always)]
    fn has_begun(&self, place: u8, player: Player) -> bool {
        let main = self.engine.main;
        let Some(Phase { extent, .. }) = main.phases.at(place) else { return false };
        let asked = if extent.each_player { player } else { self.state.mover() };
        self.state.has_phase(main, place)
            && extent.starts_when.as_ref().is_some_and(|start| self.holds_for(start, asked))
    }

    #[inline(never)]
    fn advance_each_player(&mut self, ends_the_turn: bool) {
        let (phases, mover) = (&self.engine.main.phases, self.state.mover());
        let movers_place = self.state.phase_of(mover);
        for player in self.rules.seats() {
            let mut place = self.state.phase_of(player);
            if let Some(extent) =
                phases.at(place).filter(|_| place < phases.main).map(|phase| &phase.extent)
            {
                let counts = extent.moves.is_some() && place == movers_place
                    || extent.turns.is_some() && player == mover && ends_the_turn;
                let made = self.state.course().phase_moves[player.index()] + u8::from(counts);
                self.state.change_course(|course| course.phase_moves[player.index()] = made);
                let is_met = |until| match extent.each_player {
                    true => self.holds_for(until, player),
                    false => place == movers_place && self.holds_for(until, mover),
                };
                if extent.moves.or(extent.turns) != Some(made)
                    && !extent.until.as_ref().is_some_and(is_met)
                {
                    continue;
                }
                place = self.state.opening_from(self.engine.main, place + 1);
            }
            let later = if place >= phases.main { place..*phases.places().end() } else { 0..0 };
            let late = later.map(|before| before + 1).rfind(|&later| self.has_begun(later, player));
            if late.unwrap_or(place) != self.state.phase_of(player) {
                self.enter_phase(player, late.unwrap_or(place));
            }
        }
    }

    /// Takes the mover, who has no legal move, out of an opening phase. Tells whether they were in one.
    #[inline]
    pub fn leave_opening(&mut self) -> bool {
        let (main, mover) = (self.engine.main, self.state.mover());
        let place = self.state.phase_of(mover);
        if place < main.phases.main {
            self.enter_phase(mover, self.state.opening_from(main, place + 1));
        }
        place < main.phases.main
    }

    fn enter_phase(&mut self, player: Player, place: u8) {
        let (phases, is_new) = (&self.engine.main.phases, self.state.phase_of(player) != place);
        self.state.change_course(|course| {
            (course.phases[player.index()], course.phase_moves[player.index()]) = (place, 0);
        });
        if is_new {
            let name = || phases.at(place).map(|phase| phase.name.clone());
            self.observer.observe(|| Event::PhaseBegan { player: player.index(), name: name() });
        }
    }

    /// Whether a condition holds of `player`, now that a move is over. Only the mover has a pit and a lap.
    pub fn holds_for(&self, condition: &Condition, player: Player) -> bool {
        if player == self.state.mover() {
            let pit = self.so_far.chosen_word.is_none().then_some(self.so_far.chosen_pit);
            return self.inquiry().holds_of(condition, pit);
        }
        let state = State { mover: player, ..*self.state };
        Inquiry { engine: self.engine, state: &state, so_far: &MoveSoFar::idle() }
            .holds_of(condition, None)
    }
}
