-- 2,000 made-up car insurance policies. Young drivers and those in the city claim more often, and
-- country drivers go further, and differ more in how far.

CREATE TABLE policies AS
WITH draws AS (
    -- Seven numbers from 0 to 1 for each policy. A hash, since random() differs by version.
    SELECT id, array_agg((('x' || left(encode(sha256(convert_to(id || ' ' || k, 'UTF8')), 'hex'), 6))
                          ::bit(24)::integer + 0.5) / 16777216 ORDER BY k) AS u
    FROM generate_series(1, 2000) id, generate_series(1, 7) k
    GROUP BY id
), drivers AS (
    SELECT id, u, 18 + floor(u[1] * 50)::integer AS age,
           CASE WHEN u[2] < 0.5 THEN 'city' ELSE 'country' END AS area,
           round(0.2 + u[3] * 2.8, 1) AS years
    FROM draws
), counted AS (
    -- A Poisson count: the number of terms of its distribution that add up to less than the draw.
    SELECT *, (SELECT count(*)::integer
               FROM (SELECT sum(exp(-mean) * mean ^ k / factorial(k)) OVER (ORDER BY k) AS up_to
                     FROM generate_series(0, 9) k) terms
               WHERE up_to < u[4]) AS claims
    FROM drivers,
         LATERAL (SELECT years * CASE WHEN age <= 25 THEN 0.6 WHEN area = 'city' THEN 0.2
                                      ELSE 0.08 END) m(mean)
)
SELECT id, age, area, years, claims,
       round(claims * (0.5 + u[5]) * CASE area WHEN 'city' THEN 1000 ELSE 2000 END) AS paid,
       round(CASE area WHEN 'city' THEN 6000 - 2000 * ln(u[6] * u[7])
                       ELSE 8000 - 6000 * ln(u[6] * u[7]) END) AS km
FROM counted ORDER BY id;

ALTER TABLE policies ADD PRIMARY KEY (id);
