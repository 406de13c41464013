-- The textbook figures and trees of ID3 and C4.5, with default options.
\i sql/support/begin.sql

CREATE FUNCTION agrees(actual float8, stated numeric) RETURNS boolean LANGUAGE sql
    RETURN round(actual, scale(stated)) = stated;

-- ID3 on lenses
SELECT abs(entropy(class_counts(lens)) - 1.3260875253642983) < 1e-12 AS entropy,
       agrees(gini(class_counts(lens)), 0.538194) AS gini
FROM lenses;
SELECT feature, abs(gain - stated) < 1e-12 AS gain
FROM rank_features('lenses', 'lens')
FULL JOIN (VALUES ('tear_rate', 0.5487949406953986), ('astigmatic', 0.37700523001147723),
                  ('prescript', 0.039510835423565815), ('age', 0.03939650364612124))
    AS book(feature, stated) USING (feature)
ORDER BY stated DESC;
SELECT abs(information_gain(f) - 0.5487949406953986) < 1e-12 AS gain,
       agrees(gini_gain(f), 0.211806) AS gini_gain, agrees(chi_square(f), 14.400000) AS chi_square,
       agrees(chi_square_p(f), 0.000746586) AS p
FROM (SELECT frequency_table(tear_rate, lens) FROM lenses) t(f);

SELECT * FROM train('lenses', 'lenses', 'lens', algorithm => 'id3');
SELECT export('lenses', 'nested')::jsonb = '{"tear_rate": {"reduced": "no lenses", "normal": {"astigmatic": {
  "no": {"age": {"young": "soft", "pre": "soft",
                 "presbyopic": {"prescript": {"hyper": "soft", "myope": "no lenses"}}}},
  "yes": {"prescript": {"myope": "hard",
                        "hyper": {"age": {"young": "hard", "pre": "no lenses",
                                          "presbyopic": "no lenses"}}}}}}}}' AS is_the_tree;
SELECT count(*) AS rows_right FROM lenses l WHERE predict('lenses', l) = lens;

-- ID3 takes a zero gain, and so learns XOR. C4.5 does not.
CREATE TABLE xor AS
    SELECT a, b, a <> b AS y
    FROM unnest('{f,t}'::bool[]) a, unnest('{f,t}'::bool[]) b, generate_series(1, 4);
SELECT nested(id3('xor', 'y')) AS id3, nested(c45('xor', 'y')) AS c45;

-- A value with no rows at a node gets that node's majority: r under a = x.
SELECT show(id3($$SELECT * FROM (VALUES ('x', 'p', 'no'), ('x', 'q', 'yes'), ('x', 'q', 'yes'),
    ('z', 'q', 'no'), ('z', 'q', 'no'), ('z', 'q', 'no'), ('z', 'r', 'no')) v(a, b, y)$$, 'y'));

-- C4.5 on cases
SELECT agrees(entropy(class_counts(class)), 0.940286) AS entropy FROM cases;
SELECT feature, threshold, agrees(gain, g) AS gain, agrees(split_info, s) AS split_info,
       agrees(gain_ratio, r) AS gain_ratio
FROM rank_features('cases', 'class')
FULL JOIN (VALUES ('a1', 0.246750, 1.577406, 0.156428), ('a2', 0.102244, 0.940286, 0.108737),
                  ('a3', 0.048127, 0.985228, 0.048849)) book(feature, g, s, r) USING (feature)
ORDER BY 1;
SELECT array_agg(threshold ORDER BY threshold) AS cuts,
       (array_agg(threshold ORDER BY gain DESC))[1] AS best
FROM thresholds((SELECT frequency_table(a2, class) FROM cases));

SELECT show(c45('cases', 'class'));
SELECT show(c45('cases_unknown', 'class'));
SELECT rule, condition
FROM unnest('{lower,observed,midpoint}'::text[]) rule,
     nodes(c45('cases', 'class', jsonb_build_object('threshold', rule)))
WHERE condition LIKE 'a2 <=%';
SELECT agrees(gain, 0.970951) AS gain FROM nodes(c45('cases', 'class')) WHERE feature = 'a2';

-- One unknown value
SELECT agrees(information_gain(f), 0.199041) AS gain, agrees(split_info(f), 1.809200) AS split_info
FROM (SELECT frequency_table(a1, class) FROM cases_unknown) t(f);
SELECT agrees(entropy(f), 0.961237) AS before,
       agrees(entropy(f) - information_gain(f), 0.746885) AS after
FROM (SELECT frequency_table(a1, class) FROM cases_unknown WHERE a1 IS NOT NULL) t(f);
SELECT round(known_fraction * 14, 9) AS fourteenths
FROM rank_features('cases_unknown', 'class', '{a1}');
SELECT condition, round((weight - floor(weight)) * 13, 9) AS thirteenths
FROM nodes(c45('cases_unknown', 'class')) WHERE depth = 1;
SELECT a1, a2, a3, agrees(predict_proba(m, v, 'class2'), stated) AS probability
FROM c45('cases_unknown', 'class') m,
     (VALUES ('A', 90, true, 0.886364), (NULL, 90, true, 0.663), ('A', NULL, true, 0.557))
         v(a1, a2, a3, stated);

\i sql/support/end.sql
