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

-- The pictures in the docs are current. If not, run docs/images/redraw.sql.
\set ECHO none
\i docs/images/models.sql
\set ECHO all
\set lenses `cat docs/images/lenses.svg`
\set customers `cat docs/images/customers.svg`
SELECT name, svg = CASE name WHEN 'lenses' THEN :'lenses' ELSE :'customers' END AS is_current
FROM pictures;

\i sql/support/end.sql
