-- What a source may be, and that it is read as the caller.
\i sql/support/begin.sql

CREATE VIEW a_view AS TABLE lenses;
CREATE MATERIALIZED VIEW a_copy AS TABLE lenses;
CREATE TEMPORARY TABLE a_temporary AS TABLE lenses;
CREATE TABLE "My Lenses" AS TABLE lenses;
CREATE TABLE "select" AS TABLE lenses;
CREATE TABLE parted (LIKE lenses) PARTITION BY LIST (age);
CREATE TABLE part_1 PARTITION OF parted FOR VALUES IN ('young');
CREATE TABLE part_2 PARTITION OF parted DEFAULT;
INSERT INTO parted TABLE lenses;
SELECT source, id3(source, 'lens') = id3('lenses', 'lens') AS equal
FROM unnest(ARRAY['a_view', 'a_copy', 'a_temporary', 'pg_temp.a_temporary', 'parted', 'LENSES',
    'test.lenses', 'My Lenses', 'test."My Lenses"', 'select', 'TABLE lenses', '(SELECT * FROM lenses)',
    'SELECT * FROM lenses;', 'SELECT * FROM lenses -- all', '/* é */ SELECT * FROM lenses; -- all',
    'SELECT * FROM lenses ORDER BY random()', 'WITH l AS (TABLE lenses) TABLE l',
    'TABLE part_1 UNION ALL TABLE part_2']) source;
SELECT fit('lenses', 'LENS', '{AGE,prescript,"\"astigmatic\"",tear_rate}', algorithm => 'id3')
       = id3('lenses', 'lens') AS names_as_identifiers;

-- It is read with transaction_read_only on.
SELECT predict(id3($$SELECT current_setting('transaction_read_only') AS y$$, 'y'), '{}');

-- The caller's own uncommitted rows count.
BEGIN;
DELETE FROM lenses WHERE age = 'young';
SELECT row_count FROM train('m', 'lenses', 'lens', algorithm => 'id3');
ROLLBACK;

-- Grants on the columns used are enough, and policies apply.
CREATE ROLE regress_reader;
GRANT SELECT (age, tear_rate, lens) ON lenses TO regress_reader;
ALTER TABLE lenses ENABLE ROW LEVEL SECURITY;
CREATE POLICY young ON lenses USING (age = 'young');
SET ROLE regress_reader;
SELECT state_of($$SELECT id3('lenses', 'lens')$$) AS all_columns,
       state_of($$SELECT id3('cases', 'class')$$) AS other_table;
SELECT weight FROM nodes(fit('lenses', 'lens', '{tear_rate}', algorithm => 'id3')) WHERE depth = 0;
RESET ROLE;
DROP OWNED BY regress_reader;
DROP ROLE regress_reader;

-- A few plain words are a name, so a mistyped one gets the nearest. A mistyped query stays a query.
CREATE TABLE "order of the day" AS TABLE cases;
CREATE TABLE "sales by region" AS TABLE cases;
SELECT source, refusal(format($$SELECT id3(%L, 'class')$$, source))
FROM unnest(ARRAY['sales by region', 'order of the day', 'sales by regoin', 'My Lensez']) source;
SELECT source, state_of(format($$SELECT id3(%L, 'class')$$, source))
FROM unnest(ARRAY['SELEC class FROM cases', 'selec * form cases', 'SELECT class cases x', '-- only a comment']) source;

\i sql/support/end.sql
