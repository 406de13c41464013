// The limits on rows, which no table in a test could reach.
#include <cstdlib>

#include <gtest/gtest.h>

#include "support/refusal.hpp"
#include "support/vast_host.hpp"

namespace dt::support {
namespace {

TEST(RowLimits, AllShardsTogether) {
    const Sample sample{{Type::Integer},
                        {{{1}, "a"}, {{2}, "a"}, {{3}, "b"}, {{3}, "a"}, {{3}, "b"}}};
    const ResultSet result = VastHost(sample, 10'000'000'000).train({"cart", ""});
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
    const Roles roles{source_of(sample), TargetRole(), {}, {}, {}};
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
