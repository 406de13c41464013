-- Prints the statements that load a file as it is. Its columns are named 1, 2, 3..., so that
-- COPY's errors give their position. Variables: columns, delimiter, null.
SELECT format(
    'CREATE TABLE csv_file (line bigint GENERATED ALWAYS AS IDENTITY, %s);
     COPY csv_file (%s) FROM STDIN (FORMAT csv, DELIMITER %L, NULL %L)',
    string_agg(format('%I text', n), ', ' ORDER BY n),
    string_agg(format('%I', n), ', ' ORDER BY n),
    :'delimiter', :'null')
FROM generate_series(1, :columns) n;
