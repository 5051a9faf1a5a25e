//! The cursor among a person's legal moves, steered by arrows, typing or the mouse.

use super::input::Input;
use crate::game::Game;
use crate::render::Picture;
use crate::render::plan::Plan;
use crate::rules::Pit;

const LONGEST_ENTRY: usize = 40;

pub struct Candidate {
    pub name: String,
    /// `None` for a word.
    pub pit: Option<Pit>,
    /// Its row and column. Words make a row of their own under the board.
    place: (usize, usize),
}

#[derive(Default)]
pub struct Chooser {
    /// In reading order.
    pub candidates: Vec<Candidate>,
    selected: usize,
    /// The name as typed so far.
    pub entry: String,
}

impl Chooser {
    /// Starts as near as it can to the pit that this player chose last.
    pub fn new(game: &Game, picture: Picture<'_>, near: Option<Pit>) -> Self {
        let plan = Plan::of(picture);
        let candidate = |name: String| Candidate { pit: game.pit_of(&name), name, place: (0, 0) };
        let candidates = game.legal_moves().into_iter().map(candidate).collect();
        let mut chooser = Self { candidates, ..Self::default() };
        chooser.lay_out(&plan);
        if let Some(place) = near.and_then(|pit| plan.place(pit)) {
            chooser.select_nearest(place, |_| true);
        }
        chooser
    }

    /// Makes the arrow keys follow `plan`. The cursor stays on its move.
    pub fn lay_out(&mut self, plan: &Plan) {
        let (selected, mut words) = (self.selected().map(|it| it.name.clone()), 0..);
        for candidate in &mut self.candidates {
            let place = candidate.pit.and_then(|pit| plan.place(pit));
            candidate.place = place.unwrap_or_else(|| (plan.rows.len(), words.next().unwrap_or(0)));
        }
        self.candidates.sort_by_key(|candidate| candidate.place);
        self.select(&selected.unwrap_or_default());
    }

    pub fn selected(&self) -> Option<&Candidate> {
        self.candidates.get(self.selected)
    }

    /// What Enter plays: the selected move, or else an entry for the game to judge.
    pub fn answer(&self) -> Option<String> {
        match self.selected() {
            Some(candidate) if self.is_entry_selected() => Some(candidate.name.clone()),
            _ => Some(self.entry.clone()).filter(|entry| !entry.is_empty()),
        }
    }

    /// Whether the entry, if there is one, means the selected move. A `1` never means `10`.
    pub fn is_entry_selected(&self) -> bool {
        self.selected().is_some_and(|candidate| {
            let (name, entry) = (candidate.name.to_lowercase(), self.entry.to_lowercase());
            let rest = name.strip_prefix(&entry);
            entry.is_empty()
                || rest.is_some_and(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()))
        })
    }

    /// The moves that the board cannot tell apart: words, and the ways to sow the selected pit.
    pub fn alternatives(&self) -> Vec<&Candidate> {
        let pit = self.selected().and_then(|candidate| candidate.pit);
        self.candidates.iter().filter(|other| other.pit.is_none() || other.pit == pit).collect()
    }

    pub fn select(&mut self, name: &str) {
        let found = self.candidates.iter().position(|candidate| candidate.name == name);
        self.selected = found.unwrap_or(self.selected);
        self.entry.clear();
    }

    /// Moves the cursor to `pit` if it can be played, and returns in how many ways it can.
    pub fn point_at(&mut self, pit: Pit) -> usize {
        let is_there = |candidate: &Candidate| candidate.pit == Some(pit);
        if !self.selected().is_some_and(is_there)
            && let Some(index) = self.candidates.iter().position(is_there)
        {
            self.selected = index;
            self.entry.clear();
        }
        self.candidates.iter().filter(|candidate| is_there(candidate)).count()
    }

    /// The move that a click on `pit` plays, unless it only selects one of two ways.
    pub fn click(&mut self, game: &Game, pit: Pit) -> Option<String> {
        match self.point_at(pit) {
            // Tried all the same, to hear why it cannot be played.
            0 => Some(game.rules().label(game.state().mover(), pit)),
            1 => self.selected().map(|it| it.name.clone()),
            _ => None,
        }
    }

    /// Whether `input` would play a move that was not typed out.
    pub fn would_play_unseen(&self, input: Input) -> bool {
        matches!(input, Input::Enter | Input::Char(' ') | Input::Click(_)) && self.entry.is_empty()
    }

    /// The letter of the command that `input` is, unless it goes towards a move's name.
    pub fn command(&self, input: Input) -> Option<char> {
        input.command().filter(|_| !matches!(input, Input::Char(letter) if self.expects(letter)))
    }

    /// Whether the letter goes towards a move's name, rather than being a command.
    pub fn expects(&self, letter: char) -> bool {
        !self.entry.is_empty() || self.candidates.iter().any(|it| it.name.starts_with(letter))
    }

    pub fn handle(&mut self, input: Input) {
        let (count, Some(&Candidate { place: (row, column), .. })) =
            (self.candidates.len(), self.selected())
        else {
            return;
        };
        match input {
            Input::Char(letter) if self.entry.len() < LONGEST_ENTRY => {
                self.entry.push(letter);
                return self.follow_entry();
            }
            Input::Backspace => {
                self.entry.pop();
                return self.follow_entry();
            }
            Input::Right | Input::Tab | Input::WheelDown(_) => {
                self.selected = (self.selected + 1) % count
            }
            Input::Left | Input::WheelUp(_) => self.selected = (self.selected + count - 1) % count,
            Input::Up => self.select_nearest((row, column), |other| other < row),
            Input::Down => self.select_nearest((row, column), |other| other > row),
            Input::Home => self.selected = 0,
            Input::End => self.selected = count - 1,
            Input::Escape => {}
            _ => return,
        }
        self.entry.clear();
    }

    fn select_nearest(
        &mut self,
        (row, column): (usize, usize),
        is_in_reach: impl Fn(usize) -> bool,
    ) {
        let places = self.candidates.iter().map(|candidate| candidate.place).enumerate();
        let nearest = places
            .filter(|(_, place)| is_in_reach(place.0))
            .min_by_key(|(_, place)| (place.0.abs_diff(row), place.1.abs_diff(column)));
        self.selected = nearest.map_or(self.selected, |(index, _)| index);
    }

    /// Selects the move that the entry begins: the shortest, and in the case typed if there is one.
    fn follow_entry(&mut self) {
        let lower = self.entry.to_lowercase();
        let begun = self.candidates.iter().map(|candidate| &candidate.name).enumerate();
        let best = begun
            .filter(|(_, name)| !lower.is_empty() && name.to_lowercase().starts_with(&lower))
            .min_by_key(|(_, name)| {
                let digits = name.bytes().filter(u8::is_ascii_digit).count();
                (!name.starts_with(&self.entry), digits, name.len() > lower.len())
            });
        self.selected = best.map_or(self.selected, |(index, _)| index);
    }
}
