// Each allocation of a small piece of work fails in turn. The ABI must say so, and leak nothing.
#include <array>
#include <fstream>
#include <iostream>
#include <iterator>

#include <gtest/gtest.h>

#include "abi/boundary.hpp"
#include "abi/frequency.h"
#include "abi/interchange.h"
#include "abi/job.h"
#include "abi/predict.h"
#include "core/base/memory.hpp"
#include "core/data/dictionary.hpp"
#include "core/model/model_json.hpp"
#include "core/render/formats.hpp"
#include "support/sample_host.hpp"
#include "support/vast_host.hpp"
#include "unit/failing_allocator.hpp"

namespace dt::support {
namespace {

// Calls the ABI until a call fails, without allocating anything itself.
class Session {
public:
    Session() = default;
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() {
        for (void* object : objects_) {
            dt_free(object);
        }
    }

    bool succeeds(dt_status status) {
        fault = status != nullptr ? std::optional(status->fault) : fault;
        return status == nullptr;
    }

    template <class Object>
    Object** owner() {
        return reinterpret_cast<Object**>(&objects_.at(owned_++));
    }

    // Runs `make`, and folds the first column of its result set into the outcome.
    template <class Make>
    bool reads(Make make) {
        dt_result_set** result_set = owner<dt_result_set>();
        return succeeds(make(result_set)) && note(*result_set);
    }
    bool note(const dt_result_set* result_set) {
        for (std::size_t row = 0; row < dt_result_set_rows(result_set); ++row) {
            outcome = outcome * 31 + hash_of(dt_result_set_cell(result_set, row, 0));
        }
        return true;
    }

