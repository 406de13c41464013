-- Isolation forests, and anomaly_score.
\i sql/support/begin.sql
\i sql/support/scores.sql
CREATE FUNCTION isolate(source text, options jsonb = '{}') RETURNS jsonb LANGUAGE sql
    RETURN fit(source, NULL, weight => options ->> 'weight', algorithm => 'isolation', options => options - 'weight');

-- One cut parts 3 zeros from a one. With c(n) = 2 (ln(n - 1) + 0.5772 - (n - 1) / n), the scores are 2 ^ -((1 + c(3)) / c(4)) and 2 ^ -(1 / c(4)).
SELECT x, round(anomaly_score(isolate('SELECT * FROM (VALUES (0.0), (0), (0), (1)) v(x)'), t), 4) FROM (VALUES (0.0), (1)) t(x);

CREATE TABLE payments AS
SELECT round(exp(3 + gauss(i, 1) / 4)::numeric, 2) AS amount, 'Shop ' || noise(i, 2) % 3 AS shop, date '2024-01-01' + noise(i, 3) % 90 AS day,
       gauss(i, 4) AS hour, CASE WHEN noise(i, 5) < 500 THEN gauss(i, 6) END AS often_null
FROM generate_series(1, 3000) i;
SELECT algorithm, row_count, rows_skipped, metric FROM train('strange', 'payments', NULL, algorithm => 'isolation');
SELECT model AS forest FROM models WHERE name = 'strange' \gset
SELECT bool_and(anomaly_score('strange', t) BETWEEN 0.3 AND 0.8) AS in_range, differences(:'forest'::jsonb, '(SELECT * FROM payments LIMIT 200)') FROM payments t;

-- Each kind of oddity raises the score, and its column is named first. A NULL that is common does not.
CREATE VIEW usual AS SELECT '{"amount": 20, "shop": "Shop 1", "day": "2024-02-15", "hour": 0, "often_null": 0}'::jsonb AS usual;
SELECT change, anomaly_score('strange', usual || change) > 1.1 * anomaly_score('strange', usual) AS is_stranger,
       (SELECT feature FROM contributions('strange', usual || change) WHERE feature IS NOT NULL AND contribution > 0.03 ORDER BY contribution DESC LIMIT 1) AS cause
FROM usual, unnest(ARRAY['{"amount": 900}', '{"amount": null}', '{"shop": "Shop 9"}', '{"shop": null}', '{"day": "1970-01-01"}', '{"often_null": null}']::jsonb[]) change;
SELECT abs(exp((e ->> 'baseline')::float8 + (SELECT sum(value::float8) FROM jsonb_each_text(e -> 'contributions'))) - anomaly_score('strange', usual)) < 1e-9 AS adds_up
FROM usual, explain('strange', usual) e;

-- Rare rows are found among the training rows too, and weights count as repeated rows.
CREATE TABLE mixed AS SELECT *, false AS is_odd FROM payments UNION ALL VALUES (5000, 'Shop 7', date '2031-01-01', 0, NULL::float8, true), (0.01, NULL, date '2024-02-01', 9, 0, true);
SELECT is_odd FROM mixed t, fit('mixed', NULL, exclude => '{is_odd}', algorithm => 'isolation') m ORDER BY anomaly_score(m, t) DESC LIMIT 3;

-- So is the one row that differs in a column which is otherwise constant, or always NULL.
CREATE TABLE lone AS
SELECT i, uniform(i, 1) AS a, CASE i WHEN 1 THEN 1e6 WHEN 2 THEN -0.5 WHEN 3 THEN NULL ELSE 0 END AS z, CASE i WHEN 4 THEN 'BAD' WHEN 5 THEN NULL ELSE 'ok' END AS state,
       CASE i WHEN 6 THEN 7 END AS code, CASE i WHEN 7 THEN 'late' END AS remark
