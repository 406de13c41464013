-- Reading, drawing and judging the models of other tools.
\i sql/support/begin.sql
\i sql/support/imported.sql

-- 0 goes with the NULLs, and the colours that no split lists may be any.
SELECT show(lightgbm(), tree => 0);
SELECT export(lightgbm(), 'code', '{"tree": 1}');
SELECT export(lightgbm(), 'nested', '{"tree": 0}');
SELECT condition FROM nodes(jsonb_set(lightgbm(), '{trees,0,branch,1}', '"-5"')) WHERE tree = 0 AND parent = 0;
SELECT condition FROM nodes(jsonb_set(jsonb_set(lightgbm(), '{trees,0,branch,1}', '"-5"'), '{trees,0,unknown,0}', '1')) WHERE tree = 0 AND parent = 0;
SELECT condition FROM nodes(jsonb_set(jsonb_set(lightgbm(), '{trees,0,branch,1}', '[]'), '{trees,0,unknown,0}', '1')) WHERE tree = 0 AND parent = 0;
-- Named categories are all known.
SELECT show(lightgbm('{"categories": {"Column_1": ["blue", "green", "grey", "red"]}}'), tree => 0);

-- A picture says where the model is from, and does not call hessians rows.
CREATE FUNCTION texts(svg text) RETURNS text LANGUAGE sql
    RETURN (SELECT string_agg(m[1], ' | ') FROM regexp_matches(svg, '>([^<>\n]+)</(?:text|tspan)>', 'g') m);
SELECT texts(export(lightgbm(), 'svg', '{"tree": 0}'));
SELECT texts(export(xgboost(), 'svg', '{"tree": 0}'));
SELECT format, export(xgboost(), format, '{"tree": 0}') ~ '\d rows?\M' AS has_rows, export(xgboost(), format, '{"tree": 0}') ~ 'cover 1.5' AS has_covers
FROM unnest('{dot,mermaid}'::text[]) format;

-- The gains are 12 against 3 + 1.
SELECT * FROM importance(lightgbm());
SELECT * FROM features(lightgbm());
SELECT save('m', lightgbm());
SELECT algorithm, target, features, "rows", source, scores FROM catalog();

-- Without weights, the listings leave out what is unknown.
SELECT show(weightless('cart', 'y'));
SELECT show(weightless('forest', 'amount'), max_depth => 2, tree => 1);
SELECT export(weightless('boosting', 'y'), 'code', '{"tree": 0}');
SELECT export(weightless('cart', 'y'), 'code');
SELECT nested(weightless('cart', 'y'));
SELECT node, condition, prediction, weight, errors, distribution, feature, gain FROM nodes(weightless('cart', 'y'));
-- All else that needs them says so, for every kind of model.
SELECT refusal($$SELECT explain(weightless('cart', 'y'), '{}')$$);
SELECT call, split_part(refusal('SELECT ' || format(call, format('weightless(%L, %L)', algorithm, target))), E'\n', 1) AS refusal, count(*)
FROM unnest(ARRAY[$$explain(%s, '{}')$$, $$contributions(%s, '{}')$$, 'importance(%s)', 'show(%s, 1, 0)', 'pruning_path(%s)', 'prune_at(%s, 1)',
                  $$export(%s, 'nested', '{"tree": 0, "max_depth": 0}')$$, $$export(%s, 'svg', '{"tree": 0}')$$, $$export(%s, 'dot', '{"tree": 0}')$$,
                  $$export(%s, 'mermaid', '{"tree": 0}')$$, $$export(%s, 'html', '{"tree": 0}')$$,
                  $$evaluate(%s, 'eight')$$, $$importance(%s, 'eight')$$, $$partial_dependence(%s, 'eight', 'x')$$, $$report(%s, 'eight')$$]) call,
     unnest('{cart,forest,boosting}'::text[]) algorithm, unnest('{y,amount}'::text[]) target
GROUP BY 1, 2 ORDER BY 1, 2;
SELECT refusal($$SELECT show(jsonb_set(weightless('cart', 'y'), '{imported,weights}', '"hessians"'))$$);

-- The margins of the eight rows are 1.5, -2.5, -2.5, 1.5, 1.5, 2.5, 1.5 and 1.5, so only the seventh is wrong.
SELECT value AS accuracy FROM evaluate('m', 'eight') WHERE metric = 'accuracy';
SELECT round(ln(cutoff / (1 - cutoff)), 6) AS margin, tp, fp FROM curve('m', 'eight');
SELECT bin, weight, round(actual, 3) FROM calibration('m', 'eight', 1, 2);
SELECT string_agg(predict(with_cutoff('m', 1, 0.9), t), '') AS only_the_sixth FROM eight t;
-- The tree also gets the first row wrong.
SELECT value, other_value FROM compare(lightgbm(), weightless('cart', 'y'), 'eight') WHERE metric = 'accuracy';
SELECT * FROM partial_dependence(weightless('forest', 'amount'), 'SELECT * FROM eight WHERE x IN (2, 4, 6)', 'x');

