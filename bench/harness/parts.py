"""Runs the chosen parts of a subcommand, each a function of the data folder."""

import argparse
from collections.abc import Callable
from pathlib import Path

from . import cluster
from .arguments import add_data_folder


class Parts:
    def __init__(self, *parts: Callable[[Path], None]) -> None:
        self.by_name = {part.__name__: part for part in parts}

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        add_data_folder(parser)
        parser.add_argument(
            "parts", metavar="PART", nargs="+", choices=self.by_name, help=", ".join(self.by_name)
        )

    def run(self, arguments: argparse.Namespace) -> None:
        cluster.enter()
        cluster.run("""ALTER DATABASE postgres SET client_min_messages = error;
                       ALTER DATABASE postgres SET jit = off""")
        for part in arguments.parts:
            self.by_name[part](arguments.folder)
            print()
