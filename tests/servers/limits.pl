# Each limit of docs/security.md, at its value and just past it. Those on rows are unit tests.
use strict;
use warnings;

use Servers;
use Test::More;

my $server = start_server('limited');
$server->safe_psql('postgres', q{
    CREATE EXTENSION decision_tree;
    ALTER DATABASE postgres SET search_path = public, decision_tree;
    ALTER DATABASE postgres SET client_min_messages = warning;
    CREATE TABLE two AS SELECT i AS x, i = 1 AS y FROM generate_series(1, 2) i;
    CREATE TABLE stump AS SELECT decision_tree.fit('two', 'y', algorithm => 'id3') AS model;

    -- A tree whose every test has a leaf, and then the next test.
    CREATE FUNCTION chain(depth integer) RETURNS jsonb LANGUAGE sql RETURN (
        SELECT jsonb_set((TABLE stump), '{trees, 0}', jsonb_build_object(
            'parent', jsonb_agg(CASE WHEN i > 0 THEN (i - 1) / 2 * 2 END), 'branch', jsonb_agg(CASE WHEN i % 2 = 1 THEN i::text END),
            'feature', jsonb_agg(CASE WHEN i % 2 = 0 AND i < 2 * depth THEN 0 END), 'unknown', jsonb_agg(NULL::int),
            'gain', jsonb_agg(CASE WHEN i % 2 = 0 AND i < 2 * depth THEN 1 END), 'weight', jsonb_agg(1), 'value', jsonb_agg('[1, 0]'::jsonb)))
        FROM generate_series(0, 2 * depth) i);
    CREATE FUNCTION nested(levels integer) RETURNS jsonb LANGUAGE sql
        RETURN (repeat('{"a": ', levels) || '1' || repeat('}', levels))::jsonb});

