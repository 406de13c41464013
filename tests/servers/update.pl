# A database of version 1.0.0 is updated in place, and restored from its dumps.
use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Servers;
use Shop;
use Test::More;

$ENV{PGCLIENTENCODING} = 'UTF8';
my $server = start_server('updated');
my $folder = PostgreSQL::Test::Utils::tempdir;
my @connection = ('-h', $server->host, '-p', $server->port);
my $version = q{SELECT extversion FROM pg_extension WHERE extname = 'decision_tree'};
my $newest = run_sql($server, q{SELECT default_version FROM pg_available_extensions WHERE name = 'decision_tree'});
my $update = 'ALTER EXTENSION decision_tree UPDATE';
my $copies = 0;

# Makes a database whose owner, a new role of the same name, runs the statements.
sub installed_by {
    my ($role, $attributes, $sql) = @_;
    $server->safe_psql('postgres', "CREATE ROLE $role LOGIN $attributes; CREATE DATABASE $role OWNER $role");
    $server->safe_psql($role, $sql, extra_params => [ '-U', $role ]);
    return $role;
}

# Restores a dump in one transaction. Returns the complaints if there are any, and else the query's answer.
sub in_copy_of {
    my ($database, $query) = @_;
    my $copy = 'copy_' . ++$copies;
    $server->safe_psql('postgres', "CREATE DATABASE $copy");
    system_or_bail('pg_dump', @connection, '-Fc', '-f', "$folder/$copy", $database);
    my (undef, $complaints) = run_command([ 'pg_restore', @connection, '--single-transaction', '-d', $copy, "$folder/$copy" ]);
    return $complaints || $server->safe_psql($copy, $query);
}

sub drop_installer {
    my ($role) = @_;
    $server->safe_psql($role, "REASSIGN OWNED BY $role TO heir; DROP OWNED BY $role; DROP ROLE $role");
}

my $old_extension = q{CREATE EXTENSION decision_tree VERSION '1.0.0';};
installed_by('shop', '', $SHOP =~ s/CREATE EXTENSION decision_tree;/$old_extension/r);
my $summary = $server->safe_psql('shop', $SUMMARY);
like($server->safe_psql('shop', $version) . "\n$summary", qr/^1\.0\.0$ .* ^generated\ 600 .* ^models\ 3 .* ^view\ 600/msx,
    'a database of 1.0.0 has models, views and generated columns');
is(in_copy_of('shop', "$version; $SUMMARY"), "$newest\n$summary", 'its dump restores as the newest version');

# The update must not run what the schema's owner has put there, though it fits the arguments better.
$server->safe_psql('shop', q{CREATE FUNCTION decision_tree.makeaclitem(integer, oid, text, boolean) RETURNS aclitem
    LANGUAGE plpgsql AS 'BEGIN RAISE ''a look-alike ran''; END'}, extra_params => [ '-U', 'shop' ]);
$server->safe_psql('shop', $update, extra_params => [ '-U', 'shop' ]);
is($server->safe_psql('shop', "$version; $SUMMARY"), "$newest\n$summary", 'its owner updates it in place');
is($server->safe_psql('shop', 'INSERT INTO incoming SELECT price, day FROM orders; SELECT count(*) FROM incoming WHERE by_model = by_export'),
    '1200', 'the generated columns are still computed');
is(in_copy_of('shop', $SUMMARY), $server->safe_psql('shop', $SUMMARY), 'and the updated database restores too');

# The role that created the extension may be dropped, before the update or after it.
$server->safe_psql('postgres', 'CREATE ROLE heir; CREATE ROLE analyst');
my $model = q{SELECT decision_tree.save('m', decision_tree.fit('SELECT 1 AS y', 'y')); GRANT SELECT ON decision_tree.models TO analyst;};
my $access = q{SELECT count(*), has_schema_privilege('analyst', 'decision_tree', 'USAGE'),
    has_table_privilege('analyst', 'decision_tree.models', 'SELECT'), has_table_privilege('analyst', 'decision_tree.options', 'SELECT'),
    has_table_privilege('pg_database_owner', 'decision_tree.models', 'INSERT WITH GRANT OPTION'),
    has_table_privilege('public', 'decision_tree.models', 'SELECT') FROM decision_tree.models};
for my $kind (qw(nosuperuser superuser)) {
    my $new = installed_by("new_$kind", $kind, 'CREATE EXTENSION decision_tree');
    my $old = installed_by("old_$kind", $kind, $old_extension);
    for my $database ($new, $old) {
        $server->safe_psql($database, $model);
        drop_installer($database);
    }
    $server->safe_psql($old, $update);
    is(in_copy_of($new, $access), '1|t|t|t|t|f', "a dump restores once the installing role is dropped: $kind");
    is(in_copy_of($old, $access), '1|t|t|t|t|f', "the update mends a database that has lost that role already: $kind");
}

$server->safe_psql('postgres', 'CREATE ROLE guest; CREATE DATABASE granted');
$server->safe_psql('granted', "CREATE SCHEMA decision_tree; GRANT USAGE ON SCHEMA decision_tree TO guest;
    ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO guest; CREATE EXTENSION decision_tree; $model DROP OWNED BY guest; DROP ROLE guest");
is(in_copy_of('granted', $access), '1|t|t|t|t|f', 'a role that had privileges before the installation may be dropped too');

# A copy for another server must not name the roles of this one.
installed_by('production', '', 'CREATE EXTENSION decision_tree');
my ($dump) = run_command([ 'pg_dump', @connection, '--no-owner', 'production' ]);
is(join(' ', $dump =~ /^(CREATE EXTENSION|.*production.*)/mg), 'CREATE EXTENSION', 'a dump without owners does not name the installing role');

installed_by('renamed', '', qq{$old_extension ALTER SCHEMA decision_tree RENAME TO "a b"; $update});
is($server->safe_psql('renamed', $version), $newest, "the update does not depend on the schema's name");

$server->safe_psql(installed_by('closed', '', "$old_extension REVOKE USAGE ON SCHEMA decision_tree FROM PUBLIC"), "$model $update");
is(in_copy_of('closed', $access), '1|f|t|t|t|f', 'a schema that was closed stays so after the update and a restore');

# The price of a dump without the installing role; docs/operations.md says to repeat the REVOKE.
$server->safe_psql(installed_by('closed_later', '', 'CREATE EXTENSION decision_tree; REVOKE USAGE ON SCHEMA decision_tree FROM PUBLIC'), $model);
is(in_copy_of('closed_later', $access), $server->pg_version >= 17 ? '1|f|t|t|t|f' : '1|t|t|t|t|f',
    'one that is closed later keeps its store closed, and from PostgreSQL 17 on itself too');

has_not_crashed($server);
done_testing();
