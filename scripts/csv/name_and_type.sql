-- Makes the view "data" over csv_file, with the header's names and with numbers as numbers.
-- Variables: target, null.

CREATE FUNCTION narrowest_type(column_number text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    candidate text;
BEGIN
    FOREACH candidate IN ARRAY ARRAY['bigint', 'double precision'] LOOP
        BEGIN
            EXECUTE format('SELECT count(%I::%s) FROM csv_file WHERE line > 1',
                           column_number, candidate);
            RETURN candidate;
        EXCEPTION WHEN data_exception THEN
            CONTINUE;
        END;
    END LOOP;
    RETURN 'text';
END $$;

-- COPY read a name that is spelled like the NULL marker as NULL. The cast cuts long names as
-- PostgreSQL will, so that those that then clash are found.
CREATE TABLE header AS
SELECT key::int AS position, coalesce(value, :'null')::name AS name
FROM csv_file, jsonb_each_text(to_jsonb(csv_file) - 'line')
WHERE line = 1;

CREATE PROCEDURE check_header(target name) LANGUAGE plpgsql AS $$
DECLARE
    fault record;
BEGIN
    FOR fault IN SELECT position FROM header WHERE btrim(name) = '' ORDER BY position LOOP
        RAISE 'column % has no name in the header', fault.position
            USING HINT = 'Name it in the first line of the file, or remove the column.';
    END LOOP;
    FOR fault IN SELECT name, string_agg(position::text, ', ' ORDER BY position) AS positions
                 FROM header GROUP BY name HAVING count(*) > 1 ORDER BY min(position) LOOP
        RAISE 'columns % have the same name, "%"', fault.positions, fault.name
            USING HINT = 'The first line must be a header whose names differ within 63 bytes.';
    END LOOP;
    IF target NOT IN (SELECT name FROM header) THEN
        RAISE 'TARGET "%" is not in the header', target
            USING HINT = format('Set TARGET to one of %s.', (
                SELECT string_agg(format('"%s"', name), ', ' ORDER BY position) FROM header));
    END IF;
    IF NOT EXISTS (SELECT FROM csv_file WHERE line > 1) THEN
        RAISE 'the file has a header but no rows' USING HINT = 'Add the rows to learn from.';
    END IF;
END $$;

CALL check_header(:'target');

-- A view, because a table cannot have a column called xmin or xmax.
SELECT format('CREATE VIEW data AS SELECT %s FROM csv_file WHERE line > 1',
              string_agg(format('%I::%s AS %I', position, narrowest_type(position::text), name),
                         ', ' ORDER BY position))
FROM header \gexec
