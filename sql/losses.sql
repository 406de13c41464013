-- The losses of boosting, and exposure.
\i sql/support/begin.sql
\i sql/support/scores.sql
CREATE FUNCTION boost(source text, target text, options jsonb) RETURNS jsonb LANGUAGE sql
    RETURN fit(source, target, weight => options ->> 'weight', algorithm => 'boosting', options => options - 'weight');

-- Each loss finds its own centre. For a, 1 to 99 and 5050: mean 100, median 50 to 51, and 90 to 91 at 0.9. For b, ten times that.
CREATE TABLE centres AS
SELECT kind, factor * CASE i WHEN 100 THEN 5050 ELSE i END AS y FROM generate_series(1, 100) i, (VALUES ('a', 1), ('b', 10)) v(kind, factor);
SELECT options, predict_value(m, '{"kind": "a"}') / wanted BETWEEN 0.97 AND 1.03 AS a, predict_value(m, '{"kind": "b"}') / wanted BETWEEN 9.7 AND 10.3 AS b
FROM (VALUES ('{"loss": "squared"}'::jsonb, 100), ('{"loss": "poisson"}', 100), ('{"loss": "gamma"}', 100), ('{"loss": "tweedie", "power": 1.2}', 100),
             ('{"loss": "absolute"}', 50.5), ('{"loss": "huber"}', 51), ('{"loss": "quantile", "quantile": 0.9}', 90.5)) v(options, wanted),
     boost('centres', 'y', options || '{"trees": 400, "learning_rate": 0.2, "min_leaf": 1}') m;

-- A small kind that lies far off is reached, and small numbers are not swamped by large ones.
-- The first has the median 95,000. The small numbers are 5 to 15, of which 6, 10 and 14 are the quantiles.
SELECT loss, predict_value(boost('SELECT i % 20 = 0 AS big, (8 + i % 7 / 2.0) * CASE i % 20 WHEN 0 THEN 10000 ELSE 1 END AS y FROM generate_series(1, 2000) i', 'y',
                                 jsonb_build_object('loss', loss)), '{"big": true}') BETWEEN 90000 AND 100000 AS is_reached
FROM unnest('{absolute,huber,quantile}'::text[]) loss;
SELECT far, round(predict_value(boost(format('SELECT i %% 4 = 0 AS big, CASE i %% 4 WHEN 0 THEN %s ELSE 1 + i %% 7 * 0.01 END AS y FROM generate_series(1, 400) i', far), 'y',
                                      '{"loss": "absolute"}'), '{"big": true}') / far, 2) AS share_reached
FROM unnest('{1e5,1e9}'::numeric[]) far;
SELECT quantile, round(predict_value(boost('SELECT i % 2 = 0 AS big, (5 + i % 11) * CASE i % 2 WHEN 0 THEN 1000 ELSE 1 END AS y FROM generate_series(1, 2000) i', 'y',
                                           jsonb_build_object('loss', 'quantile', 'quantile', quantile)), '{"big": false}')) AS small
FROM unnest('{0.1,0.5,0.9}'::float8[]) quantile;

