-- Prints the tutorial's bills as CSV: one row for each customer and month. They are made up.
--
--     psql -Xqf examples/months.sql > months.csv

SET DateStyle = ISO;

-- A number from 0 to 1. It is a hash, since random() differs by version.
CREATE FUNCTION pg_temp.draw(VARIADIC keys integer[]) RETURNS numeric LANGUAGE sql
    RETURN ('x' || left(encode(sha256(convert_to(keys::text, 'UTF8')), 'hex'), 6))::bit(24)::integer / 16777216.0;

COPY (
    WITH customers AS (
        SELECT id,
               CASE WHEN pg_temp.draw(id, 1) < 0.45 THEN 'monthly' WHEN pg_temp.draw(id, 1) < 0.8 THEN 'yearly'
                    ELSE 'two-year' END AS contract,
               (ARRAY['north', 'south', 'east', 'west'])[1 + floor(pg_temp.draw(id, 2) * 4)] AS region,
               CASE WHEN pg_temp.draw(id, 3) > 0.1 THEN round(18000 + pg_temp.draw(id, 4) * 70000) END AS income,
               pg_temp.draw(id, 5) < 0.06 AS is_forgetful
        FROM generate_series(1001, 2500) id
    ), bills AS (
        SELECT *, round(20 + pg_temp.draw(id, 6, m) * 80, 2) AS amount,
               floor(pg_temp.draw(id, 7, m) ^ 3 * 7) AS support_calls
        FROM customers, generate_series(0, 12) m
    )
    -- In the thirteenth month prices rise, and a new billing system writes the regions in capitals.
    SELECT id AS customer_id, (date '2024-01-01' + m * interval '1 month')::date AS month, contract,
           CASE WHEN m = 12 THEN upper(region) ELSE region END AS region, income,
           amount + CASE WHEN m = 12 THEN 15 ELSE 0 END AS amount, support_calls,
           CASE WHEN pg_temp.draw(id, 8, m) < CASE WHEN is_forgetful THEN 0.9
                                                   WHEN contract <> 'monthly' THEN 0.01
                                                   WHEN support_calls >= 5 THEN 0.65
                                                   WHEN amount > 85 THEN 0.3
                                                   ELSE 0.02 END
                THEN 'late' ELSE 'on time' END AS paid
    FROM bills ORDER BY id, m
) TO STDOUT (FORMAT csv, HEADER);
