# The C glue and the extension itself, through PGXS.

# Glue objects fit one version of PostgreSQL, so each version has a folder of its own.
GLUE_BUILD := $(BUILD)/pg$(word 2,$(shell $(PG_CONFIG) --version))
GLUE_OBJS := $(patsubst src/pg/%.c,$(GLUE_BUILD)/%.o,$(call find_files,src/pg,%.c))

EXTENSION = decision_tree
MODULE_big = decision_tree
OBJS = $(GLUE_OBJS) $(CORE_OBJS)
DATA = $(wildcard sql/install/decision_tree--*.sql)
SHLIB_LINK = -lstdc++ -pthread -lm $(if $(VARIANT),-shared-libsan)
EXTRA_CLEAN = $(BUILD)

PG_CPPFLAGS = -Isrc -idirafter scripts/make/compat
PG_CFLAGS = -std=gnu11 -ffp-contract=off $(VARIANT_FLAGS)

GLUE_WARNINGS := -Wall -Wmissing-prototypes -Wpointer-arith -Wformat-security -Werror=vla \
	-Wno-declaration-after-statement $(WERROR_FLAG)
ifeq ($(findstring clang,$(shell $(CC) --version 2>/dev/null)),)
GLUE_WARNINGS += -Wimplicit-fallthrough=3 -Wmissing-format-attribute -Wno-format-truncation
else
# The headers and flags of a PostgreSQL that gcc built hold things that clang ignores.
GLUE_WARNINGS += -Wno-ignored-attributes -Wno-ignored-optimization-argument \
	-Wno-unused-command-line-argument
endif

REGRESS_OUTPUT = build/regress
SKIPPED_TEST = $(if $(wildcard $(datadir)/extension/vector.control),,pgvector)
REGRESS = $(filter-out $(SKIPPED_TEST),$(sort $(basename $(notdir $(wildcard sql/*.sql)))))
REGRESS_OPTS = --load-extension=decision_tree --encoding=UTF8 --no-locale \
	--outputdir=$(REGRESS_OUTPUT)
REGRESS_PREP = regress-output
ISOLATION = $(basename $(notdir $(wildcard tests/isolation/specs/*.spec)))
ISOLATION_OPTS = --load-extension=decision_tree --inputdir=tests/isolation \
	--outputdir=$(REGRESS_OUTPUT)/isolation

# PGXS would compile bitcode without our flags.
override with_llvm = no

# PGXS names the compilers that built PostgreSQL, which need not exist on this machine, and
# warnings that ours may not know.
CHOSEN_CC := $(CC)
CHOSEN_CXX := $(CXX)
include $(PGXS)
CC := $(CHOSEN_CC)
CXX := $(CHOSEN_CXX)
override CFLAGS := $(filter-out -W%,$(CFLAGS)) $(GLUE_WARNINGS)

$(GLUE_BUILD)/%.o: src/pg/%.c
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(CPPFLAGS) -MMD -MP -c -o $@ $<

$(shlib): build/extension.objects
build/extension.objects: FORCE
	@$(call record,$(OBJS))

.PHONY: regress-output print-glue-flags
regress-output:
	@mkdir -p $(REGRESS_OUTPUT)
	@$(if $(and $(SKIPPED_TEST),$(filter file,$(origin REGRESS))),echo "test pgvector is skipped: this PostgreSQL lacks pgvector")

# For scripts/tidy.
print-glue-flags:
	@echo -std=gnu11 $(CPPFLAGS)

-include $(GLUE_OBJS:.o=.d)
