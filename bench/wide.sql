-- This table has 500 features of the type real, and 2 classes. The 6 features that matter are spread
-- over the row. 5% of its labels are random.
-- Usage: psql -v rows=50000 -f wide.sql
SELECT setseed(0.44);
SELECT string_agg('random()::real x' || i, ', ' ORDER BY i) AS features
FROM generate_series(1, 500) i \gset
CREATE TABLE wide AS
SELECT x.*,
       CASE WHEN random() < 0.05 THEN (ARRAY['low', 'high'])[1 + floor(random() * 2)::int]
            WHEN score < 1 THEN 'low'
            ELSE 'high' END AS target
FROM (SELECT :features FROM generate_series(1, :rows)) x,
LATERAL (SELECT x1 * x100 * 2 + (x200 > 0.7)::int * 0.5 + (x300 < 0.3)::int * x400 * 0.6
                + x500 * 0.6 AS score) f;
VACUUM ANALYZE wide;
