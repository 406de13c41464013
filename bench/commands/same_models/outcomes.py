"""Trains a case in the current cluster, and compares the outcomes of two builds."""

import json
from dataclasses import dataclass, field

from harness import cluster, datasets
from harness.datasets import Dataset

from .cases import Case, DataFiles

EQUAL, NOT_COMPARED, FAILED = "equal", "not compared", "differ or fail"
# These SQLSTATEs say that an algorithm or option does not suit the data. Others are failures.
REFUSALS = ("22023", "42804")

OUTCOME_FUNCTION = """
    CREATE FUNCTION outcome(train_call text) RETURNS jsonb LANGUAGE plpgsql AS $$
    DECLARE
        summary jsonb;
    BEGIN
        TRUNCATE decision_tree.models;
        EXECUTE format('SELECT to_jsonb(t) FROM %s t', train_call) INTO summary;
        RETURN jsonb_build_object(
            'engine', decision_tree.last_run() -> 'engine',
            'summary', (SELECT jsonb_object_agg(key, value::text) FROM jsonb_each(summary)),
            'digests', (SELECT jsonb_object_agg(
                                   key, encode(sha256(convert_to(value::text, 'UTF8')), 'hex'))
                        FROM jsonb_each(decision_tree.model('compared'))));
    EXCEPTION WHEN OTHERS THEN
        RETURN jsonb_build_object('error', SQLSTATE || ': ' || SQLERRM);
    END $$"""


@dataclass(frozen=True)
class Outcome:
    """A training ends in an error, or else in an engine, a summary and the model's digests."""

    error: str = ""
    engine: str = ""
    summary: dict[str, str] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)

    @property
    def is_failure(self) -> bool:
        return bool(self.error) and not self.error.startswith(REFUSALS)


class Trainer:
    """A trainer belongs to one cluster, into which it loads each data set on first use."""

    def __init__(self) -> None:
        self.loaded: dict[DataFiles, Dataset] = {}
        cluster.run(OUTCOME_FUNCTION)

    def load(self, data: DataFiles) -> Dataset:
        if data not in self.loaded:
            self.loaded[data] = datasets.load(data.folder, data.name)
        return self.loaded[data]

    def train(self, case: Case) -> Outcome:
        self.load(case.data)
        answer = cluster.value(f"{case.settings} SELECT outcome({cluster.literal(case.call)})")
        return Outcome(**json.loads(answer))


def differing_keys(ours: dict[str, str], theirs: dict[str, str]) -> list[str]:
    return sorted(key for key in ours | theirs if ours.get(key) != theirs.get(key))


def compare(case: Case, ours: Outcome, theirs: Outcome) -> tuple[str, str]:
    """Returns the verdict and its reason."""
    if ours.error != theirs.error:
        return FAILED, (
            f"this build gives {ours.error or 'a model'}; the other, {theirs.error or 'a model'}"
        )
    if ours.error:
        return FAILED if ours.is_failure else NOT_COMPARED, f"both builds give {ours.error}"
    problems = [f"the models differ in {key}"
                for key in differing_keys(ours.digests, theirs.digests)]
    problems += [
        f"{key} is {ours.summary.get(key)}, and the other's is {theirs.summary.get(key)}"
        for key in differing_keys(ours.summary, theirs.summary)
    ]
    if {ours.engine, theirs.engine} != {case.engine}:
        problems.append(f"the engine was {ours.engine}, and the other's was {theirs.engine}")
    return FAILED if problems else EQUAL, "; ".join(problems)
