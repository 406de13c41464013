\set ECHO none
SET client_min_messages = warning;
DROP SCHEMA test CASCADE;
TRUNCATE decision_tree.models, decision_tree.model_details;
