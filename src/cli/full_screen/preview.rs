//! What the move under the cursor would do.

use super::canvas::Marks;
use super::chooser::Chooser;
use crate::game::Game;
use crate::render::frames::Footprint;

#[derive(Default)]
pub struct Preview {
    /// Empty unless a move is selected.
    name: String,
    footprint: Footprint,
}

impl Preview {
    pub fn follow(&mut self, chooser: &Chooser, game: &Game, names: &[String]) {
        match chooser.selected().filter(|_| chooser.is_entry_selected()) {
            Some(selected) if selected.name == self.name => {}
            Some(selected) => {
                self.name.clone_from(&selected.name);
                // A script that fails is reported if the move is really played.
                self.footprint = Footprint::of(game, &self.name, names).unwrap_or_default();
            }
            None => *self = Self::default(),
        }
    }

    /// The legal pits, the cursor and the way of sowing; and, if `is_shown`, how the move ends.
    pub fn marks(&self, chooser: &Chooser, is_shown: bool) -> Marks {
        let legal = chooser.candidates.iter().filter_map(|it| it.pit).collect();
        let marks = Marks { legal, ..Marks::from(&self.footprint) };
        if is_shown { marks } else { Marks { landing: None, captures: Vec::new(), ..marks } }
    }

    /// For under a prompt, which has already said who plays what.
    pub fn text(&self) -> String {
        let effect = &self.footprint.effect;
        if effect.is_empty() { String::new() } else { format!("→ {effect}") }
    }
}
