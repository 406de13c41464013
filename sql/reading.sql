-- show, nodes and export.
\i sql/support/begin.sql

SELECT save('m', id3('lenses', 'lens'));
SELECT show('m');
SELECT * FROM show('m', max_depth => 1);
SELECT * FROM show('m', 0, 0);
SELECT tree, node, parent, depth, condition, is_leaf, prediction, weight, errors, distribution,
       feature, round(gain, 6) AS gain
FROM nodes(c45('cases', 'class'));

-- Each leaf weighs as much as the rows that reach it.
SELECT count(*) AS leaves, bool_and(weight = reached) AS agree
FROM (SELECT * FROM nodes('m') WHERE is_leaf) n
FULL JOIN (SELECT predict_leaf('m', l), count(*) FROM lenses l GROUP BY 1) p(node, reached) USING (node);

SELECT rtrim(export('m', 'TEXT'), E'\n') = (SELECT string_agg(line, E'\n') FROM show('m') line) AS is_show;
SELECT export('m', 'nested', '{"max_depth": 2}');
SELECT export(c45('cases', 'class'), 'nested');
SELECT (SELECT count(*) FROM show(NULL::text)) AS lines, (SELECT count(*) FROM nodes(NULL::jsonb)) AS nodes,
       export(NULL::text, 'text');

SELECT refusal($$SELECT show('m', -1)$$);
SELECT refusal($$SELECT show('m', tree => 1)$$);
SELECT refusal($$SELECT export('m', 'nestd')$$);
SELECT refusal($$SELECT export('m', 'text', '{"max_dept": 1}')$$);

\i sql/support/end.sql
