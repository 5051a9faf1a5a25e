//! What a script can ask about the game.

use super::Does::{Fixed, Reads};
use super::natives;
use super::signature::{InclusiveRange, Numbers, PitOrPlace, Range, Text, given};
use crate::engine::Storage;
use crate::rules::{Direction, PitSet};
use crate::script::value::Value;
use crate::script::view::{Fallible, View, seat_number};

natives! {
    enum GameQuery as Game, of "game": Game, on view;

    /// The number of players.
    Players = players -> i64, Fixed => view.scene.rules.players() as i64;
    /// The player who is moving, from 1.
    Mover = mover -> i64, Reads => seat_number(view.scene.state.mover());
    /// The player after the mover.
    Enemy = enemy -> i64, Reads =>
        seat_number(view.scene.state.player_after(view.scene.rules, view.scene.state.mover()));
    /// The number of pits on each player's side.
    PitsPerSide = pits_per_side -> i64, Fixed => view.scene.rules.geometry().each as i64;
    /// The number of pits in a row, which is `board.pits`.
    Columns = columns -> i64, Fixed => view.scene.rules.geometry().columns as i64;
    /// The number of rows.
    Rows = rows -> i64, Fixed => view.scene.rules.geometry().rows as i64;
    /// The round, from 1.
    Round = round -> i64, Reads => view.scene.state.round.into();
    /// The direction of rising pit numbers: `"ccw"`, or `"cw"` in a game that is sown clockwise.
    Forward = forward -> Text, Fixed => Text(view.name_of(Direction::Forward));
    /// The direction of falling pit numbers.
    Backward = backward -> Text, Fixed => Text(view.name_of(Direction::Backward));
    /// The open pits that the mover owns, in rising order.
    OwnPits = own_pits -> Numbers, Reads =>
        Numbers(view.numbers(view.scene.state.side(view.scene.state.mover()).owned));
    /// The open pits that other players own, in rising order.
    EnemyPits = enemy_pits -> Numbers, Reads =>
        Numbers(view.numbers(view.scene.state.enemy_pits(view.scene.state.mover())));
    /// Every open pit, in rising order.
    AllPits = all_pits -> Numbers, Reads =>
        Numbers(view.numbers(S::Set::below(view.scene.rules.geometry().total)));
    /// The open pits that are marked, in rising order.
    MarkedPits = marked_pits -> Numbers, Reads => Numbers(view.numbers(view.scene.state.marked));
    /// The open pits of the player's inner row, in rising order.
    InnerRow = inner_row(player: i64) -> Numbers, Reads => {
        let pits = view.scene.rules.geometry().inner_pits(view.player(player)?);
        Numbers(view.numbers(S::Set::narrow(pits)))
    };
    /// The seeds in the pit, not counting a big stone.
    Seeds = seeds(pit: i64) -> i64, Reads => view.seeds(pit)?;
    /// The seeds in all these pits together.
    SeedsInPits = seeds(pits: Numbers) -> i64, Reads => view.seeds_in_array(pits.0)?;
    /// The seeds in a range of pits together, such as `1..=6`.
    SeedsInInclusiveRange = seeds(pits: InclusiveRange) -> i64, Reads =>
        view.seeds_in_range(pits.0, pits.1 + 1)?;
    /// The same for a range that leaves out its end, such as `1..7`.
    SeedsInRange = seeds(pits: Range) -> i64, Reads => view.seeds_in_range(pits.0, pits.1)?;
    /// The player's score.
    Score = score(player: i64) -> i64, Reads => view.scene.state.score(view.player(player)?).into();
    /// The seeds in the player's reserve.
    Reserve = reserve(player: i64) -> i64, Reads =>
        view.scene.state.side(view.player(player)?).reserve.into();
    /// The player who owns the pit, or 0 if it is neutral or shared.
    Owner = owner(pit: i64) -> i64, Reads =>
        view.about(pit, |pit| seat_number(view.scene.state.owner(pit)))?;
    /// The player who has claimed the pit, or 0.
    Claimant = claimant(pit: i64) -> i64, Reads =>
        view.about(pit, |pit| seat_number(view.scene.state.claimant(pit)))?;
    /// Whether the mover owns the pit.
    IsOwn = is_own(pit: i64) -> bool, Reads =>
        view.about(pit, |pit| view.scene.state.side(view.scene.state.mover()).owned.contains(pit))?;
    /// Whether another player owns the pit.
    IsEnemy = is_enemy(pit: i64) -> bool, Reads =>
        view.about(pit, |pit| view.scene.state.is_enemy_pit(pit))?;
    /// Whether the pit is in its side's inner row.
    IsInner = is_inner(pit: i64) -> bool, Reads =>
        view.about(pit, |pit| view.scene.rules.geometry().is_inner(pit))?;
    /// Whether the pit is closed.
    IsClosed = is_closed(pit: i64) -> bool, Reads =>
        view.about(pit, |pit| view.scene.state.closed.contains(pit))?;
    /// Whether the pit has been marked in this round.
    IsMarked = is_marked(pit: i64) -> bool, Reads =>
        view.about(pit, |pit| view.scene.state.marked.contains(pit))?;
    /// Whether the pit still has its big stone.
    HasStone = has_stone(pit: i64) -> bool, Reads =>
        view.about(pit, |pit| view.scene.state.stones.contains(pit))?;
    /// The pit's number on its own side, from 1.
    Number = number(pit: i64) -> i64, Reads =>
        view.about(pit, |pit| view.scene.rules.geometry().number(pit) as i64)?;
    /// The pit that has this number on the player's side.
    PitOf = pit_of(player: i64, number: i64) -> i64, Reads => {
        view.pit(number)?;
        view.number(view.scene.rules.geometry().pit_from(view.player(player)?, number))
    };
    /// The pit's row, from 1 at the top of the drawn board, whoever is moving.
    Row = row(pit: i64) -> i64, Reads =>
        view.about(pit, |pit| view.scene.rules.geometry().row(pit) as i64 + 1)?;
    /// The pit's column, from 1 at the end where player 1's first pit is, whoever is moving.
    Column = column(pit: i64) -> i64, Reads =>
        view.about(pit, |pit| view.scene.rules.geometry().column(pit) as i64 + 1)?;
    /// The pit in this row and column, or 0 if that is off the board.
    PitAt = pit_at(row: i64, column: i64) -> i64, Reads => {
        let index = |number: i64| usize::try_from(number - 1).unwrap_or(usize::MAX);
        view.number(view.scene.rules.geometry().pit_at(index(row), index(column)))
    };
    /// The nearest pit in the same column on the other side, or 0.
    Facing = facing(pit: i64) -> i64, Reads =>
        view.about(pit, |pit| view.number(view.scene.rules.geometry().facing(pit)))?;
    /// The pit behind the facing one, or 0.
    Behind = behind(pit: i64) -> i64, Reads =>
        view.about(pit, |pit| view.number(view.scene.rules.geometry().behind(pit)))?;
    /// The next open pit in this direction, passing over stores.
    Next = next(pit: i64, direction: Text) -> i64, Reads => {
        let (way, state) = (view.direction(direction.0)?, &*view.scene.state);
        let tracks = &view.scene.rules.sowing.tracks;
        view.about(pit, |pit| view.number(tracks.next_pit(state.mover(), way, pit, state.closed)))?
    };
    /// Where the pit's last seed would fall if its owner sowed it this way, or 0 for a store.
    Landing = landing(pit: i64, direction: Text) -> i64, Reads =>
        view.landing(pit, direction.0, view.seeds(pit)?)?;
    /// Where the last of this many seeds would fall if they were sown from the pit.
    LandingOfSeeds = landing(pit: i64, direction: Text, seeds: i64) -> i64, Reads =>
        view.landing(pit, direction.0, seeds)?;
    /// The number kept under a name from `[memory]` or `move.memory`. A pit has the number that
    /// the mover now gives it.
    Recall = recall(name: Text) -> i64, Reads => {
        let (slot, rules) = (view.memory_slot(name.0)?, view.scene.rules);
        match rules.values.holds_a_pit(slot) {
            true => view.number(view.scene.state.recall_pit(rules, slot)),
            false => view.scene.state.recall(rules, slot).into(),
        }
    };
    /// The number that a place has under a name from `[value]`.
    ValueOf = value(place: PitOrPlace, name: Text) -> i64, Reads => {
        let (place, value) = (view.any_place(place.0)?, view.value_index(name.0)?);
        place.map_or(0, |place| view.scene.state.value(view.scene.rules, place, value).into())
    };
    /// The choice in force for the option of this name.
    Choice = option(name: Text) -> Text, Fixed => {
        let choice = view.heap.texts.meaning(name.0).and_then(|meaning| meaning.choice);
        Text(choice.ok_or_else(|| view.naming(name.0, "is not one of the rule file's options"))?)
    };
}

