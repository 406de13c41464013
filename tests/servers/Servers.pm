# What the tests with several servers share.
package Servers;

use strict;
use warnings;

use Exporter 'import';
use IPC::Run;
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Test::More;
use Time::HiRes qw(sleep);

our @EXPORT = qw(start_server load_visits run_sql streams start_sql hold wait_until wait_for is_clean
    cancel_training engine_for check_recipes check_other_version check_policy has_not_crashed $COLUMNS $TRAIN $SLOW $PATIENCE);

our $SLOW = $ENV{SLOW};

# These seconds only end a test that hangs. Tests wait for locks and conditions, never for the clock.
our $PATIENCE = $PostgreSQL::Test::Utils::timeout_default;

our $COLUMNS = 'id int, share float8, age int, balance numeric, day date, is_member boolean,
    city text, shop text, weight float8, amount float8, grade text';

# A training that takes many passes.
our $TRAIN = q{SELECT decision_tree.train('m', 'sharded', 'grade', exclude => '{id, amount}',
    algorithm => 'cart', options => '{"max_leaves": 2000, "missing": "surrogate"}')};

# Any further arguments are for init().
sub start_server {
    my ($name, $settings, @more) = @_;
    my $server = PostgreSQL::Test::Cluster->new($name);
    $server->init(extra => [ '--encoding=UTF8', '--no-locale' ], @more);
    $server->append_conf('postgresql.conf', join "\n", "listen_addresses = '127.0.0.1'",
        'log_statement = none', "log_line_prefix = '%m [%p] %e '",
        'jit = off', 'decision_tree.progress = off', $settings // '');
    $server->start;
    return $server;
}

sub load_visits {
    my ($server) = @_;
    $server->safe_psql('postgres', slurp_file('visits.sql'));
}

# Returns the output, and then the notices and errors.
sub run_sql {
    my ($server, $sql) = @_;
    my (undef, $output, $messages) = $server->psql('postgres', $sql, timeout => $PATIENCE);
    return wantarray ? ($output, $messages) : $output . $messages;
}

# Checks that the rows come here, with a notice that says why, and give the same model.
sub streams {
    my ($server, $sql, $reason, $name) = @_;
    my ($engine, $messages) = run_sql($server, $sql);
    like("$engine $messages", qr/^(memory|spool) .*NOTICE:  the rows are streamed to this server, since $reason/s, $name);
}

# Starts a statement, or a list of them that goes on after an error. Returns a function that waits
# for the end, and gives the output and errors.
sub start_sql {
    my ($server, $sql, $database) = @_;
    my $output = '';
    my $psql = IPC::Run::start([ 'psql', '-XAtq', '-d', $server->connstr($database // 'postgres'), map { ('-c', $_) } ref $sql ? @$sql : $sql ],
        '>&', \$output, IPC::Run::timeout($PATIENCE));
    return sub { $psql->finish; chomp $output; return $output; };
}

# Runs statements in a transaction that stays open, with its locks. Returns a function that ends it.
sub hold {
    my ($server, $sql, $database) = @_;
    my ($input, $output) = ("BEGIN; $sql;\n\\echo held\n", '');
    my $psql = IPC::Run::start([ 'psql', '-XAtq', '-v', 'ON_ERROR_STOP=1', '-d', $server->connstr($database // 'postgres') ],
        '<', \$input, '>&', \$output, IPC::Run::timeout($PATIENCE));
    $psql->pump while $output !~ /^held$/m && $psql->pumpable;
    die "cannot hold $sql: $output" if $output !~ /^held$/m;

    # A server that was started meanwhile has inherited the pipe, so closing it would not end psql.
    return sub { $input .= "\\quit\n"; $psql->finish; };
}

sub wait_until {
    my ($what, $is_so) = @_;
    for (1 .. 10 * $PATIENCE) {
        return if $is_so->();
        sleep 0.1;
    }
    die "timed out: $what";
}

sub wait_for {
    my ($server, $condition) = @_;
    $server->poll_query_until('postgres', "SELECT $condition") or die "timed out: $condition";
}

# Checks that no model was stored, and that no server is left with a query or a temporary file.
sub is_clean {
    my ($name, $coordinator, @others) = @_;
    my $left = q{SELECT (SELECT count(*) FROM pg_ls_tmpdir()) + (SELECT count(*) FROM pg_stat_activity
        WHERE backend_type = 'client backend' AND state <> 'idle' AND pid <> pg_backend_pid())};
    my $busy = grep { !$_->poll_query_until('postgres', $left, '0') } $coordinator, @others;
    is($busy . run_sql($coordinator, q{SELECT count(*) FROM decision_tree.models WHERE name = 'm'}), '00',
        "$name leaves nothing");
}

sub has_not_crashed {
    my @signs = slurp_file($_[0]->logfile) =~ /^.*(?:terminated by signal|PANIC|WARNING(?!.*the version before did not)|XX000).*$/mg;
    is("@signs", '', 'the server has neither crashed nor warned');
}

sub cancel_training {
    run_sql($_[0], q{SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE query LIKE 'SELECT decision_tree.train%'});
}

# The statement that tries one recipe on a source, after any others.
sub engine_for {
    my ($source, $before) = @_;
    return ($before // '') . "; SELECT engine_for(4, \$\$$source\$\$)";
}

# The rest check the table "sharded", whichever engine holds it.
sub check_recipes {
    my ($home, $engine) = @_;
    for my $number (split /\n/, run_sql($home, 'SELECT number FROM recipes ORDER BY 1')) {
        is(run_sql($home, "SET decision_tree.memory_limit = '16MB'; SELECT engine_for($number, 'sharded')"),
            $engine, "recipe $number gives the model from memory");
    }

    # Under the low limit the binned rows come in slices, and go to a spool.
    for my $recipe (q{(0, 'forest', 'amount', 'weight', '{"trees": 2, "max_leaves": 50}')},
        q{(0, 'boosting', 'grade', NULL, '{"trees": 2, "subsample": 0.7}')}) {
        my $same = "SELECT follow($recipe, 'sharded') = model, decision_tree.last_run() ->> 'engine' FROM kept";
        is(run_sql($home, "CREATE TEMP TABLE kept AS SELECT follow($recipe, 'visits') AS model;
            $same; SET decision_tree.memory_limit = '12MB'; $same"), "t|$engine\nt|$engine",
            'the shards bin the rows of an ensemble');
    }
    my $repeated = q{decision_tree.fit('SELECT id %% 100 = 0 AS rare, id %% 300 = 0 AS y, 0.5::float8 AS w FROM %s', 'y', weight => 'w',
        algorithm => 'forest', options => '{"trees": 1}')};
    is(run_sql($home, sprintf("SET decision_tree.memory_limit = '4MB'; SELECT $repeated = $repeated, decision_tree.last_run() ->> 'engine'", 'visits', 'sharded')),
        "t|$engine", 'also if nearly all of them are the same');
    is(run_sql($home, q{
        SELECT count(DISTINCT to_jsonb(t) - 'version') FROM unnest('{visits, sharded}'::text[]) source,
            decision_tree.train('both', source, 'grade', exclude => '{id, amount}', algorithm => 'c4.5', options => '{"max_depth": 2}') t}),
        '1', 'train gives the same summary');

    my $selection = q{SELECT grade, age %% 7 AS rest, share * 2 AS twice, upper(city) AS city FROM %s v
        WHERE v.day > ''2020-03-04'' AND shop NOT LIKE ''%%7''};
    is(run_sql($home, sprintf("SET datestyle = 'SQL, DMY';
        SELECT decision_tree.fit('$selection', 'grade') = decision_tree.fit('$selection', 'grade'),
               decision_tree.last_run() ->> 'engine'", 'visits', 'sharded')),
        "t|$engine", 'a selection with computed columns is counted there too');

    my $wide = 'SELECT grade, ' . join(', ', map { "(age + id % $_) % 50 AS c$_" } 1 .. 110) . ' FROM';
    is(run_sql($home, "SELECT count(DISTINCT decision_tree.fit('$wide ' || source || ' WHERE id <= 101000', 'grade', options => '{\"max_depth\": 2}'))
        FROM unnest('{visits, sharded}'::text[]) source; SELECT decision_tree.last_run() ->> 'engine'"),
        "1\n$engine", 'so are more columns than a function takes');
}

sub check_other_version {
    my ($home, $shard, @others) = @_;
    $shard->safe_psql('postgres', q{UPDATE pg_extension SET extversion = extversion || 'x' WHERE extname = 'decision_tree'});
    like(run_sql($home, $TRAIN), qr/a shard has version [\d.]+x of decision_tree, but the training runs in version/, 'another version is an error');
    is_clean('another version', $home, $shard, @others);
}

# After $before, a policy shows the role "analyst" only the members.
sub check_policy {
    my ($home, $before) = @_;
    streams($home, $before . q{
        SELECT follow(r, 'SELECT * FROM visits WHERE is_member') AS model FROM recipes r WHERE number = 4 \gset
        SET ROLE analyst;
        SELECT CASE WHEN follow(r, 'sharded') = :'model' THEN 'memory' END FROM recipes r WHERE number = 4},
        'row-level security applies', 'row-level security');
}

1;
