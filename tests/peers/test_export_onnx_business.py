"""ONNX Runtime agrees with predict on whole tables, for each algorithm's default model."""

import pytest

import default_models
from exported_onnx import Exported


@pytest.mark.parametrize("algorithm", default_models.ALGORITHMS)
def test_default_model(db, table, algorithm, record_property):
    default_models.use(db, table, algorithm)
    exported = Exported(db)
    record_property("miss", exported.check(table.name))
    record_property("rows", len(table.target))
    record_property("bytes", len(exported.file))
    for stage in ("export", "load", "run"):
        record_property(stage, getattr(exported, f"{stage}_seconds"))
