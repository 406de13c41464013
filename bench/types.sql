-- This table is like an application's. It has 6 numeric, 3 timestamptz and 3 text features, half of
-- them mostly NULL, and 2 classes. 5% of its labels are random.
-- Usage: psql -v rows=500000 -f types.sql
SELECT setseed(0.43);
CREATE TABLE types AS
SELECT x.*,
       CASE WHEN random() < 0.05 THEN (ARRAY['kept', 'lost'])[1 + floor(random() * 2)::int]
            WHEN score < 1 THEN 'kept'
            ELSE 'lost' END AS target
FROM (SELECT (random() * 500)::numeric(10, 2) price,
             (-ln(1 - random()) * 10000)::numeric(14, 2) balance,
             random()::numeric(7, 6) rate,
             CASE WHEN random() < 0.3 THEN (random() * 50)::numeric(4, 1) END discount,
             CASE WHEN random() < 0.1 THEN (random() * 500)::numeric(10, 2) END refund,
             CASE WHEN random() < 0.2 THEN (random() * 10)::numeric(2, 0) END rating,
             timestamptz '2020-01-01 UTC' + random() * interval '35000 hours' created_at,
             timestamptz '2024-01-01 UTC' + random() * interval '8760 hours' seen_at,
             CASE WHEN random() < 0.2
                  THEN timestamptz '2024-01-01 UTC' + random() * interval '8760 hours' END called_at,
             'country_' || floor(random() ^ 2 * 40) country,
             CASE WHEN random() < 0.15 THEN 'coupon_' || floor(random() * 12) END coupon,
             CASE WHEN random() < 0.4 THEN 'source_' || floor(random() * 6) END referrer
      FROM generate_series(1, :rows)) x,
LATERAL (SELECT price / 500 * rate * 1.5 + (balance < 3000)::int * 0.3 - coalesce(discount, 0) / 100
                + (refund IS NOT NULL)::int * 0.6 + (seen_at < '2024-05-01 UTC')::int * 0.5
                + (created_at > '2023-01-01 UTC')::int * 0.3 + (called_at IS NULL)::int * 0.2
                + (referrer IS NOT DISTINCT FROM 'source_2')::int * 0.4 AS score) f;
VACUUM ANALYZE types;
