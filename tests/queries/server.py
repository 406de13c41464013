"""One connection to the throwaway cluster, which outlives the server's crashes."""

import os
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg
from psycopg import pq

Row = tuple[bytes | None, ...]
Rows = Counter[Row]

CRASH = "crash"
INTERNAL_ERROR = "XX000"


@dataclass(frozen=True)
class Failure:
    sqlstate: str
    message: str
    file: str = ""

    def __str__(self) -> str:
        return f"{self.sqlstate}: {self.message} ({self.file})"


class Server:
    def __init__(self, settings: dict[str, str], address: str = "") -> None:
        self._options = " ".join(f"-c {name}={value}" for name, value in settings.items())
        self._address = address
        self._connection = self._connect()

    @property
    def version(self) -> int:
        return self._connection.info.server_version // 10000

    def results(self, script: str) -> list[list[Row]]:
        """The rows of each statement that returns some, as the server spelt them."""
        cursor = self._connection.execute(script.encode(), prepare=False)
        results = []
        while True:
            result = cursor.pgresult
            if result is not None and result.status == pq.ExecStatus.TUPLES_OK:
                fields = range(result.nfields)
                results.append([tuple(result.get_value(row, field) for field in fields)
                                for row in range(result.ntuples)])
            if not cursor.nextset():
                return results

    def run(self, script: str) -> list[list[str]]:
        return [[(value or b"").decode() for value in row]
                for rows in self.results(script) for row in rows]

    def attempt(self, script: str) -> list[list[Row]] | Failure:
        """Runs the script in a transaction, and leaves nothing of it behind."""
        undo = "ROLLBACK; CLOSE ALL; DEALLOCATE ALL"
        backend = self._connection.info.backend_pid
        try:
            try:
                return self.results(f"BEGIN; {script}; {undo}")
            except psycopg.Error as error:
                if self._connection.closed:
                    raise
                self.results(undo)
                return Failure(error.sqlstate or "", error.diag.message_primary or "",
                               error.diag.source_file or "")
        except psycopg.Error as error:
            self._reconnect(backend)
            return Failure(CRASH, str(error).splitlines()[0])

    @contextmanager
    def notices(self) -> Iterator[list[str]]:
        messages: list[str] = []

        def keep(notice: psycopg.errors.Diagnostic) -> None:
            messages.append(f"{notice.message_primary} {notice.message_detail}")

        connection = self._connection
        connection.add_notice_handler(keep)
        yield messages
        connection.remove_notice_handler(keep)

    def run_file(self, name: str) -> None:
        self.run(Path(__file__).with_name(name).read_text(encoding="utf-8"))

    def _connect(self) -> psycopg.Connection[tuple[object, ...]]:
        return psycopg.connect(self._address, options=self._options, autocommit=True)

    def _reconnect(self, lost_backend: int) -> None:
        # A crashed backend stays listed until the restart, which would end an early connection.
        listed = f"SELECT FROM pg_stat_activity WHERE pid = {lost_backend}"
        while True:
            self._connection.close()
            try:
                self._connection = self._connect()
                if not self.run(listed):
                    return
            except psycopg.Error:
                if not _is_postmaster_alive():
                    raise
            time.sleep(0.05)


def _is_postmaster_alive() -> bool:
    lock = Path(os.environ["PGHOST"], f".s.PGSQL.{os.environ['PGPORT']}.lock")
    return lock.exists() and Path("/proc", lock.read_text().split()[0]).exists()


def alarms_in_log() -> list[str]:
    """The log also tells of parallel workers, and of reports that did not end a process."""
    with open(os.environ["CLUSTER_LOG"], encoding="utf-8", errors="replace") as log:
        return [line.rstrip() for line in log
                if re.search("terminated by signal|Sanitizer|runtime error", line)]
