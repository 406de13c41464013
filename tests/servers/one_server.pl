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

for my $signal (qw(cancel terminate)) {
    my $outcome = start_sql($server, qq{$limit; SELECT decision_tree.train('m', 'visits', 'grade',
        exclude => '{id}', algorithm => 'boosting', options => '{"trees": 200}')});
    wait_for($server, 'count(*) = 3 FROM pg_ls_tmpdir()');
    run_sql($server, "SELECT pg_${signal}_backend(pid) $training");
    like($outcome->(), qr/due to (user request|administrator command)/, "a spooled training obeys pg_${signal}_backend");
    is_clean("pg_${signal}_backend", $server);
}

# The writer starts once a pass has, and is done while passes still run.
my $outcome = start_sql($server, "$limit; SELECT engine_for(2, 'visits')");
wait_for($server, q{EXISTS (SELECT FROM pg_stat_activity WHERE backend_type = 'parallel worker')});
is(run_sql($server, qq{UPDATE visits SET grade = 'new', age = 500 WHERE id <= 2000;
    DELETE FROM visits WHERE id > 328000; SELECT count(*) $training}), '1', 'the writes come in mid-training');
is($outcome->(), 'passes', 'and do not change the model');

done_testing();