FROM generate_series(1, 10000) i;
SELECT fit('lone', NULL, exclude => '{i}', algorithm => 'isolation') AS lone \gset
SELECT array_agg(i ORDER BY i) AS strangest, differences(:'lone'::jsonb, '(SELECT * FROM lone WHERE i < 50)')
FROM (SELECT i FROM lone t ORDER BY anomaly_score(:'lone'::jsonb, t) DESC LIMIT 7) top;
SELECT anomaly_score(isolate('SELECT i % 7 AS x, 1700000000.0 AS k FROM generate_series(1, 100) i'), '{"x": 1, "k": 1699999999}') > 0.9 AS is_strange;
CREATE TABLE constants AS SELECT uniform(i, 1) AS a, 0.19 AS vat, time '12:00' AS noon, 'b' AS grade FROM generate_series(1, 1000) i;
SELECT change, anomaly_score(m, '{"a": 0.5, "vat": 0.19, "noon": "12:00", "grade": "b"}' || change) > 0.9 AS is_strange, differences(m, '(SELECT * FROM constants LIMIT 5)')
FROM isolate('constants', '{"ordered": ["grade"]}') m, unnest(ARRAY['{}', '{"vat": 0.18}', '{"vat": 0.2}', '{"noon": "11:00"}', '{"grade": null}']::jsonb[]) change;
SELECT anomaly_score(m, '{"x": 1}') > anomaly_score(m, '{"x": 0}') + 0.2 AS light_is_strange
FROM isolate('SELECT * FROM (VALUES (0.0, 990), (1, 10)) v(x, w)', '{"weight": "w"}') m;

-- The model depends on the seed, but not on the order of the rows.
SELECT isolate('SELECT * FROM payments ORDER BY hour') = :'forest'::jsonb AS is_same, isolate('payments', '{"seed": 1}') -> 'trees' <> :'forest'::jsonb -> 'trees' AS differs,
       (SELECT fit_agg(p, NULL, 'isolation') FROM payments p) = :'forest'::jsonb AS aggregate_agrees;

-- Equal rows all score 0.5, and extreme values do no harm.
SELECT round(anomaly_score(isolate('SELECT 1 AS x FROM generate_series(1, 50)'), '{"x": 1}'), 4) AS all_equal;
CREATE TABLE extremes AS
SELECT * FROM unnest('{-Infinity,Infinity,NaN,1e308,-1e308,0}'::float8[], '{-9223372036854775808,9223372036854775807,0,1,2}'::bigint[], '{infinity,-infinity,2024-01-01}'::date[]) v(a, b, c);
SELECT bool_and(anomaly_score(m, t) BETWEEN 0.2 AND 0.9) AS in_range, differences(m, 'extremes') FROM extremes t, isolate('extremes') m GROUP BY m;

-- The other functions work, or say what to use.
SELECT (SELECT max(psi) < 0.1 FROM drift('strange', 'payments')) AS is_quiet,
       (SELECT feature FROM drift('strange', 'SELECT 3 * amount AS amount, shop, day, hour, often_null FROM payments') LIMIT 1) AS moved;
SELECT call, refusal('SELECT ' || call)
FROM unnest(ARRAY[$$predict('strange', '{"amount": 1}')$$, $$predict_value('strange', '{"amount": 1}')$$, $$predict_proba('strange', '{"amount": 1}')$$,
                  $$predict_interval('strange', '{"amount": 1}')$$, $$evaluate('strange', 'payments')$$, $$importance('strange')$$, $$importance('strange', 'payments')$$,
                  $$report('strange', 'payments')$$, $$partial_dependence('strange', 'SELECT * FROM payments LIMIT 20', 'amount')$$, $$curve('strange', 'payments')$$,
                  $$compare('strange', 'strange', 'payments')$$, $$refresh('strange', 'payments')$$, $$prune_at('strange', 1)$$, $$show('strange')$$, $$export('strange', 'html', '{"tree": 0}')$$,
                  $$cross_validate('payments', NULL, algorithm => 'isolation')$$, $$tune('payments', NULL, '{"trees": [1, 2]}', algorithm => 'isolation')$$,
                  $$anomaly_score(fit('lenses', 'lens'), '{}')$$, $$fit('payments', 'shop', algorithm => 'isolation')$$, $$fit('payments', NULL)$$,
                  $$isolate('payments', '{"max_depth": 3}')$$, $$isolate('SELECT 1 AS x')$$, $$isolate('SELECT 1 AS x WHERE false')$$]) call;
\i sql/support/end.sql
