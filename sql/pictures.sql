-- The exports svg, dot and mermaid. tests/browser has them drawn.
\i sql/support/begin.sql

-- The parts of an svg that have a tooltip, in order.
CREATE FUNCTION parts(model jsonb, options jsonb = '{}')
RETURNS TABLE (kind text, words text, tooltip text, width float8, markup xml) LANGUAGE sql AS $$
    SELECT kind, (SELECT string_agg(line, ' / ')
                  FROM xmltable('/*/*[local-name() = "text"]' PASSING markup COLUMNS line text PATH '.')),
           replace(tooltip, E'\n', ' / '), width, markup
    FROM xmltable(xmlnamespaces('http://www.w3.org/2000/svg' AS s), '//s:g[@data-kind]'
                  PASSING xmlparse(DOCUMENT export(model, 'svg', options))
                  COLUMNS kind text PATH '@data-kind', tooltip text PATH 's:title',
                          width float8 PATH 's:path/@stroke-width', markup xml PATH '.')
$$;
CREATE FUNCTION words(model jsonb, options jsonb = '{}') RETURNS TABLE (kind text, words text)
LANGUAGE sql AS $$ SELECT kind, words FROM parts(model, options) WHERE kind <> 'legend' $$;
CREATE FUNCTION caption(model jsonb, options jsonb = '{}') RETURNS SETOF text LANGUAGE sql AS $$
    SELECT * FROM xmltable('/*/*/*[local-name() = "text"]'
                           PASSING xmlparse(DOCUMENT export(model, 'svg', options))
                           COLUMNS line text PATH '.')
$$;

-- An edge that all 14 rows took would be 22 wide.
SELECT caption(c45('cases', 'class'));
SELECT kind, words, tooltip, width FROM parts(c45('cases', 'class'));

-- The root's bar is 60 wide, for 9 rows and 5.
SELECT xpath('/*/*[not(@stroke)]/@fill', markup) AS colours,
       xpath('/*/*[not(@stroke)]/@width', markup) AS widths
FROM parts(c45('cases', 'class')) WHERE words = 'a1 / 14 rows';

-- A cut, and a cut at the root.
SELECT caption(c45('cases', 'class'), '{"max_depth": 1}');
SELECT * FROM words(c45('cases', 'class'), '{"max_depth": 1}');
SELECT * FROM words(c45('cases', 'class'), '{"max_depth": 0, "tree": 0}');
SELECT export(c45('cases', 'class'), 'dot', '{"max_depth": 1}');
SELECT export(c45('cases', 'class'), 'mermaid', '{"max_depth": 1}');

-- A lone leaf, which under costs names the rarer class.
SELECT cart('cases', 'class', '{"max_depth": 0, "costs": {"class2": {"class1": 5}}}') AS costly \gset
SELECT caption(:'costly');
SELECT * FROM words(:'costly');

-- Regression, with weights and a learned side for NULLs.
SELECT fit('VALUES (1, 10.0, 3), (2, 20.0, 1), (NULL, 20.0, 2)', 'column2', weight => 'column3',
           algorithm => 'cart', options => '{"prune": "none", "min_leaf": 1, "task": "regression"}')
       AS means \gset
SELECT caption(:'means');
SELECT kind, words FROM parts(:'means') WHERE words IS NOT NULL;

-- A split on NULL itself.
SELECT * FROM words(cart($$VALUES (1, 'known'), (2, 'known'), (NULL, 'not')$$, 'column2',
                         '{"prune": "none", "min_leaf": 1}'));

-- No row with p has z.
SELECT * FROM words(id3($$VALUES ('p', 'x', 'yes'), ('p', 'x', 'yes'), ('p', 'y', 'no'), ('q', 'x', 'no'),
                                 ('q', 'x', 'no'), ('q', 'x', 'no'), ('q', 'z', 'no')$$, 'column3'));

-- CHAID's ranges.
SELECT words FROM words(fit('SELECT i % 3 AS x, i % 3 AS y FROM generate_series(1, 300) i', 'y',
                            algorithm => 'chaid'))
WHERE kind = 'edge';

-- Chi-square is 200 * (60 * 60 - 40 * 40)^2 / 100^4 = 8, so p is 0.0047. All 8 towns are named.
SELECT fit($$SELECT CASE WHEN i < 100 THEN 'northern township ' ELSE 'southern township ' END || i % 4 AS x,
                    i % 100 < CASE WHEN i < 100 THEN 60 ELSE 40 END AS y
             FROM generate_series(0, 199) i$$, 'y', algorithm => 'chaid',
           options => '{"alpha_split": 0.9}') AS merged \gset
SELECT caption(:'merged');
SELECT * FROM words(:'merged');

