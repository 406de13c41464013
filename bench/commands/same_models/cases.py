"""Chooses the trainings that are compared: which learners, on which data, on which engine."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from harness import cluster, datasets
from harness.cluster import literal
from harness.datasets import Dataset

ALGORITHMS = ("auto", "cart", "chaid", "c4.5", "id3", "rules", "forest", "boosting")
ENSEMBLES = ("forest", "boosting")
FEW_TREES = 5
WEIGHT = "0.25 + file_row % 7"
# The rows of flights do not fit in the low limit, while its trees do at these depths.
LOW_MEMORY_LIMIT = "16MB"
LARGE_MAX_DEPTH = {"cart": 8, "c4.5": 8, "id3": 3, "forest": 8, "rules": 4}
QUICK_MOST_ROWS = 5_000
# Four folds of flights are still over the 100,000 rows below which training stays in memory.
QUICK_LARGE_ROWS = "fold < 4"
QUICK_MEMORY_LIMIT = "8MB"


@dataclass(frozen=True)
class DataFiles:
    folder: Path
    name: str
    is_large: bool

    @cached_property
    def digest(self) -> str:
        files = (self.folder / f"{self.name}.{extension}" for extension in ("sql", "csv"))
        return hashlib.sha256(b"".join(map(datasets.read_bytes, files))).hexdigest()


@dataclass(frozen=True)
class Recipe:
    """A recipe holds the arguments of `train`, apart from the source."""

    algorithm: str
    options: Mapping[str, object] = field(default_factory=dict)
    is_weighted: bool = False
    target: str = "target"

    def with_defaults(self, **defaults: object) -> "Recipe":
        return replace(self, options={**defaults, **self.options})

    def with_few_trees(self) -> "Recipe":
        return self.with_defaults(trees=FEW_TREES) if self.algorithm in ENSEMBLES else self

    @property
    def needs_memory(self) -> bool:
        return self.algorithm == "rules" or self.options.get("prune") == "reduced_error"

    def __str__(self) -> str:
        return " ".join(filter(None, [
            self.algorithm, json.dumps(self.options) if self.options else "",
            "with weights" if self.is_weighted else "",
            f"of {self.target}" if self.target != "target" else "",
        ]))


@dataclass(frozen=True)
class Case:
    """A case is one training, and the engine that last_run() must report for it."""

    data: DataFiles
    recipe: Recipe
    source: str
    engine: str
    memory_limit: str = "1GB"

    @property
    def settings(self) -> str:
        # Passes go over the table only where there is no room for a spool.
        file_limit = 0 if self.engine == "passes" else -1
        return f"""SET decision_tree.memory_limit = '{self.memory_limit}';
                   SET temp_file_limit = {file_limit};"""

    @property
    def call(self) -> str:
        recipe = self.recipe
        return f"""decision_tree.train('compared', {literal(self.source)}, {literal(recipe.target)},
            exclude => '{{fold}}', weight => {"'row_weight'" if recipe.is_weighted else "NULL"},
            algorithm => {literal(recipe.algorithm)},
            options => {literal(json.dumps(recipe.options))})"""

    @property
    def key(self) -> str:
        """The key changes with the data and with the statement."""
        return hashlib.sha256((self.data.digest + self.settings + self.call).encode()).hexdigest()


def find_data(folder: Path) -> dict[str, DataFiles]:
    return {
        script.stem: DataFiles(place, script.stem, is_large=place != folder)
        for place in (folder, folder / "large")
        for script in sorted(place.glob("*.sql"))
    }


def variants(dataset: Dataset) -> Iterator[Recipe]:
    """Yields options that reach code which the defaults do not, where they suit the data set."""
    is_regression = dataset.column_types["target"] in ("real", "double precision", "numeric")
    for algorithm in ("auto", "cart", *ENSEMBLES):
        yield Recipe(algorithm, is_weighted=True)
    yield Recipe("cart", {"missing": "surrogate"})
    yield Recipe("cart", {"missing": "fractional"})
    yield Recipe("cart", {"max_leaves": 12})
    yield Recipe("cart", {"prune": "reduced_error"})
    yield Recipe("boosting", {
        "trees": 12, "early_stopping": 2, "learning_rate": 0.5, "subsample": 0.7,
        "feature_fraction": 0.8, "l2": 1,
    })
    if not is_regression:
        yield Recipe("c4.5", is_weighted=True)
        for algorithm in ("auto", *ENSEMBLES):
            yield Recipe(algorithm, {"class_weight": "balanced"})
    numbers = dataset.features_of_type("double precision")
    distinct_targets = cluster.value(f"SELECT count(DISTINCT target) FROM {dataset.table}")
    if numbers and (is_regression or distinct_targets == "2"):
        yield Recipe("boosting", {"monotone": dict(zip(numbers, (1, -1)))})


def source(dataset: Dataset, recipe: Recipe, where: str = "true") -> str:
    columns = ", ".join(map(cluster.identifier, dataset.column_types))
    weight = f", {WEIGHT} AS row_weight" if recipe.is_weighted else ""
    return f"SELECT {columns}{weight} FROM {dataset.table} WHERE {where}"


def small_cases(data: DataFiles, dataset: Dataset, is_quick: bool) -> Iterator[Case]:
    if is_quick and int(cluster.value(f"SELECT count(*) FROM {dataset.table}")) > QUICK_MOST_ROWS:
        return
    defaults = [Recipe(name).with_few_trees() if is_quick else Recipe(name) for name in ALGORITHMS]
    for recipe in (*defaults, *map(Recipe.with_few_trees, variants(dataset))):
        yield Case(data, recipe, source(dataset, recipe), "memory")


def large_cases(data: DataFiles, dataset: Dataset, is_quick: bool) -> Iterator[Case]:
    if is_quick:
        recipes = [Recipe(name) for name in ("auto", "c4.5", *ENSEMBLES)]
    else:
        recipes = [*map(Recipe, ALGORITHMS), *variants(dataset)]
    # No large set has a numeric target, so a feature stands in for one.
    for target in dataset.features_of_type("double precision")[-1:]:
        names = ("cart", "boosting") if is_quick else ("auto", "cart", "chaid", *ENSEMBLES)
        recipes += [Recipe(name, {"max_depth": 5}, target=target) for name in names]
    limit = QUICK_MEMORY_LIMIT if is_quick else LOW_MEMORY_LIMIT
    for recipe in map(Recipe.with_few_trees, recipes):
        # Weights weaken the pruning of auto, whose tree then needs a limit too.
        if recipe.algorithm in LARGE_MAX_DEPTH or recipe.is_weighted:
            recipe = recipe.with_defaults(max_depth=LARGE_MAX_DEPTH.get(recipe.algorithm, 8))
        query = source(dataset, recipe, QUICK_LARGE_ROWS if is_quick else "true")
        yield Case(data, recipe, query, "memory")
        if recipe.algorithm in ENSEMBLES:
            # An ensemble that does not fit in memory always goes to the spool.
            yield Case(data, recipe, query, "spool", limit)
        elif not recipe.needs_memory:
            yield Case(data, recipe, query, "passes", limit)
            # A source with OFFSET may give other rows when it is read again, so it is spooled.
            yield Case(data, recipe, f"{query} OFFSET 0", "spool", limit)


def plan(data: DataFiles, dataset: Dataset, is_quick: bool) -> Iterator[Case]:
    return (large_cases if data.is_large else small_cases)(data, dataset, is_quick)
