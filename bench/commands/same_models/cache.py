"""Keeps a build's outcomes in a file, so that the next run need not train on that build."""

import hashlib
import json
import os
from dataclasses import asdict
from pathlib import Path

from harness import cluster

from .outcomes import OUTCOME_FUNCTION, Outcome

FOLDER = cluster.PROJECT / "build" / "same-models"


class Cache:
    """Without a path, the cache lasts for this run only."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        stored = json.loads(path.read_text()) if path and path.exists() else {}
        self.outcomes = {key: Outcome(**fields) for key, fields in stored.items()}

    @staticmethod
    def path_for(staged: Path) -> Path:
        """Names the file by all that an outcome depends on, apart from its case."""
        server = cluster.value("SELECT version()") + os.environ.get("CLUSTER_SETTINGS", "")
        digest = hashlib.sha256((server + OUTCOME_FUNCTION).encode())
        for file in sorted(staged.rglob("decision_tree*")):
            if file.is_file():
                digest.update(file.read_bytes())
        return FOLDER / f"{digest.hexdigest()[:16]}.json"

    def add(self, key: str, outcome: Outcome) -> None:
        """Writes the file at once, so that an interrupted run loses nothing.

        A failure is not written, since its cause may pass, as a full disk does.
        """
        self.outcomes[key] = outcome
        if self.path:
            lasting = {key: asdict(o) for key, o in self.outcomes.items() if not o.is_failure}
            self.path.parent.mkdir(parents=True, exist_ok=True)
            partial = self.path.with_suffix(f".{os.getpid()}")
            partial.write_text(json.dumps(lasting))
            partial.replace(self.path)
