# Passes over a local table while other connections interfere.
use strict;
use warnings;

use Servers;
use Test::More;

my $server = start_server('alone');
$server->safe_psql('postgres', 'CREATE EXTENSION decision_tree');
load_visits($server);

my $limit = q{SET decision_tree.memory_limit = '16MB'};
my $training = q{FROM pg_stat_activity WHERE query LIKE 'SET decision_tree%' AND backend_type = 'client backend'};

# Under early stopping so many rounds are only a cap, so the training lasts until it is signalled.
for my $signal (qw(cancel terminate)) {
    my $outcome = start_sql($server, qq{$limit; SELECT decision_tree.train('m', 'visits', 'grade',
        exclude => '{id}', algorithm => 'boosting', options => '{"trees": 100000, "early_stopping": 100000, "max_leaves": 2}')});
    wait_for($server, 'count(*) >= 3 FROM pg_ls_tmpdir()');
    run_sql($server, "SELECT pg_${signal}_backend(pid) $training");
    like($outcome->(), qr/due to (user request|administrator command)/, "a spooled training obeys pg_${signal}_backend");
    is_clean("pg_${signal}_backend", $server);
}

# A lock holds the training at one row, until the writer is done.
$server->safe_psql('postgres', q{CREATE FUNCTION may_go_on() RETURNS boolean LANGUAGE plpgsql STABLE PARALLEL SAFE
    AS $$ BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN true; END $$});
my $release = hold($server, 'SELECT pg_advisory_xact_lock(1)');
my $outcome = start_sql($server, "$limit; SELECT engine_for(2, 'SELECT * FROM visits WHERE id <> 5000 OR may_go_on()')");
wait_for($server, q{EXISTS (SELECT FROM pg_stat_activity WHERE wait_event = 'advisory')});
is(run_sql($server, qq{UPDATE visits SET grade = 'new', age = 500 WHERE id <= 2000;
    DELETE FROM visits WHERE id > 328000; SELECT count(*) $training}), '1', 'the writes come in mid-training');
$release->();
is($outcome->(), 'spool', 'and do not change the model');

# Each of 25 nested trainings has its threads running when the innermost source waits.
$server->safe_psql('postgres', q{CREATE FUNCTION nesting(levels integer) RETURNS boolean LANGUAGE plpgsql AS $$
    BEGIN
        RETURN CASE WHEN levels = 0 THEN may_go_on()
               ELSE decision_tree.fit(format('SELECT nesting(%s) AS y', levels - 1), 'y') IS NOT NULL END;
    END $$});
$release = hold($server, 'SELECT pg_advisory_xact_lock(1)');
$outcome = start_sql($server, 'SELECT nesting(25)');
wait_for($server, q{EXISTS (SELECT FROM pg_stat_activity WHERE wait_event = 'advisory')});
run_sql($server, q{SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'advisory'});
like($outcome->(), qr/terminating connection due to administrator command/, 'nested trainings are terminated');
$release->();
is_clean('that', $server);
has_not_crashed($server);

done_testing();
