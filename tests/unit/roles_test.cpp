// Column roles that no SQL function asks for: no target, and two features from one column.
#include <gtest/gtest.h>

#include "core/data/dataset_reader.hpp"
#include "support/sample.hpp"

namespace dt::support {
namespace {

// The second row has no target, and the last one weighs nothing.
Sample five_rows() {
    return {{Type::Integer},
            {{{10}, "a"}, {{20}, {}}, {{10}, "b"}, {{30}, "b"}, {{40}, "a", 0}},
            Type::Text,
            true};
}

Dataset read_rows(const Roles& roles, const Sample& sample) {
    Workers alone(1);
    DatasetReader reader(roles, std::nullopt);
    as_batch(roles.wanted(), sample, sample.records,
             [&](std::span<ColumnBatch> batch) { reader.append(batch, alone); });
    std::vector<Notice> notices;
    return reader.finish(alone, notices);
}

TEST(Roles, WithoutATargetOnlyWeightsDropRows) {
    const Sample sample = five_rows();
    ColumnChoice choice = choice_of(sample);
    choice.target.reset();
    const Roles roles = assign_roles(source_of(sample), choice);
    EXPECT_EQ(roles.layout().target, std::nullopt);
    EXPECT_EQ(roles.layout().weight, 1U);

    const Dataset data = read_rows(roles, sample);
    EXPECT_EQ(data.schema.rows, 4U);
    EXPECT_EQ(data.schema.domains.at(0).levels, 3U); // 10, 20 and 30
    EXPECT_TRUE(data.labels.empty());
}

TEST(Roles, TwoFeaturesComeFromOneColumn) {
    const Sample sample = five_rows();
    Roles roles = assign_roles(source_of(sample), choice_of(sample));
    roles.features.push_back({0, {"x0 as a category", Type::Integer, false, {}}, true, true});
    EXPECT_EQ(roles.layout().target, 2U);
    EXPECT_EQ(roles.layout().weight, 3U);

    const Dataset data = read_rows(roles, sample);
    EXPECT_EQ(data.schema.rows, 3U);
    EXPECT_TRUE(data.schema.domains.at(0).feature.ordered);
    EXPECT_EQ(data.schema.domains.at(1).feature.name, "x0 as a category");
    EXPECT_EQ(data.schema.domains.at(1).feature.categories, (std::vector<std::string>{"10", "30"}));
}

} // namespace
} // namespace dt::support
