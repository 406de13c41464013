-- Adds identifiers to the table "left_out", and points out numbers and dates that could not be read
-- with certainty, and values that look alike.
-- Variables: target, options.

CREATE VIEW remaining AS
SELECT attname AS name, atttypid::regtype AS type FROM pg_attribute
WHERE attrelid = 'data'::regclass AND attname NOT IN (SELECT name FROM left_out)
ORDER BY attnum;

-- The extension knows a key by its constraint, which a file lacks.
CREATE PROCEDURE leave_out_identifiers(target name, options jsonb) LANGUAGE plpgsql AS $$
DECLARE
    candidate text;
    all_differ boolean;
BEGIN
    FOR candidate IN SELECT name FROM remaining
                     WHERE type = 'bigint'::regtype AND name ~* '(^|[_ ])id$' AND name <> target LOOP
        CONTINUE WHEN options -> 'ordered' ? candidate OR options -> 'categorical' ? candidate;
        EXECUTE format('SELECT count(%1$I) > 1 AND count(DISTINCT %1$I) = count(%1$I) FROM data',
                       candidate) INTO all_differ;
        CONTINUE WHEN NOT all_differ;
        INSERT INTO left_out VALUES (candidate);
        RAISE NOTICE 'column "%" is left out, because it looks like an identifier', candidate
            USING HINT = format('To learn from it, pass OPTIONS=%L.',
                                jsonb_build_object('ordered', ARRAY[candidate]));
    END LOOP;
END $$;

-- Why a column of numbers or dates may have been read as text. The first cause that fits is given.
CREATE VIEW causes (rank, pattern, cause, remedy) AS VALUES
    (1, '^(\d\d?[-/]\d\d?[-/]\d\d(\d\d)?|\d\d?\.\d\d?\.\d{4}|\d\d\.\d\d\.\d\d)( |$)',
     'dates in which the day or the month may come first', 'Write them as 2024-01-31.'),
    (2, '^(\d\d?[- ][a-z]{3,9}[-, ]+\d{2,4}|[a-z]{3,9}\.? \d\d?,? \d{4}|\d{4}/\d\d?/\d\d?)( |$)',
     'dates in an unknown form', 'Write them as 2024-01-31.'),
    (3, '^[-+$£€ ]*\d+([.,''\s\u00a0\u202f]\d{3})*(,\d+|[,''\s\u00a0\u202f]\d{3}(\.\d+)?)[\s\u00a0%€]*$',
     'numbers with a decimal comma or a thousands separator', 'Write them as 1234.5.'),
    (4, '^((usd|eur|gbp|chf) ?-?\d[\d.,]*|-?\d[\d.,]*[\s\u00a0]*[^\d\s.,]{1,6})$',
     'numbers with a unit', 'Move the unit to the header.'),
    (5, '^\([$£€]?\d[\d.,]*\)$', 'numbers in parentheses', 'Write a negative one as -1234.5.');

-- Of a column of text: the cause, if at least nine in ten cells are plain or share it, or if the
-- rest are a minority with one spelling.
CREATE FUNCTION misreading(candidate name, OUT cause text, OUT remedy text, OUT example text,
                           OUT spellings bigint) LANGUAGE plpgsql AS $$
DECLARE
    plain CONSTANT text := '^([-+$£€]*([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?%?|n/?a|#n/a|nan|null|'
                           '[0-9]{4}-[0-9]{2}-[0-9]{2}([ t][0-9:.]+(z|[-+][0-9:]+)?)?)$';
    cells record;
