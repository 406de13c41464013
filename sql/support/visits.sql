-- A table that does not fit in 16MB, with NULLs, weights and text, and a recipe for each algorithm.
CREATE FUNCTION luck(i integer, salt integer) RETURNS integer LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (hashint4extended(i, salt) & 1048575)::integer;

CREATE TABLE visits AS
SELECT x.*, score + luck(id, 20) % 1000 / 500.0::float8 AS amount,
       CASE WHEN luck(id, 21) % 500 = 0 THEN NULL
            WHEN luck(id, 22) % 10 = 0 THEN (ARRAY['low', 'mid', 'high'])[1 + luck(id, 23) % 3]
            WHEN score < 1 THEN 'low' WHEN score < 2 THEN 'mid' ELSE 'high' END AS grade
FROM (SELECT id, luck(id, 1) / 1e6::float8 AS share,
             CASE WHEN luck(id, 2) % 5 > 0 THEN luck(id, 3) % 90 END AS age,
             round(luck(id, 4) / 700.0, 2) - 300 AS balance,
             date '2020-01-01' + luck(id, 5) % 1500 AS day,
             luck(id, 6) % 3 = 0 AS is_member,
             CASE WHEN luck(id, 7) % 8 > 0 THEN (ARRAY['Köln', 'O''Fallon', '100%', '', 'Oslo'])[1 + luck(id, 8) % 5] END AS city,
             'shop ' || luck(id, 9) % 300 AS shop,
             luck(id, 10) % 40 / 10.0::float8 AS weight
      FROM generate_series(1, 330000) id) x,
     LATERAL (SELECT share + coalesce(age, 70) / 60.0::float8 + (city IN ('Köln', '') IS TRUE)::int * 0.7::float8
                     - (is_member AND balance < 0)::int AS score) s;
ANALYZE visits;

CREATE TABLE recipes (number serial, algorithm text, target text, weight text, options jsonb);
INSERT INTO recipes (algorithm, target, weight, options) VALUES
    ('id3', 'grade', 'weight', '{"max_depth": 3, "min_leaf": 300}'),
    ('c4.5', 'grade', 'weight', '{"min_leaf": 1500}'),
    ('cart', 'grade', 'weight', '{"max_depth": 6}'),
    ('chaid', 'grade', 'weight', '{}'),
    ('auto', 'grade', 'weight', '{"min_leaf": 500}'),
    ('cart', 'amount', 'weight', '{"max_depth": 4, "missing": "surrogate"}'),
    ('chaid', 'amount', 'weight', '{}'),
    ('auto', 'amount', NULL, '{"max_leaves": 40}');

CREATE FUNCTION follow(recipe recipes, source text) RETURNS jsonb LANGUAGE sql
    RETURN decision_tree.fit(source, recipe.target, '{share, age, balance, day, is_member, city, shop}',
                             weight => recipe.weight, algorithm => recipe.algorithm, options => recipe.options);

CREATE TABLE in_memory AS
SELECT number, follow(r, 'visits') AS model, decision_tree.last_run() ->> 'engine' AS engine FROM recipes r;

-- The engine that a recipe gets from a source, if its model is the one from memory.
CREATE FUNCTION engine_for(recipe integer, source text) RETURNS text LANGUAGE sql
    RETURN (SELECT CASE WHEN follow(r, source) = m.model THEN decision_tree.last_run() ->> 'engine' ELSE 'ANOTHER MODEL' END
            FROM recipes r JOIN in_memory m USING (number) WHERE number = recipe);
