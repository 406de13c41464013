# Cancels and terminations at random moments of every kind of long work. SEED chooses the moments.
use strict;
use warnings;

use List::Util qw(max);
use Servers;
use Test::More;

srand($ENV{SEED} // 1);
my $moments = $SLOW ? 24 : 3;
my $server = start_server('interrupted', 'decision_tree.max_threads = 3');
$server->safe_psql('postgres', q{CREATE EXTENSION decision_tree;
    ALTER DATABASE postgres SET search_path = public, decision_tree;
    ALTER DATABASE postgres SET client_min_messages = warning;
    CREATE TABLE large AS
    SELECT *, (a % 7 + b % 5 + hashint4(-i) % 2) % 3 AS y
    FROM (SELECT i, hashint4(i) & 255 AS a, nullif(hashint4(i + 1e6::int) & 63, 7) AS b, chr(97 + i % 20) AS c
          FROM generate_series(1, 150000) i) x;
    CREATE TABLE small AS SELECT a, b, c, y FROM large WHERE i <= 12000;
    CREATE SEQUENCE finished;
    ANALYZE});
$server->safe_psql('postgres', q{SELECT train('kept', 'small', 'y', algorithm => 'id3')});

sub training {
    my ($source, $algorithm, $options) = @_;
    return "train('m', '$source', 'y', '{a, b, c}', algorithm => '$algorithm', options => '{$options}')";
}
my @works = (
    [ 'auto', '1GB', training('large', 'auto', '') ],
    [ 'c4.5', '1GB', training('small', 'c4.5', '') ],
    [ 'cart', '1GB', training('small', 'cart', '"missing": "surrogate"') ],
    [ 'rules', '1GB', training('SELECT * FROM small LIMIT 3000', 'rules', '') ],
    [ 'a forest', '1GB', training('small', 'forest', '"trees": 8') ],
    [ 'boosting', '1GB', training('large', 'boosting', '"trees": 6') ],
    [ 'passes', '4MB', training('large', 'chaid', '"max_depth": 2') ],
    [ 'a spool', '4MB', training('SELECT * FROM large OFFSET 0', 'boosting', '"trees": 1') ],
    [ 'fit_agg', '1GB', q{(SELECT save('m', fit_agg(s.*, 'y')) FROM small s GROUP BY c) groups} ],
    [ 'tuning', '1GB', q{tune('small', 'y', '{"max_depth": [3, 6]}', folds => 3)} ],
    [ 'importance', '1GB', q{importance('kept', 'large')} ],
    [ 'compiling and exporting', '1GB', q{export(model('kept') || jsonb_build_object('new', random()), 'svg', '{"max_depth": 99}')} ]);

my $left_behind = q{SELECT (SELECT count(*) FROM pg_ls_dir('/proc/self/task')) || ' thread, '
    || (SELECT count(*) FROM pg_ls_tmpdir()) || ' files, ' || (SELECT count(*) FROM models WHERE name = 'm') || ' models';};
my $sleep = q{nextval('finished'), pg_sleep(170)};
my $interruptions = 0;

for (@works) {
    my ($name, $memory, $call) = @$_;
    my $start = "SET decision_tree.memory_limit = '$memory';";
    my $work = "SELECT FROM $call;";
    my ($seconds) = $server->safe_psql('postgres', "$start BEGIN; $work SELECT extract(epoch FROM clock_timestamp() - now()); ROLLBACK") =~ /([\d.]+)$/;

    # One connection suffers all the cancels. Where the work ends first, a sleep takes the blow.
    my @timeouts = map { int 2 + 1000 * $seconds * ($_ + rand) / $moments } 0 .. $moments - 1;
    my $cancels = join '', map {
        "SELECT now() AS start \\gset\n SET statement_timeout = $_; SELECT $sleep FROM (SELECT count(*) FROM $call) done;
         RESET statement_timeout; SELECT 1000 * extract(epoch FROM now() - :'start') - $_; $left_behind\n"
    } @timeouts;
    my (undef, $found, $errors) = $server->psql('postgres', $start . $cancels, on_error_stop => 0, timeout => 180);
    is_deeply([ $found =~ /(.+ .+)/g, $errors =~ /ERROR:  (.+)/g ],
        [ ('1 thread, 0 files, 0 models') x $moments, ('canceling statement due to statement timeout') x $moments ],
        "$name is cancelled, and leaves nothing");

    # Were the cancel ignored until the end, the earliest would be late by most of the work.
    my ($late) = $found =~ /^([\d.]+)$/m;
    cmp_ok($late, '<', max(200, 500 * $seconds), "$name stops promptly");

    my @endings = map {
        my $delay = $seconds * ($_ + rand) / $moments;
        my $ending = start_sql($server, "$start $work SELECT $sleep");
        $server->safe_psql('postgres', qq{DO \$\$ BEGIN LOOP
            PERFORM pg_stat_clear_snapshot(), pg_sleep(0.002);
            EXIT WHEN (SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'SET decision_tree%'
                       AND backend_type = 'client backend' AND clock_timestamp() > query_start + interval '$delay s');
        END LOOP; END \$\$}, timeout => 180);
        $ending->() =~ /^(?:FATAL|ERROR):  (.+)/m;
    } 0 .. $moments - 1;
    is_deeply(\@endings, [ ('terminating connection due to administrator command') x $moments ], "$name is terminated");
    $interruptions += 2 * $moments;
}
my $in_work = $interruptions - run_sql($server, q{SELECT nextval('finished') - 1});
cmp_ok($in_work, '>', $interruptions / 3, "$in_work of $interruptions interruptions came before the work's end");
is_clean('all that', $server);
has_not_crashed($server);

done_testing();