BEGIN
    EXECUTE format('CREATE OR REPLACE TEMP VIEW cell AS
                    SELECT %1$I AS value, count(*) AS n, %1$I ~* %2$L AS is_plain
                    FROM data WHERE %1$I IS NOT NULL GROUP BY 1', candidate, plain);
    SELECT count(*) AS spellings, sum(n) AS known, sum(n) FILTER (WHERE NOT is_plain) AS strays,
           count(*) FILTER (WHERE NOT is_plain) AS stray_spellings,
           bool_or(is_plain AND value ~ '[0-9]') AS has_plain,
           bool_or(value ~ '^[0-9]{4}-') AS has_dates,
           (array_agg(value ORDER BY n DESC, value) FILTER (WHERE NOT is_plain))[1] AS commonest
    INTO cells FROM cell;
    spellings := cells.spellings;

    SELECT c.cause, c.remedy, min(value) FILTER (WHERE NOT is_plain) INTO cause, remedy, example
    FROM causes c JOIN cell ON is_plain OR value ~* pattern
    GROUP BY rank, c.cause, c.remedy HAVING sum(n) >= 0.9 * cells.known AND NOT bool_and(is_plain)
    ORDER BY rank LIMIT 1;
    IF cause IS NULL AND cells.has_plain AND (cells.strays <= cells.known / 10
            OR cells.stray_spellings = 1 AND 2 * cells.strays < cells.known) THEN
        cause := format('numbers or dates, but other text in %s of its %s cells',
                        cells.strays, cells.known);
        remedy := format('If that marks an unknown value, pass NULL=%L. Remove any row of units '
                         'or totals.', cells.commonest);
        example := cells.commonest;
    ELSIF cells.strays IS NULL AND cells.has_dates THEN
        BEGIN
            FOR example IN SELECT value FROM cell WHERE value ~ '[0-9]' ORDER BY value LOOP
                PERFORM example::timestamp;
            END LOOP;
        EXCEPTION WHEN data_exception THEN
            cause := 'an impossible date';
            remedy := 'Correct or empty that cell.';
        END;
    END IF;
END $$;

-- A few values do nearly as well as categories, so only more than ten stop the demo.
CREATE PROCEDURE point_out_misread(target name, options jsonb) LANGUAGE plpgsql AS $$
DECLARE
    fault record;
    message text;
    hint text;
BEGIN
    FOR fault IN SELECT name, m.* FROM (SELECT name FROM remaining WHERE type = 'text'::regtype
                                        OFFSET 0) r, misreading(name) m WHERE cause IS NOT NULL LOOP
        CONTINUE WHEN options -> 'categorical' ? fault.name
                      OR fault.name = target AND options ->> 'task' = 'classification';
        message := format('column "%s" has %s, such as "%s"', fault.name, fault.cause, fault.example);
        hint := format('%s To take it as text, pass OPTIONS=%L.', fault.remedy,
                       CASE WHEN fault.name = target THEN '{"task": "classification"}'
                            ELSE jsonb_build_object('categorical', ARRAY[fault.name]) END);
        IF fault.spellings > 10 THEN
            RAISE '%', message USING HINT = hint;
        END IF;
        RAISE NOTICE '%', message USING HINT = hint;
    END LOOP;
END $$;

-- As in a column of 950 and 1.234.
CREATE PROCEDURE point_out_thousands_points() LANGUAGE plpgsql AS $$
DECLARE
    candidate text;
    example numeric;
BEGIN
    FOR candidate IN SELECT name FROM remaining WHERE type = 'numeric'::regtype LOOP
        EXECUTE format('SELECT max(n) FILTER (WHERE scale(n) = 3)
                        FROM (SELECT abs(%I) FROM data) AS cells(n)
                        HAVING bool_and(n < 1000 AND (scale(n) = 0 OR scale(n) = 3 AND n >= 1))',
                       candidate) INTO example;
        CONTINUE WHEN example IS NULL;
        RAISE NOTICE 'column "%" has numbers such as %, whose point is read as a decimal point',
                     candidate, example USING HINT = 'If it separates thousands, remove it.';
    END LOOP;
END $$;

-- Training itself points out those that differ in letter case or spaces.
CREATE PROCEDURE point_out_look_alikes() LANGUAGE plpgsql AS $$
DECLARE
    candidate text;
    pair record;
BEGIN
    FOR candidate IN SELECT name FROM remaining WHERE type = 'text'::regtype LOOP
        FOR pair IN EXECUTE format(
            'SELECT min(%1$I) AS one, max(%1$I) AS other FROM data
             GROUP BY rtrim(normalize(%1$I, NFKC), ''.'') HAVING count(DISTINCT %1$I) > 1
             ORDER BY 1 LIMIT 1', candidate) LOOP
            RAISE NOTICE 'column "%" has values that differ only by Unicode form or a final period, '
                         'such as "%" and "%"', candidate, pair.one, pair.other
                USING HINT = 'They count as different. If they are not, spell them alike.';
        END LOOP;
    END LOOP;
END $$;

CALL leave_out_identifiers(:'target', :'options');
CALL point_out_misread(:'target', :'options');
CALL point_out_thousands_points();
CALL point_out_look_alikes();
