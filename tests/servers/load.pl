# Sixteen clients predict while others retrain, roll back and drop: for some ten minutes under SLOW=1.
use strict;
use warnings;

use List::Util qw(max);
use PostgreSQL::Test::Utils;
use Servers;
use Test::More;

# Each predicting client meets so many models. Half of them are enough to fill its cache.
my $models = $SLOW ? 10_000 : 200;
my $server = start_server('loaded', "max_connections = 40\nshared_buffers = 64MB");

# Each model's classes carry a number of its own, so a stale one gives a wrong answer. A model of many
# steps is stored out of line, and one of few within its row.
$server->safe_psql('postgres', q{
    CREATE EXTENSION decision_tree;
    CREATE TABLE points AS SELECT x FROM generate_series(0, 199) x;
    CREATE SEQUENCE generation;
    CREATE TABLE trained (version integer, generation bigint, step integer);
    CREATE UNLOGGED TABLE met (pid integer, class text, PRIMARY KEY (pid, class));
    CREATE FUNCTION retrain(model_name text, step integer) RETURNS void LANGUAGE sql AS $$
        INSERT INTO trained
        SELECT version, generation, step
        FROM nextval('generation') generation,
             decision_tree.train(model_name, format('SELECT x, %s || '':'' || x / %s %% 2 AS y FROM points', generation, step),
                                 'y', algorithm => 'id3') $$;
    CREATE FUNCTION drop_version(dropped integer) RETURNS void LANGUAGE sql AS $$
        SELECT decision_tree.drop_model('m', dropped); DELETE FROM trained WHERE version = dropped $$;
    CREATE VIEW expected AS
    SELECT x, generation || ':' || x / step % 2 AS y FROM points, (TABLE trained ORDER BY version DESC LIMIT 1) newest;
    CREATE FUNCTION in_plpgsql(x integer) RETURNS text LANGUAGE plpgsql STABLE
        AS $$ BEGIN RETURN decision_tree.predict('m', jsonb_build_object('x', x)); END $$;
    SELECT retrain('m', 100)});

# A wrong answer divides by zero, which ends its client.
my $check = 'SELECT 1 / (count(*) = %s)::int FROM expected e WHERE x %s AND y = %s;';
my %scripts = (
    predict => [
        sprintf($check, 200, '>= 0', q{decision_tree.predict('m', e.*)}),
        sprintf($check, 200, '>= 0', q{decision_tree.predict((SELECT decision_tree.model('m')), e.*)}),
        "\\set x random(0, 199)\n" . sprintf($check, 1, '= :x', 'in_plpgsql(x)'),
        'INSERT INTO met VALUES (pg_backend_pid(), in_plpgsql(0)) ON CONFLICT DO NOTHING;' ],
    retrain => [
        "\\set step random(0, 1) * 97 + 3\nSELECT retrain('m', :step);",
        "BEGIN;\nSELECT retrain('m', 7);\n" . sprintf($check, 1, '= 9', 'in_plpgsql(x)') . "\nROLLBACK;" ],
    drop => [
        'SELECT drop_version(max(version)) FROM trained HAVING count(*) > 1;',
        'SELECT drop_version(version) FROM (SELECT version FROM trained ORDER BY version DESC OFFSET 5) old;',
        'VACUUM decision_tree.models, trained;' ]);
my %clients = (predict => [qw(-c 16 -M prepared)], retrain => [qw(-c 3 -R 60)], drop => [qw(-c 1 -R 20)]);

# They run until they are told to stop.
my (%runs, %reports);
for my $job (sort keys %scripts) {
    my @files = map { append_to_file("$job$_.sql", "$scripts{$job}[$_]\n"); ('-f', "$job$_.sql") } 0 .. $#{ $scripts{$job} };
    local $ENV{PGAPPNAME} = $job;
    $runs{$job} = IPC::Run::start([ 'pgbench', '-n', '-T', 1_000_000, @{ $clients{$job} }, @files, $server->connstr('postgres') ],
        '>&', \$reports{$job});
}

# The private memory of the largest predicting backend, in kB, once each has met so many models.
# A client that has failed never will, and its error ends the wait.
sub memory_after {
    my ($count) = @_;
    for my $step (1 .. $count / 100) {
        wait_until("each client has met ${step}00 models", sub {
            slurp_file($server->logfile) =~ /ERROR|FATAL|PANIC|terminated by signal/
                || run_sql($server, "SELECT count(*) FROM (SELECT FROM met GROUP BY pid HAVING count(*) >= ${step}00) clients") eq '16';
        });
    }
    return max 0, run_sql($server, q{SELECT pg_read_file('/proc/' || pid || '/status', 0, 65536, true)
        FROM pg_stat_activity WHERE application_name = 'predict'}) =~ /RssAnon:\s*(\d+)/g;
}
my ($warm, $last) = map { memory_after($_) } $models / 2, $models;

# This is how pgbench's own timer ends a run.
$_->signal('ALRM') for values %runs;
for my $job (sort keys %runs) {
    ok($runs{$job}->finish, "the clients that $job meet no error") or diag $reports{$job};
    note "$job: ", $reports{$job} =~ /actually processed: (\d+)/, ' transactions';
}
ok($last > 0 && $last < $warm + 1024, "memory is flat: $warm kB half way, and $last kB at the end");
is(run_sql($server, 'SELECT count(*) = count(DISTINCT version) AND array_agg(version ORDER BY version)
    = ARRAY(SELECT version FROM decision_tree.models ORDER BY 1) FROM trained'), 't', 'each training got a version of its own');
has_not_crashed($server);

done_testing();
