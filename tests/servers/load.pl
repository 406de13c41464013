# Sixteen clients predict while others retrain, roll back and drop: for ten minutes under SLOW=1.
use strict;
use warnings;

use List::Util qw(max);
use PostgreSQL::Test::Utils;
use Servers;
use Test::More;

my $seconds = $SLOW ? 600 : 12;
my $server = start_server('loaded', "max_connections = 40\nshared_buffers = 64MB");

# Each model's classes carry a number of its own, so a stale one gives a wrong answer. A model of many
# steps is stored out of line, and one of few within its row.
$server->safe_psql('postgres', q{
    CREATE EXTENSION decision_tree;
    CREATE TABLE points AS SELECT x FROM generate_series(0, 199) x;
    CREATE SEQUENCE generation;
    CREATE TABLE trained (version integer, generation bigint, step integer);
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
        "\\set x random(0, 199)\n" . sprintf($check, 1, '= :x', 'in_plpgsql(x)') ],
    retrain => [
        "\\set step random(0, 1) * 97 + 3\nSELECT retrain('m', :step);",
        "BEGIN;\nSELECT retrain('m', 7);\n" . sprintf($check, 1, '= 9', 'in_plpgsql(x)') . "\nROLLBACK;" ],
    drop => [
        'SELECT drop_version(max(version)) FROM trained HAVING count(*) > 1;',
        'SELECT drop_version(version) FROM (SELECT version FROM trained ORDER BY version DESC OFFSET 5) old;',
        'VACUUM decision_tree.models, trained;' ]);
my %clients = (predict => [qw(-c 16 -M prepared)], retrain => [qw(-c 3 -R 60)], drop => [qw(-c 1 -R 20)]);

my (%runs, %reports);
for my $job (sort keys %scripts) {
    my @files = map { append_to_file("$job$_.sql", "$scripts{$job}[$_]\n"); ('-f', "$job$_.sql") } 0 .. $#{ $scripts{$job} };
    local $ENV{PGAPPNAME} = $job;
    $runs{$job} = IPC::Run::start([ 'pgbench', '-n', '-T', $seconds, @{ $clients{$job} }, @files, $server->connstr('postgres') ],
        '>&', \$reports{$job}, IPC::Run::timeout($seconds + 180));
}

# The private memory of the largest predicting backend, in kB.
sub memory_after {
    sleep $seconds * $_[0];
    return max map { slurp_file("/proc/$_/status") =~ /RssAnon:\s*(\d+)/ }
        split /\n/, run_sql($server, q{SELECT pid FROM pg_stat_activity WHERE application_name = 'predict'});
}
my ($warm, $last) = (memory_after(0.5), memory_after(0.42));

for my $job (sort keys %runs) {
    ok($runs{$job}->finish, "the clients that $job meet no error") or diag $reports{$job};
    note "$job: ", $reports{$job} =~ /actually processed: (\d+)/, ' transactions';
}
cmp_ok($last, '<', $warm + 1024, "memory is flat: $warm kB half way, and $last kB at the end");
is(run_sql($server, 'SELECT count(*) = count(DISTINCT version) AND array_agg(version ORDER BY version)
    = ARRAY(SELECT version FROM decision_tree.models ORDER BY 1) FROM trained'), 't', 'each training got a version of its own');
has_not_crashed($server);

done_testing();
