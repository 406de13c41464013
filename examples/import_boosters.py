"""Trains LightGBM and XGBoost on a table, imports both models, and predicts in SQL.

It needs the table `customers` of docs/tutorial.md, and psycopg, pandas, lightgbm and xgboost.
"""

import lightgbm  # type: ignore
import pandas  # type: ignore
import psycopg
import xgboost  # type: ignore
from psycopg.types.json import Jsonb

TYPES = {
    "contract": "category", "region": "category", "age": "float", "monthly_fee": "float",
    "support_calls": "float", "rating": "float", "outcome": "str",
}

with psycopg.connect() as connection:
    rows = connection.execute(f"SELECT {', '.join(TYPES)} FROM customers").fetchall()
    frame = pandas.DataFrame(rows, columns=list(TYPES)).astype(TYPES)
    has_left = frame.pop("outcome") == "left"

    light = lightgbm.LGBMClassifier(verbosity=-1).fit(frame, has_left)
    extreme = xgboost.XGBClassifier(enable_categorical=True).fit(frame, has_left)

    # The files name the features and their categories, but neither the target nor its classes.
    options = Jsonb({"target": "outcome", "classes": ["stayed", "left"]})
    for name, model, content in [
        ("light", light, light.booster_.model_to_string()),
        ("extreme", extreme, bytes(extreme.get_booster().save_raw())),
    ]:
        connection.execute(
            "SELECT decision_tree.save(%s, decision_tree.import(%s, options => %s))",
            [name, content, options],
        )
        [(in_sql,)] = connection.execute(
            "SELECT avg(decision_tree.predict_proba(%s, c.*, 'left')) FROM customers c", [name]
        )
        in_python = model.predict_proba(frame)[:, 1].mean()
        print(f"{name}: {in_sql:.5f} in SQL, {in_python:.5f} in Python")
