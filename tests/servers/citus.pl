# Training and predicting on a Citus coordinator with two workers.
use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Servers;
use Test::More;

my ($libraries) = run_command([ 'pg_config', '--pkglibdir' ]);
plan skip_all => 'Citus is not installed' unless -f "$libraries/citus.so";

my ($home, $east, $west) = map { start_server($_, "shared_preload_libraries = 'citus'\nmax_connections = 100") } qw(coordinator east west);
$_->safe_psql('postgres', 'CREATE EXTENSION citus') for $home, $east, $west;
$home->safe_psql('postgres', sprintf "SELECT citus_set_coordinator_host('127.0.0.1', %d),
    citus_add_node('127.0.0.1', %d), citus_add_node('127.0.0.1', %d); CREATE EXTENSION decision_tree", map { $_->port } $home, $east, $west);
load_visits($home);
$home->safe_psql('postgres', "CREATE TABLE sharded ($COLUMNS);
    SELECT create_distributed_table('sharded', 'id', shard_count => 4); INSERT INTO sharded SELECT * FROM visits");

{
    local @ENV{qw(PGHOST PGPORT)} = ($home->host, $home->port);
    command_ok([ 'scripts/check-examples', 'docs/citus.md' ], 'the examples of the docs');
}

check_recipes($home, 'citus');

streams($home, engine_for('SELECT s.* FROM sharded s JOIN sharded USING (id)'), 'the source is more than a selection', 'a join');
streams($home, engine_for('sharded', 'BEGIN; DELETE FROM sharded WHERE id = 7; INSERT INTO sharded SELECT * FROM visits WHERE id = 7'),
    'this transaction has written to a table of Citus', 'a table that the transaction has written to');

# Of 110,000 rows, the transaction deletes 1,000 in ways that do not name the table that it trains on.
$home->safe_psql('postgres', q{
    CREATE TABLE kinds (kind integer PRIMARY KEY); SELECT create_reference_table('kinds'); INSERT INTO kinds VALUES (0), (1);
    CREATE TABLE parted (id integer, kind integer REFERENCES kinds ON DELETE CASCADE, y boolean) PARTITION BY LIST (kind);
    CREATE TABLE parted_0 PARTITION OF parted FOR VALUES IN (0);
    CREATE TABLE parted_1 PARTITION OF parted FOR VALUES IN (1);
    SELECT create_distributed_table('parted', 'id', shard_count => 2, colocate_with => 'none');
    INSERT INTO parted SELECT i, (i <= 1000)::integer, i % 2 = 0 FROM generate_series(1, 110000) i});
my $rows = q{SET client_min_messages = warning; SELECT row_count FROM decision_tree.train('p', 'parted', 'y', '{kind}')};
is(run_sql($home, "BEGIN; DELETE FROM parted_1; $rows"), '109000', 'a write to a partition is seen');
is(run_sql($home, "BEGIN; DELETE FROM kinds WHERE kind = 1; $rows"), '109000', 'so is one through a foreign key');
is(run_sql($home, "BEGIN; $rows; SELECT decision_tree.last_run() ->> 'engine'; DELETE FROM parted_1 WHERE id = 1 RETURNING id"),
    "110000\ncitus\n1", 'a transaction may write after a training');
like(run_sql($home, qq{BEGIN; UPDATE pg_dist_placement SET shardstate = 3
        WHERE shardid = (SELECT min(shardid) FROM pg_dist_shard WHERE logicalrelid = 'parted'::regclass); $rows}),
    qr/ERROR:  1 of the 2 shards of table "parted" answered/, 'a shard without an active placement is an error');

$home->safe_psql('postgres', 'CREATE ROLE analyst LOGIN; GRANT SELECT ON recipes, in_memory TO analyst');
like(run_sql($home, engine_for('sharded', 'SET ROLE analyst')), qr/permission denied for table sharded/, 'it takes SELECT');
$home->safe_psql('postgres', 'GRANT SELECT ON sharded TO analyst');
is(run_sql($home, engine_for('sharded', 'SET ROLE analyst')), 'citus', 'and no more');
$home->safe_psql('postgres', 'ALTER TABLE sharded ENABLE ROW LEVEL SECURITY; CREATE POLICY members ON sharded USING (is_member)');
check_policy($home, '');
$home->safe_psql('postgres', 'ALTER TABLE sharded DISABLE ROW LEVEL SECURITY');

sub agrees {
    my ($query, $name) = @_;
    my ($local, $distributed) = map { scalar run_sql($home, sprintf "SET max_parallel_workers_per_gather = 0; $query", $_) } qw(visits sharded);
    die "$name: $local" if $local =~ /ERROR|^$/;
    is($distributed, $local, $name);
}
agrees('SELECT decision_tree.class_counts(grade, weight), decision_tree.frequency_table(city, grade) FROM %s', 'the counting aggregates');
agrees('SELECT decision_tree.merge_frequencies(f) FROM (SELECT decision_tree.frequency_table(age, grade) f FROM %s WHERE id < 500 GROUP BY id) g', 'their merging');
agrees(q{SELECT decision_tree.fit_agg(t.*, 'grade', 'cart', '{"max_depth": 2, "features": ["age", "city"]}') FROM %s t GROUP BY is_member ORDER BY is_member}, 'fit_agg');

$home->safe_psql('postgres', q{SELECT decision_tree.save('kept', model) FROM in_memory WHERE number = 3;
    CREATE SCHEMA everywhere; SELECT decision_tree.create_store('everywhere');
    SELECT create_reference_table('everywhere.models');
    SELECT decision_tree.save('everywhere.kept', decision_tree.model('kept'))});
for my $model (q{(SELECT decision_tree.model('kept'))}, q{'everywhere.kept'}) {
    my $query = "SELECT decision_tree.predict($model, t.*) AS p, count(*) FROM %s t WHERE decision_tree.predict($model, t.*) = grade GROUP BY 1 ORDER BY 1";
    agrees($query, "predicting with $model");
    like(run_sql($home, sprintf "EXPLAIN $query", 'sharded'), qr/Seq Scan on sharded_\d+ t[^\n]*\n *Filter: \(decision_tree.predict/, 'which the workers do');
}
like(run_sql($home, q{SELECT count(decision_tree.predict('kept', t.*)) FROM sharded t}), qr/A Citus worker looks in its own store/, "a name in the coordinator's store gets a hint");

# A worker calls gate() for each of its shards in each pass. From its ninth call on, that waits for a lock.
$home->safe_psql('postgres', q{CREATE FUNCTION gate() RETURNS boolean LANGUAGE plpgsql IMMUTABLE AS $$
    BEGIN
        IF to_regclass('public.scans') IS NOT NULL THEN
            PERFORM pg_advisory_xact_lock_shared(1) WHERE nextval('public.scans') > 8;
        END IF;
        RETURN true;
    END $$});
$_->safe_psql('postgres', 'SET citus.enable_ddl_propagation = off; CREATE SEQUENCE scans') for $east, $west;

# Holds the training in a later pass, and calls $meanwhile. An ensemble is held after its sketches.
sub interrupted {
    my ($meanwhile, $ensemble) = @_;
    $_->safe_psql('postgres', sprintf q{SELECT setval('scans', %d, false)}, $ensemble ? 7 : 1) for $east, $west;
    my @releases = map { hold($_, 'SELECT pg_advisory_xact_lock(1)') } $east, $west;
    my $outcome = start_sql($home, ($ensemble // $TRAIN) =~ s/'sharded'/'SELECT * FROM sharded WHERE gate()'/r);
    my $counting = q{FROM pg_stat_activity WHERE query LIKE 'SELECT encode(decision_tree.pass%'};
    wait_for($_, "EXISTS (SELECT $counting AND wait_event = 'advisory')") for $east, $west;
    my $result = $meanwhile->($outcome, "NOT EXISTS (SELECT $counting)");
    $_->() for @releases;
    return $result // $outcome->();
}

like(interrupted(sub {
    my ($outcome, $is_idle) = @_;
    cancel_training($home);
    my $error = $outcome->();
    wait_for($_, $is_idle) for $east, $west;
    return $error;
}), qr/canceling statement due to user request/, 'a cancel ends the queries on the workers');
is_clean('a cancel', $home, $east, $west);

like(interrupted(sub { $east->stop('immediate'); $east->start; return; }), qr/ERROR:  shard \d+ failed/, 'a worker that stops is an error');
is_clean('a worker that stops', $home, $east, $west);

like(interrupted(sub { $home->safe_psql('postgres', q{UPDATE sharded SET grade = 'low' WHERE id < 2000 AND grade = 'high'}); return; }),
    qr/the source's rows changed between two passes/, 'changed rows are an error');
is_clean('changed rows', $home, $east, $west);
$home->safe_psql('postgres', 'DELETE FROM sharded WHERE id < 2000; INSERT INTO sharded SELECT * FROM visits WHERE id < 2000');

my $forest = q{SELECT decision_tree.last_run() ->> 'engine' FROM decision_tree.fit('sharded', 'grade', '{age, city}',
    algorithm => 'forest', options => '{"trees": 1, "max_depth": 4}')};
like(interrupted(sub { $east->stop('immediate'); $east->start; return; }, $forest), qr/ERROR:  shard \d+ failed/,
    'a worker that stops while it bins is an error');
is_clean('a worker that stops while it bins', $home, $east, $west);

# A role's setting reaches a worker's new connections.
my $alter_role = 'SET citus.enable_ddl_propagation = off; ALTER ROLE CURRENT_USER';
$east->safe_psql('postgres', "$alter_role SET decision_tree.memory_limit = '3MB'");
streams($home, q{SELECT CASE WHEN count(DISTINCT follow((0, 'forest', 'amount', 'weight', '{"trees": 1, "max_depth": 4}'), source)) = 1
    THEN decision_tree.last_run() ->> 'engine' END FROM unnest('{visits, sharded}'::text[]) source}, 'the shards have too little memory', 'an ensemble whose worker lacks the memory');
$east->safe_psql('postgres', "$alter_role RESET ALL");

check_other_version($home, $west, $east);
$west->safe_psql('postgres', q{UPDATE pg_extension SET extname = 'another' WHERE extname = 'decision_tree'});
streams($home, engine_for('sharded'), 'a worker does not have the extension', 'a worker without the extension');

done_testing();
