//! `[capture.NAME]` and `[claim]`: what is taken, when, by whom, and what follows.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Checker;
use super::condition::{
    ClaimedBy, Clause, Condition, LastMove, Moment, Quantity, Side, Test, Way, with_condition_keys,
};
use super::targets::{SowFrom, Target};
use super::values::Counts;
use crate::rules::geometry::Geometry;
use crate::rules::limits;
use crate::rules::outline::Outline;
use crate::rules::pit_set::Pits;
use crate::support::spelling;

const BETWEEN_LAPS: &str = "`when = \"landing\"` or `when = \"beyond-gap\"`";

with_condition_keys! {
    pub struct CaptureKeys {
        /// The moment at which a pit is looked at.
        when: Option<Trigger>,
        /// Looks at this neighbour of that pit instead.
        at: Option<Target>,
        /// A function of the script, `fn NAME(game, move, pit)`, that must return true as well.
        only_if: Option<String>,
        /// The pits whose seeds are taken. Default: "pit".
        take: Option<Vec<Target>>,
        /// The most seeds taken from each of those pits.
        #[schemars(range(min = 1, max = limits::SEEDS))]
        at_most: Option<i64>,
        /// Goes on to further pits while they meet the same conditions. Default: "none".
        chain: Chain,
        /// The condition that further pits must meet, instead of the capture's own.
        chain_if: Option<Clause>,
        /// The most pits in the chain, each way, the first included.
        #[schemars(range(min = 2, max = limits::PITS))]
        chain_length: Option<i64>,
        /// The chain stops at the end of the row.
        chain_in_row: bool,
        /// What happens if this would leave the enemy no seeds. Default: "captures".
        grand_slam: GrandSlam,
        /// Who scores the seeds. Default: "mover".
        to: Option<Recipient>,
        /// Nobody scores the seeds: they go into this pit.
        into: Option<Target>,
        /// The mover then captures this many more pits, of their choice.
        #[schemars(range(min = 1, max = u8::MAX))]
        bonus: Option<i64>,
        /// The condition that those pits must meet. Default: they are the enemy's.
        bonus_from: Option<Clause>,
        /// The mover answers `take` or `leave`.
        optional: bool,
        /// The pits that are marked for the rest of the round.
        mark: Vec<Target>,
        /// The pits that the mover claims. A claimed pit is sown, but never played or relayed from.
        claim: Vec<Target>,
        /// What follows. Default: a capture at the landing or the gap stops the sowing.
        then: Option<Then>,
        /// Where the lap of `then = "resow"` or `then = "relay"` starts. Default: "pit".
        sow_from: Option<SowFrom>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Trigger {
    /// The pit that gets a lap's last seed.
    Landing,
    /// Each pit as a seed falls in it.
    Drop,
    /// Each pit as a seed falls in it, unless that is the lap's last.
    Passing,
    /// When the sowing ends before an empty pit, the pit beyond that gap.
    BeyondGap,
    /// Every pit, once the sowing has ended.
    AfterSowing,
    /// Each pit as it is about to be lifted.
    Lift,
    /// Every pit, before the move's first lift.
    BeforeSowing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Chain {
    /// Only the one pit.
    #[default]
    None,
    /// The pits before it, against the direction of sowing.
    Backward,
    /// The pits after it, in the direction of sowing.
    Forward,
    /// Onward, each time over one empty pit.
    OverGaps,
    /// The pits before it, and those after it.
    Both,
    /// Every other pit that qualifies, wherever it lies.
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum GrandSlam {
    /// It captures like any other move.
    #[default]
    Captures,
    /// The sowing stands, and nothing is captured.
    NoCapture,
    /// The move may not be played.
    Illegal,
    /// The first pit of the chain is left, unless it is the only one.
    SparesFirst,
    /// The last pit of the chain is left, unless it is the only one.
    SparesLast,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Recipient {
    /// The player who is moving.
    #[default]
    Mover,
    /// Whoever has claimed, or else owns, the pit that was looked at.
    Owner,
    /// The player after the mover.
    Enemy,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Then {
    /// The sowing ends.
    Stop,
    /// Later captures and the relay still apply.
    Continue,
    /// The sowing ends, and the mover moves again.
    MoveAgain,
    /// Nobody scores the seeds: they are sown on from the next pit as a new lap.
    Resow,
    /// A pit is lifted and sown as a new lap, even if it holds a lone seed.
    Relay,
    /// The mover wins the game.
    Win,
    /// The mover loses the game.
    Lose,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(deny_unknown_fields, default)]
pub struct ClaimKeys {
    /// What becomes of seeds that fall in a claimed pit. Default: "stay".
    seeds: Option<ClaimedSeeds>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ClaimedSeeds {
    /// They stay, and count for the claimant when the round ends.
    #[default]
    Stay,
    /// They go at once to the claimant's score.
    Scored,
}

#[derive(Clone, Debug)]
pub struct Capture {
    pub name: String,
    /// Its place in [`Rules::every_capture`](crate::rules::Rules::every_capture).
    pub index: usize,
    pub when: Trigger,
    pub at: Target,
    pub count: Counts,
    pub side: Side,
    pub pits: Option<Pits>,
    pub claimed_by: ClaimedBy,
    pub facing: Option<Counts>,
    pub behind: Option<Counts>,
    /// The rest of its condition.
    pub condition: Condition,
    pub only_if: Option<String>,
    pub take: Vec<Target>,
    pub at_most: Option<u32>,
    pub chain: Chain,
    pub chain_if: Option<Condition>,
    pub chain_length: Option<u16>,
    pub chain_in_row: bool,
    pub grand_slam: GrandSlam,
    pub to: Recipient,
    pub into: Option<Target>,
    pub bonus: u8,
    pub bonus_from: Option<Condition>,
    pub is_optional: bool,
    pub mark: Vec<Target>,
    pub claim: Vec<Target>,
    pub then: Then,
    pub sow_from: SowFrom,
}

/// The captures in file order, and again by the moment at which they are tried.
#[derive(Clone, Debug)]
pub struct Captures {
    pub all: Vec<Capture>,
    pub before_sowing: Vec<Capture>,
    pub on_lift: Vec<Capture>,
    pub on_drop: Vec<Capture>,
    pub on_landing: Vec<Capture>,
    pub beyond_gap: Vec<Capture>,
    pub after_sowing: Vec<Capture>,
    pub outline: Option<Outline>,
    pub claimed_seeds: ClaimedSeeds,
    pub has_claims: bool,
    pub bans_grand_slams: bool,
}

pub fn check(
    captures: IndexMap<String, CaptureKeys>,
    claim: &ClaimKeys,
    checker: &mut Checker<'_>,
    geometry: &Geometry,
) -> Captures {
    if captures.len() > limits::CAPTURES {
        checker.refuse(
            "capture",
            format!("more captures than the limit of {}", limits::CAPTURES),
            None,
        );
    }
    let has_claims = captures.values().any(|keys| !keys.claim.is_empty())
        || checker.has_script
        || (checker.is_set("phase") && checker.has_claims());
    checker.needs(
        claim.seeds.is_some() && !has_claims,
        "claim.seeds",
        "capture",
        "a capture that claims",
    );

    let mut all: Vec<Capture> = Vec::new();
    for (name, keys) in captures.into_iter().take(limits::CAPTURES) {
        checker.name("capture", &name);
        let Some(when) = keys.when else {
            let guess = spelling::nearest(&name, all.iter().map(|capture| capture.name.as_str()));
            let help = match guess.first() {
                Some(inherited) => {
                    format!("to change an inherited capture, spell it `{inherited}`")
                }
                None => "a new capture needs a moment, such as `when = \"landing\"`".to_owned(),
            };
            checker.missing(&format!("capture.{name}.when"), help);
            continue;
        };
        let names_recipient = keys.to.is_some();
        let names_source = keys.sow_from.is_some();
        let capture = keys.check(name, all.len(), when, checker, geometry);
        capture.check_together(checker, geometry, has_claims, names_recipient);
        capture.check_sequel(checker, geometry, names_recipient, names_source);
        all.push(capture);
    }
    Captures::new(all, claim.seeds.unwrap_or_default(), has_claims)
}

impl Captures {
    pub fn new(all: Vec<Capture>, claimed_seeds: ClaimedSeeds, has_claims: bool) -> Self {
        let at = |moments: &[Trigger]| -> Vec<Capture> {
            all.iter().filter(|capture| moments.contains(&capture.when)).cloned().collect()
        };
        Self {
            before_sowing: at(&[Trigger::BeforeSowing]),
            on_lift: at(&[Trigger::Lift]),
            on_drop: at(&[Trigger::Drop, Trigger::Passing]),
            on_landing: at(&[Trigger::Landing]),
            beyond_gap: at(&[Trigger::BeyondGap]),
            after_sowing: at(&[Trigger::AfterSowing]),
            outline: Outline::of(&all),
            claimed_seeds,
            has_claims,
            bans_grand_slams: all.iter().any(|capture| capture.grand_slam == GrandSlam::Illegal),
            all,
        }
    }
}

impl Trigger {
    /// Whether the capture comes between laps, where it can decide how the sowing goes on.
    pub fn ends_a_lap(self) -> bool {
        matches!(self, Self::Landing | Self::BeyondGap)
    }
}

impl CaptureKeys {
    pub fn starts_a_lap(&self) -> bool {
        matches!(self.then, Some(Then::Resow | Then::Relay))
    }

    fn check(
        mut self,
        name: String,
        index: usize,
        when: Trigger,
        checker: &mut Checker<'_>,
        geometry: &Geometry,
    ) -> Capture {
        let key = |key: &str| format!("capture.{name}.{key}");
        let real = |targets: Vec<Target>| {
            let mut real: Vec<Target> = Vec::new();
            for target in targets {
                if target != Target::Nothing && !real.contains(&target) {
                    real.push(target);
                }
            }
            real
        };
        let path = format!("capture.{name}");
        let tests = self.take_tests(&path, checker, geometry);
        let mut condition = |name: &str, clause: Option<Clause>| {
            Condition::check(clause, &key(name), Moment::Later, checker, geometry)
        };
        let mut capture = Capture {
            chain_if: condition("chain_if", self.chain_if),
            bonus_from: condition("bonus_from", self.bonus_from),
            index,
            when,
            at: self.at.unwrap_or(Target::Pit),
            count: Counts::occupied(),
            side: Side::Either,
            pits: None,
            claimed_by: ClaimedBy::Nobody,
            facing: None,
            behind: None,
            condition: Condition::default(),
            only_if: self.only_if,
            take: real(self.take.unwrap_or(vec![Target::Pit])),
            at_most: checker.number(&key("at_most"), self.at_most, 1..=limits::SEEDS),
            chain: self.chain,
            chain_length: checker.number(
                &key("chain_length"),
                self.chain_length,
                2..=limits::PITS as u16,
            ),
            chain_in_row: self.chain_in_row,
            grand_slam: self.grand_slam,
            to: self.to.unwrap_or_default(),
            into: self.into,
            bonus: checker.number(&key("bonus"), self.bonus, 1..=u8::MAX).unwrap_or(0),
            is_optional: self.optional,
            mark: real(self.mark),
            claim: real(self.claim),
            then: self.then.unwrap_or(if when.ends_a_lap() { Then::Stop } else { Then::Continue }),
            sow_from: self.sow_from.unwrap_or_default(),
            name,
        };
        tests.into_iter().for_each(|test| capture.add_test(test));
        capture.condition.check_at(&path, Moment::Later, checker, geometry);
        capture
    }
}

impl Capture {
    /// The usual tests have fields of their own, which the engine's tables are built from.
    fn add_test(&mut self, test: Test) {
        let only_count = match test.inner() {
            [inner] => inner.only_count().cloned(),
            _ => None,
        };
        match test {
            Test::Count(counts) => self.count = counts,
            Test::Side(side) => self.side = side,
            Test::Pits(pits) => self.pits = Some(pits),
            Test::ClaimedBy(claimant) => self.claimed_by = claimant,
            Test::Near(Target::Facing, _) if only_count.is_some() => self.facing = only_count,
            Test::Near(Target::Behind, _) if only_count.is_some() => self.behind = only_count,
            other => self.condition.push(other),
        }
    }

    /// Checks the keys that say where the seeds go, and what follows.
    fn check_sequel(
        &self,
        checker: &mut Checker<'_>,
        geometry: &Geometry,
        names_recipient: bool,
        names_source: bool,
    ) {
        let key = |key: &str| format!("capture.{}.{key}", self.name);
        for (name, targets) in [("take", &self.take), ("claim", &self.claim), ("mark", &self.mark)]
        {
            targets.iter().for_each(|target| target.check(&key(name), checker, geometry));
        }
        for (name, target) in
            [("at", Some(self.at)), ("into", self.into), ("sow_from", self.sow_from.target())]
        {
            target.inspect(|target| target.check_single(&key(name), checker, geometry));
        }
        let is_unread = !checker.reads_marks() && !checker.is_set("text.marked");
        let (is_unchained, in_mid_lap) = (self.chain == Chain::None, !self.when.ends_a_lap());
        let spares = matches!(self.grand_slam, GrandSlam::SparesFirst | GrandSlam::SparesLast);
        for (in_use, name, other, what) in [
            (
                is_unread && !self.mark.is_empty(),
                "mark",
                "mark",
                "a condition that reads the marks",
            ),
            (is_unchained && self.chain_if.is_some(), "chain_if", "chain", "a chain"),
            (is_unchained && self.chain_length.is_some(), "chain_length", "chain", "a chain"),
            (is_unchained && spares, "grand_slam", "chain", "a chain"),
            (in_mid_lap && self.bonus > 0, "bonus", "when", BETWEEN_LAPS),
            (in_mid_lap && self.is_optional, "optional", "when", BETWEEN_LAPS),
            (
                self.at != Target::Pit && self.when != Trigger::Landing,
                "at",
                "when",
                "`when = \"landing\"`",
            ),
            (
                self.bonus > 0 && self.grand_slam != GrandSlam::Captures,
                "bonus",
                "grand_slam",
                "a capture that may be a grand slam, since it could take the last seeds",
            ),
            (self.bonus == 0 && self.bonus_from.is_some(), "bonus_from", "bonus", "`bonus`"),
            (self.into.is_some() && self.take.is_empty(), "into", "take", "something to take"),
            (
                self.into.is_some() && self.then == Then::Resow,
                "into",
                "then",
                "seeds to put down, and these are resown",
            ),
            (
                self.into.is_some() && names_recipient,
                "to",
                "into",
                "seeds to score, and these go into a pit",
            ),
            (
                self.into.is_some() && self.bonus > 0,
                "bonus",
                "into",
                "seeds to score, and these go into a pit",
            ),
            (
                names_source && !matches!(self.then, Then::Resow | Then::Relay),
                "sow_from",
                "then",
                "`then = \"resow\"` or `then = \"relay\"`",
            ),
            (
                self.sow_from.target().is_none() && self.then == Then::Relay,
                "sow_from",
                "then",
                "`then = \"resow\"`, to start at an end of the row",
            ),
        ] {
            checker.needs(in_use, &key(name), &key(other), what);
        }
    }

    fn check_together(
        &self,
        checker: &mut Checker<'_>,
        geometry: &Geometry,
        has_claims: bool,
        names_recipient: bool,
    ) {
        let key = |key: &str| format!("capture.{}.{key}", self.name);
        let has_script = checker.has_script;
        let mut needs = |in_use: bool, name: &str, other: &str, what: &str| {
            let is_sibling = !other.contains('.') && other != "script";
            checker.needs(
                in_use,
                &key(name),
                &if is_sibling { key(other) } else { other.to_owned() },
                what,
            );
        };

        let has_facing = geometry.has_facing_pits();
        let has_behind = geometry.has_pits_behind();
        needs(
            self.facing.is_some() && !has_facing,
            "facing",
            "board.players",
            "two players with rows that face each other",
        );
        needs(self.behind.is_some() && !has_behind, "behind", "board.rows", "more than two rows");

        let is_solitaire = geometry.players == 1;
        let guards_slam = self.grand_slam != GrandSlam::Captures;
        needs(is_solitaire && self.side == Side::Enemy, "side", "board.players", "an enemy");
        needs(is_solitaire && self.to == Recipient::Enemy, "to", "board.players", "an enemy");
        needs(is_solitaire && guards_slam, "grand_slam", "board.players", "an enemy");

        let in_mid_lap = !self.when.ends_a_lap();
        needs(in_mid_lap && self.chain != Chain::None, "chain", "when", BETWEEN_LAPS);
        needs(in_mid_lap && guards_slam, "grand_slam", "when", BETWEEN_LAPS);
        needs(
            in_mid_lap && matches!(self.then, Then::Stop | Then::Resow | Then::Relay),
            "then",
            "when",
            BETWEEN_LAPS,
        );
        needs(self.chain_in_row && self.chain == Chain::None, "chain_in_row", "chain", "a chain");

        let takes_nothing = self.take.is_empty();
        needs(takes_nothing && self.at_most.is_some(), "at_most", "take", "something to take");
        needs(takes_nothing && names_recipient, "to", "take", "something to take");
        needs(takes_nothing && self.then == Then::Resow, "then", "take", "something to take");
        needs(
            names_recipient && self.then == Then::Resow,
            "to",
            "then",
            "seeds to score, and these are resown",
        );
        needs(
            self.claimed_by != ClaimedBy::Nobody && !has_claims,
            "claimed_by",
            "claim",
            "a capture that claims",
        );
        needs(self.only_if.is_some() && !has_script, "only_if", "script", "a script");

        let follows_a_seed = matches!(self.when, Trigger::Drop | Trigger::Passing);
        needs(
            follows_a_seed && self.count.is_only(0),
            "count",
            "when",
            "to be 1 or more, for it includes the seed just dropped",
        );
        if takes_nothing
            && self.claim.is_empty()
            && self.mark.is_empty()
            && self.bonus == 0
            && self.then == Then::Continue
        {
            checker.conflict(
                &key("take"),
                &key("then"),
                format!("`capture.{}` does nothing", self.name),
            );
        }
        if self.when == Trigger::Landing && self.at == Target::Pit && self.count.is_only(0) {
            let help = "the count includes the last seed, so a pit that was empty has `count = 1`";
            checker.refuse(
                &key("count"),
                "the pit where the last seed lands is never empty",
                help.to_owned(),
            );
        }
    }
}