-- Of 1,000 rows 4 are true, and 3 of those are among 25: 12% is 30 times 0.4%. The other is 1 in 975.
\set rare_rows 'SELECT i <= 25 AS x, i IN (1, 2, 3, 1000) AS y FROM generate_series(1, 1000) i'
SELECT id3(:'rare_rows', 'y') AS rare \gset
SELECT caption(:'rare');
SELECT words, xpath('/*/*[@stroke]/@fill', markup) AS fill FROM parts(:'rare') WHERE kind IN ('test', 'leaf');
SELECT format, export(:'rare'::jsonb, format, '{"title": "Fraud in May"}') ~ 'Fraud in May' AS has_title,
       export(:'rare'::jsonb, format) ~ '12% true.*lift 30' AS has_lift
FROM unnest('{svg,dot,mermaid}'::text[]) format;

-- A positive class that is common is featured only on request: 22 of 25 are 0.88 times 99.6%.
SELECT * FROM words(id3(:'rare_rows', 'y', '{"positive": false}')) WHERE kind = 'leaf';
SELECT * FROM words(:'rare', '{"class": false}') WHERE kind = 'leaf';
SELECT caption(:'rare', '{"title": "</text> & co"}') LIMIT 1;

-- A rule set has no base rate, and so no lift.
SELECT * FROM words(fit('cases', 'class', algorithm => 'rules'), '{"class": "class2"}') WHERE kind = 'leaf';

SELECT line FROM caption(fit('cases', 'class', algorithm => 'forest', options => '{"trees": 3}'),
                         '{"tree": 2}') line
WHERE line LIKE 'Tree%';

-- Long names and lists are whole in the tooltips.
SELECT kind, words, tooltip
FROM parts(cart($$SELECT 'category ' || i % 14 AS a_column_whose_name_goes_on_and_on, i % 14 < 6 AS y
                  FROM generate_series(1, 140) i$$, 'y'))
WHERE kind IN ('edge', 'test');

-- A rule set's depth is the number of rules tried.
SELECT fit('cases', 'class', algorithm => 'rules') AS list \gset
SELECT show(:'list'::jsonb);
SELECT * FROM words(:'list') WHERE kind <> 'edge';
SELECT caption(:'list', '{"max_depth": 1}');
SELECT * FROM words(:'list', '{"max_depth": 1}');

-- Without max_depth, 19 of 100 branches are shown: those of 82 to 100 rows. The rest have 3,321.
SELECT id3($$SELECT 'x' || i AS x, 'y' || i AS y FROM generate_series(1, 100) i, generate_series(1, i)$$,
           'y') AS wide \gset
SELECT caption(:'wide');
SELECT kind, count(*), min(words COLLATE "C") FROM parts(:'wide') GROUP BY 1 ORDER BY 1;
SELECT count(*) FROM parts(:'wide', '{"max_depth": 1}') WHERE kind = 'leaf';

-- A chain of 2,000 leaves is cut to a page, or drawn whole.
SELECT cart('SELECT i, i % 2 AS y FROM generate_series(1, 2000) i', 'y',
            '{"prune": "none", "min_leaf": 1}') AS deep \gset
SELECT caption(:'deep');
SELECT count(*) FROM regexp_matches(export(:'deep'::jsonb, 'svg', '{"max_depth": 10000}'), '"leaf"', 'g');

-- Text stays text, and every export is ASCII.
SELECT id3($$VALUES ('</script>', E'a\nb'), ('"&amp;\N', '日本語')$$, 'column2') AS odd \gset
SELECT * FROM words(:'odd');
SELECT format, export(:'odd'::jsonb, format) ~ '^[\n -~]+$' AS is_ascii
FROM unnest('{svg,dot,mermaid}'::text[]) format;

SELECT refusal($$SELECT export(c45('cases', 'class'), 'svg', '{"max_depth": -1}')$$);
SELECT refusal($$SELECT export(c45('cases', 'class'), 'dot', '{"tree": 1}')$$);
SELECT refusal(format($$SELECT export(%L::jsonb, 'mermaid', '{"max_depth": -1}')$$, :'list'));
SELECT refusal(format($$SELECT export(%L::jsonb, 'svg', '{"tree": 1}')$$, :'list'));
SELECT refusal($$SELECT export(c45('cases', 'class'), 'svg', '{"class": "class3"}')$$);
SELECT refusal(format($$SELECT export(%L::jsonb, 'html', '{"class": 10}')$$, :'means'));
SELECT refusal($$SELECT export(c45('cases', 'class'), 'svg', '{"title": 1}')$$);
SELECT refusal($$SELECT export(c45('cases', 'class'), 'svg', '{"title": " "}')$$);
SELECT refusal($$SELECT export(c45('cases', 'class'), 'sql', '{"title": "Cases"}')$$);

-- The pictures in the docs are current. If not, run docs/images/redraw.sql.
\set ECHO none
\i docs/images/models.sql
\set ECHO all
\set lenses `cat docs/images/lenses.svg`
\set customers `cat docs/images/customers.svg`
SELECT name, svg = CASE name WHEN 'lenses' THEN :'lenses' ELSE :'customers' END AS is_current
FROM pictures;

\i sql/support/end.sql
