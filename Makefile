# make, make install, make installcheck, make clean    as in any extension
# make deps                     install the Debian packages that the build lacks
# make demo, make psql          try the extension in a throwaway cluster
# make demo CSV=file TARGET=column [EXCLUDE=col1,col2] [DELIMITER=';'] [NULL=NA]
#           [OPTIONS='{"max_depth": 3}']
# make sharded-demo             train on a table that lies on two other throwaway servers
# make test                     the tests; make unit, regress, queries, servers, examples or browser
#                               runs a part
# make queries [QUERIES=5000] [QUERY_SEED=1]      generated queries, against the plain path
# make sqlsmith [QUERIES=10000] [QUERY_SEED=1]    SQLsmith's queries, which must not crash
# make peers [PEER_DATA=folder] importing and exporting, against LightGBM, XGBoost and others
# make format, make lint        lint runs clang-tidy on recently changed files only
# make fuzz [FUZZ_SECONDS=600]  each fuzz target for so long
# make check-all                everything: all lint, slow tests, versions, sanitizers and packages
# make dist, make deb           a source archive, a Debian package; both in build/packages
#
# Variables: PG_CONFIG, CC, CXX, WERROR=1 (warnings are errors), REGRESS (SQL tests to run).

PG_CONFIG ?= pg_config
export PG_CONFIG

.DEFAULT_GOAL := all
include scripts/make/tasks.mk
include scripts/make/bench.mk
include scripts/make/packages.mk

# Use every core, unless goals must run in order, as in `make clean all`. A given -j wins.
ifeq ($(MAKELEVEL)$(word 2,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell nproc)
endif
MAKEFLAGS += --no-print-directory

PGXS := $(wildcard $(shell $(PG_CONFIG) --pgxs 2>/dev/null))

include scripts/make/core.mk

ifdef PGXS
include scripts/make/extension.mk
else
.PHONY: all install installcheck uninstall clean
all install installcheck uninstall:
	$(error PGXS was not found through "$(PG_CONFIG)". Run "make deps", or set PG_CONFIG)
clean:
	rm -rf $(BUILD) decision_tree.so
endif