-- Nor does one negative or absurd target spoil the others, or a mass of tiny ones hold them back. The truths are 14, 15 and 116.
SELECT predict_value(boost('SELECT i % 2 = 0 AS big, uniform(i, 8) AS z, CASE i WHEN 11 THEN -1 ELSE (5 + 10 * uniform(i, 1)) * CASE i % 2 WHEN 0 THEN 1000 ELSE 1 END END AS y
                            FROM generate_series(1, 2000) i', 'y', '{"loss": "quantile", "quantile": 0.9}'), '{"big": false, "z": 0.5}') BETWEEN 11 AND 19 AS is_near;
SELECT loss, round(predict_value(boost('SELECT i % 2 AS x, CASE i WHEN 11 THEN 1e30 ELSE 10 + i % 2 * 5 + gauss(i, 1) END AS y FROM generate_series(1, 2000) i', 'y',
                                       jsonb_build_object('loss', loss)), '{"x": 1}')) AS typical
FROM unnest('{absolute,huber}'::text[]) loss;
SELECT round(predict_value(boost('SELECT i % 4 = 0 AS k, CASE WHEN i % 25 < CASE i % 4 WHEN 0 THEN 10 ELSE 20 END THEN 0.01 ELSE 100 + i % 97 END AS y FROM generate_series(1, 4000) i',
                                 'y', '{"loss": "absolute", "trees": 200}'), '{"k": true}')) BETWEEN 110 AND 120 AS is_near;

CREATE TABLE book AS
SELECT i, x, 'Area ' || nullif(noise(i, 2) % 4, 3) AS area, years, claims, claims * exp(5 + x + gauss(i, 5) / 2) AS paid,
       exp(x + gauss(i, 6) / 2) AS price, 1 + i % 2 AS w
FROM generate_series(1, 6000) i, LATERAL (VALUES (2 * uniform(i, 1), 0.2 + uniform(i, 3))) v(x, years),
     LATERAL (SELECT count(*) AS claims FROM generate_series(1, 8) k WHERE uniform(i, 10 + k) < years * exp(x - 2) / 8) c;
CREATE VIEW past AS SELECT * FROM book WHERE i <= 3000;
CREATE VIEW future AS SELECT * FROM book WHERE i > 3000;
CREATE TABLE fitted AS
SELECT name, target, options, fit('past', target, '{x, area}', weight => options ->> 'weight', algorithm => 'boosting', options => options - 'weight') AS model
FROM (VALUES ('poisson', 'claims', '{"loss": "poisson", "exposure": "years", "weight": "w"}'::jsonb),
             ('tweedie', 'paid', '{"loss": "tweedie", "exposure": "years", "monotone": {"x": 1}}'), ('gamma', 'price', '{"loss": "gamma"}'),
             ('absolute', 'price', '{"loss": "absolute", "monotone": {"x": 1}}'), ('huber', 'price', '{"loss": "huber"}'),
             ('quantile', 'price', '{"loss": "quantile", "quantile": 0.9, "weight": "w"}')) v(name, target, options);

-- The truth is a factor times exp(x). That of the quantile is exp(1.2816 / 2), and a log-normal mean has exp(1 / 8).
SELECT name, (SELECT avg(predict_value(model, t) / truth) BETWEEN 0.85 AND 1.15 AND corr(predict_value(model, t), truth) > 0.85
              FROM future t, CAST(factor * exp(CASE name WHEN 'tweedie' THEN 2 ELSE 1 END * x) AS float8) truth) AS is_near,
       differences(model, '(SELECT * FROM future LIMIT 100)'), model -> 'score' ->> 'metric' AS score
FROM fitted JOIN (VALUES ('poisson', exp(-2)), ('tweedie', exp(3.125)), ('gamma', exp(0.125)), ('absolute', 1), ('huber', exp(0.06)), ('quantile', exp(0.6408))) v(name, factor) USING (name);
SELECT name, round(sum(CASE name WHEN 'gamma' THEN 1 ELSE years END * predict_value(model, t)) / sum(CASE name WHEN 'gamma' THEN price ELSE paid END), 3) AS balance
FROM fitted, past t WHERE name IN ('tweedie', 'gamma') GROUP BY name ORDER BY name;
SELECT avg((price < predict_value(model, t))::integer) BETWEEN 0.88 AND 0.92 AS is_calibrated FROM fitted, future t WHERE name = 'quantile';
SELECT name, bool_and(predict_value(model, jsonb_build_object('x', x + 0.01, 'area', 'Area 0')) >= predict_value(model, jsonb_build_object('x', x, 'area', 'Area 0'))) AS rises
FROM fitted, generate_series(0, 2, 0.01) x WHERE options ? 'monotone' GROUP BY name ORDER BY name;

-- evaluate has each loss's own metric, as its formula gives it.
CREATE VIEW predicted AS SELECT name, t.*, predict_value(model, t) AS p FROM fitted, future t;
SELECT name, metric, abs(metric(model, 'future', metric) / wanted - 1) < 1e-9 AS agrees
FROM fitted JOIN (
    SELECT name, 'poisson_deviance', sum(w * 2 * (CASE claims WHEN 0 THEN 0 ELSE claims * ln(claims / (years * p)) END - claims + years * p)) / sum(w) FROM predicted WHERE name = 'poisson' GROUP BY name
    UNION ALL SELECT name, 'tweedie_deviance', sum(years * 4 * (paid / years / sqrt(p) + sqrt(p) - 2 * sqrt(paid / years))) / sum(years) FROM predicted WHERE name = 'tweedie' GROUP BY name
    UNION ALL SELECT name, 'gamma_deviance', avg(2 * (ln(p / price) + price / p - 1)) FROM predicted WHERE name = 'gamma' GROUP BY name
    UNION ALL SELECT name, 'mae', avg(abs(price - p)) FROM predicted WHERE name = 'absolute' GROUP BY name
    UNION ALL SELECT name, 'pinball_loss', sum(w * greatest(0.9 * (price - p), 0.1 * (p - price))) / sum(w) FROM predicted WHERE name = 'quantile' GROUP BY name
) v(name, metric, wanted) USING (name) ORDER BY name;

-- The other functions take such a model. Contributions add up to the logarithm.
SELECT model AS rates FROM fitted WHERE name = 'poisson' \gset
SELECT abs(exp((explain(:'rates'::jsonb, '{"x": 1}') ->> 'baseline')::float8 + sum(contribution)) / predict_value(:'rates'::jsonb, '{"x": 1}') - 1) < 1e-9 AS adds_up
FROM contributions(:'rates'::jsonb, '{"x": 1}');
SELECT jsonb_object_keys(explain(:'rates'::jsonb, '{"x": 1.9, "area": "Area 1"}')) AS explained;
SELECT name, (SELECT feature FROM importance(model, 'future') LIMIT 1) AS leader, (SELECT max(psi) < 0.1 FROM drift(model, 'future')) AS is_quiet,
       (SELECT corr(value::float8, prediction) > 0.8 FROM partial_dependence(model, 'SELECT * FROM future LIMIT 100', 'x')) AS rises,
       report(model, 'SELECT * FROM future LIMIT 300') LIKE '%</html>%' AS has_report
FROM fitted;
SELECT metric FROM compare(:'rates'::jsonb, fit('past', 'claims', '{x}', weight => 'w', options => '{"loss": "poisson", "exposure": "years"}'), 'future');
SELECT DISTINCT metric FROM cross_validate('SELECT x, years, claims FROM past', 'claims', options => '{"loss": "poisson", "exposure": "years"}') ORDER BY 1;
SELECT options FROM tune('SELECT x, years, claims FROM past', 'claims', '{"max_depth": [0, 2]}', options => '{"loss": "poisson", "exposure": "years"}');
SELECT refusal($$SELECT tune('SELECT x, price FROM past', 'price', '{"quantile": [0.1, 0.5]}', algorithm => 'boosting', options => '{"loss": "quantile"}', metric => 'pinball_loss')$$);
SELECT fit_agg(t, 'claims', 'boosting', o) = boost('SELECT x, years, claims FROM past', 'claims', o) AS aggregate_agrees
FROM (SELECT x, years, claims FROM past) t, CAST('{"loss": "poisson", "exposure": "years", "trees": 5}' AS jsonb) o GROUP BY o;

-- The exposure's unit only scales the rate.
SELECT round(365 * predict_value(boost('SELECT x, area, 365 * years AS years, w, claims FROM past', 'claims', options), '{"x": 1}') / predict_value(model, '{"x": 1}'), 1) AS ratio
FROM fitted WHERE name = 'poisson';

-- No prediction under a log link is 0 or infinite, even where a kind never has events or the amounts are extreme.
SELECT loss, scale, count_where('(VALUES (0), (1), (NULL))', $$NOT predict_value($1, jsonb_build_object('x', t.column1)) BETWEEN 1e-300 AND 1e300$$, m) AS wild
FROM unnest('{poisson,tweedie}'::text[]) loss, unnest('{1e-30,1e30}'::text[]) scale,
     boost(format('SELECT i %% 2 AS x, i %% 2 * i * %s::float8 AS y FROM generate_series(1, 200) i', scale), 'y',
           jsonb_build_object('loss', loss, 'trees', 300, 'learning_rate', 1, 'l2', 0)) m;

-- A table that does not fit in memory gives the same model.
CREATE TABLE large AS SELECT x + k AS x, area, years, claims, paid, price, w FROM book, generate_series(0, 0.039, 0.001) k;
CREATE FUNCTION on_large(target text, options jsonb) RETURNS jsonb LANGUAGE sql
    RETURN fit('large', target, '{x, area}', weight => options ->> 'weight', algorithm => 'boosting', options => options - 'weight' || '{"trees": 3}');
CREATE TABLE in_memory AS SELECT name, on_large(target, options) AS model FROM fitted WHERE name IN ('poisson', 'tweedie', 'quantile');
SELECT fit('large', 'claims', '{x, area}', options => '{"loss": "poisson", "exposure": "years"}') AS tree \gset
SET decision_tree.memory_limit = '10MB';
SELECT name, on_large(target, options) = in_memory.model AS is_same FROM fitted JOIN in_memory USING (name);
SELECT fit('large', 'claims', '{x, area}', options => '{"loss": "poisson", "exposure": "years"}') = :'tree' AS is_same;
SELECT state_of($$SELECT fit('large', 'price', '{x, area}', options => '{"interval": 0.9}')$$);
SELECT state_of($$SELECT fit('large', NULL, algorithm => 'isolation')$$);
RESET decision_tree.memory_limit;

-- Bad input
CREATE FUNCTION with_row(extra text, options jsonb) RETURNS text LANGUAGE sql
    RETURN refusal(format('SELECT boost(%L, ''y'', %L)', 'SELECT i AS x, 1 + i % 3 AS y, 1.0::float8 AS e FROM generate_series(1, 60) i UNION ALL VALUES ' || extra, options));
SELECT with_row(extra, options::jsonb)
FROM (VALUES ('(0, -1, 1)', '{"loss": "poisson"}'), ('(0, -1, 1)', '{"loss": "tweedie"}'), ('(0, 0, 1)', '{"loss": "gamma"}'),
             ('(0, 1, -1)', '{"loss": "poisson", "exposure": "e"}'), ('(0, 1, NULL::float8)', '{"loss": "poisson", "exposure": "e"}'),
             ('(0, 1, ''NaN''::float8)', '{"loss": "poisson", "exposure": "e"}'), ('(0, 1, ''Infinity''::float8)', '{"loss": "poisson", "exposure": "e"}'),
             ('(0, 1, 1e30)', '{"loss": "poisson", "exposure": "e"}'), ('(0, 1, 9e14), (0, 1, 9e14)', '{"loss": "poisson", "exposure": "e"}'),
             ('(0, 1, 1)', '{"loss": "poisson", "exposure": "y"}'), ('(0, 1, 1)', '{"loss": "poisson", "exposure": "days"}'), ('(0, 1, 1)', '{"exposure": "e"}'),
             ('(0, 1, 1)', '{"loss": "quantile", "quantile": 0}'), ('(0, 1, 1)', '{"loss": "quantile", "quantile": 90}'), ('(0, 1, 1)', '{"quantile": 0.5}'),
             ('(0, 1, 1)', '{"loss": "tweedie", "power": 2}'), ('(0, 1, 1)', '{"loss": "poisson", "task": "classification"}')) v(extra, options);
SELECT refusal($$SELECT boost('lenses', 'lens', '{"loss": "poisson"}')$$);
SELECT refusal($$SELECT boost('SELECT x, 0 AS y FROM past', 'y', '{"loss": "poisson"}')$$);
SELECT refusal($$SELECT fit('past', 'price', options => '{"loss": "gamma"}')$$);
SELECT refusal($$SELECT fit('past', 'price', algorithm => 'forest', options => '{"loss": "poisson"}')$$);
SELECT refusal(format($$SELECT evaluate(%L::jsonb, 'SELECT x, area, w, claims FROM future')$$, :'rates'));
SELECT refusal(format($$SELECT evaluate(%L::jsonb, 'SELECT x, area, w, years, -1 AS claims FROM future')$$, :'rates'));

-- Rows without exposure are skipped, which is worth a notice only if they have events.
SELECT with_row('(0, 0, 0)', '{"loss": "poisson", "exposure": "e"}');
SELECT with_row('(0, 0, 0), (0, 2, 0)', '{"loss": "poisson", "exposure": "e"}');
SELECT row_count, rows_skipped FROM train('rates', 'SELECT x, claims, CASE WHEN i > 10 THEN years ELSE 0 END AS years FROM past', 'claims', options => '{"loss": "poisson", "exposure": "years"}');

-- A count that is taken as classes gets a notice. Grades, a flag and a stated task get none.
SELECT fit('past', 'claims', '{x}') ->> 'task' AS task;
SELECT fit('past', 'claims', '{x}', options => '{"task": "classification"}') ->> 'task' AS task;
SELECT fit('SELECT x, least(claims, 1) AS y FROM past', 'y') ->> 'task' AS task;
SELECT fit('SELECT x, floor(2 * x)::integer AS y FROM past', 'y') ->> 'task' AS task;
\i sql/support/end.sql
