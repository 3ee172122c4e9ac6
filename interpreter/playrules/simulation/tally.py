"""Running totals. They are exact integers, so the result is the same however the games are shared out."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt


@dataclass
class Tally:
    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def merge(self, other: "Tally") -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares

    def figure(self) -> dict[str, float | None]:
        """The mean and its standard error."""
        count = self.count
        if count < 2:
            return {"mean": float(self.total) if count else None, "se": 0.0 if count else None}
        variance = Fraction(count * self.squares - self.total**2, count * (count - 1))
        return {"mean": self.total / count, "se": sqrt(variance / count)}
