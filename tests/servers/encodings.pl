# Text that does not survive the trip into UTF-8 and back.
use strict;
use warnings;

use Servers;
use Test::More;

my $server = start_server('encodings');

sub in_encoding {
    my ($encoding, $sql) = @_;
    local $ENV{PGCLIENTENCODING} = $encoding;
    my (undef, $output, $messages) = $server->psql(lc $encoding, "SET search_path = public, decision_tree; $sql");
    return $output . $messages;
}
for my $encoding (qw(EUC_JP SQL_ASCII)) {
    $server->safe_psql('postgres', "CREATE DATABASE $encoding ENCODING '$encoding' TEMPLATE template0");
    $server->safe_psql(lc $encoding, 'CREATE EXTENSION decision_tree');
}

# EUC_JP has U+2252 as both AD F0 and A2 E2, and converts it back to the second.
in_encoding('EUC_JP', q{CREATE TABLE t AS SELECT i AS x, CASE WHEN i > 5 THEN E'\xad\xf0' ELSE 'a' END AS lost,
    CASE WHEN i > 5 THEN E'\xa2\xe2' ELSE 'a' END AS kept FROM generate_series(1, 10) i});
my $two_ways = 'has a character that EUC_JP can spell in two ways';
my $right = q{SELECT count(*) FROM %1$s t, fit('%1$s', '%2$s', '{%3$s}') m WHERE predict(m, t) = %2$s AND predict(m, to_jsonb(t)) = %2$s};

is(in_encoding('EUC_JP', sprintf $right, 't', 'kept', 'x'), '10', 'a class comes back as the same bytes');
like(in_encoding('EUC_JP', sprintf $right, 't', 'lost', 'x'), qr/ERROR:  column "lost" $two_ways/, 'or is refused');
is(in_encoding('EUC_JP', q{CREATE VIEW mended AS SELECT x, convert_from(convert_to(lost, 'UTF8'), 'UTF8') AS y FROM t;}
        . sprintf $right, 'mended', 'y', 'x'), '10', "and the hint's remedy works");
like(in_encoding('EUC_JP', q{SELECT fit_agg(t, 'lost') FROM (SELECT x, lost FROM t) t}), qr/ERROR:  column "lost" $two_ways/, 'fit_agg refuses it too');
like(in_encoding('EUC_JP', q{CREATE TABLE large AS SELECT t.* FROM t, generate_series(1, 30000); ANALYZE large;
        SET decision_tree.memory_limit = '3MB'; SET max_parallel_workers_per_gather = 0; SELECT fit('large', 'lost', '{x}')}),
    qr/ERROR:  column "lost" $two_ways.*decision_tree\.pass/s, 'as does a pass');

# These make no model, and their scores are right: half of the rows are in each class.
like(in_encoding('EUC_JP', q{SELECT entropy(class_counts(lost))::real, information_gain(frequency_table(lost, x > 5))::real FROM t}),
    qr/^1\|1.*NOTICE:  the aggregate's argument $two_ways/s, 'the aggregates count it, with a notice');
like(in_encoding('EUC_JP', q{SELECT gain::real FROM rank_features('t', 'lost', '{x}')}), qr/^1.*NOTICE:  column "lost" $two_ways/s, 'so does rank_features');

my $as_feature = in_encoding('EUC_JP', sprintf $right, 't', 'kept', 'lost');
like($as_feature, qr/^10.*NOTICE:  column "lost" $two_ways/s, 'a feature predicts well, with a notice');
is(scalar(() = in_encoding('EUC_JP', q{SELECT fit_agg(t, 'kept', 'id3', '{"features": ["lost"]}') FROM t GROUP BY x % 2}) =~ /NOTICE/g),
    1, 'which comes once in a statement');
like(in_encoding('EUC_JP', q{SELECT fit(format('SELECT x AS %I, kept FROM t', E'\xad\xf0'), 'kept')}),
    qr/ERROR:  the name of column ".." $two_ways/, "a column's name is refused");

# Keys and elements are in UTF-8 in a model, and must be found again. A4 A2 is a kana.
in_encoding('EUC_JP', q{CREATE TABLE packed AS SELECT jsonb_build_object(E'\xa4\xa2', word) AS attrs, ARRAY[word] AS tags,
    array_to_tsvector(ARRAY[word]) AS words, (i > 5)::text AS y
    FROM generate_series(1, 10) i, LATERAL (SELECT CASE WHEN i > 5 THEN E'\xa4\xa2' ELSE repeat('a', 1 + i % 2) END AS word) w});
for my $column (qw(attrs tags words)) {
    is(in_encoding('EUC_JP', sprintf $right, 'packed', 'y', $column), '10', "the features inside $column are found again");
    is(in_encoding('EUC_JP', qq{SELECT format('SELECT count(*) FROM packed WHERE %s = y', export(fit('packed', 'y', '{$column}'), 'sql')) \\gexec}),
        '10', 'also by the export');
}

# The byte E9 is no UTF-8, and the bytes C3 A9 are.
in_encoding('SQL_ASCII', q{CREATE TABLE t AS SELECT i AS x, CASE WHEN i > 5 THEN E'caf\xe9' ELSE 'a' END AS latin,
    CASE WHEN i > 5 THEN E'caf\xc3\xa9' ELSE 'a' END AS unicode FROM generate_series(1, 10) i});
my $unreadable = 'cannot be read as UTF-8: invalid byte sequence for encoding "UTF8": 0xe9';

is(in_encoding('SQL_ASCII', sprintf $right, 't', 'unicode', 'x'), '10', 'UTF-8 works in SQL_ASCII');
like(in_encoding('SQL_ASCII', sprintf $right, 't', 'latin', 'x'), qr/ERROR:  column "latin" $unreadable.*HINT:.*SQL_ASCII/s, 'a target of other bytes is named');
like(in_encoding('SQL_ASCII', sprintf $right, 't', 'unicode', 'latin'), qr/ERROR:  column "latin" $unreadable/, 'so is a feature');
for my $container ('ARRAY[latin]', 'jsonb_build_object(latin, 1)') {
    like(in_encoding('SQL_ASCII', qq{SELECT fit('SELECT $container AS c, unicode FROM t', 'unicode', '{c}')}),
        qr/ERROR:  column "c" $unreadable/, "and $container");
}
for my $input ('s', 'to_jsonb(s)') {
    like(in_encoding('SQL_ASCII', qq{SELECT predict(fit('SELECT unicode, x > 5 AS y FROM t', 'y'), $input) FROM (SELECT latin AS unicode FROM t) s}),
        qr/ERROR:  column "unicode" $unreadable/, "and an input, as $input");
}
like(in_encoding('SQL_ASCII', q{SELECT fit(format('SELECT x, 1 AS %I FROM t', E'caf\xe9'), 'x')}),
    qr/ERROR:  the name of column 2 $unreadable/, "a column's name goes by its number");
like(in_encoding('SQL_ASCII', q{DO $$ BEGIN EXECUTE format('CREATE TYPE drink AS ENUM (%L)', E'caf\xe9'); END $$;
        SELECT fit('SELECT x, NULL::drink AS drink FROM t', 'x')}),
    qr/ERROR:  an enum label of column "drink" $unreadable/, "an enum's label goes by its column");

has_not_crashed($server);
done_testing();
