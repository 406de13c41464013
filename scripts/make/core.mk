# The C++ core, its C ABI and their tests. PostgreSQL's flags are left out on purpose: without
# its include directories, postgres.h cannot get in.

# A VARIANT is a build by clang with checks compiled in, in a folder of its own.
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
FLAGS_OF_address := $(SANITIZERS) -fprofile-instr-generate -fcoverage-mapping
FLAGS_OF_fuzz := $(SANITIZERS) -fsanitize=fuzzer-no-link
FLAGS_OF_thread := -fsanitize=thread
VARIANT_FLAGS := $(FLAGS_OF_$(VARIANT))

ifdef VARIANT
CC := clang
CXX := clang++
BUILD := build/$(VARIANT)
CORE_OPTIMISATION := $(or $(VARIANT_OPTIMISATION),-O1) -gline-tables-only
else
BUILD := build
# A packager's flags, taken before PGXS replaces them with PostgreSQL's own.
CORE_OPTIMISATION := $(strip -O2 $(CPPFLAGS) $(CXXFLAGS))
endif

# $(call find_files,FOLDERS,PATTERN) searches at any depth.
find_files = $(sort $(foreach entry,$(wildcard $(addsuffix /*,$1)), \
	$(filter $2,$(entry)) $(call find_files,$(entry),$2)))

# $(call record,LINES) rewrites the target only when the lines change. What depends on such a list
# of its own sources is redone when one is deleted.
record = mkdir -p $(@D) && { printf '%s\n' $1 | cmp -s - $@ || printf '%s\n' $1 >$@; }

WERROR_FLAG := $(if $(filter 1,$(WERROR)),-Werror)

# A folder's files are compiled as one, since most of the time goes to templates that they share.
objects_of = $(patsubst %,$(BUILD)/%folder.o,$(sort $(dir $(call find_files,$1,%.cpp))))

CORE_OBJS := $(call objects_of,src/abi src/core src/page)
# No floating-point exception is trapped, so the loops marked "omp simd" may compute both sides of a
# choice. They need no OpenMP library, and a sanitizer may keep them from being vectorised.
VECTOR_FLAGS := -fopenmp-simd -fno-trapping-math -Wno-pass-failed
CORE_FLAGS := -std=c++20 -Isrc -g -fPIC -ffp-contract=off $(VECTOR_FLAGS) -fvisibility=hidden \
	-fvisibility-inlines-hidden -pthread -Wall -Wextra $(WERROR_FLAG) $(VARIANT_FLAGS)

TEST_OBJS := $(call objects_of,tests/unit tests/property tests/support)
# Not the fuzz targets, whose functions have the same names.
FUZZ_OBJS := $(patsubst %.cpp,$(BUILD)/%.o,$(wildcard tests/fuzz/*.cpp)) \
	$(call objects_of,tests/support)
TEST_FLAGS := $(CORE_FLAGS) -Itests
TEST_LIBS := -lgmock -lgtest_main -lgtest -lrapidcheck -pthread

.PRECIOUS: $(BUILD)/%/folder.cpp
$(BUILD)/%/folder.cpp: FORCE
	@$(call record,$(foreach file,$(sort $(wildcard $*/*.cpp)),'#include "$(file)"'))

$(CORE_OBJS): %.o: %.cpp
	$(CXX) $(CORE_FLAGS) $(CORE_OPTIMISATION) -iquote . -MMD -MP -c -o $@ $<

# The assembler reads these, so the compiler does not list them.
$(BUILD)/src/page/folder.o: $(call find_files,src/page,%.html %.css %.js)

# Tests spend their time in the core, so optimising them would only slow the build.
COMPILE_TEST = $(CXX) $(TEST_FLAGS) -O0 -g1 -iquote . -MMD -MP -c -o $@ $<

$(TEST_OBJS): %.o: %.cpp
	$(COMPILE_TEST)

$(BUILD)/tests/fuzz/%.o: tests/fuzz/%.cpp
	@mkdir -p $(@D)
	$(COMPILE_TEST)

# The core comes first, so that the linker keeps its optimised copies of shared templates.
$(BUILD)/core_tests: $(CORE_OBJS) $(TEST_OBJS) $(BUILD)/core_tests.objects
	$(CXX) $(VARIANT_FLAGS) -o $@ $(CORE_OBJS) $(TEST_OBJS) $(TEST_LIBS)

$(BUILD)/core_tests.objects: FORCE
	@$(call record,$(TEST_OBJS) $(CORE_OBJS))

$(BUILD)/fuzzer: $(CORE_OBJS) $(FUZZ_OBJS)
	$(CXX) $(VARIANT_FLAGS) -fsanitize=fuzzer -o $@ $^ -pthread

# Compiling a folder as one hides an include that one of its files lacks.
ALONE := $(call find_files,src/abi src/core src/page tests,%.cpp %.hpp) $(wildcard src/abi/*.h)
.PHONY: compile-alone
compile-alone: $(ALONE:%=alone/%)
alone/%: FORCE
	$(CXX) $(TEST_FLAGS) -fsyntax-only -include $* -xc++ /dev/null

# For scripts/tidy.
.PHONY: print-core-flags FORCE
print-core-flags:
	@echo $(TEST_FLAGS)

-include $(CORE_OBJS:.o=.d) $(sort $(TEST_OBJS:.o=.d) $(FUZZ_OBJS:.o=.d))
