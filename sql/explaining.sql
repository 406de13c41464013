-- explain and importance.
\i sql/support/begin.sql
SET client_min_messages = warning;

CREATE FUNCTION shapley(e jsonb) RETURNS text LANGUAGE sql
    RETURN (SELECT 'baseline ' || round((e -> 'baseline')::float8, 9)::float8
                   || string_agg(format(', %s %s', key, round(value::float8, 9)::float8), '' ORDER BY key)
            FROM jsonb_each(e -> 'contributions'));

-- For y = a AND b, on a true row: 1/4 with neither known, 1/2 with one, and 1 with both. So each
-- adds 1/4 when first and 1/2 when second, 3/8 on average.
CREATE TABLE gate AS
    SELECT a, b, c, a AND b AS y FROM unnest('{f,t}'::boolean[]) a, unnest('{f,t}'::boolean[]) b, generate_series(1, 2) c;
SELECT save('gate', id3('gate', 'y'));
SELECT shapley(e), e - 'baseline' - 'contributions' FROM explain('gate', '{"a": true, "b": "yes"}') e;
SELECT count(*) AS alike FROM gate g WHERE explain('gate', g) = explain(model('gate'), to_jsonb(g));
SELECT explain(NULL::text, '{}') AS of_no_model, explain('gate', NULL) AS of_no_input;

-- A blended feature adds nothing. The tie of 1/2 and 1/2 goes to false, which starts from 3/4.
SELECT shapley(e), e - 'baseline' - 'contributions' FROM explain('gate', '{"b": true}') e;

-- The ways of an unknown. A category that training never met is one, and is shown as given.
CREATE TABLE twins AS
    SELECT nullif(i, 0) AS x, i * 10 AS z, chr(97 + i / 4) AS k, i > 3 AS y FROM generate_series(0, 6) i;
SELECT missing, explain(cart('SELECT x, z, y FROM twins WHERE x > 0', 'y',
                             jsonb_build_object('missing', missing, 'prune', 'none')), '{"z": 50}') -> 'path'
FROM unnest('{surrogate,drop}'::text[]) missing;
SELECT explain(cart('SELECT x, y FROM twins', 'y', '{"prune": "none"}'), '{"x": "NaN"}') -> 'path';
SELECT explain(id3('SELECT k, y FROM twins', 'y'), '{"k": "</script>\n\"近"}') -> 'path';

-- A known category without a branch ends at its node.
CREATE TABLE sparse (a text, b text, y text);
INSERT INTO sparse VALUES ('p', 'u', 'no'), ('p', 'v', 'yes'), ('p', 'v', 'yes'), ('q', 'w', 'maybe'),
                          ('q', 'v', 'maybe'), ('q', 'u', 'maybe');
SELECT shapley(e), e - 'baseline' - 'contributions' FROM explain(id3('sparse', 'y'), '{"a": "p", "b": "w"}') e;

-- Regression, a rule set and a lone leaf
SELECT shapley(e), e - 'baseline' - 'contributions'
FROM explain(cart('SELECT k, z FROM twins', 'z', '{"task": "regression", "min_leaf": 1}'), '{"k": "b"}') e;
SELECT explain(fit('cases', 'class', algorithm => 'rules'), '{"a1": "C", "a3": false}');
SELECT explain(id3('gate', 'y', '{"max_depth": 0}'), '{"a": true}');
SELECT refusal($$SELECT explain('gate', '{"a": "perhaps"}')$$);
SELECT refusal($$SELECT explain('gate', g) FROM (SELECT true AS a) g$$);

-- The parts add up on a path through 300 features, and on one 3,000 tests deep.
CREATE FUNCTION adds_up(e jsonb) RETURNS boolean LANGUAGE sql
    RETURN (SELECT abs(((e -> 'baseline')::float8 + sum(value::float8)) / (e -> 'probability')::float8 - 1) < 1e-9
            FROM jsonb_each(e -> 'contributions'));
SELECT format('CREATE TABLE wide AS SELECT %s, i > 0 AS y FROM generate_series(-1, 300) i',
              string_agg(format('i = %s AS x%1$s', k), ', ')) AS statement
FROM generate_series(1, 300) k \gset
:statement;
SELECT max(jsonb_array_length(e -> 'path')) AS longest, bool_and(adds_up(e)) AS adds_up
FROM id3('wide', 'y') m, wide w, explain(m, w) e;
SELECT max(jsonb_array_length(e -> 'path')) AS longest, bool_and(adds_up(e)) AS adds_up
FROM id3('SELECT i AS x, i % 2 AS y FROM generate_series(0, 3000) i', 'y') m, generate_series(0, 3000, 500) x,
     explain(m, jsonb_build_object('x', x)) e;

-- Of the 0.811278 bits of gate, a takes 0.311278 and b the other 0.5.
SELECT feature, round(importance, 6) AS importance FROM importance('gate');
SELECT * FROM importance(id3('gate', 'y', '{"max_depth": 0}'));
SELECT array_agg(feature), round(sum(importance), 9) FROM importance(fit('cases', 'class', algorithm => 'rules'));

-- Eight rows each get the values of the seven others. A new a changes the answer where b is true:
-- in 4 rows of 8, for 4 values of 7. Weighted, only the 2 true rows count, each wrong for 4 of 7.
SELECT feature, round(importance, 6) AS importance FROM importance('gate', 'gate') ORDER BY 1;
SELECT feature, round(importance, 6) AS importance
FROM importance(fit('SELECT *, 1 AS w FROM gate', 'y', weight => 'w', algorithm => 'id3'),
                'SELECT *, CASE WHEN y THEN 1e9 ELSE 1e-9 END AS w FROM gate') ORDER BY 1;

-- Swapping two rows' values makes each miss by 10.
CREATE TABLE pair AS SELECT i AS x, i * 10.0 AS y FROM generate_series(1, 2) i;
SELECT * FROM importance(cart('pair', 'y', '{"min_leaf": 1, "prune": "none"}'), 'pair');
SELECT * FROM importance('gate', 'SELECT * FROM gate LIMIT 1');
SELECT refusal($$SELECT importance('gate', 'SELECT a, b FROM gate')$$);

\i sql/support/end.sql
