-- What `make sharded-demo` runs: a table on two servers, and a training on a third that never sees
-- its rows. The shards listen on the ports 5433 and 5434 of this server's host.

\set coordinator :PORT
\set shard_setup 'CREATE EXTENSION decision_tree; CREATE TABLE orders (id int, amount float8, items int, channel text, late boolean)'
\connect - - - 5433
:shard_setup;
\connect - - - 5434
:shard_setup;
\connect - - - :coordinator

CREATE EXTENSION decision_tree;
CREATE EXTENSION postgres_fdw;

-- "extensions" lets the counting travel to a server, and "async_capable" lets all count at once.
CREATE SERVER east FOREIGN DATA WRAPPER postgres_fdw OPTIONS (
    host :'HOST', port '5433', extensions 'decision_tree', async_capable 'true', batch_size '1000');
CREATE SERVER west FOREIGN DATA WRAPPER postgres_fdw OPTIONS (
    host :'HOST', port '5434', extensions 'decision_tree', async_capable 'true', batch_size '1000');
CREATE USER MAPPING FOR CURRENT_USER SERVER east;
CREATE USER MAPPING FOR CURRENT_USER SERVER west;

CREATE TABLE orders (id int, amount float8, items int, channel text, late boolean)
    PARTITION BY HASH (id);
CREATE FOREIGN TABLE orders_east PARTITION OF orders FOR VALUES WITH (MODULUS 2, REMAINDER 0)
    SERVER east OPTIONS (table_name 'orders');
CREATE FOREIGN TABLE orders_west PARTITION OF orders FOR VALUES WITH (MODULUS 2, REMAINDER 1)
    SERVER west OPTIONS (table_name 'orders');

-- Large orders by phone, and any of many items, tend to be late.
INSERT INTO orders
SELECT *, random() < CASE WHEN items > 8 OR channel = 'phone' AND amount > 300 THEN 0.8 ELSE 0.1 END
FROM (SELECT id, round(random() * 500) AS amount, 1 + floor(random() * 10) AS items,
             (ARRAY['shop', 'web', 'phone'])[1 + floor(random() * 3)] AS channel
      FROM generate_series(1, 300000) id) drawn;

SELECT row_count, leaves, metric, score
FROM decision_tree.train('late', source => 'orders', target => 'late', exclude => '{id}');

SELECT decision_tree.show('late');

SELECT run ->> 'engine' AS engine, run -> 'passes' AS passes,
       pg_size_pretty((run ->> 'bytes')::bigint) AS received
FROM decision_tree.last_run() run;
