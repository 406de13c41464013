# A table that is truncated or rewritten looks empty to a snapshot from before its lock. Whatever
# waits for such a table must see the rows that a waiting SELECT sees.

setup
{
    SET client_min_messages = warning;
    CREATE TABLE parent (part integer, x integer, y boolean) PARTITION BY LIST (part);
    CREATE TABLE p1 PARTITION OF parent FOR VALUES IN (1);
    CREATE TABLE p2 PARTITION OF parent FOR VALUES IN (2);
    CREATE TABLE plain AS SELECT 1 + i % 2 AS part, i AS x, i > 100 AS y FROM generate_series(1, 200) i;
    INSERT INTO parent TABLE plain;
    SELECT FROM decision_tree.train('m', 'plain', 'y');
    CREATE TABLE kept AS TABLE decision_tree.models;
}

teardown
{
    DROP TABLE parent, plain, kept;
    TRUNCATE decision_tree.models;
}

session loader
setup { BEGIN; }
step reload_partition { TRUNCATE p1; INSERT INTO p1 SELECT * FROM plain WHERE part = 1; }
step rewrite_table { ALTER TABLE plain ALTER x TYPE bigint; }
step reload_store { TRUNCATE decision_tree.models; INSERT INTO decision_tree.models TABLE kept; }
step empty_store { TRUNCATE decision_tree.models; }
step commit { COMMIT; }

session reader
setup { SET client_min_messages = warning; }
step count { SELECT count(*) FROM parent; }
step train_parent { SELECT row_count FROM decision_tree.train('n', 'parent', 'y'); }
step train_query { SELECT row_count FROM decision_tree.train('n', 'SELECT x, y FROM parent WHERE x > 0', 'y'); }
step train_plain { SELECT row_count FROM decision_tree.train('n', 'plain', 'y'); }
step judge_parent { SELECT sum(count) FROM decision_tree.confusion_matrix('m', 'parent'); }
step rank_plain { SELECT threshold FROM decision_tree.rank_features('plain', 'y', ARRAY['x']); }
step predict { SELECT decision_tree.predict('m', jsonb_build_object('x', 150)); }
step old_version { SELECT decision_tree.model('m', 9); }
step predict_in_workers
{
    SET parallel_setup_cost = 0;
    SET parallel_tuple_cost = 0;
    SET min_parallel_table_scan_size = 0;
    SELECT count(*) FROM plain p WHERE decision_tree.predict('m', p) = y::text;
    RESET parallel_setup_cost;
    RESET parallel_tuple_cost;
    RESET min_parallel_table_scan_size;
}
step repeatable { BEGIN ISOLATION LEVEL REPEATABLE READ; }
step end { ROLLBACK; }

permutation reload_partition count commit
permutation reload_partition train_parent commit
permutation reload_partition train_query commit
permutation reload_partition judge_parent commit
permutation rewrite_table train_plain commit
permutation rewrite_table rank_plain commit
permutation reload_store predict commit
permutation reload_store predict_in_workers commit
permutation reload_store judge_parent commit
permutation reload_store old_version commit
permutation empty_store predict commit

# A transaction that keeps its snapshot cannot see the new store, and is told to try again.
permutation reload_store repeatable predict commit end
