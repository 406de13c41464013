"""Makes the query of a seed and a number, runs both of its sides, and judges the answers."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from . import reading, settings, sides, training, writing
from .coverage import PRINT_PLANS, Coverage
from .draft import Case, Draft
from .server import Failure, Rows, Server

KINDS: dict[Callable[[Draft], Case], float] = {
    reading.direct: 66, reading.stored: 2, reading.cursor: 5, reading.parameters: 4,
    reading.variables: 2, reading.inlined: 2, reading.refused: 1,
    writing.change: 4, writing.merge: 2, writing.index: 0.7, writing.generated: 0.7,
    training.sources: 5, training.retraining: 0.7, training.storing: 0.7,
    training.judging: 1.2, training.reasons: 0.2, training.editing: 0.2, training.scoring: 0.5,
}
_ROWS_SHOWN = 12
_CHARACTERS_SHOWN = 2000


class Verdict(Enum):
    ROWS = "with rows"
    EMPTY = "empty"
    REFUSED = "refused"
    FINDING = "findings"


@dataclass(frozen=True)
class Comparison:
    kind: str
    verdict: Verdict
    settings: list[str]
    script: str
    tested: Rows | Failure
    plain: Rows | Failure

    def report(self) -> list[str]:
        tested, plain = (side(self.script).lstrip("; ") for side in (sides.tested, sides.plain))
        return [f"settings: {'; '.join(self.settings)};",
                f"tested: {tested};", *_show(self.tested, self.plain),
                f"plain: {plain};", *_show(self.plain, self.tested)]


def _show(answer: Rows | Failure, other: Rows | Failure) -> list[str]:
    if isinstance(answer, Failure):
        return [f"  {answer}"]
    own = answer if isinstance(other, Failure) or answer == other else answer - other
    lines = sorted(" | ".join("NULL" if value is None else value.decode() for value in row)
                   for row in own.elements())
    return [f"  {answer.total()} rows" + ("" if own is answer else f", {len(lines)} only here"),
            *(f"    {line[:_CHARACTERS_SHOWN]}" for line in lines[:_ROWS_SHOWN])]


def _answer(server: Server, script: str, copies: int = 1) -> Rows | Failure:
    results = server.attempt(script)
    if isinstance(results, Failure):
        return results
    return Counter(row for rows in results for row in rows * copies)


def _judge(case: Case, tested: Rows | Failure, plain: Rows | Failure) -> Verdict:
    if isinstance(tested, Failure) and isinstance(plain, Failure):
        is_expected = tested.sqlstate == plain.sqlstate and plain.sqlstate in case.refusals
        return Verdict.REFUSED if is_expected else Verdict.FINDING
    if tested != plain:
        return Verdict.FINDING
    return Verdict.ROWS if tested else Verdict.EMPTY


def compare(server: Server, coverage: Coverage, seed: int, number: int) -> Comparison:
    draft = Draft(seed, number, server.version)
    kind = draft.weighted(KINDS)
    changes = settings.changes(draft)
    case = kind(draft)
    script = "; ".join(case.statements)

    tested_script = "; ".join([*changes, sides.tested(script)])
    if coverage.could_gain_from(tested_script):
        tested_script = PRINT_PLANS + tested_script
    with server.notices() as plans:
        tested = _answer(server, tested_script)
    plain = _answer(server, sides.plain(script), case.copies)
    # Dead rows would change the plans of later queries, which could then not be repeated alone.
    if case.written:
        server.run(f"VACUUM {case.written}")

    verdict = _judge(case, tested, plain)
    if verdict is Verdict.ROWS:
        coverage.note(plans)
    return Comparison(kind.__name__, verdict, changes, script, tested, plain)
