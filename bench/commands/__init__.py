"""Lists the subcommands of bench/run.

Each is a module whose docstring is its help. The first line of that is shown in the list.
"""

import argparse
from typing import Protocol

from . import (
    accuracy, agreement, boosting_speed, business, c45_speed, cart_peer, containers, ensembles,
    extremes, imported, j48, judging, large_models, losses, same_models, scaling, speed,
)


class Command(Protocol):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None: ...

    def run(self, arguments: argparse.Namespace) -> None: ...


COMMANDS: dict[str, Command] = {
    "accuracy": accuracy,
    "agreement": agreement,
    "boosting-speed": boosting_speed,
    "business": business,
    "c45-speed": c45_speed,
    "cart-peer": cart_peer,
    "containers": containers,
    "ensembles": ensembles,
    "extremes": extremes,
    "imported": imported,
    "j48": j48,
    "judging": judging,
    "large-models": large_models,
    "losses": losses,
    "same-models": same_models,
    "scaling": scaling,
    "speed": speed,
}
