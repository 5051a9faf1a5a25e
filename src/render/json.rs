//! A position as JSON.

use serde_json::{Value, json};

use crate::game::Game;
use crate::rules::{Pit, Player};

impl Game {
    /// The object that `show --json` prints. Players are counted from 1.
    #[doc(hidden)]
    pub fn to_json(&self) -> Value {
        let number = |player: Option<usize>| player.map(|player| player + 1);
        let (outcome, legal) = (self.outcome(), self.legal_moves());
        let (state, geometry) = (self.state(), self.rules().geometry());
        let for_each_pit = |player_at: &dyn Fn(Pit) -> Option<Player>| -> Value {
            let side = |player| geometry.home_pits(player).map(player_at);
            let numbers = |player| side(player).map(|it| it.map(Player::number)).collect::<Value>();
            Player::all(self.variant().sides()).map(numbers).collect()
        };
        let mut object = json!({
            "position": self.position(),
            "pits": (0..self.variant().sides()).map(|player| self.pits(player)).collect::<Vec<_>>(),
            "scores": self.scores(),
            "to_move": number(self.to_move()),
            "legal": legal,
            "over": outcome.is_some(),
            "winner": number(outcome.and_then(|outcome| outcome.winner())),
            "reason": outcome.map(|outcome| outcome.reason().name()),
            "legal_ids": legal.iter().map(|name| self.move_id(name)).collect::<Value>(),
            "reserves": self.reserves(),
            "hand": self.hand(),
            "owners": for_each_pit(&|pit| state.owner(pit)),
            "claims": for_each_pit(&|pit| state.claimant(pit)),
            "round": self.round(),
            "phase": self.phase(state.mover().index()),
        });
        if let Some(layout) = self.variant().odd_layout() {
            object["layout"] = json!(layout);
        }
        super::values::add_to_json(self, &mut object);
        object
    }
}
