"""Runs LightGBM, XGBoost and scikit-learn, through a script of peers/ in their own environment."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .cluster import PROJECT, literal
from .connection import Connection, Coprocess
from .workloads import Quality, Workload

ENVIRONMENT = PROJECT / "build" / "peers"
PACKAGES = [
    "lightgbm", "scikit-learn", "pandas", "onnx", "skl2onnx", "python-duckdb", "psycopg", "pytest",
    "xgboost>=3.4",  # XGBoost 2 makes a far worse multi-output tree of these tables.
    "onnxruntime!=1.26.0",  # It gives negative probabilities for a forest of two classes.
    "protobuf<7",  # With 7, skl2onnx 1.20 cannot convert HistGradientBoosting.
]


def script_path(name: str) -> str:
    return str(PROJECT / "bench" / "peers" / name)


def interpreter() -> str:
    """Returns PEER_PYTHON, or else the Python of an environment that is made on first use."""
    if chosen := os.environ.get("PEER_PYTHON"):
        return shutil.which(chosen) or sys.exit(f'PEER_PYTHON is "{chosen}", which cannot be run')
    complete = ENVIRONMENT / "complete"
    if not complete.exists() or complete.read_text().split() != PACKAGES:
        if shutil.which("micromamba") is None:
            sys.exit(
                "The peers are missing. Install micromamba, which will fetch them, or set "
                f"PEER_PYTHON to a Python that has {', '.join(PACKAGES)}."
            )
        print(f"Installing the peers in {ENVIRONMENT}", file=sys.stderr)
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        command = [
            "micromamba", "create", "--yes", "--quiet", "--prefix", str(ENVIRONMENT),
            "--override-channels", "--channel", "conda-forge", *PACKAGES,
        ]
        if subprocess.run(command, stdout=sys.stderr).returncode != 0:
            sys.exit("micromamba failed; PEER_PYTHON can name a Python that has the peers")
        complete.write_text(" ".join(PACKAGES))
    return str(ENVIRONMENT / "bin" / "python")


class Peers:
    """Runs a process that holds one table in memory and trains any peer on it."""

    def __init__(
        self, connection: Connection, workload: Workload, limits: Mapping[str, int],
        script: str = "one_tree.py",
    ) -> None:
        self.quality: dict[str, Quality] = {}
        self.method: dict[str, str] = {}
        self.process = Coprocess("the peers' script", [interpreter(), script_path(script)])
        types = connection.value(
            f"""SELECT json_object_agg(attname, atttypid::regtype ORDER BY attnum) FROM pg_attribute
                WHERE attrelid = '{workload.table}'::regclass AND attnum > 0"""
        )
        with tempfile.TemporaryDirectory() as folder:
            paths = {table: f"{folder}/{table}" for table in (workload.table, workload.held_out)}
            export_seconds, _ = (
                connection.seconds(f"\\copy {table} TO {literal(path)} (FORMAT csv)")
                for table, path in paths.items()
            )
            request = {"types": json.loads(types), "paths": list(paths.values()), "limits": limits}
            self.process.send(json.dumps(request))
            self.transfer_seconds = export_seconds + float(self.process.receive())

    def ask(self, work: str) -> Any:
        self.process.send(work)
        return json.loads(self.process.receive())

    def seconds(self, peer: str) -> float:
        """Trains once, and notes the peer's quality and method."""
        answer = self.ask(peer)
        quality = Quality(answer["accuracy"], answer["leaves"], answer["peak_memory"])
        # A later run may reuse memory that the library kept.
        peak_memory = max(quality.peak_memory, self.quality.get(peer, quality).peak_memory)
        self.quality[peer] = replace(quality, peak_memory=peak_memory)
        self.method[peer] = answer["method"]
        return float(answer["seconds"])

    def close(self) -> None:
        self.process.close()
