// Reading a model written by hand: what it predicts, and how its faults are named.
#include <gtest/gtest.h>

#include "core/model/model_json.hpp"
#include "support/refusal.hpp"
#include "support/sample.hpp"

namespace dt::support {
namespace {

// x0 <= 77.5: no (4)
// x0 > 77.5: x1 = a: yes (4/1), x1 = b: no (2); c is an empty branch.
constexpr std::string_view sound_model = R"({
    "format": 1, "algorithm": "c4.5", "task": "classification", "weight": null,
    "target": {"name": "y", "type": "text"}, "classes": ["no", "yes"],
    "features": [{"name": "x0", "type": "integer", "ordered": true},
                 {"name": "x1", "type": "text", "ordered": false, "categories": ["a", "b", "c"]}],
    "options": {"missing": "fractional", "unseen": "missing"},
    "trees": [{"parent": [null, 0, 0, 2, 2], "branch": [null, "77.5", null, [0], [1]],
               "feature": [0, null, 1, null, null], "unknown": [null, null, null, null, null],
               "gain": [0.28, null, 0.46, null, null], "weight": [10, 4, 6, 4, 2],
               "value": [[7, 3], [4, 0], [3, 3], [1, 3], [2, 0]]}]})";

std::string edited(std::string_view from, std::string_view to) {
    std::string json(sound_model);
    return json.replace(json.find(from), from.size(), to);
}

double share_of_yes(const Datum& x0, const Datum& x1, Type x0_type = Type::Integer) {
    Classifier classifier{std::string(sound_model)};
    return classifier.given({x0_type, Type::Text}, {x0, x1}).probabilities()[1];
}

TEST(Prediction, ComparesWithAThresholdWithoutRounding) {
    EXPECT_EQ(share_of_yes(77, "a"), 0);
    EXPECT_EQ(share_of_yes(78, "a"), 0.75);
    EXPECT_EQ(share_of_yes(77.5, "a", Type::Double), 0);
    EXPECT_EQ(share_of_yes("77.500000000000000001", "a", Type::Text), 0.75);
}

TEST(Prediction, BlendsTheBranchesOfAnUnknownByWeight) {
    EXPECT_DOUBLE_EQ(share_of_yes({}, "a"), 0.6 * 0.75);
    EXPECT_DOUBLE_EQ(share_of_yes({}, {}), 0.3);
    EXPECT_DOUBLE_EQ(share_of_yes("NaN", "a", Type::Text), 0.6 * 0.75);
}

TEST(Prediction, EndsAtTheParentOfAnEmptyBranchAndGivesATieToTheFirstClass) {
    Classifier classifier{std::string(sound_model)};
    EXPECT_EQ(classifier.given({Type::Integer, Type::Text}, {80, "c"}).leaf(), 2U);
    EXPECT_EQ(classifier.label({Type::Integer, Type::Text}, {80, "c"}), "no");
}

TEST(Prediction, TakesAnUnseenCategoryForUnknownUnlessToldToRefuseIt) {
    EXPECT_DOUBLE_EQ(share_of_yes({}, "new"), 0.3);
    Classifier strict(edited(R"("unseen": "missing")", R"("unseen": "error")"));
    const Refusal refusal = refusal_of([&] {
        strict.given({Type::Integer, Type::Text}, {80, "new"});
    });
    EXPECT_EQ(refusal.fault, Fault::InvalidValue);
    EXPECT_EQ(refusal.message, R"(value "new" of column "x1" was not met in training)");
}

TEST(Validation, NamesThePlaceOfEachFault) {
    struct Damage {
        std::string from;
        std::string to;
        std::string message;
    };
    const std::vector<Damage> damages = {
        {R"("format": 1,)", "", R"(it lacks "format")"},
        {R"("format": 1)", R"("format": 0)", "format is not 1 or 2"},
        {"]}]}", "]}]", "not valid JSON"},
        {"0.28", "1e999", "a number is out of range"},
        {"0.28", std::string(100, '['), "nested more than 16 levels deep"},
        {R"(["no", "yes"])", R"(["yes", "no"])", "classes is not in bytewise order"},
        {R"("x1")", R"("x0")", R"(features lists "x0" twice)"},
        {R"("c"])", R"("a"])", R"(features[1].categories lists "a" twice)"},
        {"integer", "point", R"(features[0].type is "point", which is not a supported type)"},
        {"0, 0, 2, 2]", "0, 0, 3, 2]", "trees[0].parent[3] is not a whole number below 3"},
        {"0, 0, 2, 2]", "0, 1, 2, 2]", "trees[0].parent[2] is a leaf"},
        {"0, 0, 2, 2]", "0, 0, 2, 1]", "trees[0].parent[4] breaks the preorder of the nodes"},
        {"6, 4, 2]", "6, 4]", "trees[0].weight has length 4 instead of 5"},
        {R"("77.5")", R"("77.3")", "trees[0].branch[1] is not a threshold of type integer"},
        {R"("77.5", null)", R"("77.5", "70")", "trees[0].branch[2] overlaps an earlier branch"},
        {R"("77.5", null)", R"("77.5", "80")",
         "trees[0].feature[0] is tested with no branch for the highest values"},
        {"[0], [1]]", "[0], [3]]", "trees[0].branch[4][0] is not a whole number below 3"},
        {"[0], [1]]", "[0], []]", "trees[0].branch[4] takes no value"},
        {"[0], [1]]", "[0], [0]]", "trees[0].feature[2] is tested with a category in two branches"},
        {R"("unknown": [null)", R"("unknown": [3)",
         "trees[0].unknown[0] is not a child of that node"},
        {"[2, 0]]", "[2, 1]]", "trees[0].value[4] adds up to 3, not its weight 2"},
        {"[2, 0]]", R"({"2": 2}])",
         R"(trees[0].value[4] has the key "2", which is no class's number)"},
    };
    for (const Damage& damage : damages) {
        const Refusal refusal = refusal_of([&] { read_model(edited(damage.from, damage.to)); });
        EXPECT_EQ(refusal.fault, Fault::DamagedModel) << damage.message;
        EXPECT_EQ(refusal.message, "damaged model: " + damage.message);
    }
}

TEST(Validation, TellsANewerFormatFromDamage) {
    const Refusal refusal = refusal_of([] { read_model(R"({"format": 99})"); });
    EXPECT_EQ(refusal.fault, Fault::Unsupported);
    EXPECT_TRUE(refusal.message.starts_with("the model has format 99, newer than"));
}

} // namespace
} // namespace dt::support