    std::optional<dt_fault> fault;
    std::uint64_t outcome = 0;

private:
    std::array<void*, 16> objects_{};
    std::size_t owned_ = 0;
};

template <class Work>
void fail_each_allocation(Work work, std::size_t stride = 1) {
    if (!allocations::can_fail()) {
        GTEST_SKIP() << "operator new cannot be replaced in this build";
    }
    Session undisturbed;
    work(undisturbed);
    ASSERT_EQ(undisturbed.fault, std::nullopt);
    const std::size_t charged = memory::used();
    std::size_t faults = 0;
    for (const bool lasting : {false, true}) {
        for (std::size_t successes = 0;; successes += stride, ++faults) {
            const std::size_t outstanding = allocations::outstanding();
            allocations::fail_after(successes, lasting);
            const auto [fault, outcome] = [&] {
                Session session;
                work(session);
                return std::pair(session.fault, session.outcome);
            }();
            const bool has_failed = allocations::recover();
            SCOPED_TRACE(successes);
            ASSERT_EQ(fault.value_or(DT_OUT_OF_MEMORY), DT_OUT_OF_MEMORY);
            ASSERT_TRUE(fault || outcome == undisturbed.outcome);
            ASSERT_EQ(allocations::outstanding(), outstanding);
            ASSERT_EQ(memory::used(), charged);
            if (!has_failed) {
                break;
            }
        }
    }
    EXPECT_GT(faults, 100U);
    std::cerr << "Failed allocations: " << faults << '\n';
}

struct Case {
    const char* algorithm;
    const char* target;
    const char* options;
    dt_status (*create)(const dt_request*, dt_job**) = dt_training_create;
};

// Twelve rows of a number with NULLs, a letter, a class and a numeric target.
dt_job* run_job(Session& session, Case chosen) {
    constexpr std::size_t rows = 12;
    constexpr std::array columns{
        dt_source_column{"x", "integer", true, DT_INTEGER, false, {}, false, {}},
        dt_source_column{"letter", "text", true, DT_TEXT, false, {}, false, {}},
        dt_source_column{"y", "boolean", true, DT_BOOLEAN, false, {}, false, {}},
        dt_source_column{"z", "float8", true, DT_DOUBLE, false, {}, false, {}}};
    dt_request request{};
    request.columns = columns.data();
    request.column_count = columns.size();
    request.threads = 2;
    request.target = chosen.target;
    request.algorithm = chosen.algorithm;
    request.options = chosen.options;
    request.wants_score = true;
    request.folds = 2;
    request.grid = R"({"max_depth": [1]})";
    dt_job** job = session.owner<dt_job>();
    if (!session.succeeds(chosen.create(&request, job))) {
        return nullptr;
    }

    std::array<std::array<std::int64_t, rows>, columns.size()> bits{};
    std::array<std::array<bool, rows>, columns.size()> nulls{};
    for (std::int64_t row = 0; row < std::int64_t{rows}; ++row) {
        const bool is_high = row > 5 && row % 3 > 0;
        bits[0][row] = row;
        nulls[0][row] = row == 4;
        bits[1][row] = row % 3 << 32 | 1;
        bits[2][row] = is_high ? 1 : 0;
        bits[3][row] = std::bit_cast<std::int64_t>(is_high ? 2.5 : 0.1 * static_cast<double>(row));
    }
    const dt_wanted_column* wanted = nullptr;
    std::array<dt_batch_column, columns.size()> batch{};
    for (std::size_t i = 0; i < dt_job_wanted(*job, &wanted); ++i) {
        batch[i] = {bits[wanted[i].column].data(), nulls[wanted[i].column].data()};
    }
    bool goes_on = session.succeeds(dt_job_append(*job, batch.data(), rows, "abc", 3, true)) &&
                   session.succeeds(dt_job_start(*job));
    for (bool done = false; goes_on && !done;) {
        goes_on = session.succeeds(dt_job_wait(*job, 1000, &done));
    }
    if (!goes_on) {
        dt_job_stop(*job); // before the batch goes
        return nullptr;
    }
    session.note(dt_job_result(*job));
    return *job;
}

std::ostream& operator<<(std::ostream& out, const Case& chosen) {
    return out << chosen.algorithm;
}

class FailingAllocations : public testing::TestWithParam<Case> {};

TEST_P(FailingAllocations, EndAJobCleanly) {
    fail_each_allocation([&](Session& session) { run_job(session, GetParam()); });
}

INSTANTIATE_TEST_SUITE_P(
    Each, FailingAllocations,
    testing::Values(Case{"auto", "y", R"({"class_weight": {"true": 2}})"}, Case{"c4.5", "y", "{}"},
                    Case{"cart", "z", R"({"missing": "surrogate", "min_leaf": 2, "cp": 0.01})"},
                    Case{"chaid", "y", R"({"min_leaf": 2})"}, Case{"rules", "y", "{}"},
                    Case{"forest", "z", R"({"trees": 2})"},
                    Case{"boosting", "y", R"({"trees": 2, "early_stopping": 1})"},
                    Case{"id3", "y", "{}", dt_tuning_create}));

Sample steps(int rows) {
    Sample sample{{Type::Integer, Type::Text}, {}};
    for (int i = 0; i < rows; ++i) {
        sample.records.push_back({{i % 4, i % 3 == 0 ? "p" : "q"}, i % 12 < 3 ? "a" : "b"});
    }
    return sample;
}

TEST(FailingAllocation, EndsPassesCleanly) {
    fail_each_allocation([](Session& session) {
        session.succeeds(abi::guarded([&] {
            session.outcome = hash_of(
                VastHost(steps(12), 16'384).train({"cart", R"("max_depth": 1)"}).cell(0, 0));
        }));
    });
}

// Each try reads 100,000 rows, so only some allocations fail.
TEST(FailingAllocation, EndsASpoolCleanly) {
    const Sample sample = steps(12'000);
    fail_each_allocation(
        [&](Session& session) {
            session.succeeds(abi::guarded([&] {
                const Recipe recipe{"boosting", R"("trees": 1, "max_leaves": 2)"};
                session.outcome =
                    hash_of(SampleHost(sample).train(recipe, in_passes(Access::Kind::ReadOnce)));
            }));
        },
        53);
}

TEST(FailingAllocation, EndsTheUseOfAModelCleanly) {
    const std::vector<std::string> formats = export_formats();
    Session training;
    const char* json =
        dt_result_set_cell(dt_job_result(run_job(training, {"c4.5", "y", "{}"})), 0, 0);
    fail_each_allocation([&](Session& session) {
        dt_model** model = session.owner<dt_model>();
        const dt_value null{DT_TEXT, true, 0, nullptr, 0};
        const std::array row{null, null, null};
        bool goes_on =
            session.succeeds(dt_model_read(json, model)) &&
            session.reads([&](dt_result_set** out) { return dt_explain(*model, row.data(), out); });
        for (const std::string& format : formats) {
            goes_on = goes_on && session.reads([&](dt_result_set** out) {
                return dt_model_export(*model, dt_model_describe(*model)->feature_names,
                                       format.c_str(), "{}", out);
            });
        }
        if (dt_bytes bytes{}; goes_on) {
            session.succeeds(dt_export_onnx(*model, "{}", session.owner<dt_file>(), &bytes));
        }
    });
}

TEST(FailingAllocation, EndsAnImportCleanly) {
    for (const char* name : {"lightgbm/binary.txt", "lightgbm/classes.json", "xgboost/classes.ubj",
                             "onnx/forest.onnx"}) {
        std::ifstream file(concat("tests/fixtures/", name), std::ios::binary);
        const std::string content(std::istreambuf_iterator<char>(file), {});
        fail_each_allocation([&](Session& session) {
            session.reads([&](dt_result_set** out) {
                return dt_import({content.data(), content.size()}, nullptr, "{}", out);
            });
        });
    }
}

TEST(FailingAllocation, EndsTheUseOfACompactEnsembleCleanly) {
    Session training;
    const std::string bytes = model_jsonb(dt_result_set_cell(
        dt_job_result(run_job(training, {"forest", "y", R"({"trees": 2})"})), 0, 0));
    fail_each_allocation([&](Session& session) {
        dt_compiler** compiler = session.owner<dt_compiler>();
        dt_model** model = session.owner<dt_model>();
        const dt_value null{DT_TEXT, true, 0, nullptr, 0};
        const std::array row{null, null, null};
        bool goes_on =
            session.succeeds(
                dt_compiler_create({bytes.data(), bytes.size()}, 0, false, compiler)) &&
            session.succeeds(dt_compiler_finish(*compiler, model)) &&
            session.reads([&](dt_result_set** out) { return dt_explain(*model, row.data(), out); });
        // These rows are enough for masks to be made.
        for (std::size_t i = 0, label = 0; i < 50; ++i) {
            goes_on = goes_on && session.succeeds(dt_predict_label(*model, &label));
        }
    });
}

TEST(FailingAllocation, EndsTheUseOfAFrequencyTableCleanly) {
    const char* json = R"({"type": "integer", "classes": ["a", "b"], "values": [1, 2],
                           "counts": [[1, 0], [0.5, 2]], "unknown": [0, 1]})";
    fail_each_allocation([&](Session& session) {
        dt_tally** table = session.owner<dt_tally>();
        dt_tally** sum = session.owner<dt_tally>();
        static_cast<void>(
            session.succeeds(dt_tally_read(json, table)) &&
            session.succeeds(dt_tally_merge(sum, *table)) &&
            session.succeeds(dt_tally_merge(sum, *table)) &&
            session.reads([&](dt_result_set** out) { return dt_tally_write(*sum, out); }) &&
            session.reads([&](dt_result_set** out) { return dt_tally_thresholds(*sum, out); }));
    });
}

} // namespace
} // namespace dt::support
