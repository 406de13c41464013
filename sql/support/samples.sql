\set ECHO none
-- Every type, with values at its ends and values that are neighbours
CREATE EXTENSION citext SCHEMA test;
CREATE TYPE size AS ENUM ('small', 'medium', 'large', 'huge');
CREATE DOMAIN shirt AS size;
CREATE DOMAIN quantity AS integer;
CREATE TABLE samples (type text, xs text[], options jsonb DEFAULT '{}');
INSERT INTO samples VALUES
    ('text', ARRAY['it''s', E'a\\b\n\x01', '', 'NULL', '近视', ' p', '%s', '$1']),
    ('varchar(3)', '{p,q,"q ",Q}'), ('char(3)', '{p,"q "," q",""}'), ('citext', '{P,q,Rr,s}'),
    ('size', '{small,medium,large,huge}'), ('shirt', '{small,medium,large,huge}'), ('boolean', '{f,t}'),
    ('uuid', '{00000000-0000-0000-0000-00000000000A,00000000-0000-0000-0000-00000000000b}'),
    ('smallint', '{-32768,-1,0,32767}'), ('quantity', '{-2,-1,0,1}'),
    ('bigint', '{-9223372036854775808,-9223372036854775807,9007199254740992,9007199254740993,
                 9223372036854775806,9223372036854775807}'),
    ('real', '{-Infinity,-3.4e38,1e-45,1,1.0000001,1.0000002,5.1,5.2,Infinity}'),
    ('float8', '{-Infinity,-1.7e308,0,5e-324,1.0000000000000002,1.0000000000000004,1.7e308,Infinity}'),
    ('numeric', '{-Infinity,-0.1,0.1,0.30000000000000000001,2.3,2.30000001,1e30,Infinity}'),
    ('date', '{-infinity,0044-03-15 BC,2024-02-03,2024-02-04,12024-01-01,infinity}'),
    ('time', '{00:00,09:30:00.25,09:30:00.250001,24:00}'),
    ('timestamp', '{-infinity,0044-03-15 12:00 BC,2024-02-03 04:05:06,2024-02-03 04:05:06.000001,infinity}'),
    ('timestamptz', '{-infinity,0044-03-15 12:00+00 BC,2024-02-03 04:05:06+02,2024-02-03 04:05:07+02,infinity}'),
    ('interval', '{-1 year,-1 day -1 sec,-1 day,-1 day +1 hour,0,1 mon 2 hours,31 days}');
INSERT INTO samples SELECT type, xs, '{"categorical": ["x"]}' FROM samples
WHERE type ~ 'int|real|float|numeric|date|time|size';
INSERT INTO samples SELECT *, '{"ordered": ["x"]}'::jsonb FROM (VALUES
    ('text', '{a,B,c,D}'::text[]), ('text', '{8,9,10,10.5,1e3}'), ('varchar', '{-1,8,9,10}'),
    ('text', '{2024-02-03,2024-02-04,2024-12-01}'),
    ('text', '{2024-02-03 04:00,2024-02-03T05:00,2024-02-03 06:00,2024-02-03T07:00}'),
    ('size', '{small,medium,large,huge}'), ('boolean', '{f,t}')) v;
\set ECHO all
