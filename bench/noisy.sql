-- This table has 5 numeric and 2 text features, and 2 classes. They are mostly noise, so a forest's
-- trees grow as large as they may.
-- Usage: psql -v rows=3000000 -f noisy.sql
SELECT setseed(0.1);
CREATE TABLE noisy AS
SELECT *, CASE WHEN x1 + x2 * x3 + random() * 1.5 > 1.5 THEN 'yes' ELSE 'no' END AS target
FROM (SELECT random() x1, random() x2, random() x3, (random() * 1000)::int x4, random() x5,
             'a' || (random() * 10)::int c1, 'b' || (random() * 200)::int c2
      FROM generate_series(1, :rows)) x;
VACUUM ANALYZE noisy;
