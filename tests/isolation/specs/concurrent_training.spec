# Connections that train, use and drop one name at the same time.

setup
{
    CREATE TABLE old AS SELECT 'old' AS y, 1 AS x FROM generate_series(1, 2);
    CREATE TABLE new AS SELECT 'new' AS y, 1 AS x FROM generate_series(1, 2);
    SET client_min_messages = warning;
    SELECT version FROM decision_tree.train('m', 'old', 'y');
}

teardown
{
    DROP TABLE old, new;
    TRUNCATE decision_tree.models;
}

session first
setup { SET client_min_messages = warning; BEGIN; }
step train_1 { SELECT version FROM decision_tree.train('m', 'new', 'y'); }
step drop_1 { SELECT decision_tree.drop_model('m'); }
step commit_1 { COMMIT; }
step rollback_1 { ROLLBACK; }

session second
setup { SET client_min_messages = warning; }
step repeatable_2 { BEGIN ISOLATION LEVEL REPEATABLE READ; }
step train_2 { SELECT version FROM decision_tree.train('m', 'new', 'y'); }
step predict_2 { SELECT decision_tree.predict('m', jsonb_build_object('x', 1)); }
step commit_2 { COMMIT; }

# The second waits, and then takes the next version, or the one that was given up.
permutation train_1 train_2 commit_1
permutation train_1 train_2 rollback_1

# With a snapshot that cannot see the first's version, it must try again.
permutation repeatable_2 train_1 train_2 commit_1 commit_2

# Predictions never wait, and follow the snapshot.
permutation train_1 predict_2 commit_1 predict_2
permutation repeatable_2 predict_2 train_1 commit_1 predict_2 commit_2 predict_2
permutation repeatable_2 predict_2 drop_1 commit_1 predict_2 commit_2 predict_2
