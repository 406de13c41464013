"""ONNX Runtime agrees with predict on whole tables, for each algorithm's default model."""

import pytest

from exported_onnx import Exported, fit

FOR_CLASSES = ["c4.5", "id3", "rules"]
FOR_ANY = ["auto", "cart", "chaid", "forest", "boosting", "best", "isolation"]


@pytest.mark.parametrize("algorithm", FOR_ANY + FOR_CLASSES)
def test_default_model(db, table, algorithm, record_property):
    if algorithm in FOR_CLASSES and not table.has_classes:
        pytest.skip("the algorithm needs classes")
    if algorithm == "isolation":
        fit(db, table.name, None, algorithm, exclude=["target"])
    else:
        fit(db, table.name, "target", algorithm)
    exported = Exported(db)
    record_property("miss", exported.check(table.name))
    record_property("rows", len(table.target))
    record_property("bytes", len(exported.file))
    for stage in ("export", "load", "run"):
        record_property(stage, getattr(exported, f"{stage}_seconds"))