# The refusal must come within a cap on the memory that the backend may ask for.
sub limit {
    my ($name, $query, $within, $past, $result, $message, $megabytes) = @_;
    is(run_sql($server, $query =~ s/\?/$within/gr), $result, "$name: $within");
    like(run_sql($server, sprintf "SELECT pg_backend_pid() AS pid \\gset\n\\setenv PID :pid\n\\! prlimit --pid \$PID --data=%d && echo capped\n"
                . "SET decision_tree.max_threads = 2; %s",
            ($megabytes // 256) << 20, $query =~ s/\?/$past/gr), qr/^capped(?s:.*)ERROR:  .*$message/, "$name: not $past");
}

limit('features of a model', q{SELECT save('wide', jsonb_set((TABLE stump), '{features}',
        jsonb_agg(jsonb_build_object('name', 'x' || i, 'type', 'integer', 'ordered', true)))) FROM generate_series(1, ?) i},
    8192, 8193, 1, qr/features.*8192/);
limit('columns of a source', q{SELECT jsonb_array_length(fit('SELECT y, ' || string_agg('x AS x' || i, ', ') || ' FROM two', 'y') -> 'features')
        FROM generate_series(2, ?) i},
    1664, 1665, 1663, qr/at most 1664 entries/);
limit('classes', q{SELECT jsonb_array_length(fit('SELECT 1 AS x, i::text AS y FROM generate_series(1, ?) i', 'y') -> 'classes')},
    10000, 10001, 10000, qr/more classes than the limit of 10000/);
limit('classes in an aggregate', q{SELECT count(*) FROM jsonb_each((SELECT class_counts(i) FROM generate_series(1, ?) i))},
    10000, 10001, 10000, qr/limit of 10000/);
limit('categories', q{SELECT jsonb_array_length(fit('SELECT ''c'' || i AS x, i % 2 AS y FROM generate_series(1, ?) i', 'y', '{x}') #> '{features, 0, categories}')},
    65535, 65536, 65535, qr/more categories than the limit of 65535/);
limit('depth of a model', q{SELECT max(depth) FROM nodes(chain(?))}, 10000, 10001, 10000, qr/10000/);
limit('one weight', q{SELECT weight FROM nodes(fit('SELECT 1 AS x, true AS y, ?::float8 AS w', 'y', weight => 'w'))},
    '1e15', '1000000000000001', '1e+15', qr/a weight in column "w" is .* above the limit/);
limit('all weights', q{SELECT max(weight) FROM nodes(fit('SELECT *, ?::float8 AS w FROM two', 'y', weight => 'w'))},
    '5e14', '500000000000001', '1e+15', qr/the weights add up to .* above the limit/);
limit('a target', q{SELECT predict_value(fit('SELECT 1 AS x, ?::float8 AS y', 'y'), '{}')},
    '-1e100', '-1.000001e100', '-1e+100', qr/beyond the limit of 1e\+100/);
limit('the sum in an aggregate', q{SELECT class_counts(1, CASE WHEN i <= 1000 THEN 1e15 ELSE 1 END) FROM generate_series(1, ?) i},
    1000, 1001, '{"1": 1000000000000000000}', qr/the counts add up to more than the limit of 1e\+18/);
limit('a frequency table', q{SELECT jsonb_array_length(frequency_table(i, i % 997) -> 'values') FROM generate_series(1, ?) i},
    10000, 10001, 10000, qr/larger than the limit of 10000000/) if $SLOW;
limit('trees', q{SELECT fit('two', 'y', algorithm => 'boosting', options => '{"trees": ?, "early_stopping": 1}') #> '{options, trees}'},
    100000, 100001, 100000, qr/invalid value 100001 for option "trees"/);
limit('a grid', q{SELECT count(*) FROM tune('two', 'y', (SELECT jsonb_build_object('seed', jsonb_agg(i)) FROM generate_series(1, ?) i), folds => 2)},
    1000, 1001, 1000, qr/more combinations than the limit of 1000/);
limit('nesting', q{SELECT save('nested', (TABLE stump) || nested(?))}, 16, 17, 1, qr/nested more than 16 levels deep/);
limit("a model's name", q{SELECT save(repeat('n', ?), (TABLE stump))}, 255, 256, 1, qr/invalid model name/);

# Alternating classes take a level for each row.
my $alternating = q{SET client_min_messages = notice; SELECT depth FROM train('deep', 'SELECT i AS x, i %% 2 AS y FROM generate_series(1, %d) i', 'y', algorithm => 'id3')};
is(run_sql($server, sprintf $alternating, 10000), '9999', 'depth of training: 9999');
like(run_sql($server, sprintf $alternating, 10002), qr/^10000.*NOTICE: .*10000/s, 'depth of training: stops at 10000');

if ($SLOW) {
    # The root, a node for each b, and a leaf for each row: b sets the share of true rows, and a
    # tells nothing until b is known.
    limit('nodes', q{SET decision_tree.memory_limit = '4GB'; SELECT 1 + 1000 + leaves
            FROM train('huge', 'SELECT a::text, b::text, (a + b / 2) % (2 + b % 2) = 0 AS y
                                FROM (SELECT i % 1999, i / 1999 FROM generate_series(0, ? - 1) i) t (a, b)', 'y', algorithm => 'id3')},
        1998999, 1999000, 2000000, qr/limit of 2000000 nodes/, 2048);

    is(run_sql($server, q{SELECT jsonb_array_length(fit('SELECT hashint4(i) AS a, hashint4(-i) AS b, (abs(hashint8(i + 1000000)) % 300)::text AS y
        FROM generate_series(1, 20000) i', 'y', algorithm => 'forest') -> 'trees')}), 100, 'a default forest of many classes fits');

    # Its text is a line for each leaf, with the column's name in it.
    limit('text', q{SELECT octet_length(export(jsonb_set(chain(127), '{features, 0, name}', to_jsonb(repeat('n', ?))), 'text')) >> 20},
        1050000, 1053000, 254, qr/limit of 255MB/, 2048);
}
has_not_crashed($server);

done_testing();
