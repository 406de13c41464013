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
    ANALYZE});
$server->safe_psql('postgres', q{SELECT train('kept', 'small', 'y', algorithm => 'id3')});

# Moments and delays are in the backend's processor time, which a busy machine does not stretch.
$server->safe_psql('postgres', q{
    -- The fields that follow the name, or NULL once the process or thread is gone.
    CREATE FUNCTION stat_of(path text) RETURNS text[] LANGUAGE plpgsql AS $$
    BEGIN
        RETURN string_to_array(split_part(pg_read_file('/proc/' || path || '/stat'), ') ', 2), ' ');
    EXCEPTION WHEN OTHERS THEN
        RETURN NULL;
    END $$;
    CREATE FUNCTION cpu_ms(pid integer = pg_backend_pid()) RETURNS integer LANGUAGE sql
        RETURN (SELECT 10 * (stat[12]::integer + stat[13]::integer) FROM stat_of(pid::text) stat);

    -- A thread that has been joined may be listed a little longer, with the flag PF_EXITING.
    CREATE FUNCTION threads() RETURNS bigint LANGUAGE sql
        RETURN (SELECT count(*) FROM pg_ls_dir('/proc/self/task') id, stat_of('self/task/' || id) stat WHERE stat[7]::bigint & 4 = 0);

    -- Waits until a statement has worked so long. Returns its backend.
    CREATE FUNCTION at_moment(statement text, ms integer, OUT backend integer) LANGUAGE plpgsql AS $$
    DECLARE
        start integer;
    BEGIN
        WHILE backend IS NULL LOOP
            PERFORM pg_stat_clear_snapshot(), pg_sleep(0.002);
            SELECT pid, cpu_ms(pid) INTO backend, start FROM pg_stat_activity
            WHERE query = statement AND state = 'active' AND backend_type = 'client backend';
        END LOOP;
        WHILE cpu_ms(backend) < start + ms LOOP
            PERFORM pg_sleep(0.002);
        END LOOP;
    END $$});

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
    [ 'a spooled tree', '4MB', training('large', 'chaid', '"max_depth": 2') ],
    [ 'a spool', '4MB', training('SELECT * FROM large OFFSET 0', 'boosting', '"trees": 1') ],
    [ 'fit_agg', '1GB', q{(SELECT save('m', fit_agg(s.*, 'y')) FROM small s GROUP BY c) groups} ],
    [ 'tuning', '1GB', q{tune('small', 'y', '{"max_depth": [3, 6]}', folds => 3)} ],
    [ 'importance', '1GB', q{importance('kept', 'large')} ],
    [ 'compiling and exporting', '1GB', q{export(model('kept') || jsonb_build_object('new', random()), 'svg', '{"max_depth": 99}')} ]);

my $left_behind = q{SELECT threads() || ' thread, ' || (SELECT count(*) FROM pg_ls_tmpdir()) || ' files, '
    || (SELECT count(*) FROM models WHERE name = 'm') || ' models'};

for (@works) {
    my ($name, $memory, $call) = @$_;
    my $start = "SET decision_tree.memory_limit = '$memory'";
    $start .= '; SET temp_file_limit = 0' if $name eq 'passes';
    my ($length) = $server->safe_psql('postgres', "$start; SELECT cpu_ms() AS before \\gset
        BEGIN; SELECT FROM $call; SELECT cpu_ms() - :before; ROLLBACK") =~ /(\d+)$/;

    # The work starts over whenever it ends, so no interruption can come too late.
    my @endless = map { "DO \$\$ BEGIN LOOP PERFORM FROM $call; END LOOP; END \$\$ -- $_" } 0 .. $moments - 1;

    # Returns the backend's processor time once it has the signal.
    my $interrupt = sub {
        my ($signal, $number) = @_;
        return $server->safe_psql('postgres', sprintf('SELECT cpu_ms(pid) FROM at_moment($work$%s$work$, %d) pid WHERE pg_%s_backend(pid)',
            $endless[$number], $length * ($number + rand) / $moments, $signal), timeout => $PATIENCE);
    };

    # One connection suffers all the cancels.
    my $outcome = start_sql($server, [ $start, map { ($_, 'SELECT cpu_ms()', $left_behind) } @endless ]);
    my @signalled = map { $interrupt->('cancel', $_) } 0 .. $moments - 1;
    my $output = $outcome->();
    is_deeply([ $output =~ /^(\d+ thread.+)/mg, $output =~ /ERROR:  (.+)/g ],
        [ ('1 thread, 0 files, 0 models') x $moments, ('canceling statement due to user request') x $moments ],
        "$name is cancelled, and leaves nothing");

    # Were a cancel ignored until the end, the earliest would be late by most of the work. A backend
    # that was gone before its time could be read tells nothing.
    my @stopped = $output =~ /^(\d+)$/mg;
    my $late = max map { $stopped[$_] - $signalled[$_] } grep { $signalled[$_] ne '' } 0 .. $moments - 1;
    cmp_ok($late, '<', max(200, $length / 2), "$name stops promptly: within $late ms of its $length");

    my @endings = map {
        my $ending = start_sql($server, [ $start, $endless[$_] ]);
        $interrupt->('terminate', $_);
        $ending->() =~ /^(?:FATAL|ERROR):  (.+)/m;
    } 0 .. $moments - 1;
    is_deeply(\@endings, [ ('terminating connection due to administrator command') x $moments ], "$name is terminated");
}
is_clean('all that', $server);
has_not_crashed($server);

done_testing();
