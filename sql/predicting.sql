-- Predicting from rows and JSON, wherever SQL can call a function.
\i sql/support/begin.sql

SELECT save('m', c45('cases', 'class'));
SELECT count(*) AS all_agree FROM cases c
WHERE class = ALL (ARRAY[predict('m', c), predict('m', c.*), predict(model('m'), c),
    predict('m', to_jsonb(c)), predict('m', to_json(c)), predict('m', to_json(c)::text),
    predict(input => c, model => 'm')]);
SELECT predict('m', t) FROM (SELECT true AS a3, point(0, 0) AS other, 90 AS a2, 'A' AS a1) t;
SELECT predict(NULL::text, '{}'), predict('m', NULL::cases), predict_proba(NULL::jsonb, '{}'),
       predict_leaf('m', NULL::jsonb), predict_proba('m', '{}', NULL);

-- An absent key is NULL. An unknown blends the branches; its leaf is down the heaviest.
SELECT input, predict('m', input), round(predict_proba('m', input, 'class1') * 14, 9) AS fourteenths,
       (SELECT condition FROM nodes('m') WHERE node = predict_leaf('m', input)) AS leaf
FROM unnest(ARRAY['{"a1": "B"}', '{"a1": "A", "a2": 70}', '{"a1": "A"}', '{"a1": "A", "a2": null}',
                  '{"a2": 90, "a3": true}', '{}']) input;
SELECT predict_proba('m', '{"a1": "A"}');
SELECT bool_and(abs((SELECT sum(value::float8) FROM jsonb_each(predict_proba(m, t))) - 1) < 1e-12) AS sum_to_1
FROM c45('cases_unknown', 'class') m,
     (SELECT * FROM unnest('{A,B,C,D,NULL}'::text[]) a1, unnest('{60,90,NULL}'::int[]) a2,
                    unnest('{t,f,NULL}'::bool[]) a3) t;

-- A driver's bare parameters
PREPARE label AS SELECT predict($1, $2), predict_leaf($1, $2), predict_proba($1, $2, $3);
EXECUTE label('m', '{"a1": "B"}', 'class1');

-- A trigger and a view, on a table whose columns change
CREATE TABLE inbox (junk integer, a1 text, a2 integer, a3 boolean, label text);
CREATE FUNCTION label_row() RETURNS trigger LANGUAGE plpgsql
    AS $$BEGIN NEW.label = predict('m', NEW); RETURN NEW; END$$;
CREATE TRIGGER label_row BEFORE INSERT ON inbox FOR EACH ROW EXECUTE FUNCTION label_row();
CREATE VIEW labelled AS SELECT a1, label, predict('m', i) FROM inbox i;
BEGIN;
INSERT INTO inbox (a1, a2, a3) VALUES ('A', 90, true), ('B', 90, true);
ALTER TABLE inbox DROP junk, DROP a3, ADD a3 boolean DEFAULT true, ALTER a2 TYPE numeric;
INSERT INTO inbox (a1, a2) VALUES ('A', 69.5);
ALTER TABLE inbox DROP a3, ADD a3 boolean DEFAULT false;
INSERT INTO inbox (a1) VALUES ('C');
COMMIT;
TABLE labelled;

-- A model itself is immutable, so an index may use it.
SELECT model('m') AS m \gset
CREATE INDEX by_label ON cases (predict(:'m'::jsonb, cases));
SET enable_seqscan = off;
SELECT count(*) FROM cases WHERE predict(:'m'::jsonb, cases) = 'class2';
RESET enable_seqscan;

-- A model for each row, more of them than stay cached, all of one size
CREATE FUNCTION saying(label text) RETURNS jsonb LANGUAGE sql SET client_min_messages = warning
    RETURN id3(format('SELECT 1 AS x, %L AS y', label), 'y');
SELECT count(save(i::text, saying(i::text))) FROM generate_series(100, 299) i;
SELECT count(*) FILTER (WHERE predict(name, '{}') = name) AS by_name,
       count(*) FILTER (WHERE predict(model(name, 1), '{}') = name) AS by_version,
       count(*) FILTER (WHERE predict((SELECT model FROM models WHERE name = t.name), '{}') = name) AS by_subquery
FROM (SELECT (100 + i % 200)::text AS name FROM generate_series(1, 600) i) t;

-- Large models are stored out of line.
CREATE TABLE wide AS SELECT i AS x, noise(i, 1) % 2 AS y FROM generate_series(1, 1500) i;
SELECT save('large', id3('wide', 'y')), save('large', id3('SELECT x, 1 - y AS y FROM wide', 'y'));
SELECT version, pg_column_size(model) > 8192 AS is_large,
       count(*) FILTER (WHERE predict(model, w) = y::text) AS joined,
       count(*) FILTER (WHERE predict(model('large', version), w) = y::text) AS looked_up
