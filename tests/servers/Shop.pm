# A database as its owner might keep it, and a summary by which to compare copies of it.
package Shop;

use strict;
use warnings;

use Exporter 'import';

our @EXPORT = qw($SHOP $SUMMARY);

our $SHOP = q{
    CREATE EXTENSION decision_tree;
    CREATE TYPE size AS ENUM ('petit', 'moyen', 'énorme');
    CREATE TABLE orders AS
    SELECT i AS id, (ARRAY['Köln', 'köbe', 'Zürich', 'Åre', NULL])[1 + i % 5] AS "città",
           (enum_range(NULL::size))[1 + i % 3] AS size, i % 11 / 7.0::float8 AS price,
           make_date(2024, 1, 1) + i % 13 AS day, make_interval(days => i % 4, hours => -2) AS wait,
           make_timestamptz(2024, 3, 31, i % 7, 0, 0, 'UTC') AS placed,
           (ARRAY['à temps', 'Zögernd', 'spät'])[1 + (i % 5 / 2 + i % 3 / 2 + i % 11 / 8 + i % 13 / 9 + i % 4 / 3 + i % 7 / 5) % 3] AS outcome
    FROM generate_series(1, 600) i;
    SET client_min_messages = warning;
    SELECT decision_tree.train('modèle', 'orders', 'outcome', exclude => '{id}', algorithm => algorithm, options => options::jsonb)
    FROM (VALUES ('forest', '{"trees": 5}'), ('cart', '{}'), ('id3', '{}')) recipes(algorithm, options);
    CREATE SCHEMA team;
    SELECT decision_tree.create_store('team');
    SELECT decision_tree.train('team.price', 'orders', 'price', '{città, day}', algorithm => 'boosting',
                               options => '{"ordered": ["città"], "trees": 3}');

    CREATE VIEW advice AS SELECT id, decision_tree.predict('modèle', o.*) FROM orders o;
    CREATE MATERIALIZED VIEW prices AS SELECT id, decision_tree.predict_value('team.price', o.*) FROM orders o;
    SELECT decision_tree.fit('orders', 'outcome', '{price, day}', algorithm => 'id3', options => '{"max_depth": 3}') AS model \gset
    SELECT decision_tree.export(:'model'::jsonb, 'sql') AS expression \gset
    CREATE TABLE incoming (price float8, day date,
        by_model text GENERATED ALWAYS AS (decision_tree.predict_columns(:'model'::jsonb, '{price, day}', price, day)) STORED,
        by_export text GENERATED ALWAYS AS (:expression) STORED);
    INSERT INTO incoming SELECT price, day FROM orders;
};

# A line for each thing, with a digest that no setting or encoding has a part in.
our $SUMMARY = q{
    SET client_min_messages = warning;
    SELECT thing || ' ' || count(*) || ' ' || md5(string_agg(bytes, '' ORDER BY bytes))
    FROM (SELECT 'models', concat(name, version, model) FROM decision_tree.models
          UNION ALL SELECT 'team', concat(name, version, model) FROM team.models
          UNION ALL SELECT 'view', concat(id, predict) FROM advice
          UNION ALL SELECT 'materialized', concat(id, float8send(predict_value)) FROM prices
          UNION ALL SELECT 'generated', by_model FROM incoming WHERE by_model = by_export
          UNION ALL SELECT 'fit', decision_tree.fit('orders', 'outcome', exclude => '{id}')::text
          UNION ALL SELECT 'counts', decision_tree.frequency_table(placed, outcome, price)::text FROM orders
          UNION ALL SELECT 'json', concat(id, decision_tree.predict_proba('modèle', to_jsonb(o) - 'price' - 'wait')) FROM orders o
          UNION ALL SELECT 'explain', concat(id, e - 'contributions', e #> '{contributions, città}')
                    FROM orders o, decision_tree.explain('modèle', o.*) e WHERE id < 20
          UNION ALL SELECT 'exports', decision_tree.export('modèle', format)
                    FROM unnest('{text, nested, code, sql, dot, mermaid, svg, html}'::text[]) format
         ) things(thing, text), convert_to(text, 'UTF8') bytes
    GROUP BY thing ORDER BY thing COLLATE "C";};

1;
