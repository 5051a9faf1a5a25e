//! Choosing and sowing, in English.

use super::Explainer;
use super::scripted::Keyed;
use crate::engine::Hook;
use crate::rules::language::labels::Labels;
use crate::rules::{
    Again, CannotFeed, Choosable, Condition, Endless, Feed, Forced, KeepDirection, Kind, Marking,
    Origin, Path, PerPit, Pit, PitSet, Player, Refill, Relay, Side, Stores, Text,
};
use crate::support::english::{self, a};

pub(super) const UNLESS_CAPTURED: &str = " and no capture ends the sowing";

impl Explainer<'_> {
    pub(super) fn choosing(&self) -> Vec<String> {
        let (rules, moves, Text { seed, pit, .. }) = (self.rules, &self.rules.moves, self.words);
        let whose = if moves.from == Choosable::Own && !rules.board.is_common() {
            format!("one of your own {}", pit.many)
        } else {
            format!("any {}{}", pit.one, if rules.board.is_shared { "" } else { " of any side" })
        };
        let holding = match moves.min_seeds {
            _ if moves.kind == Kind::Place => {
                format!(", and put {} from your reserve in it", a(&seed.one))
            }
            0 => String::new(),
            1 => " that is not empty".to_owned(),
            least => format!(" that holds at least {}", seed.counted(least)),
        };
        let mut points = vec![self.of(
            ["move.from", "move.min_seeds"],
            format!("Choose {whose}{holding}. {}", self.labels()),
        )];
        if rules.has_pits_off_the_path() {
            points.push(self.of(
                ["refused.off_path"],
                format!("You may play only {} on your path.", a(&pit.one)),
            ));
        }
        if let Some(opening) = moves.opening {
            points.push(self.of(
                ["move.opening"],
                format!("The game's first move must be from {}.", self.pits_or(opening)),
            ));
        }
        let words = moves
            .words
            .iter()
            .enumerate()
            .filter(|(index, _)| moves.starting_words >> index & 1 == 1);
        if moves.starting_words != 0 {
            points.push(format!(
                "Instead of {}, you may play {}.",
                a(&pit.one),
                english::alternatives(words.map(|(_, word)| word))
            ));
        }
        if moves.sow_whole_store {
            points.push(format!("Instead, you may play `store`: all that you have scored is sown, starting in your first {}.", pit.one));
        }
        points.extend(moves.rules.iter().map(|rule| self.of([rule.key()], rules.move_rule(rule))));
        if moves.rules.iter().filter(|rule| rule.is_soft).count() > 1 {
            points.push("Where those pull different ways, the earlier one wins.".to_owned());
        }
        points.extend(moves.forced.map(|forced| {
            let which = match forced {
                Forced::First => "the one with the lowest number".to_owned(),
                Forced::Last => "the one with the highest number".to_owned(),
                Forced::Fullest => format!("one with the most {}", seed.many),
                Forced::Next => "the first after the one in which the last move ended".to_owned(),
            };
            self.of(
                ["move.forced"],
                format!("Of the {} that you could play, you must play {which}.", pit.many),
            )
        }));
        if moves.must_capture {
            points.push(self.of(["move.must_capture"], "If you can capture, you must."));
        }
        let duty = match moves.feed {
            Feed::None => None,
            Feed::Reach => Some("reaches them".to_owned()),
            Feed::LeaveSeeds => Some(format!("leaves {} in them once it is over", seed.many)),
            Feed::LeaveMove => Some("leaves them one once it is over".to_owned()),
        };
        points.extend(duty.map(|duty| {
            let otherwise = if moves.cannot_feed == CannotFeed::Stuck { "you have no legal move" } else { "any move is legal" };
            let need = match moves.feed {
                Feed::LeaveMove => format!(" has no {} that they could play", pit.one),
                _ => format!("'s {} are all empty", pit.many),
            };
            self.of(["move.feed"], format!("If the enemy{need}, you must choose a move that {duty}. If there is none, {otherwise}."))
        }));
        if rules.turn.pie_rule {
            points.push(self.of(
                ["turn.pie_rule"],
                "Player 2's first move may be `swap`: the sides change places, and player 1 moves.",
            ));
        }
        points.extend(
            [Hook::Directions, Hook::RankMove, Hook::AllowMove]
                .into_iter()
                .filter_map(|hook| self.hook(hook)),
        );
        points
    }

    pub(super) fn sowing(&self) -> Vec<String> {
        let (sowing, Text { seed, pit, store, .. }) = (&self.rules.sowing, self.words);
        if self.rules.moves.kind == Kind::Pick {
            return ["Nothing is sown.".to_owned()].into_iter().chain(self.marking()).collect();
        }
        let path = match &sowing.path {
            Path::Board if self.rules.geometry().rows == 1 && self.rules.players() > 1 => {
                "along the row".to_owned()
            }
            Path::Board | Path::Script => "round the board".to_owned(),
            Path::Own => format!("round your own {} only", pit.many),
            Path::Listed(routes) => self.listed_path(routes),
        };
        let mut points: Vec<String> = self.hook(Hook::BeforeMove).into_iter().collect();
        points.extend(self.hook(Hook::BeforeLap));
        let mut lifted = format!("the {} of the chosen {}", seed.many, pit.one);
        if self.rules.moves.kind == Kind::Enter {
            points.push(format!(
                "Drop {} from your reserve in it, which counts as a lap that ends there.",
                a(&seed.one)
            ));
            lifted = format!("the {} of any later lap", seed.many);
        }
        let lap = format!(
            "Lift {lifted} and drop {}, {path}. That is a lap. {}",
            self.shares(),
            self.of(
                ["sow.direction"],
                self.stated(Keyed::Direction, self.directions()).unwrap_or_default()
            )
        );
        points.extend(self.stated(Keyed::Lap, lap).filter(|_| sowing.path != Path::Script));
        points.extend(self.paths_by_player());
        points.extend(self.turning());
        points.extend(sowing.skip_if.as_ref().map(|condition| {
            format!(
                "The sowing passes over {} if {}.",
                a(&pit.one),
                self.rules.clause(condition, "it")
            )
        }));
        points.extend(self.marking());
        let stores = match sowing.stores {
            Stores::None => None,
            Stores::Own if self.rules.players() == 1 => {
                Some(format!("The {} is sown too, after the last {}.", store.one, pit.one))
            }
            Stores::Own => Some(format!(
                "Your {} is sown too, after your last {}. No other is.",
                store.one, pit.one
            )),
            Stores::All => Some(format!(
                "Every {} is sown too, and its {} count for its owner.",
                store.one, seed.many
            )),
        };
        let origin = match sowing.origin {
            Origin::Sown => None,
            Origin::Skipped => Some(format!(
                "A lap that comes all the way round passes over the {} that it started from.",
                pit.one
            )),
            Origin::KeepsFirst if sowing.per_pit.is_some() => Some(format!(
                "A lap starts in the {} that it came from, but a lone {} moves on.",
                pit.one, seed.one
            )),
            Origin::KeepsFirst
                if self.rules.moves.min_seeds > 1 && sowing.relay != Relay::NextPit =>
            {
                Some(format!(
                    "The first {} goes back in the {} that it came from.",
                    seed.one, pit.one
                ))
            }
            Origin::KeepsFirst => Some(format!(
                "The first {0} goes back in the {1} that it came from, but a lone {0} moves on.",
                seed.one, pit.one
            )),
        };
        points
            .extend(stores.into_iter().chain(origin).filter_map(|it| self.stated(Keyed::Path, it)));
        let unless = if self.rules.captures.on_landing.is_empty() { "" } else { UNLESS_CAPTURED };
        let unless = match sowing.relay_side {
            Side::Either => unless.to_owned(),
            Side::Own => format!(" and is your own{unless}"),
            Side::Enemy => format!(" and is the enemy's{unless}"),
        };
        let way = if sowing.reverse { ", going the opposite way" } else { "" };
        let relay = match sowing.relay {
            Relay::None => None,
            Relay::Landing => Some(format!(
                "If the last {} falls in {} that was not empty{unless}, lift that {} and sow another lap{way}.",
                seed.one,
                a(&pit.one),
                pit.one
            )),
            Relay::NextPit => Some(format!(
                "After a lap, if the following {} has {}{unless}, lift them and sow another lap{way}. If it is empty, the sowing ends.",
                pit.one, seed.many
            )),
        };
        let relay = relay.and_then(|relay| self.stated(Keyed::Landing, relay));
        points.extend(relay.map(|relay| self.of(["sow.relay"], relay)));
        let may_end_in_a_store =
            sowing.stores != Stores::None && self.rules.turn.again == Again::Never;
        if sowing.relay == Relay::NextPit && may_end_in_a_store {
            let stop = format!("A lap that ends in {} ends the sowing.", a(&store.one));
            points.extend(self.stated(Keyed::Landing, stop));
        }
        let to_be_lifted = format!("the {} to be lifted", pit.one);
        points.extend(sowing.relay_if.as_ref().map(|condition| {
            format!(
                "That further lap is sown only if {}.",
                self.rules.clause(condition, &to_be_lifted)
            )
        }));
        points.extend(sowing.may_stop_if.as_ref().map(|condition| {
            format!(
                "If {}, you answer `stop` to end the move there, or `go`.",
                self.rules.clause(condition, &to_be_lifted)
            )
        }));
        points.extend(
            [Hook::BeforeDrop, Hook::AfterLap, Hook::AfterAnswer]
                .into_iter()
                .filter_map(|hook| self.hook(hook)),
        );
        if sowing.endless == Endless::Illegal {
            points.push(self.of(
                ["sow.endless"],
                "A move that would go on too long is illegal; the footnote has the limit.",
            ));
        }
        points
    }

    fn marking(&self) -> Option<String> {
        let is_lifted = self.rules.sowing.mark? == Marking::Lifted;
        let which = match is_lifted && self.rules.moves.kind != Kind::Pick {
            true => "that is lifted",
            false => "that you choose",
        };
        Some(format!("Each {} {which} is marked.", self.words.pit.one))
    }

    /// `one in each following pit`.
    fn shares(&self) -> String {
        let pit = &self.words.pit.one;
        let number = |&seeds: &u16| {
            if seeds == PerPit::ALL { "all that are left".to_owned() } else { seeds.to_string() }
        };
        match self.rules.sowing.per_pit.as_ref().map(|seeds| &seeds.0[..]) {
            Some([PerPit::ALL, ..]) => format!("them all in the next {pit}"),
            Some([each]) => format!("{each} in each following {pit}"),
            Some([first, middle @ .., each]) => {
                let next = |seeds| format!(", {} in the next", number(seeds));
                let (first, middle) = (number(first), String::from_iter(middle.iter().map(next)));
                format!(
                    "{first} in the first {pit}{middle}, then {} in each following one",
                    number(each)
                )
            }
            _ => format!("one in each following {pit}"),
        }
    }

    fn turning(&self) -> Vec<String> {
        let sowing = &self.rules.sowing;
        let clause = |condition: &Condition| {
            let origin = format!("the {} that it starts from", self.words.pit.one);
            let way = if condition.only_count().is_some() { "" } else { ", going that way," };
            format!("if{way} {}", self.rules.clause(condition, &origin))
        };
        let kept = sowing.keep_direction.map(|keep| match keep {
            KeepDirection::Own => "You keep the direction that you first choose for the rest of the round.",
            KeepDirection::Same => "Everyone keeps the first direction chosen for the rest of the round.",
            KeepDirection::Opposite => "Whoever first chooses a direction keeps it for the round, and the enemy sows the other way.",
        });
        let must =
            sowing.reverse_if.iter().map(|it| format!("A lap goes the other way {}.", clause(it)));
        let may = sowing
            .may_reverse_if
            .iter()
            .map(|it| format!("A lap may go the other way {}: you say `ccw` or `cw`.", clause(it)));
        kept.map(|it| self.of(["sow.keep_direction"], it))
            .into_iter()
            .chain(must)
            .chain(may)
            .collect()
    }

    fn labels(&self) -> String {
        let (rules, geometry) = (self.rules, self.rules.geometry());
        let span = |player: Player, pits: usize| {
            let first = geometry.pits_before(player);
            let label = |index: usize| rules.label(player, Pit::at(index));
            format!("{} to {}", label(first), label(first + pits - 1))
        };
        if rules.board.labels == Labels::Numbers && geometry.has_sides() {
            let names_others = rules.in_every_phase().any(|it| it.moves.from == Choosable::Any)
                || rules.board.has_outposts()
                || rules.rounds.as_ref().is_some_and(|rounds| rounds.refill == Refill::Territory);
            let others =
                if names_others { ", and the count goes on into the next side" } else { "" };
            return format!(
                "Your side is numbered {}{others}.",
                span(Player::FIRST, geometry.each)
            );
        }
        if rules.board.is_shared {
            return format!("They are named {}.", span(Player::FIRST, geometry.total));
        }
        let sides = geometry.seats().map(|player| {
            format!("player {}'s side is {}", player.number(), span(player, geometry.each))
        });
        english::capitalised(&english::list(sides, "and")) + "."
    }

    fn directions(&self) -> String {
        let [forward, backward] = self.rules.sowing.starts;
        let naming = "add `ccw` (rising numbers) or `cw` to the move";
        if backward.is_empty() && matches!(self.rules.sowing.path, Path::Listed(_)) {
            return "Sow in the order of the path.".to_owned();
        }
        if backward.is_empty() {
            return format!(
                "Sow {}.",
                if self.rules.sowing.is_clockwise { "clockwise" } else { "counterclockwise" }
            );
        }
        if forward == backward {
            let is_scripted = self.hook(Hook::Directions).is_some();
            return if is_scripted {
                format!("Where you may sow either way, {naming}.")
            } else {
                format!("Sow either way: {naming}.")
            };
        }
        let (on, back) = match self.rules.sowing.path {
            Path::Listed(ref routes) if routes.clockwise.is_none() => {
                ("in that order", "in the reverse order")
            }
            _ => ("counterclockwise", "clockwise"),
        };
        let ways = [
            (backward & !forward, back.to_owned()),
            (forward & !backward, on.to_owned()),
            (forward & backward, format!("either way ({naming})")),
        ];
        let ways = ways
            .iter()
            .filter(|(pits, _)| !pits.is_empty())
            .map(|(pits, way)| format!("{} {way}", self.pits(*pits)));
        format!("Sow {}.", ways.collect::<Vec<_>>().join("; "))
    }
}
