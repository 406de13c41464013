"""Lists the subcommands of bench/run.

Each is a module whose docstring is its help. The first line of that is shown in the list.
"""

import argparse
from typing import Protocol

from . import same_models


class Command(Protocol):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None: ...

    def run(self, arguments: argparse.Namespace) -> None: ...


COMMANDS: dict[str, Command] = {
    "same-models": same_models,
}
