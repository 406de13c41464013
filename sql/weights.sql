-- A weight counts as that many copies of its row.
\i sql/support/begin.sql

CREATE TABLE weighted AS
    SELECT noise(i, 1) % 40 AS a, nullif(chr(97 + noise(i, 2) % 4), 'a') AS b, noise(i, 3) % 4 AS w,
           noise(i, 1) % 40 + noise(i, 2) % 4 * 5 + noise(i, 4) % 20 > 35 AS y
    FROM generate_series(1, 300) i;
CREATE VIEW copies AS SELECT a, b, y FROM weighted, generate_series(1, w);
CREATE FUNCTION outline(model jsonb) RETURNS text[] LANGUAGE sql
    RETURN ARRAY(SELECT concat_ws(' ', condition, prediction, round(weight, 6)) FROM nodes(model));

SELECT algorithm, options, leaves(m) > 2 AS is_big,
       outline(m) = outline(fit('copies', 'y', algorithm => algorithm, options => options)) AS equal
FROM unnest('{id3,c4.5}'::text[]) algorithm,
     unnest(ARRAY['{}', '{"threshold": "observed"}', '{"max_bins": 20}']::jsonb[]) options,
     fit('weighted', 'y', weight => 'w', algorithm => algorithm, options => options) m;
SELECT algorithm, options, leaves(m) > 1 AS splits,
       outline(m) = outline(fit('copies', 'y', algorithm => algorithm, options => options)) AS equal
FROM (VALUES ('cart', '{"cp": 0.005}'::jsonb), ('cart', '{"cp": 0.005, "missing": "surrogate"}'),
             ('cart', '{}'), ('cart', '{"prune": "reduced_error"}'), ('chaid', '{"min_leaf": 10}'),
             ('rules', '{}'), ('auto', '{}')) v(algorithm, options),
     fit('weighted', 'y', weight => 'w', algorithm => algorithm, options => options) m;

-- Any numeric type will do.
SELECT type, fit(format('SELECT a, b, y, w::%s FROM weighted', type), 'y', weight => 'w', algorithm => 'c4.5')
             = fit('weighted', 'y', weight => 'w', algorithm => 'c4.5') AS equal
FROM unnest('{smallint,bigint,real,float8,numeric}'::text[]) type;

-- Weight 0 removes a row, with its value and its class.
CREATE TABLE few (x integer, y text, w float8);
INSERT INTO few VALUES (1, 'a', 1), (2, 'a', 1), (8, 'b', 1), (9, 'b', 1), (3, 'c', 0);
SELECT nested(m), predict_proba(m, '{"x": 4}')
FROM fit('few', 'y', weight => 'w', algorithm => 'id3', options => '{"threshold": "midpoint"}') m;

-- Weights that average under 1 are scaled to average 1: here to 0.5, 0.5, 1.5 and 1.5.
UPDATE few SET w = CASE y WHEN 'a' THEN 0.01 WHEN 'b' THEN 0.03 ELSE 0 END;
SELECT show(fit('few', 'y', weight => 'w', algorithm => 'id3'));

-- The score is weighted too: 3 of 4.
SELECT row_count, metric, score
FROM train('m', $$SELECT * FROM (VALUES (1, 'a', 3), (1, 'b', 1)) v(x, y, w)$$, 'y', weight => 'w',
           algorithm => 'id3');

\i sql/support/end.sql
