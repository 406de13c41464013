#include <deque>

#include "core/engine/passes/pass.hpp"
#include "fuzz/target.hpp"
#include "support/sample_host.hpp"

namespace dt::fuzz {

std::vector<Conversation> conversation_topics() {
    support::Sample classes{{Type::Integer, Type::Text, Type::Date}, {}};
    for (int i = 0; i < 60; ++i) {
        classes.records.push_back(
            {{i % 7 == 0 ? support::Datum() : i % 5, support::nth_value(Type::Text, i % 3), i % 4},
             (i % 5 < 2) == (i % 3 == 0) ? "a"
             : i % 4 == 0                ? "b"
                                         : "c",
             1 + i % 3 / 4.0});
    }
    support::Sample weighted = classes;
    weighted.weighted = true;
    support::Sample numbers = weighted;
    numbers.target_type = Type::Double;
    for (support::Record& record : numbers.records) {
        record.target = record.target.text[0] + record.weight;
    }
    return {
        {classes, {"cart", R"("max_depth": 2, "missing": "surrogate")"}, {}, {}},
        {classes, {"auto", R"("max_leaves": 4, "categorical": ["x2"])"}, {}, {}},
        {weighted, {"c4.5", R"("max_depth": 2, "ordered": ["x1"])"}, {}, {}},
        {classes, {"chaid", R"("max_depth": 2)"}, {}, {}},
        {numbers, {"auto", R"("max_depth": 2)"}, {}, {}},
        {numbers, {"chaid", R"("max_depth": 2)"}, {}, {}},
    };
}

std::vector<Conversation> conversations() {
    std::vector<Conversation> all = conversation_topics();
    for (Conversation& conversation : all) {
        support::SampleHost host(conversation.sample);
        std::deque<Answer> answers;
        host.before_pass = [&](std::string_view request) {
            conversation.requests.emplace_back(request);
            answers.emplace_back();
        };
        host.after_pass = [&](Bytes& part) {
            answers.back().merge(from_wire<Answer>(view_of(part)));
        };
        host.train(conversation.recipe, support::in_passes(Access::Kind::Citus));
        for (const Answer& answer : answers) {
            conversation.answers.emplace_back(view_of(to_wire(answer)));
        }
    }
    return all;
}

} // namespace dt::fuzz
