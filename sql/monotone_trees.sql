-- The option monotone for single trees.
\i sql/support/begin.sql
\i sql/support/scores.sql

-- The means are 1, 5, 3 and 9. The nearest ones that never fall are 1, 4, 4 and 9.
CREATE TABLE steps AS SELECT x, y FROM unnest('{1,5,3,9}'::float8[]) WITH ORDINALITY v(y, x), generate_series(1, 20);
SELECT show(cart('steps', 'y', '{"monotone": {"x": 1}, "prune": "none", "task": "regression"}'));

-- The risk rises with the debt, but dips in the middle.
CREATE TABLE loans AS
SELECT nullif(debt, 13) AS debt, income, 'Job ' || noise(i, 3) % 3 AS job, uniform(i, 4) < risk AS defaulted, 100 * risk + 10 * gauss(i, 5) AS loss, (uniform(i, 4) < risk)::integer AS events
FROM generate_series(1, 4000) i, LATERAL (VALUES (noise(i, 1) % 50, noise(i, 2) % 20)) v(debt, income),
     CAST(0.35 + debt / 90.0 - income / 80.0 - CASE WHEN debt BETWEEN 20 AND 28 THEN 0.3 ELSE 0 END + noise(i, 3) % 3 / 20.0 AS float8) risk;
CREATE FUNCTION breaches(model jsonb) RETURNS bigint LANGUAGE sql AS $$
    SELECT count(*) FILTER (WHERE risk < before OR risk > poorer)
    FROM (SELECT risk, CASE WHEN debt IS NOT NULL THEN lag(risk) OVER (PARTITION BY job, income ORDER BY debt) END AS before,
                 CASE WHEN income IS NOT NULL THEN lag(risk) OVER (PARTITION BY job, debt ORDER BY income) END AS poorer
          FROM (SELECT nullif(d, 50) AS debt, nullif(i, 20) AS income, 'Job ' || nullif(j, 4) AS job
                FROM generate_series(0, 50) d, generate_series(0, 20) i, generate_series(0, 4) j) t,
               round(CASE model ->> 'task' WHEN 'regression' THEN predict_value(model, t) ELSE predict_proba(model, t, 'true') END, 10) risk) pairs $$;
SELECT algorithm, target, breaches(free) > 0 AS free_breaks, breaches(bound), leaves(bound) > 3 AS has_leaves, differences(bound, 'loans')
FROM (VALUES ('auto', 'defaulted', '{}'::jsonb), ('auto', 'loss', '{}'), ('auto', 'events', '{"loss": "poisson"}'), ('cart', 'defaulted', '{}'), ('c4.5', 'defaulted', '{}'),
             ('chaid', 'defaulted', '{}'), ('chaid', 'loss', '{}')) v(algorithm, target, options),
     fit('loans', target, '{debt, income, job}', algorithm => algorithm, options => options) free,
     fit('loans', target, '{debt, income, job}', algorithm => algorithm, options => options || '{"monotone": {"debt": 1, "income": -1}}') bound;

-- Edits keep the promise, even on rows that say the opposite.
SELECT fit('loans', 'defaulted', '{debt, income, job}', options => '{"monotone": {"debt": 1, "income": -1}}') AS policy \gset
SELECT breaches(refresh(:'policy'::jsonb, 'SELECT 49 - debt AS debt, income, job, defaulted FROM loans')) AS refreshed,
       (SELECT sum(breaches(prune_at(:'policy'::jsonb, node))) FROM nodes(:'policy'::jsonb) WHERE NOT is_leaf AND depth <= 2) AS pruned;

SELECT refusal($$SELECT fit('loans', 'job', '{debt}', options => '{"monotone": {"debt": 1}}')$$);
SELECT refusal($$SELECT fit('loans', 'loss', '{job}', options => '{"monotone": {"job": 1}}')$$);
SELECT refusal($$SELECT cart('loans', 'loss', '{"monotone": {"debt": 1}, "missing": "surrogate"}')$$);
\i sql/support/end.sql
