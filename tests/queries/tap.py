"""Reports in the Test Anything Protocol."""

from collections.abc import Iterable


def comment(lines: Iterable[str]) -> None:
    for line in lines:
        print("# " + line.replace("\n", "\n# "), flush=True)


class Tests:
    def __init__(self) -> None:
        self._count = 0
        self._failures = 0

    def check(self, name: str, faults: list[str]) -> None:
        self._count += 1
        self._failures += bool(faults)
        print(f"{'not ok' if faults else 'ok'} {self._count} - {name}")
        comment(faults[:20])

    def finish(self) -> int:
        print(f"1..{self._count}")
        return 1 if self._failures else 0
