# Commands that do their own set-up. Each builds through a second make, which finds the PGXS that
# was missing when this one started; "+" lets that make share our jobs.

.PHONY: deps demo sharded-demo psql test unit regress queries servers examples browser fuzz sqlsmith
.PHONY: peers format lint check-all

# These reach scripts/demo through the environment, so neither make nor a shell expands them.
override CSV := $(value CSV)
override TARGET := $(value TARGET)
override EXCLUDE := $(value EXCLUDE)
override DELIMITER := $(value DELIMITER)
override NULL := $(value NULL)
override OPTIONS := $(value OPTIONS)
export CSV TARGET EXCLUDE DELIMITER NULL OPTIONS

deps:
	@scripts/install-deps build

demo:
	@scripts/install-deps build $${CSV:+csv}
	+@scripts/demo

sharded-demo:
	@scripts/install-deps build
	+@MORE_SERVERS=2 scripts/with-cluster psql --quiet --set=ON_ERROR_STOP=1 --pset=pager=off \
		--file=examples/sharded.sql

psql:
	@scripts/install-deps build
	+@scripts/prompt

test:
	@scripts/install-deps build test browser
	+@scripts/run-tests unit regress queries servers examples browser

unit regress queries servers peers:
	@scripts/install-deps build test
	+@scripts/run-tests $@

examples browser:
	@scripts/install-deps build test browser
	+@scripts/run-tests $@

fuzz:
	@scripts/install-deps build sanitize
	+@scripts/fuzz --seconds $(or $(FUZZ_SECONDS),600)

sqlsmith:
	@scripts/install-deps build test sqlsmith
	+@scripts/run-tests $@

format:
	@scripts/install-deps lint
	@scripts/lint --format

lint:
	@scripts/install-deps build test lint
	+@scripts/lint

check-all:
	@scripts/install-deps build test browser lint sanitize sqlsmith package
	+@scripts/check slow-test address sqlsmith versions + peers + full-lint alone thread fuzz packages
