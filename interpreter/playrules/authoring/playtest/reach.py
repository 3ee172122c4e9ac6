"""Keeps count of which rules play reaches, and of how near it comes to the rest."""

from collections.abc import Iterator
from typing import NamedTuple

from playrules._ruleset import Ruleset
from playrules.authoring.playtest.evidence import (
    UNKNOWN,
    Criterion,
    Evidence,
    Gauging,
    number,
    obstacles,
    parts_of,
    yes_or_no,
)
from playrules.authoring.playtest.meters import Meters
from playrules.authoring.playtest.rules import Key, Rule, Way, rules_of
from playrules.engine.gauges import Gauge, Readings
from playrules.program.instructions import Instruction


class Approach(NamedTuple):
    """One way into a rule, with the gauge of the whole condition and the evidence about its parts."""

    whole: Gauge
    evidence: Evidence


class Reach(Meters):
    """For one set-up. `reached` is shared by all set-ups, so that each watches only what none has reached."""

    def __init__(self, ruleset: Ruleset, reached: set[Key], *, with_evidence: bool = True) -> None:
        super().__init__(ruleset)
        self._reached, self._with_evidence = reached, with_evidence
        self.rules = [rule for rule in rules_of(ruleset) if rule.key not in reached]
        self._wholes: dict[Gauge, Rule] = {}
        self.approaches: dict[Key, list[Approach]] = {}
        for rule in self.rules:
            for sign in rule.signs:
                self._wholes[self.add(Gauge((sign,), number(0, rule.at)))] = rule
            self.approaches.setdefault(rule.key, []).extend(self._approach(rule, way) for way in rule.ways)

    def _approach(self, rule: Rule, way: Way) -> Approach:
        whole = self.add(Gauge(way.steps, yes_or_no(way.condition)))
        self._wholes[whole] = rule
        return Approach(
            whole, Gauging(self, whole).evidence(way.condition) if self._with_evidence else UNKNOWN
        )

    def share(self) -> None:
        """Tell the other set-ups what this one has reached, and stop watching what they have."""
        self._reached.update(rule.key for gauge, rule in self._wholes.items() if self.tallies[gauge].is_met)
        for gauge, rule in self._wholes.items():
            if rule.key in self._reached:
                self.tallies[gauge].closest = 0

    def open_gauges(self) -> list[Gauge]:
        self.share()
        return list(filter(self.is_open, self.tallies))

    def take(self, tallies: dict[Gauge, Readings]) -> None:
        """From the native engine, where it has more to say."""
        for gauge, own in self.tallies.items():
            tally = tallies.get(gauge, own)
            if not own.is_met and (
                tally.is_met or (tally.tries > own.tries and tally.closest <= own.closest)
            ):
                self.tallies[gauge] = tally
        self.share()

    def obstacles(self, key: Key, share: float = 1) -> list[Criterion] | None:
        """What bars every way into the rule, or None if play does not show that anything does."""
        found = [
            obstacles(approach.evidence, self.tallies, share) for approach in self.approaches.get(key, ())
        ]
        return None if None in found or not found else [part for each in found for part in each or ()]

    def unreached_steps(self) -> list[Instruction]:
        return [rule.signs[0] for rule in self.rules if rule.kind == "step" and rule.key not in self._reached]

    def tries(self, key: Key) -> Readings:
        """Of the way into the rule that play came to most often."""
        tallies = [self.tallies[approach.whole] for approach in self.approaches.get(key, ())]
        return max(tallies, key=lambda tally: tally.tries, default=Readings())

    def rules_out(self, key: Key) -> bool:
        """Whether this set-up's options and player count are enough to keep the rule from applying."""
        approaches = self.approaches.get(key)
        return approaches is None or (
            bool(approaches) and all(obstacles(each.evidence, {}) for each in approaches)
        )

    def readings(self, key: Key) -> Iterator[tuple[Criterion, Readings]]:
        for approach in self.approaches.get(key, ()):
            yield from (
                (part, self.tallies[part.gauge]) for part in parts_of(approach.evidence) if part.gauge
            )
