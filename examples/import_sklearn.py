"""Trains a scikit-learn pipeline, imports it, and scores a table with it in PostgreSQL.

It needs pandas, scikit-learn, skl2onnx and psycopg, and a database that has the extension.
"""

from importlib import import_module

import psycopg

# These are imported by name, so that this file can be type-checked without them.
pandas = import_module("pandas")
skl2onnx = import_module("skl2onnx")
compose = import_module("sklearn.compose")
ensemble = import_module("sklearn.ensemble")
impute = import_module("sklearn.impute")
pipeline = import_module("sklearn.pipeline")
preprocessing = import_module("sklearn.preprocessing")

# With no arguments, it connects as the variables PGHOST, PGDATABASE and so on say.
with psycopg.connect() as connection:
    connection.execute(
        """CREATE TEMPORARY TABLE subscribers AS
           SELECT *, CASE WHEN random() * 40 > months - 10 * (plan = 'basic')::int
                          THEN 'left' ELSE 'stayed' END AS outcome
           FROM (SELECT id, CASE WHEN random() < 0.9 THEN floor(random() * 48) END AS months,
                        (ARRAY['basic', 'plus', 'family'])[1 + floor(random() * 4)] AS plan
                 FROM generate_series(1, 2000) id) t"""
    )
    rows = pandas.DataFrame(
        connection.execute("SELECT months, plan, outcome FROM subscribers ORDER BY id").fetchall(),
        columns=["months", "plan", "outcome"],
    )
    features = rows[["months", "plan"]].astype({"months": "float32", "plan": object})

    model = pipeline.make_pipeline(
        compose.make_column_transformer(
            (impute.SimpleImputer(), ["months"]),
            (preprocessing.OneHotEncoder(handle_unknown="ignore"), ["plan"]),
        ),
        ensemble.RandomForestClassifier(n_estimators=20, max_depth=6),
    ).fit(features, rows["outcome"])

    # A row of the frame gives the file an input for each column, with its name and type.
    content = skl2onnx.to_onnx(model, features[:1]).SerializeToString()
    connection.execute("SELECT decision_tree.save('leavers', decision_tree.import(%s))", [content])

    ours = connection.execute(
        """SELECT coalesce((decision_tree.predict_proba('leavers', s.*) ->> 'left')::float8, 0)
           FROM subscribers s ORDER BY id"""
    ).fetchall()
    theirs = model.predict_proba(features)[:, 0]
    same = sum(abs(our - their) < 1e-6 for (our,), their in zip(ours, theirs))
    print(f"{same} of {len(rows)} customers get the same probability as in scikit-learn")
