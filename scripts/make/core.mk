# The C++ core, its C ABI and their tests. PostgreSQL's flags are left out on purpose: without
# its include directories, postgres.h cannot get in.

BUILD := build

# $(call find_files,FOLDERS,PATTERN) searches at any depth.
find_files = $(sort $(foreach entry,$(wildcard $(addsuffix /*,$1)), \
	$(filter $2,$(entry)) $(call find_files,$(entry),$2)))

# $(call record,TEXT) rewrites the target only when TEXT changes. A link that depends on its own
# list of objects is redone when a source file is deleted.
record = mkdir -p $(@D) && { echo '$1' | cmp -s - $@ || echo '$1' >$@; }

WERROR_FLAG := $(if $(filter 1,$(WERROR)),-Werror)

CORE_OBJS := $(patsubst %.cpp,$(BUILD)/%.o,$(call find_files,src/abi src/core,%.cpp))
CORE_FLAGS := -std=c++20 -Isrc -g -fPIC -ffp-contract=off -fvisibility=hidden \
	-fvisibility-inlines-hidden -pthread -Wall -Wextra $(WERROR_FLAG)

TEST_OBJS := $(patsubst %.cpp,$(BUILD)/%.o, \
	$(call find_files,tests/unit tests/property tests/support,%.cpp))
TEST_FLAGS := $(CORE_FLAGS) -Itests
TEST_LIBS := -lgmock -lgtest_main -lgtest -lrapidcheck -pthread

$(BUILD)/src/%.o: src/%.cpp
	@mkdir -p $(@D)
	$(CXX) $(CORE_FLAGS) -O2 -MMD -MP -c -o $@ $<

# The assembler reads these, so the compiler does not list them.
$(BUILD)/src/core/render/page/assets.o: $(call find_files,src/core/render/page,%.html %.css %.js)

# Tests spend their time in the core, so optimising them would only slow the build.
$(BUILD)/tests/%.o: tests/%.cpp
	@mkdir -p $(@D)
	$(CXX) $(TEST_FLAGS) -O0 -g1 -MMD -MP -c -o $@ $<

$(BUILD)/core_tests: $(TEST_OBJS) $(CORE_OBJS) $(BUILD)/core_tests.objects
	$(CXX) -o $@ $(TEST_OBJS) $(CORE_OBJS) $(TEST_LIBS)

$(BUILD)/core_tests.objects: FORCE
	@$(call record,$(TEST_OBJS) $(CORE_OBJS))

# For scripts/tidy.
.PHONY: print-core-flags FORCE
print-core-flags:
	@echo $(TEST_FLAGS)

-include $(CORE_OBJS:.o=.d) $(TEST_OBJS:.o=.d)
