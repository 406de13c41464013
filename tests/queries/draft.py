"""The random choices of one query, and what its parts have declared so far."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from .schema import TABLES

T = TypeVar("T")


@dataclass(frozen=True)
class Scope:
    """What an expression may refer to: samples, integers, and aliases of tables of models."""

    rows: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()
    shelves: tuple[tuple[str, str], ...] = ()

    def __add__(self, other: "Scope") -> "Scope":
        return Scope(self.rows + other.rows, self.keys + other.keys, self.shelves + other.shelves)


def scope_of(*rows: str) -> Scope:
    return Scope(rows, tuple(f"{row}.{key}" for row in rows for key in ("id", "grp")))


@dataclass(frozen=True)
class Parameter:
    type: str
    names: list[str]  # The model of each execution.


@dataclass
class Case:
    statements: list[str]
    refusals: set[str] = field(default_factory=set)  # The SQLSTATEs that both sides may give.
    copies: int = 1  # How often the tested side reads each row of the answer.
    written: str | None = None  # The table that is left with dead rows.


class Draft:
    def __init__(self, seed: int, number: int, version: int) -> None:
        self.random = random.Random(f"{seed}/{number}")
        self.version = version
        # These are lists only while the statement has a place for them.
        self.ctes: list[str] | None = None
        self.parameters: list[Parameter] | None = None
        # One unusual part turns the planner's shortcuts off, so many queries must have none.
        self._oddity = self.pick([0.0, 0.0, 0.3, 0.6, 0.9])
        self.favourite_table = self.pick(TABLES)
        self.in_grouped_join = False
        self._names = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def is_unusual(self) -> bool:
        return self.chance(self._oddity)

    def pick(self, choices: Sequence[T]) -> T:
        return self.random.choice(choices)

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.random.choices(list(weights), list(weights.values()))[0]

    def some(self, choices: Sequence[T], least: int, most: int) -> list[T]:
        return self.random.sample(choices, self.random.randint(least, most))

    def maybe(self, probability: float, sql: str) -> str:
        return sql if self.chance(probability) else ""

    def name(self, prefix: str) -> str:
        self._names += 1
        return f"{prefix}{self._names}"
