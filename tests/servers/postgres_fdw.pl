# Training on a table whose partitions lie on two other servers and on this one.
use strict;
use warnings;

use Servers;
use Test::More;

my $home = start_server('home');
my %shards = map { $_ => start_server($_) } qw(east west);
my ($east, $west) = @shards{qw(east west)};

$home->safe_psql('postgres', "CREATE EXTENSION decision_tree; CREATE EXTENSION postgres_fdw;
    CREATE TABLE sharded ($COLUMNS) PARTITION BY HASH (id);
    CREATE TABLE at_home PARTITION OF sharded FOR VALUES WITH (MODULUS 3, REMAINDER 0)");
load_visits($home);
my $remainder = 0;
my $admin = run_sql($home, 'SELECT current_user');
for my $name (sort keys %shards) {
    my $port = $shards{$name}->port;
    $remainder++;
    $shards{$name}->safe_psql('postgres', "CREATE EXTENSION decision_tree; CREATE TABLE part ($COLUMNS)");
    $home->safe_psql('postgres', "
        CREATE SERVER $name FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '$port',
            dbname 'postgres', extensions 'decision_tree', async_capable 'true', batch_size '1000', fetch_size '5000');
        CREATE USER MAPPING FOR PUBLIC SERVER $name OPTIONS (user '$admin', password_required 'false');
        CREATE FOREIGN TABLE at_$name PARTITION OF sharded FOR VALUES WITH (MODULUS 3, REMAINDER $remainder)
            SERVER $name OPTIONS (table_name 'part')");
}
$home->safe_psql('postgres', 'INSERT INTO sharded SELECT * FROM visits');

check_recipes($home, 'postgres_fdw');

# The shards take the features out of the containers themselves.
my $PACKED = 'id int, attrs jsonb, tags text[], v float8[], price money, grade text';
$_->safe_psql('postgres', "CREATE TABLE packed_part ($PACKED)") for $east, $west;
$home->safe_psql('postgres', qq{CREATE TABLE packed ($PACKED) PARTITION BY HASH (id);
    CREATE FOREIGN TABLE packed_east PARTITION OF packed FOR VALUES WITH (MODULUS 2, REMAINDER 0) SERVER east OPTIONS (table_name 'packed_part');
    CREATE FOREIGN TABLE packed_west PARTITION OF packed FOR VALUES WITH (MODULUS 2, REMAINDER 1) SERVER west OPTIONS (table_name 'packed_part');
    CREATE TABLE packed_copy AS SELECT id, jsonb_build_object('it''s', jsonb_build_object('age', age), 'day', day) AS attrs,
        ARRAY[city] AS tags, ARRAY[share] AS v, (id % 50)::money AS price, grade FROM visits;
    INSERT INTO packed SELECT * FROM packed_copy});
for my $recipe (q{'cart', options => '{"max_depth": 3, "prune": "none"}'}, q{'boosting', options => '{"trees": 2}'}) {
    my $fit = "decision_tree.fit('%s', 'grade', '{attrs, tags, v, price}', algorithm => $recipe)";
    is(run_sql($home, sprintf "SET client_min_messages = warning; CREATE TEMP TABLE kept AS SELECT $fit AS model;
        SELECT $fit = model, decision_tree.last_run() ->> 'engine' FROM kept", 'packed_copy', 'packed'),
        't|postgres_fdw', "containers give the model from memory: $recipe");
}

# Each shard's table becomes a view that waits for a lock, so that a test can hold it in mid-training.
for my $shard ($east, $west) {
    $shard->safe_psql('postgres', q{
        ALTER TABLE part RENAME TO stored;
        CREATE FUNCTION may_go_on() RETURNS boolean LANGUAGE plpgsql AS $$
        BEGIN
            PERFORM set_config('test.scans', coalesce(nullif(current_setting('test.scans', true), ''), '') || '.', false);
            IF length(current_setting('test.scans')) = 4 THEN
                PERFORM pg_advisory_xact_lock_shared(1);
            END IF;
            RETURN true;
        END $$;
        CREATE VIEW part AS SELECT * FROM stored WHERE (SELECT may_go_on())});
}
my $waiting = q{EXISTS (SELECT FROM pg_stat_activity WHERE wait_event = 'advisory')};

# Calls $meanwhile once both shards are held, which they can be only if they count at the same time.
sub interrupted {
    my ($sql, $meanwhile) = @_;
    my @releases = map { hold($_, 'SELECT pg_advisory_xact_lock(1)') } $east, $west;
    my $outcome = start_sql($home, $sql);
    wait_for($_, $waiting) for $east, $west;
    my $result = $meanwhile->($outcome);
    $_->() for @releases;
    return $result // $outcome->();
}

is(interrupted(q{SELECT engine_for(3, 'sharded')}, sub {
    $east->safe_psql('postgres', 'INSERT INTO stored SELECT * FROM stored LIMIT 5000; UPDATE stored SET id = -id WHERE ctid IN (SELECT ctid FROM stored ORDER BY ctid DESC LIMIT 5000)');
    $home->safe_psql('postgres', q{INSERT INTO sharded SELECT * FROM at_home WHERE id < 9000});
    return;
}), 'postgres_fdw', 'writes here and on a shard do not change the model');
$east->safe_psql('postgres', 'DELETE FROM stored WHERE id < 0');
$home->safe_psql('postgres', 'DELETE FROM at_home a USING at_home b WHERE a.id = b.id AND a.ctid > b.ctid');

like(interrupted($TRAIN, sub {
    cancel_training($home);
    my $error = $_[0]->();
    wait_for($_, "NOT $waiting") for $east, $west;
    return $error;
}), qr/canceling statement due to user request/, 'a cancel ends the queries on the shards');
is_clean('a cancel', $home, $east, $west);

like(interrupted($TRAIN, sub {
    $east->stop('immediate');
    my $error = $_[0]->();
    $east->start;
    return $error;
}), qr/ERROR:.*server closed the connection/s, 'a shard that stops is an error');
is_clean('a shard that stops', $home, $east, $west);

check_other_version($home, $west, $east);
$west->safe_psql('postgres', 'DROP EXTENSION decision_tree; DROP SCHEMA decision_tree');
streams($home, engine_for('sharded'), 'server west does not have the extension', 'a server without the extension');
streams($home, q{SELECT decision_tree.last_run() ->> 'engine' FROM decision_tree.fit('SELECT age, grade, 1 AS w FROM at_west', 'grade', weight => 'w')},
    'server west does not have the extension', 'the same when the last column is a constant');

# The planner takes a partition's bounds on trust, so its stray rows are not the source's.
$west->safe_psql('postgres', 'CREATE VIEW strays AS SELECT id, 0 AS side, age, grade FROM stored');
$east->safe_psql('postgres', q{CREATE TYPE level AS ENUM ('low', 'mid', 'high');
    CREATE VIEW sided AS SELECT id, 1 AS side, age, grade::level FROM stored});
$home->safe_psql('postgres', q{CREATE TABLE sides (id int, side int, age int, grade text) PARTITION BY LIST (side);
    CREATE TABLE side_0 PARTITION OF sides FOR VALUES IN (0); INSERT INTO side_0 SELECT id, 0, age, grade FROM at_home;
    CREATE FOREIGN TABLE side_1 PARTITION OF sides FOR VALUES IN (1) SERVER east OPTIONS (table_name 'sided');
    CREATE FOREIGN TABLE side_2 PARTITION OF sides FOR VALUES IN (2) SERVER west OPTIONS (table_name 'strays');
    CREATE TYPE level AS ENUM ('low', 'mid', 'high');
    CREATE FOREIGN TABLE with_enum (age int, grade level) SERVER east OPTIONS (table_name 'sided')});
for ([ 'side = 0', 'memory' ], [ 'side < 2', 'postgres_fdw' ]) {
    my ($condition, $engine) = @$_;
    is(run_sql($home, qq{CREATE TEMP TABLE copied AS SELECT age, grade FROM sides WHERE $condition;
        SELECT decision_tree.fit('copied', 'grade') = decision_tree.fit('SELECT age, grade FROM sides WHERE $condition ORDER BY age', 'grade'),
               decision_tree.last_run() ->> 'engine'}), "t|$engine", "$condition leaves out the pruned partitions");
}
streams($home, q{SELECT decision_tree.last_run() ->> 'engine' FROM decision_tree.fit('with_enum', 'grade')},
    'postgres_fdw cannot send column "grade" to server east', 'a column of a type of its own');

$west->safe_psql('postgres', 'CREATE EXTENSION decision_tree');
streams($home, engine_for('sharded', 'BEGIN; ALTER SERVER east OPTIONS (DROP extensions)'), 'the counting cannot be sent to server east', 'a server without the option');
streams($home, engine_for('SELECT s.* FROM sharded s JOIN recipes ON number = 1', q{SET decision_tree.memory_limit = '16MB'}), 'the source is more than a selection', 'a join, beyond memory');
streams($home, q{SELECT decision_tree.last_run() ->> 'engine' FROM decision_tree.fit('SELECT age, grade FROM sharded WHERE id < 100', 'grade')}, 'a small table', 'a small table');
streams($home, q{SELECT CASE WHEN count(DISTINCT follow((0, 'forest', 'grade', NULL, '{"trees": 1, "max_depth": 4, "max_bins": 0}'), source)) = 1 THEN 'memory' END
    FROM unnest('{visits, sharded}'::text[]) source}, 'searching every cut', 'an ensemble without bins');

# A role's setting reaches the shard's new connections.
$east->safe_psql('postgres', "ALTER ROLE CURRENT_USER SET decision_tree.memory_limit = '5MB'");
streams($home, q{SELECT CASE WHEN count(DISTINCT follow((0, 'forest', 'amount', 'weight', '{"trees": 1, "max_depth": 4}'), source)) = 1
    THEN decision_tree.last_run() ->> 'engine' END FROM unnest('{visits, sharded}'::text[]) source}, 'the shards have too little memory', 'an ensemble whose shard lacks the memory');
$east->safe_psql('postgres', 'ALTER ROLE CURRENT_USER RESET ALL');
like(run_sql($home, engine_for('sharded', 'BEGIN; ALTER SERVER east OPTIONS (DROP async_capable); ALTER SERVER west OPTIONS (DROP async_capable)')),
    qr/^postgres_fdw.*count one after another/s, 'servers that are not asynchronous get a notice');

$home->safe_psql('postgres', 'CREATE ROLE analyst; GRANT SELECT ON recipes, in_memory, at_home, at_east, at_west TO analyst');
like(run_sql($home, engine_for('sharded', 'SET ROLE analyst')), qr/permission denied for table sharded/, 'the partitions are not enough');
$home->safe_psql('postgres', 'GRANT SELECT (share, age, balance, day, is_member, city, shop, grade) ON sharded TO analyst');
like(run_sql($home, engine_for('sharded', 'SET ROLE analyst')), qr/permission denied for table sharded/, 'nor are some of the columns');
$home->safe_psql('postgres', 'GRANT SELECT (weight) ON sharded TO analyst');
is(run_sql($home, engine_for('sharded', 'SET ROLE analyst')), 'postgres_fdw', 'the columns that are read are enough');
streams($home, engine_for('sharded', 'BEGIN; REVOKE SELECT ON at_west FROM analyst; SET ROLE analyst'), 'this role may not read all of partition public.at_west', 'the parent alone');
streams($home, engine_for('sharded', 'BEGIN; ALTER TABLE at_home ENABLE ROW LEVEL SECURITY; SET ROLE analyst'), 'this role may not read all of partition public.at_home', "a partition's own policies");
check_policy($home, 'BEGIN; ALTER TABLE sharded ENABLE ROW LEVEL SECURITY;
    CREATE POLICY members ON sharded USING (is_member);');

$east->safe_psql('postgres', 'DROP VIEW part; CREATE VIEW part AS SELECT id, share::real, age, balance, day, is_member, city, shop, weight, amount, grade FROM stored');
like(run_sql($home, $TRAIN), qr/column "share" has type real on a shard, but double precision where/, 'a column of another type is an error');

done_testing();
