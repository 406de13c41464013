-- Prints the statements that load a file as it is. Its columns are named 1, 2, 3..., so that
-- COPY's errors give their position. FORCE_NULL is for files that quote every field, empty ones too.
-- Variables: columns, delimiter, null.
SELECT format(
    'CREATE TABLE csv_file (line bigint GENERATED ALWAYS AS IDENTITY, %1$s);
     COPY csv_file (%2$s) FROM STDIN (FORMAT csv, DELIMITER %3$L, NULL %4$L, FORCE_NULL (%2$s))',
    string_agg(format('%I text', n), ', ' ORDER BY n),
    string_agg(format('%I', n), ', ' ORDER BY n),
    :'delimiter', :'null')
FROM generate_series(1, :columns) n;