FROM wide w, models WHERE name = 'large' GROUP BY 1, 2 ORDER BY 1;
SELECT save('large', model('large', 1));
SELECT drop_model('large', 1);
VACUUM models;
SELECT count(*) FROM wide w WHERE predict('large', w) = y::text;

-- A PL/pgSQL expression outlives its variables' values and the statement.
CREATE FUNCTION ask(name text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    m jsonb = model(name);
BEGIN
    RETURN predict(name, '{}') || ' ' || predict(m, '{}') || ' ' || predict('live', '{}');
END $$;
SELECT save('live', saying('one'));
PREPARE live AS SELECT predict('live', '{}');
BEGIN;
SELECT ask('100'), ask('101'), ask('live');
EXECUTE live;
SAVEPOINT before;
SELECT save('live', saying('two'));
SELECT ask('live');
EXECUTE live;
ROLLBACK TO before;
SELECT ask('live');
SELECT save('live', saying('new'));
SELECT ask('live');
UPDATE models SET model = saying('set') WHERE name = 'live';
SELECT ask('live');
ROLLBACK;
EXECUTE live;

-- The same within one statement
DO $$
BEGIN
    FOR i IN 1..3 LOOP
        BEGIN
            PERFORM save('live', saying('try' || i));
            RAISE NOTICE 'saved: %', ask('live');
            PERFORM 1 / (i - 2);
        EXCEPTION WHEN division_by_zero THEN
            RAISE NOTICE 'rolled back: %', ask('live');
        END;
        COMMIT;
    END LOOP;
END $$;

-- Nor does a model outlive the right to read it, or its row.
CREATE ROLE regress_scorer;
BEGIN;
GRANT SELECT ON models TO regress_scorer;
SET ROLE regress_scorer;
SELECT ask('live');
RESET ROLE;
REVOKE SELECT ON models FROM regress_scorer;
SET ROLE regress_scorer;
SELECT state_of($$SELECT ask('live')$$), state_of('EXECUTE live');
RESET ROLE;
SELECT drop_model('live');
SELECT state_of($$SELECT ask('live')$$), state_of('EXECUTE live');
COMMIT;
DROP ROLE regress_scorer;

-- A policy may depend on a setting that changes within one statement. Each tenant gets its own
-- version of the model, and one without any gets none.
SET client_min_messages = warning;
SELECT save('shared', id3(format('SELECT %L AS y', tenant), 'y')) FROM unnest('{first,second}'::text[]) tenant;
BEGIN;
CREATE ROLE regress_tenant;
GRANT SELECT ON models TO regress_tenant;
ALTER TABLE models ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON models USING (version::text = current_setting('test.tenant'));
SET ROLE regress_tenant;
SELECT tenant, CASE WHEN set_config('test.tenant', tenant, true) = tenant
                    THEN predict('shared', jsonb_build_object('x', tenant)) END AS prediction
FROM unnest('{1,2,2,1}'::text[]) t(tenant);
SELECT state_of($$SELECT CASE WHEN set_config('test.tenant', tenant, true) = tenant
                              THEN predict('shared', jsonb_build_object('x', tenant)) END
                  FROM unnest('{1,3}'::text[]) t(tenant)$$) AS third_tenant;
ROLLBACK;

-- A class of another type is spelled as under the default settings and in UTC, whatever they are now.
CREATE TABLE spellings (class text, type text);
INSERT INTO spellings VALUES ('2020-01-02', 'date'), ('2020-01-02 03:04:05', 'timestamp'),
    ('2020-01-02 03:04:05+00', 'timestamptz'), ('1 day 02:00:00', 'interval'), ('\x41', 'bytea'),
    ('{2020-01-02}', 'date[]'), ('(0.1,0.123456789012345)', 'point');
CREATE FUNCTION share_of(model jsonb, class text, type text, OUT share float8) LANGUAGE plpgsql
    SET DateStyle = German SET IntervalStyle = iso_8601 SET TimeZone = 'Asia/Tokyo'
    SET bytea_output = escape SET extra_float_digits = -9 AS $$
BEGIN
    EXECUTE format('SELECT predict_proba($1, ''{}'', %L::%s)', class, type) INTO share USING model;
END $$;
SET client_min_messages = warning;
SELECT type, share_of(m, class, type) = 1 / 7::float8 AS is_found FROM spellings, id3('SELECT class FROM spellings', 'class') m;

\i sql/support/end.sql
