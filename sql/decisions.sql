-- The metrics of probabilities, curve, calibration, compare, subgroups, contributions and partial dependence.
\i sql/support/begin.sql
\i sql/support/scores.sql

-- The leaves of x = 1, 2 and 3 give "yes" the probabilities 0.1, 0.5 and 0.75.
CREATE TABLE counts (x integer, y text, w float8);
INSERT INTO counts VALUES (1, 'yes', 1), (1, 'no', 9), (2, 'yes', 3), (2, 'no', 3), (3, 'yes', 3), (3, 'no', 1);
SELECT save('counts', fit('counts', 'y', weight => 'w', algorithm => 'cart', options => '{"prune": "none", "costs": {"yes": {"no": 4}}}'));
SELECT cutoff, tp, fp, fn, tn, flagged, round(precision, 4) AS precision, round(recall, 4) AS recall,
       round(false_positive_rate, 4) AS fpr, round(lift, 4) AS lift FROM curve('counts', 'counts');
SELECT cutoff, tp, fp FROM curve('counts', 'counts', 'no');
SELECT * FROM calibration('counts', 'counts');
SELECT bin, weight, round(predicted, 4) AS predicted, round(actual, 4) AS actual FROM calibration('counts', 'counts', 'yes', 2);

-- The average precision is 3/7 * 3/4 + 3/7 * 6/10 + 1/7 * 7/20, and the Brier score (0.9 + 1.5 + 0.75) / 20.
-- The costs have x = 2 predicted "yes", so the recalls are 6/7 and 9/13, and the cost is (4 + 3 + 1) / 20.
SELECT metric, round(value, 4) FROM evaluate('counts', 'counts')
WHERE metric IN ('average_precision', 'brier', 'balanced_accuracy', 'cost');

CREATE TABLE people AS
SELECT i, a, b, nullif('r' || i % 3, 'r2') AS region, date '2024-01-01' + i % 60 AS day, 1 + i % 4 AS w,
       a + b / 2 + gauss(i, 3) > 0 AS y, a + b / 2 + gauss(i, 3) > 3.2 AS rare, 3 * a + b + (i % 7 = 0)::int * 5 + gauss(i, 4) AS amount
FROM generate_series(1, 2000) i, LATERAL (SELECT gauss(i, 1) AS a, round(gauss(i, 2)) AS b) v;
SELECT save('small', fit('people', 'y', '{a}', weight => 'w', algorithm => 'cart', options => '{"max_depth": 2}')),
       save('boosted', fit('people', 'y', '{a,b,region}', weight => 'w', algorithm => 'boosting', options => '{"trees": 20, "max_leaves": 4}')),
       save('rough', fit('people', 'amount', '{a}', algorithm => 'cart', options => '{"max_depth": 2}')),
       save('fine', fit('people', 'amount', '{a,b,region,day}', algorithm => 'forest', options => '{"trees": 5}'));

-- Each point of a curve is what a query counts.
CREATE TABLE scored AS SELECT *, predict_proba('boosted', p, true) AS p, predict_proba('small', p, true) AS q FROM people p;
SELECT count(*) = (SELECT count(DISTINCT p) FROM scored) AS has_all,
       bool_and((tp, fp) = (SELECT coalesce(sum(w) FILTER (WHERE y), 0)::float8, coalesce(sum(w) FILTER (WHERE NOT y), 0)::float8
                            FROM scored WHERE p >= cutoff)) AS agrees
FROM curve('boosted', 'people');

-- A subgroup's metrics are those of its rows alone, and NULL is a subgroup too.
SELECT subgroup, bool_and(abs(e.value - alone.value) < 1e-12) AS agrees
FROM evaluate('boosted', 'people', '{"by": "region"}') e,
     evaluate('boosted', format('SELECT * FROM people WHERE region IS NOT DISTINCT FROM %L', subgroup)) alone
WHERE (e.metric, e.class) IS NOT DISTINCT FROM (alone.metric, alone.class) GROUP BY 1 ORDER BY 1;
SELECT subgroup FROM evaluate('fine', 'SELECT *, i % 3 * 5 AS n FROM people', '{"by": "n"}') WHERE metric = 'rmse';

-- compare gives evaluate's values, and standard errors within a fifth of those of a bootstrap.
CREATE TABLE drawn AS SELECT n, p.* FROM generate_series(1, 100) n, generate_series(1, 2000) k, people p
WHERE p.i = 1 + floor(uniform(n * 2000 + k, 9) * 2000)::integer;
SELECT metric, abs(c.value - metric(model(one), 'people', metric)) + abs(other_value - metric(model(other), 'people', metric)) < 1e-12 AS agrees,
       abs(standard_error / spread - 1) < 0.2 AS as_bootstrap
FROM (VALUES ('boosted', 'small'), ('fine', 'rough')) v(one, other), compare(one, other, 'people') c
JOIN LATERAL (SELECT metric, stddev(a.value - b.value) AS spread
              FROM evaluate(one, 'drawn', '{"by": "n"}') a JOIN evaluate(other, 'drawn', '{"by": "n"}') b USING (metric, subgroup)
              WHERE a.class IS NULL GROUP BY 1) b USING (metric) ORDER BY one, 1;
