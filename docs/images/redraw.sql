-- Rewrites the pictures in this folder. From the project's root:
--     scripts/with-cluster psql -qAtf docs/images/redraw.sql
\set ON_ERROR_STOP on
CREATE EXTENSION decision_tree;
\i examples/lenses.sql
\i docs/images/models.sql
SELECT svg FROM pictures WHERE name = 'lenses' \g docs/images/lenses.svg
SELECT svg FROM pictures WHERE name = 'customers' \g docs/images/customers.svg
