-- Makes the table "left_out" of the columns not to learn from, and points out columns that just
-- failed to be numbers, and values that look alike.
-- Variables: target, exclude, options.

CREATE TABLE left_out (name name PRIMARY KEY);

CREATE PROCEDURE leave_out_listed(list text, target name) LANGUAGE plpgsql AS $$
DECLARE
    item text;
    listed name;
BEGIN
    FOREACH item IN ARRAY string_to_array(list, ',') LOOP
        CONTINUE WHEN btrim(item) = '';
        SELECT name INTO listed FROM header WHERE btrim(name)::name = btrim(item)::name
        ORDER BY name = item::name DESC;
        IF listed IS NULL THEN
            RAISE 'EXCLUDE names "%", which is not in the header', btrim(item)
                USING HINT = format('List some of %s, with commas between.', (
                    SELECT string_agg(format('"%s"', name), ', ' ORDER BY position)
                    FROM header WHERE name <> target));
        ELSIF listed = target THEN
            RAISE 'EXCLUDE names "%", which is the TARGET', listed
                USING HINT = 'Take it out of EXCLUDE.';
        END IF;
        INSERT INTO left_out VALUES (listed) ON CONFLICT DO NOTHING;
    END LOOP;
END $$;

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
                     WHERE type = 'bigint'::regtype AND name ~* '(^|_)id$' AND name <> target LOOP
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

-- The stray cells are few if they are at most a tenth, or are a minority with one spelling.
CREATE PROCEDURE point_out_stray_text() LANGUAGE plpgsql AS $$
DECLARE
    number CONSTANT text := '^\s*[-+]?(([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?|nan|inf(inity)?)\s*$';
    candidate text;
    cells record;
BEGIN
    FOR candidate IN SELECT name FROM remaining WHERE type = 'text'::regtype LOOP
        EXECUTE format('SELECT count(cell) AS known, count(stray) AS strays,
                               count(DISTINCT stray) AS spellings,
                               mode() WITHIN GROUP (ORDER BY stray) AS commonest
                        FROM (SELECT %1$I, CASE WHEN %1$I !~* $1 THEN %1$I END FROM data)
                            AS cells(cell, stray)', candidate) INTO cells USING number;
        CONTINUE WHEN NOT (cells.strays BETWEEN 1 AND cells.known / 10
                           OR cells.spellings = 1 AND 2 * cells.strays < cells.known);
        RAISE NOTICE 'column "%" is text only because of % of its % cells, such as "%"',
                     candidate, cells.strays, cells.known, cells.commonest
            USING HINT = format('If that marks an unknown value, pass NULL=%L.', cells.commonest);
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

CALL leave_out_listed(:'exclude', :'target');
CALL leave_out_identifiers(:'target', :'options');
CALL point_out_stray_text();
CALL point_out_look_alikes();
