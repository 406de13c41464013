// The limits on rows, which no table in a test could reach.
#include <cstdlib>

#include <gtest/gtest.h>

#include "core/learn/hosted_training.hpp"
#include "support/refusal.hpp"
#include "support/sample.hpp"

namespace dt::support {
namespace {

// Its shards hold a sample so many times over, for which it doubles their answers.
class VastHost final : public Host {
public:
    VastHost(Sample sample, std::uint64_t copies) : sample_(std::move(sample)), copies_(copies) {}

    Sheet train(const Recipe& recipe) {
        HostedTraining training(
            training_roles(source_of(sample_), choice_of(sample_), recipe.given()), recipe.given(),
            true, *this);
        training.set_access({Access::Kind::Citus, 2, 0, {}});
        wanted_ = training.wanted();
        return training.finish(workers_);
    }

    void run_pass(std::string_view request, std::span<const std::size_t> places,
                  const TakeAnswer& take) override {
        std::vector<WantedColumn> columns;
        for (const std::size_t place : places) {
            columns.push_back(wanted_[place]);
        }
        Pass pass(from_wire<Request>(request), workers_);
        as_batch(columns, sample_, sample_.records, [&](auto batch) { pass.append(batch); });
        Answer answer = pass.finish();
        for (std::uint64_t left = copies_; left > 0; left /= 2) {
            if (left % 2 == 1) {
                take(view_of(to_wire(answer)));
            }
            answer.merge(answer);
        }
    }
    void scan(const TakeRows& /*take*/, bool /*may_scan_again*/) override { ADD_FAILURE(); }
    int temporary_file(std::uint64_t /*bytes*/) override { return -1; }

private:
    Sample sample_;
    std::uint64_t copies_;
    std::vector<WantedColumn> wanted_;
    Workers workers_{1};
};

TEST(RowLimits, AllShardsTogether) {
    const Sample sample{{Type::Integer},
                        {{{1}, "a"}, {{2}, "a"}, {{3}, "b"}, {{3}, "a"}, {{3}, "b"}}};
    const Sheet result = VastHost(sample, 10'000'000'000).train({"cart", ""});
    EXPECT_STREQ(result.cell(0, 2), "50000000000");
    EXPECT_STREQ(result.cell(0, 7), "0.8"); // only the "a" at 3 is missed
    EXPECT_EQ(refusal_of([&] {
                  VastHost(sample, 10'000'000'001).train({"cart", ""});
              }).message,
              "the shards have more rows than the limit of 50000000000");
}

TEST(RowLimits, OneProcess) {
    if (std::getenv("SLOW") == nullptr) {
        GTEST_SKIP() << "it runs under SLOW=1";
    }
    const Sample sample{{}, std::vector<Record>(10'000, {{}, "a"})};
    const Roles roles{source_of(sample), {}, {}, {}, {}};
    RowFilter filter(roles);
    as_batch(roles.wanted(), sample, sample.records, [&](std::span<ColumnBatch> batch) {
        while (filter.rows_used() < 4'000'000'000) {
            filter.apply(batch);
        }
        EXPECT_EQ(filter.rows_used(), 4'000'000'000);
        batch.front().rows = 1;
        EXPECT_EQ(refusal_of([&] { filter.apply(batch); }).message,
                  "the source has more rows than the limit of 4000000000");
    });
}

} // namespace
} // namespace dt::support
