# pg_upgrade, from the staged server in OLD_BIN if that is set, and otherwise from this version.
use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Servers;
use Shop;
use Test::More;

my $old_bin = $ENV{OLD_BIN} // $ENV{STAGED_BIN};
my @alike = (extra => [qw(--encoding=UTF8 --no-locale --data-checksums)]);
$ENV{PGCLIENTENCODING} = 'UTF8';

my $old = PostgreSQL::Test::Cluster->new('old', install_path => $old_bin =~ s{/bin$}{}r);
$old->init(@alike);
$old->start;
$old->safe_psql('postgres', $SHOP);
my $summary = $old->safe_psql('postgres', $SUMMARY);
$old->stop;

my $new = PostgreSQL::Test::Cluster->new('new');
$new->init(@alike);
command_ok([ 'pg_upgrade', '--no-sync', '-b', $old_bin, '-B', $ENV{STAGED_BIN}, '-d', $old->data_dir, '-D', $new->data_dir,
        '-p', $old->port, '-P', $new->port, '-s', $new->host ],
    'pg_upgrade from ' . $old->pg_version . ' to ' . $new->pg_version);
$new->start;
is($new->safe_psql('postgres', $SUMMARY), $summary, 'keeps the models, and all that predicts with them');
is($new->safe_psql('postgres', q{SELECT extconfig::regclass[] FROM pg_extension WHERE extname = 'decision_tree'}),
    '{decision_tree.models,decision_tree.model_details}', 'and later dumps will hold the store');

done_testing();
