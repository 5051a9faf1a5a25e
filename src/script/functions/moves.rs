//! What a script can ask about the move.

use super::Does::{Enables, Reads};
use super::natives;
use super::signature::{Game, Move, PitOrWord, Text, given};
use crate::engine::{self, Ability, Event, Observer, Storage};
use crate::rules::Slot;
use crate::script::sandbox::{OUTPUT_COST, TRIAL_COST};
use crate::script::types::Kind;
use crate::script::value::Value;
use crate::script::view::{Fallible, View, seat_number};
use crate::support::printable;

natives! {
    enum MoveQuery as Move, of "move": Move, on view;

    /// In `allow_move` and `rank_move`, the move as it would be once sown, with all its captures.
    /// Its `game` is the position that it would leave.
    TryOut = try_out() -> Move, Enables(Ability::TriesMoves) => Move(view.try_out()?);
    /// In `allow_move` and `rank_move`, the reason that a player is given if this move is refused.
    Because = because(text: Text) -> (), Reads => if view.scene.reply.wants_reasons {
        view.spent += OUTPUT_COST;
        let text = printable::line(given(view.heap.text(text.0))?);
        view.scene.reply.observe(|| Event::Said { text });
    };
    /// The position as the move has left it so far.
    ItsGame = game -> Game, Reads => Game(Value::new(Kind::Game, 0));
    /// The pit that was chosen, or 0 if the move is a word.
    ChosenPit = pit -> i64, Reads => {
        let so_far = &*view.scene.so_far;
        view.number(so_far.chosen_word.is_none().then_some(so_far.chosen_pit))
    };
    /// The move's name, as a player would type it.
    Name = name -> Text, Reads => {
        let (so_far, texts) = (&*view.scene.so_far, view.heap.texts);
        let way = so_far.is_two_way.then_some(so_far.chosen_direction);
        Text(given(match so_far.chosen_word {
            Some(index) => texts.word(index),
            None => texts.move_name(view.scene.state.mover(), so_far.chosen_pit, way),
        })?)
    };
    /// The way that the latest lap went, or that the first will go: `"ccw"` or `"cw"`.
    Direction = direction -> Text, Reads => Text(view.name_of(view.scene.so_far.direction));
    /// The laps sown so far.
    Laps = laps -> i64, Enables(Ability::CountsLaps) => view.scene.so_far.laps.into();
    /// The pit from which the latest lap started.
    Origin = origin -> i64, Reads => view.number(view.scene.so_far.origin);
    /// The number of seeds in the latest lap.
    LapSeeds = lap_seeds -> i64, Reads => view.scene.so_far.lap_seeds.into();
    /// The pit that got the last seed sown, or 0 for a store. Before any, the chosen pit.
    Landing = landing -> i64, Reads => view.number(view.scene.so_far.landing.pit());
    /// The player whose store got the latest lap's last seed, or 0.
    Store = store -> i64, Reads => match view.scene.so_far.landing {
        Slot::Store(player) => seat_number(player),
        Slot::Pit(_) => 0,
    };
    /// The seeds in the mover's hand.
    Hand = hand -> i64, Reads => view.scene.so_far.hand.into();
    /// The seeds captured so far in this move, by anyone, to score or to sow again.
    Captured = captured -> i64, Reads => view.scene.so_far.captured.into();
    /// In `after_capture`, and in `after_answer` for its questions, the capture's name. Else `""`.
    Capture = capture -> Text, Reads => {
        let capture = view.scene.state.course().capture;
        Text(given(view.heap.texts.capture_name(capture.map(|(index, _)| index)))?)
    };
    /// Whether a seed of this move has fallen in an enemy pit.
    ReachedEnemy = reached_enemy -> bool, Reads => view.scene.so_far.reached_enemy;
    /// Whether this move has earned the mover another.
    EarnedMove = earned_move -> bool, Reads => view.scene.so_far.earned_move;
    /// In `after_answer`, the word or the pit number that the mover chose.
    Answer = answer -> PitOrWord, Reads => PitOrWord(given(match view.scene.answer {
        Some(engine::Move::Sow(pit, _)) => Value::int(view.number(pit)),
        Some(engine::Move::Word(index)) => view.heap.texts.word(index),
        Some(engine::Move::Swap) | None => return Err("only `after_answer` has an answer".into()),
    })?);
}

impl<S: Storage> View<'_, '_, S> {
    /// Sows the move on a copy. No hook that this calls can try one out in its turn.
    #[inline(never)]
    fn try_out(&mut self) -> Fallible<Value> {
        let script = given(self.script)?.muted();
        let engine = self.scene.engine.with_hooks(Some(&script));
        let tried = engine.try_out(*self.scene.state, self.scene.so_far);
        let (state, so_far) = tried.map_err(|fault| fault.message().to_owned())?;
        self.spent += TRIAL_COST + u64::from(so_far.laps);
        self.tried.push((state, so_far));
        Ok(Value::new(Kind::Move, self.tried.len() as i64))
    }
}
