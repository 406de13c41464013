// JSON in memory, and jsonb read where it lies.
#include <bit>
#include <cmath>

#include <gtest/gtest.h>

#include "core/base/json_value.hpp"
#include "core/base/jsonb_text.hpp"
#include "core/model/model_json.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

namespace dt::support {
namespace {

std::string jsonb_bytes(std::string_view text) {
    return jsonb_of_text(text, Fault::InvalidArgument, "");
}

TEST(Json, IsWrittenWithSortedKeysAndKeepsItsKindsOfNumber) {
    const std::string text = R"({"b": [1, -2, 1.0, 1e-7, null, true], "aa": {"": "é\n"}, "c": {}})";
    const std::string written = R"({"aa":{"":"é\n"},"b":[1,-2,1.0,1e-07,null,true],"c":{}})";
    EXPECT_EQ(Json::parse(text).dump(), written);
    EXPECT_EQ(text_of_jsonb(Jsonb(jsonb_bytes(text)), Fault::InvalidArgument, ""), written);
}

TEST(Jsonb, KeepsEveryDouble) {
    Random random(1);
    for (int i = 0; i < 20'000; ++i) {
        const auto bits = random.below(std::size_t{1} << 32) << 32 | random.below(UINT32_MAX);
        const double number = i % 2 == 0 ? std::bit_cast<double>(bits)
                                         : static_cast<double>(random.below(100'000)) / 1000;
        if (std::isfinite(number)) {
            const std::string bytes = jsonb_bytes("[" + json_fraction(number) + "]");
            ASSERT_EQ(Jsonb(bytes).at(0).number().value, number);
        }
    }
}

TEST(Jsonb, FindsEachKeyAmongMany) {
    JsonObject object;
    for (int i = 0; i < 200; ++i) {
        object.add(concat("k", i), concat(i));
    }
    const std::string bytes = jsonb_bytes(object.text());
    for (int i = 0; i < 200; ++i) {
        EXPECT_EQ(Jsonb(bytes).find(concat("k", i)).value().number().value, i);
    }
    EXPECT_FALSE(Jsonb(bytes).find("k200"));
    EXPECT_FALSE(Jsonb(bytes).find(""));
}

// The sanitizers see any read beyond the copy.
TEST(Jsonb, ThatIsCorruptIsRefusedOrRead) {
    Random random(2);
    const Sample sample = random_sample(random, {.fewest_rows = 30, .most_rows = 30});
    const std::string sound = model_jsonb(train(sample, {"forest", R"("trees": 2)"}));
    std::size_t refused = 0;
    for (int i = 0; i < 5'000; ++i) {
        std::vector<char> bytes(sound.data(),
                                sound.data() + sound.size() - (i % 10 == 0 ? random.below(99) : 0));
        bytes[random.below(bytes.size())] = static_cast<char>(random.below(256));
        const Refusal refusal = refusal_of([&] {
            const Jsonb root({bytes.data(), bytes.size()});
            ModelReader reader(root);
            Tree tree;
            for (std::size_t at = 0; reader.trees_left() > 0; ++at) {
                reader.read_tree(root.find("trees").value().at(at), tree);
            }
        });
        refused += refusal.fault ? 1 : 0;
    }
    EXPECT_GT(refused, 1'000U);
}

} // namespace
} // namespace dt::support
