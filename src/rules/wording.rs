//! Conditions and pits in English, for the rules and for the reason that a move is refused.

use super::{
    Choosable, ClaimedBy, Condition, Counts, LastMove, MoveRule, Pit, PitSet, Pits, Quantity,
    Rules, Side, Target, Test, Text, Way,
};
use crate::support::english::{self, a};

impl Rules {
    /// The condition as a clause about `subject`, such as `it`.
    pub fn clause(&self, condition: &Condition, subject: &str) -> String {
        self.clause_of(condition.tests.iter(), subject, false)
    }

    /// The rule as a sentence.
    pub fn move_rule(&self, rule: &MoveRule) -> String {
        let (pit, clause) = (a(&self.text.pit.one), self.clause(&rule.condition, "it"));
        if let [Test::Pits(pits)] = rule.condition.tests[..]
            && (rule.keeps || !rule.is_soft)
            && self.in_a_row(pits).is_none()
        {
            let must = match (rule.keeps, rule.is_soft) {
                (true, true) => "If you can, you must",
                (true, false) => "You must",
                (false, _) => "You may not",
            };
            let plays_any_side = self.moves.from == Choosable::Any || self.board.has_outposts();
            let side =
                if plays_any_side && self.geometry().has_sides() { " of any side" } else { "" };
            return format!("{must} play {}{side}.", self.pit_list(pits, "or"));
        }
        match (rule.keeps, rule.is_soft) {
            (true, false) => format!("You may play {pit} only if {clause}."),
            (false, false) => format!("You may not play {pit} if {clause}."),
            (false, true) => format!("You may play {pit} only as a last resort if {clause}."),
            (true, true) => match clause.strip_prefix("it ") {
                Some(rest) => format!("If you can, you must play {pit} that {rest}."),
                None => format!("If you can, you must play {pit} such that {clause}."),
            },
        }
    }

    /// `is empty`, or `holds 2 or 3 seeds`.
    pub fn holds(&self, counts: &Counts) -> String {
        match counts {
            _ if counts.is_only(0) => "is empty".to_owned(),
            _ if counts.is_any_but_zero() => "is not empty".to_owned(),
            _ => format!("holds {}", self.seeds(counts)),
        }
    }

    fn seeds(&self, counts: &Counts) -> String {
        let seed = &self.text.seed;
        counts.only().map_or_else(|| format!("{counts} {}", seed.many), |count| seed.counted(count))
    }

    /// What a rule calls the pit that `target` means.
    pub fn target_name(&self, target: Target) -> String {
        let Text { seed, pit, .. } = &self.text;
        let one = &pit.one;
        match target {
            Target::Pit | Target::Nothing => format!("that {one}"),
            Target::Facing => format!("the facing {one}"),
            Target::Behind => format!("the {one} behind the facing one"),
            Target::Next => format!("the {one} after it"),
            Target::Previous => format!("the {one} before it"),
            Target::Origin if !self.moves.kind.has_laps() => format!("the chosen {one}"),
            Target::Origin => format!("the {one} from which the lap started"),
            Target::Landing => format!("the {one} in which the lap ended"),
            Target::Outer => format!("the outer {one} of that column on the same side"),
            Target::Column => format!("all the {} that face it in that column", pit.many),
            Target::Nearest => {
                format!("the nearest facing {one} of that column that has {}", seed.many)
            }
        }
    }

    /// The same, as seen from the pit that a sentence calls `subject`.
    pub fn seen_from(&self, subject: &str, target: Target) -> String {
        let one = &self.text.pit.one;
        match target {
            _ if subject == "it" => self.target_name(target),
            Target::Facing => format!("the {one} facing {subject}"),
            Target::Behind => format!("the {one} behind the one facing {subject}"),
            Target::Next => format!("the {one} after {subject}"),
            Target::Previous => format!("the {one} before {subject}"),
            _ => self.target_name(target),
        }
    }

    /// Pits that are the same on every side, by their numbers there: `pits 1 and 2`, or `pit 1 or 2`.
    pub fn pit_list(&self, pits: Pits, conjunction: &str) -> String {
        let (geometry, noun) = (self.geometry(), &self.text.pit);
        let numbers: Vec<usize> =
            pits.pits().filter(|&pit| pit.index() < geometry.each).map(Pit::number).collect();
        let noun = if numbers.len() == 1 || conjunction == "or" { &noun.one } else { &noun.many };
        let counting = if self.board.labels.is_by_seat() {
            ""
        } else if !geometry.has_sides() {
            " (counting from 1)"
        } else {
            " (counting from 1 on that side)"
        };
        match numbers[..] {
            [] => format!("no {}", self.text.pit.one),
            [first, _, .., last] if last - first + 1 == numbers.len() => {
                format!("{noun} {first} to {last}{counting}")
            }
            _ => format!("{noun} {}{counting}", english::list(numbers, conjunction)),
        }
    }

