-- The aggregates, the criteria, thresholds and rank_features.
\i sql/support/begin.sql

SELECT class_counts(lens) FROM lenses;
SELECT frequency_table(a1, class) FROM cases_unknown;
SELECT a1, class_counts(class), class_counts(class) FILTER (WHERE a3) AS filtered
FROM cases GROUP BY ROLLUP (a1) ORDER BY a1;
SELECT class_counts(lens), frequency_table(age, lens), merge_frequencies(NULL) FROM lenses WHERE false;

-- A NULL class skips the row. Weights are taken as given.
SELECT class_counts(c, w), frequency_table(v, c, w)
FROM (VALUES ('x', 'a', 0.25), ('x', 'a', 0.5), (NULL, 'b', 0.125), ('y', NULL, 9), ('z', 'c', 0))
    t(v, c, w);
SELECT w, refusal(format('SELECT class_counts(1, %L::float8)', w))
FROM unnest('{-1,NULL,NaN,Infinity}'::text[]) w;

-- Growing and sliding windows
SELECT i, class_counts(i % 2) OVER (ORDER BY i) AS so_far,
       class_counts(i % 2) OVER (ORDER BY i ROWS 1 PRECEDING) AS last_two,
       frequency_table(i, 'a') OVER (ORDER BY i ROWS 1 PRECEDING) -> 'values' AS their_values
FROM generate_series(1, 4) i;

-- Merging the parts gives the whole.
SELECT merge_frequencies(c) = (SELECT class_counts(class) FROM cases_unknown) AS counts,
       merge_frequencies(f) = (SELECT frequency_table(a1, class) FROM cases_unknown) AS tables
FROM (SELECT class_counts(class), frequency_table(a1, class) FROM cases_unknown GROUP BY a2
      UNION ALL SELECT NULL, NULL) parts(c, f);
SELECT refusal($$SELECT merge_frequencies(f) FROM (SELECT frequency_table(1, 'a')
                 UNION ALL SELECT frequency_table('x'::text, 'a')) t(f)$$);
SELECT refusal($$SELECT merge_frequencies(f) FROM (SELECT frequency_table(1, 'a')
                 UNION ALL SELECT class_counts('a')) t(f)$$);

-- Values come in their type's order, also after a merge of one-row tables in reverse.
CREATE TYPE size AS ENUM ('small', 'medium', 'large');
CREATE FUNCTION tabulate(samples anyarray, OUT type text, OUT "values" jsonb, OUT unknown jsonb,
                         OUT classes jsonb, OUT merges boolean) LANGUAGE sql AS $$
    SELECT f ->> 'type', f -> 'values', f -> 'unknown', c,
           f = (SELECT merge_frequencies(part ORDER BY n DESC)
                FROM (SELECT n, frequency_table(v, 'a') AS part
                      FROM unnest(samples) WITH ORDINALITY u(v, n) GROUP BY n) parts)
    FROM (SELECT frequency_table(v, 'a'), class_counts(v) FROM unnest(samples) v) t(f, c) $$;
SELECT * FROM tabulate('{b,B,a,NULL}'::text[])
UNION ALL SELECT * FROM tabulate('{b,a}'::varchar[])
UNION ALL SELECT * FROM tabulate('{b,a}'::char(3)[])
UNION ALL SELECT * FROM tabulate('{large,small,medium}'::size[])
UNION ALL SELECT * FROM tabulate('{t,f}'::boolean[])
UNION ALL SELECT * FROM tabulate('{A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11}'::uuid[])
UNION ALL SELECT * FROM tabulate('{10,-2,9}'::smallint[])
UNION ALL SELECT * FROM tabulate('{9007199254740993,9007199254740992}'::bigint[])
UNION ALL SELECT * FROM tabulate('{5.1,NaN,-Infinity}'::real[])
UNION ALL SELECT * FROM tabulate('{0.30000000000000004,0.3,0,-0}'::float8[])
UNION ALL SELECT * FROM tabulate('{1.0,1.00,-2.5,NaN}'::numeric[])
UNION ALL SELECT * FROM tabulate('{2024-02-29,infinity,0044-03-15 BC}'::date[])
UNION ALL SELECT * FROM tabulate('{24:00,09:30:00.5}'::time[])
UNION ALL SELECT * FROM tabulate('{2024-01-02 03:04:05,-infinity}'::timestamp[])
UNION ALL SELECT * FROM tabulate('{2024-01-02 03:04:05+02}'::timestamptz[])
UNION ALL SELECT * FROM tabulate('{1 mon,30 days,-90 min}'::interval[]);
SELECT refusal('SELECT frequency_table(point(1, 2), 1)');
SELECT refusal('SELECT class_counts(ARRAY[1])');

-- By hand: 8/2 against 3/7, and a table with one value and one class.
SELECT round(entropy(f), 6) AS entropy, round(gini(f), 6) AS gini,
       round(information_gain(f), 6) AS gain, round(split_info(f), 6) AS split_info,
       round(gain_ratio(f), 6) AS ratio, round(gini_gain(f), 6) AS gini_gain,
       round(chi_square(f), 4) AS chi_square, round(chi_square_p(f), 6) AS p
FROM (SELECT frequency_table(v, c, w)
      FROM (VALUES ('x', 'a', 8), ('x', 'b', 2), ('y', 'a', 3), ('y', 'b', 7)) t(v, c, w)
      UNION ALL SELECT frequency_table('x'::text, 'a')) t(f);
SELECT entropy('{"a": 1, "b": 1, "c": 2}'), gini('{"a": 1, "b": 1, "c": 2}'), entropy(NULL);
SELECT entropy(frequency_table(a1, class)) = entropy(class_counts(class)) AS counts_unknown_rows
FROM cases_unknown;
SELECT f, refusal(format('SELECT information_gain(%L)', f))
FROM unnest(ARRAY['[1]', '{"a": 1}', '{"a": -1}',
    '{"type": "text", "classes": ["a"], "values": ["x"], "counts": [[1, 2]], "unknown": [0]}']) f;

-- Each cut scores as the two-valued table that it makes, unknowns included.
UPDATE cases SET a2 = NULL WHERE a2 = 78;
SELECT threshold, abs(t.gain - information_gain(f)) + abs(t.split_info - split_info(f)) +
       abs(t.gain_ratio - gain_ratio(f)) + abs(t.gini_gain - gini_gain(f)) < 1e-12 AS agrees
FROM thresholds((SELECT frequency_table(a2, class) FROM cases)) t,
     LATERAL (SELECT frequency_table(a2 <= threshold::int, class) FROM cases) two(f);
SELECT refusal('SELECT thresholds(frequency_table(a1, class)) FROM cases');

-- rank_features: best first, with features, exclude and weight
SELECT feature, threshold, round(known_fraction, 4) AS known FROM rank_features('cases', 'class');
SELECT feature FROM rank_features('lenses', 'lens', features => '{age,astigmatic}');
SELECT feature FROM rank_features('lenses', 'lens', exclude => '{age,astigmatic}');
SELECT feature, abs(gain - (SELECT information_gain(frequency_table(a1, class, a2))
                            FROM cases_unknown)) < 1e-12 AS agrees
FROM rank_features('cases_unknown', 'class', exclude => '{a3}', weight => 'a2');

\i sql/support/end.sql