-- Names that the file lacked. Each hint gives the option that supplies them.
CREATE VIEW worded AS SELECT x, colour, y = 1 AS y FROM eight;
SELECT refusal(format('SELECT %s', call)), count(*)
FROM unnest(ARRAY[$$evaluate('m', 'worded')$$, $$confusion_matrix('m', 'worded')$$, $$curve('m', 'worded')$$, $$calibration('m', 'worded')$$,
                  $$importance('m', 'worded')$$, $$report('m', 'worded')$$, $$compare(id3('worded', 'y'), lightgbm(), 'worded')$$]) call GROUP BY 1;
SELECT refusal($$SELECT refresh('m', 'worded', '{"values": false}')$$);
SELECT refusal($$SELECT predict_proba('m', t, true) FROM eight t$$);
SELECT value FROM evaluate('m', 'SELECT x, colour, y + 1 AS y FROM eight') WHERE metric = 'accuracy';
SELECT value FROM evaluate(lightgbm('{"features": ["x", "colour", "spare"], "target": "y", "classes": [false, true]}'), 'worded') WHERE metric = 'accuracy';
SELECT refusal($$SELECT evaluate(lightgbm('{}'), 'eight')$$);
SELECT refusal($$SELECT compare(lightgbm(), lightgbm('{}'), 'eight')$$);
SELECT refusal($$SELECT evaluate(lightgbm('{"target": "y"}'), 'eight')$$);
SELECT refusal($$SELECT predict(lightgbm('{}'), t) FROM eight t$$);
SELECT refusal($$SELECT predict(lightgbm('{}'), '{"x": 1}')$$);

-- Every function gives one answer, whichever type a column has.
CREATE FUNCTION answers(model jsonb, source text, OUT answer text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format($q$SELECT concat_ws(' ',
        (SELECT array_agg((predict_value($1, t), predict_value($1, to_jsonb(t)), explain($1, t), explain($1, to_jsonb(t)))) FROM (%s) t),
        (SELECT array_agg(c.contribution) FROM (%1$s) t, contributions($1, t) c),
        (SELECT array_agg(e) FROM evaluate($1, $2) e), (SELECT array_agg(c) FROM compare($1, $1, $2) c),
        (SELECT array_agg(prediction ORDER BY prediction) FROM partial_dependence($1, $2, 'x')),
        (SELECT array_agg(i) FROM importance($1, $2) i), (SELECT array_agg(d) FROM drift($1, $2) d),
        refresh($1 - 'summaries', $2, '{"values": false}'), report($1, $2) IS NULL)$q$, source) INTO answer USING model, source;
END $$;
SET client_min_messages = warning;
CREATE TABLE flags(x, colour, amount) AS VALUES (0, 1, 2), (1, 1, 5), (1, 3, 9), (NULL, 3, 1);
SELECT name, count(DISTINCT answers(refresh(model, 'flags', '{"values": false}'), format('SELECT x::%s, colour, amount FROM flags', type))) AS answers
FROM (VALUES ('ensemble', xgboost()), ('tree', jsonb_set(weightless('cart', 'amount'), '{trees,0,branch,2}', '"0.5"'))) m(name, model),
     unnest('{smallint,integer,bigint,numeric,real,float8,boolean}'::text[]) type GROUP BY 1 ORDER BY 1;
CREATE TYPE digit AS ENUM ('1', '0');
SELECT categories, count(DISTINCT answers(refresh(model, 'flags', '{"values": false}'), format('SELECT x::%s, colour, amount FROM flags', type))) AS answers
FROM (VALUES ('integer', '{text,varchar,text::digit,integer,bigint,boolean}'::text[]), ('text', '{text,varchar,text::digit,integer,bigint}')) c(categories, types),
     jsonb_set(jsonb_set(xgboost(), '{features,0}', jsonb_build_object('name', 'x', 'type', categories, 'ordered', false, 'categories', '["0", "1"]'::jsonb)),
               '{trees,0,branch,1}', '[0]') model, unnest(types) type GROUP BY 1 ORDER BY 1;
SELECT drop_model('m');
\i sql/support/end.sql
