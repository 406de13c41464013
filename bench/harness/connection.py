"""Times statements inside one connection, so that starting psql is no part of a time."""

import os
import subprocess
import sys
from collections.abc import Sequence

END_OF_OUTPUT = "-- end of output --"


class Coprocess:
    """Runs a program that answers lines with lines, and that ends when its input is closed."""

    def __init__(self, name: str, command: Sequence[str], **environment: str) -> None:
        self.name = name
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
            env={**os.environ, **environment},
        )

    def send(self, text: str) -> None:
        assert self.process.stdin is not None
        print(text, file=self.process.stdin, flush=True)

    def receive(self) -> str:
        assert self.process.stdout is not None
        line: str = self.process.stdout.readline()
        if not line:
            sys.exit(f"{self.name} failed with status {self.process.wait()}")
        return line.removesuffix("\n")

    def close(self) -> None:
        self.process.communicate()


class Connection:
    """Keeps one psql session open. An SQL error ends the program."""

    def __init__(self, port: int | None = None) -> None:
        options = ["--quiet", "--no-align", "--tuples-only", "--set=ON_ERROR_STOP=1"]
        options += [f"--port={port}"] if port else []
        self.psql = Coprocess("psql", ["psql", *options], LC_ALL="C")

    def run(self, script: str) -> list[str]:
        """Returns the lines that psql prints. Each statement needs its semicolon."""
        self.psql.send(f"{script}\n\\echo '{END_OF_OUTPUT}'")
        return list(iter(self.psql.receive, END_OF_OUTPUT))

    def value(self, query: str, settings: str = "") -> str:
        """Returns the query's output. `settings` are SET statements for this query alone."""
        return "\n".join(self.run(f"{settings} {query}; RESET ALL;"))

    def seconds(self, statement: str, settings: str = "") -> float:
        lines = self.run(f"{settings}\n\\timing on\n{statement};\n\\timing off\nRESET ALL;")
        milliseconds = lines[-1].removeprefix("Time: ").split()[0]
        return float(milliseconds) / 1000

    def close(self) -> None:
        self.psql.close()