SELECT metric, difference, standard_error FROM compare('boosted', model('boosted'), 'people');

-- Contributions are towards one class, so those of a risk factor keep their sign whatever is predicted.
SELECT x, predict('counts', c), feature, value, round(contribution, 4) AS contribution
FROM (SELECT DISTINCT x FROM counts) c, contributions('counts', c) ORDER BY x;
SELECT feature, value, round(contribution, 4) AS contribution FROM contributions('counts', '{"x": 3}', 'no');
SELECT bool_and(abs(contribution - (explain('fine', p) -> 'contributions' -> feature)::float8) < 1e-12) AS as_explain, count(DISTINCT feature)
FROM people p, contributions('fine', p) WHERE i <= 20;

CREATE TYPE size AS ENUM ('s', 'm', 'l');
CREATE TABLE sized AS SELECT (enum_range(NULL::size))[1 + i % 3] AS size, (8 + i % 4)::text AS number, (i % 3 + i % 4)::float8 AS y
FROM generate_series(1, 24) i;
SELECT feature, string_agg(value, ' ') AS in_order FROM unnest('{size,number}'::text[]) feature,
     partial_dependence(cart('sized', 'y', '{"ordered": ["size", "number"]}'), 'sized', feature) GROUP BY 1 ORDER BY 1;

-- Partial dependence is the weighted mean prediction with the column set to the value.
SELECT value, abs(prediction - (SELECT sum(w * predict_proba('boosted', to_jsonb(p) || jsonb_build_object('region', value), true)) / sum(w)
                                FROM people p)) < 1e-12 AS agrees
FROM partial_dependence('boosted', 'people', 'region');
SELECT feature, count(*), bool_and(abs(prediction - (SELECT avg(predict_value('fine', to_jsonb(p) || jsonb_build_object(feature, value)))
                                                     FROM people p WHERE i <= 300)) < 1e-9) AS agrees
FROM unnest('{a,day}'::text[]) feature, partial_dependence('fine', 'SELECT a, b, region, day FROM people WHERE i <= 300', feature)
GROUP BY 1 ORDER BY 1;

-- For a rare class, accuracy cannot rank features or trials, and other metrics can.
SELECT save('rare', fit('people', 'rare', '{a,b,w}', algorithm => 'boosting', options => '{"trees": 10, "max_leaves": 4, "learning_rate": 0.02}'));
SELECT max(importance) FROM importance('rare', 'people');
SELECT metric, (SELECT feature FROM importance('rare', 'people', metric) LIMIT 1) FROM unnest('{auc,log_loss,average_precision}'::text[]) metric;
SELECT bool_and(abs(a.importance - b.importance) < 1e-12) AS accuracy_is_the_default
FROM importance('boosted', 'people') a JOIN importance('boosted', 'people', 'accuracy') b USING (feature);
SELECT count(*) FROM tune('people', 'rare', '{"max_depth": [1, 2]}', '{a,b}');
SELECT count(*) FROM tune('people', 'y', '{"max_depth": [1, 2]}', '{a,b}', options => '{"costs": {"true": {"false": 5}}}');

-- A trial of another algorithm scores as cross_validate does, and its options train that algorithm.
SELECT options, fit('people', 'y', '{a,b}', options => options) ->> 'algorithm' AS algorithm,
       t.value = (SELECT value FROM cross_validate('people', 'y', '{a,b}', algorithm => options ->> 'algorithm', folds => 3)
                  WHERE metric = 'brier') AS agrees
FROM tune('people', 'y', '{"algorithm": ["chaid", "boosting"]}', '{a,b}', folds => 3, metric => 'brier') t ORDER BY 2;

SELECT refusal('SELECT ' || call) FROM (VALUES
    ($$curve('fine', 'people')$$), ($$curve(id3('lenses', 'lens'), 'lenses')$$), ($$curve('counts', 'counts', 'maybe')$$),
    ($$calibration('counts', 'counts', 'yes', 0)$$), ($$compare('fine', 'boosted', 'people')$$),
    ($$evaluate('small', 'people', '{"by": "regoin"}')$$), ($$evaluate('small', 'people', '{"group": "region"}')$$),
    ($$evaluate('small', 'SELECT *, n * 2000 + i AS id FROM drawn', '{"by": "id"}')$$),
    ($$partial_dependence('small', 'people', 'b')$$), ($$importance('small', 'people', 'rmse')$$),
    ($$contributions(fit('lenses', 'lens', algorithm => 'rules'), l, 'soft') FROM lenses l$$),
    ($$fit('people', 'y', algorithm => 'cart', options => '{"algorithm": "id3"}')$$),
    ($$tune('people', 'y', '{"costs": [null, {"true": {"false": 5}}]}', metric => 'cost')$$),
    ($$fit('people', 'y', options => '{"objective": "binary"}')$$)) v(call);
SELECT count(drop_model(name)) AS dropped FROM (SELECT DISTINCT name FROM models) m;

\i sql/support/end.sql