    /// `in an inner row` or `in an outer row`, if `pits` are just those.
    pub fn in_a_row(&self, pits: Pits) -> Option<String> {
        let geometry = self.geometry();
        let rows = [("inner", geometry.inner_row()), ("outer", 0..geometry.columns)];
        let has_rows = geometry.has_inner_rows() && geometry.rows.is_multiple_of(2);
        let mut rows = rows.into_iter().filter(|_| has_rows);
        let (name, _) = rows.find(|(_, row)| geometry.on_every_side(row.clone()) == pits)?;
        Some(format!("in an {name} row"))
    }

    /// The subject is left out if nothing is said of it, unless it `is_needed`.
    fn clause_of<'a>(
        &self,
        tests: impl Iterator<Item = &'a Test>,
        subject: &str,
        is_needed: bool,
    ) -> String {
        let (mut predicates, mut clauses, mut choices) = (Vec::new(), Vec::new(), Vec::new());
        for test in tests {
            match self.wording(test, if is_needed { "it" } else { subject }, true) {
                Wording::Predicate(text) => predicates.push(text),
                Wording::Clause(text) => clauses.push(text),
                Wording::Choice(text) => choices.push(text),
            }
        }
        // A choice comes last, so that nothing seems to belong to its last branch alone.
        let last = choices.pop();
        clauses.extend(choices.iter().map(|choice| format!("({choice})")).chain(last));
        let head = (!predicates.is_empty())
            .then(|| format!("{subject} {}", english::list(predicates, "and")));
        match head {
            Some(head) if is_needed && !clauses.is_empty() => {
                format!("{head} while {}", clauses.join(" and "))
            }
            None if is_needed && clauses.is_empty() => format!("{subject} is in play"),
            None if is_needed => format!("{subject} is such that {}", clauses.join(" and ")),
            head => head.into_iter().chain(clauses).collect::<Vec<_>>().join(", and "),
        }
    }

    /// That the condition holds or, if it is not `wanted`, that it does not.
    fn statement(&self, condition: &Condition, subject: &str, wanted: bool) -> Wording {
        match &condition.tests[..] {
            [only] => self.wording(only, subject, wanted),
            _ if wanted => Wording::Clause(self.clause(condition, subject)),
            tests => {
                Wording::either(tests.iter().map(|it| self.wording(it, subject, false)), subject)
            }
        }
    }

    fn wording(&self, test: &Test, subject: &str, wanted: bool) -> Wording {
        use Wording::{Clause, Predicate};
        let Text { seed, pit, claimed_pit, .. } = &self.text;
        let not = |value: bool| if value == wanted { "" } else { "not " };
        let is = |what: &str| format!("is {}{what}", not(true));
        let about = |inner: &Condition, other: &str| match self.statement(inner, other, wanted) {
            Predicate(text) => Clause(format!("{other} {text}")),
            whole => whole,
        };
        Predicate(match *test {
            Test::Count(ref counts) if wanted => self.holds(counts),
            Test::Count(ref counts) if counts.is_only(0) => "is not empty".to_owned(),
            Test::Count(ref counts) if counts.is_any_but_zero() => "is empty".to_owned(),
            Test::Count(ref counts) => format!("does not hold {}", self.seeds(counts)),
            Test::Side(Side::Enemy) => is("the enemy's"),
            Test::Side(_) => is("your own"),
            Test::Pits(pits) => is(&self.in_a_row(pits).unwrap_or(self.pit_list(pits, "or"))),
            Test::ClaimedBy(ClaimedBy::Nobody) => is("unclaimed"),
            Test::ClaimedBy(ClaimedBy::Mover) => is(&format!("{} of yours", a(&claimed_pit.one))),
            Test::ClaimedBy(ClaimedBy::Enemy) => is(&format!("an enemy's {}", claimed_pit.one)),
            Test::ClaimedBy(ClaimedBy::Anyone) => is(&a(&claimed_pit.one)),
            Test::ClaimedBy(ClaimedBy::AnyoneOrNobody) => is("claimed or unclaimed"),
            Test::Marked(value) => format!("is {}marked", not(value)),
            Test::Sown(value) => format!("has {}been sown in this move", not(value)),
            Test::Taken(value) => format!("has {}been captured from in this move", not(value)),
            Test::LastMove(LastMove::Origin) => is("where the last lap of the move before began"),
            Test::LastMove(LastMove::Landing) => is("where the move before ended"),
            Test::Matches(target) => {
                let holds = if wanted { "holds" } else { "does not hold" };
                format!("{holds} as many {} as {}", seed.many, self.seen_from(subject, target))
            }
            Test::Near(target, ref inner) => return about(inner, &self.seen_from(subject, target)),
            Test::LandsIn(ref inner) => {
                return about(inner, &format!("the {} that the lap would end in", pit.one));
            }
            Test::SomePit(ref inner) => return Clause(self.quantified(wanted, inner)),
            Test::NoPit(ref inner) => return Clause(self.quantified(!wanted, inner)),
            Test::Number(quantity, ref counts) => {
                return Clause(self.quantity(quantity, counts, wanted));
            }
            Test::Direction(way) => {
                let counter = if (way == Way::Clockwise) == wanted { "" } else { "counter" };
                return Clause(format!("the lap goes {counter}clockwise"));
            }
            Test::WouldCapture(value) => {
                return Clause(format!("the lap would {}capture", not(value)));
            }
            Test::ReachedEnemy(value) => {
                return Clause(format!("the move has {}reached an enemy {}", not(value), pit.one));
            }
            Test::Any(ref conditions) => {
                let each = conditions.iter().map(|inner| self.statement(inner, subject, wanted));
                return if wanted {
                    Wording::either(each, subject)
                } else {
                    Clause(each.map(|it| it.whole(subject)).collect::<Vec<_>>().join(", and "))
                };
            }
            Test::Unless(ref inner) => return self.statement(inner, subject, !wanted),
        })
    }

    /// `no pit of your own holds 2 seeds`, or with `is_some` that one does.
    fn quantified(&self, is_some: bool, condition: &Condition) -> String {
        let mut subject = self.text.pit.one.clone();
        let mut rest = Vec::new();
        for test in &condition.tests {
            match *test {
                Test::Side(Side::Own) => subject += " of your own",
                Test::Side(Side::Enemy) => subject = format!("enemy {subject}"),
                Test::Pits(pits) => {
                    let listed = || format!("that is {}", self.pit_list(pits, "or"));
                    subject += &format!(" {}", self.in_a_row(pits).unwrap_or_else(listed));
                }
                _ => rest.push(test),
            }
        }
        let mut quantifier = if is_some { "some" } else { "no" };
        // `No pit is not marked` would be a puzzle.
        let affirmed = match rest[..] {
            [Test::Marked(false)] => Some(Test::Marked(true)),
            [Test::Sown(false)] => Some(Test::Sown(true)),
            [Test::Taken(false)] => Some(Test::Taken(true)),
            _ => None,
        };
        if let Some(test) = affirmed.as_ref().filter(|_| !is_some) {
            (quantifier, rest) = ("every", vec![test]);
        }
        let clause = self.clause_of(rest.into_iter(), &format!("{quantifier} {subject}"), true);
        clause.replacen("is not empty", &format!("has {}", self.text.seed.many), 1)
    }

    fn quantity(&self, quantity: Quantity, counts: &Counts, wanted: bool) -> String {
        let (seeds, number) =
            (self.seeds(counts), counts.to_string().replace(" number of", " number"));
        let (not, has, have) =
            if wanted { ("", "has", "have") } else { ("not ", "does not have", "do not have") };
        let claimed_pit = &self.text.claimed_pit;
        match quantity {
            Quantity::Lap if counts.is_only(1) => format!("this is {not}the move's first lap"),
            Quantity::Lap => format!("the lap's number in the move is {not}{number}"),
            Quantity::LapSeeds => format!("the lap {has} {seeds}"),
            Quantity::Hand => format!("you {have} {seeds} in hand"),
            Quantity::Captured => format!("the move has {not}captured {seeds}"),
            Quantity::Score => format!("your score is {not}{number}"),
            Quantity::EnemyScore => format!("the enemy's score is {not}{number}"),
            Quantity::Claims if counts.is_only(1) => format!("you {have} 1 {}", claimed_pit.one),
            Quantity::Claims => format!("you {have} {counts} {}", claimed_pit.many),
            Quantity::InPlay => format!("the round {has} {seeds} left in play"),
            Quantity::Round => format!("the round's number is {not}{number}"),
        }
    }
}

enum Wording {
    /// What is said of the pit in question.
    Predicate(String),
    /// It has a subject of its own.
    Clause(String),
    /// A clause with several branches, which would run into whatever followed it.
    Choice(String),
}

impl Wording {
    fn either(branches: impl Iterator<Item = Self>, subject: &str) -> Self {
        let branches: Vec<String> = branches.map(|branch| branch.whole(subject)).collect();
        let or = if branches.iter().any(|branch| branch.contains(',')) { "; or " } else { ", or " };
        Self::Choice(format!("either {}", branches.join(or)))
    }

    /// As a clause that can stand among others.
    fn whole(self, subject: &str) -> String {
        match self {
            Self::Predicate(text) => format!("{subject} {text}"),
            Self::Clause(text) => text,
            Self::Choice(text) => format!("({text})"),
        }
    }
}
