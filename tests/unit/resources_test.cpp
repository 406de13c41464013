// Threads and memory, above all when the work fails.
#include <array>
#include <cmath>
#include <csignal>
#include <latch>

#include <gtest/gtest.h>

#include "abi/job.h"
#include "core/base/interrupts.hpp"
#include "core/base/memory.hpp"
#include "core/model/model_json.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

namespace dt::support {
namespace {

TEST(Interrupts, StopTheReadingOfAModelOnlyWhileAFlagIsSet) {
    static std::array<volatile std::sig_atomic_t, 2> flags{};
    const std::string json = train({{Type::Integer}, {{{1}, "a"}, {{2}, "b"}}}, {"id3", ""});
    watch_interrupts(&flags.front(), &flags.back());
    for (volatile std::sig_atomic_t& flag : flags) {
        flag = 1;
        EXPECT_EQ(refusal_of([&] { read_model(json); }).fault, Fault::Cancelled);
        flag = 0;
        EXPECT_EQ(read_model(json).leaves(), 2U);
    }
}

TEST(Workers, RunEveryTaskOnceInEveryRound) {
    Workers workers(4);
    for (std::size_t count = 0; count < 200; ++count) {
        std::vector<int> runs(count);
        workers.run(count, [&](std::size_t index, std::size_t worker) {
            runs[index] += worker < 4 ? 1 : 2;
        });
        ASSERT_EQ(runs, std::vector<int>(count, 1));
    }
}

// Each task waits for the other, so a helper that slept through its round would hang the test.
TEST(Workers, WakeEachOtherFromSleep) {
    Workers workers(2);
    for (int round = 0; round < 5; ++round) {
        std::latch both(2);
        bool is_done = false;
        workers.run(2, [&](std::size_t, std::size_t worker) {
            both.arrive_and_wait();
            if (worker == 1) {
                std::this_thread::sleep_for(std::chrono::milliseconds(5));
                is_done = true;
            }
        });
        ASSERT_TRUE(is_done);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

TEST(Workers, RethrowTheLowestTasksErrorAndCarryOn) {
    Workers workers(4);
    for (int round = 0; round < 50; ++round) {
        const Refusal refusal = refusal_of([&] {
            workers.run(100, [](std::size_t index, std::size_t) {
                std::this_thread::yield();
                if (index >= 17) {
                    throw Error(Fault::NoData, std::to_string(index));
                }
            });
        });
        ASSERT_EQ(refusal.message, "17");
    }
}

TEST(Workers, StartNoMoreTasksOnceCancelled) {
    for (const std::size_t threads : {1, 4}) {
        Workers workers(threads);
        std::atomic<std::size_t> started = 0;
        const Refusal refusal = refusal_of([&] {
            workers.run(1000, [&](std::size_t, std::size_t) {
                workers.cancel();
                ++started;
            });
        });
        EXPECT_EQ(refusal.fault, Fault::Cancelled);
        EXPECT_LE(started, threads);
    }
}

TEST(Workers, BlockSignalsOnTheirOwnThreadsOnly) {
    const auto blocks_interrupts = [] {
        sigset_t mask;
        pthread_sigmask(SIG_BLOCK, nullptr, &mask);
        return sigismember(&mask, SIGINT) == 1;
    };
    const bool before = blocks_interrupts();
    bool on_thread = false;
    start_thread([&] { on_thread = blocks_interrupts(); }).join();
    EXPECT_TRUE(on_thread);
    EXPECT_EQ(blocks_interrupts(), before);
}

class Memory : public ::testing::Test {
protected:
    void TearDown() override { memory::set_limit(SIZE_MAX); }

    static Sample noisy_sample(std::size_t rows) {
        Random random(1);
        Sample sample{{Type::Double, Type::Text, Type::Integer}, {}, Type::Text, true};
        for (std::size_t row = 0; row < rows; ++row) {
            sample.records.push_back({{random.fraction(), nth_value(Type::Text, random.below(6)),
                                       row % 9 == 0 ? Datum() : static_cast<int>(row % 10)},
                                      random.one_in(2) ? "a" : "b",
                                      1 + random.fraction()});
        }
        return sample;
    }
};

TEST_F(Memory, ChargesNothingForWhatItRefuses) {
    memory::set_limit(1000);
    const Buffer<char> held(600);
    EXPECT_EQ(refusal_of([] { const Buffer<char> more(401); }).fault, Fault::MemoryLimit);
    EXPECT_EQ(memory::used(), 600U);
    EXPECT_EQ(refusal_of([] { const Buffer<char> more(400); }).fault, std::nullopt);
}

TEST_F(Memory, IsReturnedWhereverTrainingRunsOutOfIt) {
    const Sample classes = noisy_sample(400);
    Sample numbers = noisy_sample(100);
    Random random(1);
    numbers.target_type = Type::Double;
    for (Record& record : numbers.records) {
        record.target = random.fraction();
    }
    for (int round = 0; round < 32; ++round) {
        const Sample& sample = round % 4 == 0 ? numbers : classes;
        const Recipe recipe = random_recipe(random, sample);
        SCOPED_TRACE(recipe.algorithm + " " + recipe.options);
        memory::set_limit(SIZE_MAX);
        memory::reset_peak();
        const std::string model = train(sample, recipe);
        const std::size_t peak = memory::peak();
        for (std::size_t part = 0; part < 16; ++part) {
            memory::set_limit(peak * part / 16);
            ASSERT_EQ(refusal_of([&] { train(sample, recipe); }).fault, Fault::MemoryLimit);
            // Threads change what is needed, so this one may fit.
            const Refusal refusal = refusal_of([&] { EXPECT_EQ(train(sample, recipe, 3), model); });
            ASSERT_EQ(refusal.fault.value_or(Fault::MemoryLimit), Fault::MemoryLimit);
            ASSERT_EQ(memory::used(), 0U);
        }
    }
}

TEST_F(Memory, IsReturnedAfterABadWeight) {
    Sample sample = noisy_sample(3000);
    for (const double weight : {-1.0, HUGE_VAL, std::nan("")}) {
        sample.records.back().weight = weight;
        EXPECT_EQ(refusal_of([&] { train(sample, {"c4.5", ""}, 2); }).fault, Fault::InvalidValue);
        EXPECT_EQ(memory::used(), 0U);
    }
}

// Alternating classes take a cut for each row, which keeps ID3 busy for seconds. The memory must
// come back wherever the stop finds it.
TEST_F(Memory, IsReturnedAfterTrainingIsCancelled) {
    constexpr std::size_t rows = 50'000;
    const std::array columns{
        dt_source_column{"x", "integer", true, DT_INTEGER, false, {}, false, {}},
        dt_source_column{"y", "boolean", true, DT_BOOLEAN, false, {}, false, {}}};
    dt_request request{};
    request.columns = columns.data();
    request.column_count = columns.size();
    request.target = "y";
    request.threads = 3;
    request.algorithm = "id3";
    request.options = "{}";
    std::vector<std::int64_t> x(rows);
    std::vector<std::int64_t> y(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        x[row] = static_cast<std::int64_t>(row);
        y[row] = x[row] % 2;
    }
    std::array<bool, rows> nulls{};
    const std::array batch{dt_batch_column{x.data(), nulls.data()},
                           dt_batch_column{y.data(), nulls.data()}};

    for (const int milliseconds : {0, 2, 30}) {
        dt_job* job = nullptr;
        bool done = false;
        ASSERT_EQ(dt_training_create(&request, &job), nullptr);
        EXPECT_EQ(dt_job_append(job, batch.data(), rows, "", 0, false), nullptr);
        EXPECT_GT(memory::used(), 0U);
        EXPECT_EQ(dt_job_start(job), nullptr);
        EXPECT_EQ(dt_job_wait(job, milliseconds, &done), nullptr);
        dt_job_stop(job);
        dt_free(job);
        EXPECT_EQ(memory::used(), 0U);
    }
}

} // namespace
} // namespace dt::support
