//! The captures in English.

use super::Explainer;
use super::scripted::{Keyed, Overruled};
use crate::engine::Hook;
use crate::render::Audience;
use crate::rules::{
    Capture, Chain, ClaimedBy, ClaimedSeeds, Condition, Counts, GrandSlam, Kind, Path, Recipient,
    Relay, Side, SowFrom, Target, Test, Text, Then, Trigger,
};
use crate::support::english::{self, a};

impl Explainer<'_> {
    pub(super) fn captures(&self) -> Vec<String> {
        let captures = &self.rules.captures;
        let mut points: Vec<String> =
            captures.all.iter().filter_map(|capture| self.capture(capture)).collect();
        points.extend(self.hook(Hook::AfterCapture).filter(|_| !points.is_empty()));
        let Text { seed, claimed_pit, .. } = self.words;
        let claims = captures.all.iter().any(|capture| !capture.claim.is_empty());
        if claims || self.variant.engine().abilities.can(crate::engine::Ability::Claims) {
            let fate = match captures.claimed_seeds {
                ClaimedSeeds::Stay => "stay there, and count for its claimant at the end",
                ClaimedSeeds::Scored => "go at once to its claimant's score",
            };
            let stops = if self.rules.sowing.relay == Relay::None {
                ""
            } else {
                ", and a lap that ends in one ends the sowing"
            };
            points.push(self.of(
                ["refused.claimed"],
                format!(
                    "{} cannot be played{stops}. {} that fall in it {fate}.",
                    english::capitalised(&a(&claimed_pit.one)),
                    english::capitalised(&seed.many)
                ),
            ));
        }
        points
    }

    pub(super) fn capture(&self, capture: &Capture) -> Option<String> {
        let Text { seed, pit, .. } = self.words;
        // Pits that are not seen from this one come later, so that `that pit` stays clear.
        let is_elsewhere = |test: &Test| {
            matches!(
                test,
                Test::Near(Target::Origin | Target::Landing, _) | Test::SomePit(_) | Test::NoPit(_)
            )
        };
        let (elsewhere, here) = capture.condition.tests.iter().cloned().partition(is_elsewhere);
        let [elsewhere, here] = [elsewhere, here].map(Condition::new);
        let (kind, conditions) = (self.kind_of_pit(capture), self.conditions(capture, &here));
        let moment = match capture.when {
            Trigger::Landing if capture.at != Target::Pit => {
                let looked_at = self.rules.seen_from("the one in which a lap ends", capture.at);
                format!("If {looked_at} is {kind}{conditions}")
            }
            Trigger::Lift if self.rules.moves.kind == Kind::Pick => {
                format!("If you choose {kind}{conditions}")
            }
            Trigger::Lift => format!("Whenever you are about to lift {kind}{conditions}"),
            Trigger::BeforeSowing if self.rules.moves.kind == Kind::Pick => {
                format!("Once you have chosen, wherever there is {kind}{conditions}")
            }
            Trigger::BeforeSowing => {
                format!("Before you sow, wherever there is {kind}{conditions}")
            }
            Trigger::Landing => format!("If a lap's last {} falls in {kind}{conditions}", seed.one),
            Trigger::Drop => format!("Whenever {} falls in {kind}{conditions}", a(&seed.one)),
            Trigger::Passing => format!(
                "Whenever {} other than a lap's last falls in {kind}{conditions}",
                a(&seed.one)
            ),
            Trigger::BeyondGap => format!(
                "If the sowing ends just before an empty {}, and beyond that lies {kind}{conditions}",
                pit.one
            ),
            Trigger::AfterSowing => {
                format!("Once the sowing has ended, wherever there is {kind}{conditions}")
            }
        };
        let mut rule = format!("{moment}, {}.", self.consequences(capture));
        if capture.when.ends_a_lap() {
            rule = self.stated(Keyed::Landing, rule)?;
        }
        let mut sentences = vec![match self.audience {
            Audience::Players => rule,
            Audience::Authors => format!("{}: {rule}", capture.name),
        }];
        if !elsewhere.tests.is_empty() {
            sentences.push(format!("That is only if {}.", self.rules.clause(&elsewhere, "it")));
        }
        if let Some(doc) =
            self.variant.script().and_then(|script| script.condition_doc(capture.index))
        {
            let name = capture.only_if.as_deref().unwrap_or_default();
            sentences.push(match self.audience {
                _ if !doc.is_empty() => doc,
                Audience::Players => {
                    "It has a further condition, which is not described.".to_owned()
                }
                Audience::Authors => format!("The script's `{name}` must allow it."),
            });
        }
        let further = match capture.chain {
            Chain::None => None,
            Chain::Backward => Some(format!("each {} before it", pit.one)),
            Chain::Forward => Some(format!("each {} after it", pit.one)),
            Chain::OverGaps => Some(format!("each further {} beyond one empty one", pit.one)),
            Chain::Both => Some(format!("each {} before it and after it", pit.one)),
            Chain::All => Some(format!("every other {}", pit.one)),
        };
        let within = if capture.chain_in_row { " in that row" } else { "" };
        sentences.extend(further.map(|further| {
            let test = match (&capture.chain_if, capture.chain) {
                (Some(condition), Chain::All) => {
                    format!(" if {}", self.rules.clause(condition, "it"))
                }
                (Some(condition), _) => {
                    format!(", for as long as {}", self.rules.clause(condition, "it"))
                }
                (None, Chain::All) => " that qualifies".to_owned(),
                (None, _) => ", until one does not qualify".to_owned(),
            };
            let way = if capture.chain == Chain::Both { " each way," } else { "" };
            let most = capture
                .chain_length
                .map(|most| format!(", up to {}{way} counting the first", pit.counted(most)));
            format!("The same goes for {further}{within}{test}{}.", most.unwrap_or_default())
        }));
        if capture.bonus > 0 {
            let which = capture.bonus_from.as_ref().map_or(" of the enemy's".to_owned(), |it| {
                format!(", provided that {}", self.rules.clause(it, "each"))
            });
            let pits = if capture.bonus == 1 { &pit.one } else { &pit.many };
            sentences.push(format!(
                "With that, you choose and capture {} more {pits}{which}.",
                capture.bonus
            ));
        }
        if capture.is_optional {
            sentences.push("You answer `take` to make this capture, or `leave`.".to_owned());
        }
        let slam = format!("all the enemy's {} (a grand slam)", seed.many);
        let slam = match capture.grand_slam {
            GrandSlam::Captures => None,
            GrandSlam::NoCapture => {
                Some(format!("If that would take {slam}, the sowing stands and nothing is taken."))
            }
            GrandSlam::Illegal => Some(format!("A move that would take {slam} is illegal.")),
            GrandSlam::SparesFirst | GrandSlam::SparesLast => {
                let which =
                    if capture.grand_slam == GrandSlam::SparesFirst { "first" } else { "last" };
                Some(format!(
                    "If that would take {slam} from several {}, the {which} of them is left.",
                    pit.many
                ))
            }
        };
        let key = format!("capture.{}", capture.name);
        sentences.extend(slam.map(|it| self.of([format!("{key}.grand_slam")], it)));
        Some(self.of([key], sentences.join(" ")))
    }

    fn kind_of_pit(&self, capture: &Capture) -> String {
        let Text { pit, claimed_pit, .. } = self.words;
        let kind = match (capture.claimed_by, capture.side) {
            (ClaimedBy::Mover, _) => format!("{} of yours", a(&claimed_pit.one)),
            (ClaimedBy::Enemy, _) => format!("an enemy's {}", claimed_pit.one),
            (ClaimedBy::Anyone, _) => a(&claimed_pit.one),
            (ClaimedBy::AnyoneOrNobody, _) => format!("{}, claimed or not,", a(&pit.one)),
            (_, Side::Either)
                if self.rules.players() == 1
                    || self.rules.board.is_shared
                    || self.rules.sowing.path == Path::Own =>
            {
                a(&pit.one)
            }
            (_, Side::Either) => format!("{} on any side", a(&pit.one)),
            (_, Side::Own) => format!("{} of your own", a(&pit.one)),
            (_, Side::Enemy) => format!("an enemy {}", pit.one),
        };
        let side = match capture.side {
            Side::Own if capture.claimed_by != ClaimedBy::Nobody => " on your side",
            Side::Enemy if capture.claimed_by != ClaimedBy::Nobody => " on the enemy's side",
            _ => "",
        };
        let among = capture.pits.map(|pits| match self.rules.in_a_row(pits) {
            Some(row) => format!(" {row}"),
            None => format!(" ({})", self.pits_or(pits)),
        });
        format!("{kind}{side}{}", among.unwrap_or_default())
    }

    fn conditions(&self, capture: &Capture, further: &Condition) -> String {
        let holds = |counts: &Counts| self.rules.holds(counts);
        let follows_a_seed = capture.at == Target::Pit
            && matches!(capture.when, Trigger::Landing | Trigger::Drop | Trigger::Passing);
        let mut text = match &capture.count {
            counts if follows_a_seed && counts.is_any_but_zero() => String::new(),
            counts if counts.is_any() => String::new(),
            counts if follows_a_seed && counts.is_only(1) => " that was empty".to_owned(),
            counts if follows_a_seed => format!(" that then {}", holds(counts)),
            counts => format!(" that {}", holds(counts)),
        };
        for (target, counts) in
            [(Target::Facing, &capture.facing), (Target::Behind, &capture.behind)]
        {
            let other = self.target(capture, target);
            text.extend(counts.iter().map(|counts| format!(", and {other} {}", holds(counts))));
        }
        if !further.tests.is_empty() {
            text += &format!(", and {}", self.rules.clause(further, subject(capture)));
        }
        text
    }

    fn consequences(&self, capture: &Capture) -> String {
        let Text { seed, pit, .. } = self.words;
        let mut deeds = Vec::new();
        if !capture.take.is_empty() {
            let taker = match capture.to {
                _ if capture.into.is_some() => "you move".to_owned(),
                Recipient::Mover => "you capture".to_owned(),
                Recipient::Owner => format!("that {}'s owner captures", pit.one),
                Recipient::Enemy => "the next player captures".to_owned(),
            };
            let amount = capture.at_most.map_or(format!("the {} in", seed.many), |most| {
                format!("{}{} from", if most == 1 { "" } else { "up to " }, seed.counted(most))
            });
            let into = capture.into.map(|into| format!(" into {}", self.afterwards(capture, into)));
            deeds.push(format!(
                "{taker} {amount} {}{}",
                self.targets(capture, &capture.take),
                into.unwrap_or_default()
            ));
        }
        if !capture.mark.is_empty() {
            deeds.push(format!("you mark {}", self.targets(capture, &capture.mark)));
        }
        if !capture.claim.is_empty() {
            deeds.push(format!("you claim {}", self.targets(capture, &capture.claim)));
        }
        let relays = self.rules.sowing.relay != Relay::None && capture.when == Trigger::Landing;
        let then = match capture.then {
            Then::Stop if relays || deeds.is_empty() => Some("the sowing ends".to_owned()),
            Then::Continue if relays => Some("the sowing goes on".to_owned()),
            Then::Stop | Then::Continue => None,
            Then::MoveAgain if !capture.when.ends_a_lap() => {
                Some("you move again once this move is over".to_owned())
            }
            Then::MoveAgain if relays => Some("the sowing ends and you move again".to_owned()),
            Then::MoveAgain => Some("you move again".to_owned()),
            Then::Resow => Some(match (capture.sow_from, capture.sow_from.target()) {
                (SowFrom::Pit, _) => format!("you sow them on from the next {} as a new lap", pit.one),
                (_, Some(target)) => format!("you sow them as a new lap, starting just after {}", self.target(capture, target)),
                (SowFrom::NearEnd, _) => "you sow them along that row as a new lap, starting at its nearer end".to_owned(),
                (SowFrom::EitherEnd, _) => "you sow them along that row as a new lap, from the end that you choose with `ccw` or `cw`".to_owned(),
                _ => "you sow them along that row as a new lap, from its start and in the same direction".to_owned(),
            }),
            Then::Relay => capture.sow_from.target().map(|target| {
                format!("you lift {}, even a lone {}, and sow another lap", self.afterwards(capture, target), seed.one)
            }),
            Then::Win => Some("you win".to_owned()),
            Then::Lose => Some("you lose".to_owned()),
        };
        deeds.extend(then.and_then(|then| self.stated_clause(Keyed::Then, then)));
        if deeds.is_empty() && self.overruled(Keyed::Then) == Overruled::Always {
            deeds.push("the rule below applies".to_owned());
        }
        deeds.join(", and ")
    }

    fn targets(&self, capture: &Capture, targets: &[Target]) -> String {
        english::list(targets.iter().map(|&target| self.target(capture, target)), "and")
    }

    /// A target that is named after the pits taken, where `that pit` could mean one of those.
    fn afterwards(&self, capture: &Capture, target: Target) -> String {
        let is_the_landing = (capture.when, capture.at, target)
            == (Trigger::Landing, Target::Pit, Target::Pit)
            && capture.chain == Chain::None;
        if is_the_landing && capture.take.iter().any(|&taken| taken != Target::Pit) {
            return self.rules.target_name(Target::Landing);
        }
        self.target(capture, target)
    }

    fn target(&self, capture: &Capture, target: Target) -> String {
        let is_the_way_back = matches!(
            (capture.at, target),
            (Target::Next, Target::Previous) | (Target::Previous, Target::Next)
        ) || ((capture.at, target) == (Target::Facing, Target::Facing)
            && self.rules.geometry().rows == 2);
        if is_the_way_back && capture.chain == Chain::None {
            return self.rules.target_name(Target::Landing);
        }
        self.rules.seen_from(subject(capture), target)
    }
}

/// What to call the pit that is looked at. Beside the landing, `it` could mean either.
fn subject(capture: &Capture) -> &'static str {
    if capture.at == Target::Pit { "it" } else { "that one" }
}
