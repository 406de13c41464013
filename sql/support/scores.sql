\set ECHO none
-- Helpers for the tests of how good a model is.
-- These numbers look random and are the same everywhere: from 0 to 1, and standard normal.
CREATE FUNCTION uniform(i integer, salt integer) RETURNS float8 LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ((hashint8extended(i::bigint * 1000 + salt, 7) & 1073741823) + 0.5::float8) / 1073741824;
CREATE FUNCTION gauss(i integer, salt integer) RETURNS float8 LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN sqrt(-2 * ln(uniform(i, salt))) * cos(2 * pi() * uniform(i, salt + 500));

CREATE FUNCTION metric(model jsonb, source text, wanted text) RETURNS float8 LANGUAGE sql
    RETURN (SELECT value FROM evaluate(model, source) WHERE metric = wanted AND class IS NULL);

-- The rows on which the export of a prediction, or of a class's probability, differs in the least.
CREATE FUNCTION differences(model jsonb, source text, class text = NULL) RETURNS bigint LANGUAGE sql
    RETURN count_where(source, format('(%s) IS DISTINCT FROM %s', export(model, 'sql', jsonb_build_object('class', class)),
                                      CASE WHEN class IS NOT NULL THEN format('predict_proba($1, t.*, %L)', class)
                                           WHEN model ->> 'task' = 'regression' THEN 'predict_value($1, t.*)'
                                           ELSE 'predict($1, t.*)' END), model);
\set ECHO all
