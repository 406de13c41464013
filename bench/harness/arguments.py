"""Defines the command-line arguments that several subcommands take."""

import argparse
from collections.abc import Callable, Collection, Iterable
from pathlib import Path


class UsageError(Exception):
    """A subcommand raises this for wrong arguments, and bench/run prints it with the usage."""


def data_folder(text: str) -> Path:
    """Converts an argument to the path of a data folder."""
    if not (Path(text) / "reference.csv").is_file():
        raise argparse.ArgumentTypeError(f'"{text}" is not a data folder: it has no reference.csv')
    return Path(text)


def at_least(least: int) -> Callable[[str], int]:
    """Returns an argparse type for the integers from `least` up."""
    def integer(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return integer


def add_data_folder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DATA_FOLDER", type=data_folder,
        help="the data sets, laid out as docs/accuracy.md describes",
    )


def add_set_names(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", metavar="SET", nargs="*", default=[], help="the data sets to use (default: all)"
    )


def add_runs(parser: argparse.ArgumentParser, default: int) -> None:
    parser.add_argument(
        "--runs", type=at_least(1), default=default,
        help="how often each timing is repeated (default: %(default)s)",
    )


def check_names(kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise UsageError(f'there is no {kind} "{name}"; choose from {", ".join(known)}')
