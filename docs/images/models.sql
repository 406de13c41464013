-- The models that the pictures in this folder show. It needs examples/lenses.sql.

-- A number from 0 to 1 that looks random, and is the same everywhere.
CREATE FUNCTION draw(customer integer, salt text) RETURNS numeric LANGUAGE sql IMMUTABLE
    RETURN ('x' || encode(substr(sha256(convert_to(salt || customer, 'UTF8')), 1, 3), 'hex'))
           ::bit(24)::integer / 16777216.0;

-- Made-up subscribers.
CREATE TABLE customers AS
SELECT contract, support_calls, months, seats, last_survey,
       CASE WHEN draw(i, 'leaves') < leaving THEN 'cancels'
            WHEN draw(i, 'upgrades') < upgrading THEN 'upgrades'
            ELSE 'stays' END AS next_year
FROM generate_series(1, 5000) i,
     LATERAL (SELECT (ARRAY['monthly', 'monthly', 'yearly', 'yearly', 'two years'])
                         [1 + floor(5 * draw(i, 'contract'))] AS contract,
                     floor(7 * draw(i, 'calls') * draw(i, 'more calls'))::integer AS support_calls,
                     1 + floor(36 * draw(i, 'months'))::integer AS months,
                     1 + floor(30 * draw(i, 'seats'))::integer AS seats,
                     (ARRAY['happy', 'happy', 'neutral', 'unhappy', NULL])
                         [1 + floor(5 * draw(i, 'survey'))] AS last_survey) facts,
     LATERAL (SELECT CASE WHEN contract <> 'monthly' THEN 0.04
                          WHEN support_calls > 2 THEN 0.85
                          WHEN months <= 6 THEN 0.65
                          ELSE 0.15 END AS leaving,
                     CASE WHEN contract = 'monthly' OR seats <= 18 THEN 0.06
                          WHEN last_survey = 'happy' THEN 0.8
                          ELSE 0.25 END AS upgrading) chances;

CREATE VIEW pictures(name, svg) AS
VALUES ('lenses', decision_tree.export(decision_tree.fit('lenses', 'lens'), 'svg')),
       ('customers', decision_tree.export(decision_tree.fit('customers', 'next_year'), 'svg'));