impl<S: Storage> View<'_, '_, S> {
    #[inline(always)]
    fn seeds(&self, pit: i64) -> Fallible<i64> {
        self.about(pit, |pit| self.scene.state.pits.get(pit).into())
    }

    fn seeds_in_array(&mut self, array: Value) -> Fallible<i64> {
        let (pits, mut sum) = (given(self.heap.items(array))?, 0);
        self.spent += pits.len() as u64 / 4;
        for pit in pits {
            let Some(pit) = pit.as_int() else { return Err("a pit is a whole number".into()) };
            sum += self.seeds(pit)?;
        }
        Ok(sum)
    }

    fn seeds_in_range(&self, start: i64, end: i64) -> Fallible<i64> {
        (start..end).map(|pit| self.seeds(pit)).sum()
    }

    #[inline]
    fn landing(&mut self, pit: i64, direction: Value, seeds: i64) -> Fallible<i64> {
        let direction = self.direction(direction)?;
        let seeds = u16::try_from(seeds).map_err(|_| format!("a lap cannot have {seeds} seeds"))?;
        self.spent += u64::from(seeds.saturating_sub(1) / 16) * u64::from(pit != 0);
        let (engine, state) = (self.scene.engine, &*self.scene.state);
        self.about(pit, |pit| self.number(engine.landing(state, pit, direction, seeds).pit()))
    }
}
