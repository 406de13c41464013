-- Prints the customers of the docs' pictures as CSV. They are made up, and the same for the same seed.
--
--     psql -Xqf examples/customers.sql > customers.csv

SET DateStyle = ISO;

COPY (
    WITH draws AS (
        -- Ten numbers from 0 to 1 for each customer. A hash, since random() differs by version.
        SELECT id, array_agg(('x' || left(encode(sha256(convert_to(concat_ws(' ', seed, id, k), 'UTF8')),
                                                 'hex'), 6))::bit(24)::integer / 16777216.0 ORDER BY k) AS u
        FROM (VALUES (1)) v(seed), generate_series(1001, 7000) id, generate_series(1, 10) k
        GROUP BY id
    ), customers AS (
        SELECT id, u,
               date '2022-01-01' + floor(u[1] * 1095)::integer AS signed_up,
               CASE WHEN u[2] < 0.45 THEN 'monthly' WHEN u[2] < 0.8 THEN 'yearly'
                    ELSE 'two-year' END AS contract,
               (ARRAY['north', 'south', 'east', 'west'])[1 + floor(u[3] * 4)] AS region,
               CASE WHEN u[4] > 0.1 THEN 18 + floor(u[5] * 60) END AS age,
               round(20 + u[6] * 80, 2) AS monthly_fee,
               floor(u[7] * u[7] * u[7] * 7) AS support_calls,
               CASE WHEN u[8] > 0.2 THEN 1 + floor(sqrt(u[9]) * 5) END AS rating
        FROM draws
    )
    SELECT id AS customer_id, signed_up, contract, region, age, monthly_fee, support_calls, rating,
           CASE WHEN u[10] < CASE WHEN contract <> 'monthly' THEN CASE WHEN rating = 1 THEN 0.3
                                                                       ELSE 0.015 END
                                  WHEN support_calls >= 5 THEN 0.7
                                  WHEN signed_up >= '2024-07-01' AND monthly_fee > 70 THEN 0.6
                                  ELSE 0.04 END
                THEN 'left' ELSE 'stayed' END AS outcome
    FROM customers ORDER BY id
) TO STDOUT (FORMAT csv, HEADER);
