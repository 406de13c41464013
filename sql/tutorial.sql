-- The tutorial runs as it is written.
\! scripts/check-examples docs/tutorial.md
