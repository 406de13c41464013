# What administrators do to a database: back it up, replicate it, and configure it oddly.
use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Servers;
use Shop;
use Test::More;

$ENV{PGCLIENTENCODING} = 'UTF8';
my $server = start_server('primary', '', allows_streaming => 1);
$server->safe_psql('postgres', 'CREATE ROLE keeper LOGIN; CREATE ROLE analyst LOGIN');

sub as_role {
    my ($role, $database, $sql, $node) = @_;
    return ($node // $server)->safe_psql($database, $sql, extra_params => [ '-U', $role ]);
}
sub new_database {
    my ($name, $options) = @_;
    $server->safe_psql('postgres', "CREATE DATABASE $name OWNER keeper TEMPLATE template0 " . ($options // ''));
    return $name;
}

as_role('keeper', new_database('shop'), $SHOP);
my $summary = as_role('keeper', 'shop', $SUMMARY);
is(join(' ', $summary =~ /^(\w+ \d+)/mg),
    'counts 1 explain 19 exports 8 fit 1 generated 600 json 600 materialized 600 models 3 team 1 view 600',
    "a database's owner, who is no superuser, creates the extension and uses it");

$server->backup('base');
my $standby = PostgreSQL::Test::Cluster->new('standby');
$standby->init_from_backup($server, 'base', has_streaming => 1);
$standby->start;
is(as_role('keeper', 'shop', $SUMMARY, $standby), $summary, 'a standby fits and predicts');
is(as_role('keeper', 'shop', q{SET decision_tree.memory_limit = '3MB'; SELECT decision_tree.last_run() ->> 'engine'
    FROM decision_tree.fit('SELECT i % 7 AS x, i % 7 > 2 AS y FROM generate_series(1, 300000) i', 'y')}, $standby),
    'spool', 'beyond memory too');
like(($standby->psql('shop', q{SELECT decision_tree.train('m', 'orders', 'outcome')}))[2],
    qr/cannot execute train\(\) in a read-only transaction/, 'but does not store');
$standby->stop;

my $admin = run_sql($server, 'SELECT current_user');
my $folder = PostgreSQL::Test::Utils::tempdir;
my @connection = ('-h', $server->host, '-p', $server->port);
my %ways = (
    plain => [ ['-Fp'], [qw(psql -Xq -v ON_ERROR_STOP=1 -f)] ],
    custom => [ ['-Fc'], [qw(pg_restore --exit-on-error)] ],
    parallel => [ [qw(-Fd -j 3)], [qw(pg_restore --exit-on-error -j 3)] ]);

# Returns what the restore complained of.
sub copy_database {
    my ($way, $role, $copy) = @_;
    my ($dump, $restore) = @{ $ways{$way} };
    system_or_bail('pg_dump', @connection, '-U', $role, @$dump, '-f', "$folder/$copy", 'shop');
    return (run_command([ @$restore, "$folder/$copy", @connection, '-U', $role, '-d', new_database($copy) ]))[1];
}
for my $way (sort keys %ways) {
    for my $role ($admin, 'keeper') {
        my $copy = "${way}_by_" . ($role eq 'keeper' ? 'owner' : 'superuser');
        is(copy_database($way, $role, $copy) . as_role('keeper', $copy, $SUMMARY), $summary, "dump and restore: $copy");
    }
}
as_role('keeper', 'shop', 'GRANT SELECT ON decision_tree.models TO analyst');
is(copy_database('custom', $admin, 'granted') . as_role('analyst', 'granted', 'SELECT count(*) FROM decision_tree.models'),
    '3', 'a grant on the store is restored');
like(copy_database('custom', 'keeper', 'regranted'), qr/SESSION AUTHORIZATION|session authorization/, 'but stops a restore by the owner');
push @{ $ways{custom}[1] }, qw(--no-acl --single-transaction);
is(copy_database('custom', 'keeper', 'ungranted') . as_role('keeper', 'ungranted', $SUMMARY), $summary, 'unless that leaves the grants out');

as_role('keeper', new_database('latin', q{ENCODING 'LATIN1'}), $SHOP);
is(as_role('keeper', 'latin', $SUMMARY), $summary, 'a LATIN1 database');

SKIP: {
    skip 'this server has no ICU', 1 if run_sql($server, q{SELECT count(*) FROM pg_collation WHERE collname = 'sv-x-icu'}) == 0;
    as_role('keeper', new_database('icu', q{LOCALE_PROVIDER icu ICU_LOCALE 'sv-SE'}), $SHOP);
    is(as_role('keeper', 'icu', "SELECT 'a' < 'B'; $SUMMARY"), "t\n$summary", 'an ICU collation');
}

my $odd = q{SET datestyle = 'SQL, DMY'; SET timezone = 'Pacific/Chatham'; SET extra_float_digits = -12;
    SET intervalstyle = sql_standard; SET standard_conforming_strings = off;};
as_role('keeper', new_database('odd'), $odd . $SHOP);
is(as_role('keeper', 'odd', $SUMMARY), $summary, 'odd settings while training');
is(as_role('keeper', 'shop', $odd . $SUMMARY), $summary, 'odd settings while predicting');

has_not_crashed($server);

my $copy = q{SELECT decision_tree.save('%s', decision_tree.model('modèle', 1));};
$server->safe_psql('shop', sprintf $copy, 'committed');
my $unfinished = hold($server, sprintf($copy, 'uncommitted'), 'shop');
$server->stop('immediate');
$unfinished->();
$server->start;
is($server->safe_psql('shop', q{SELECT name, model = decision_tree.model('modèle', 1) FROM decision_tree.models WHERE name ~ 'committed'}),
    'committed|t', 'a committed model survives an immediate shutdown, and no other');

done_testing();
