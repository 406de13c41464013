// The members of a JSON row, once PostgreSQL has parsed it. Each goes to a model of every type.
#include <deque>

#include "core/base/json_value.hpp"
#include "fuzz/target.hpp"

namespace dt::fuzz {
namespace {

// As a category and, where the type allows, as an ordered value.
const std::deque<Owned<dt_model>>& models() {
    static std::deque<Owned<dt_model>> all;
    for (int number = all.empty() ? DT_TEXT : INT_MAX; number <= DT_INTERVAL; ++number) {
        const auto type = static_cast<Type>(number);
        const auto value = [&](int index) {
            return type == Type::Uuid ? concat("00000000-0000-0000-0000-00000000000", index)
                                      : support::nth_value(type, index);
        };
        const support::Sample sample{{type}, {{{value(0)}, "a"}, {{value(1)}, "b"}}};
        for (const char* options :
             {R"("categorical": ["x0"], "unseen": "error")", R"("ordered": ["x0"])"}) {
            attempt([&] {
                const std::string json = train(sample, {"id3", options});
                require(succeeded(dt_model_read(json.c_str(), &all.emplace_back().object)),
                        "training gave a damaged model");
            });
        }
    }
    return all;
}

Seeds seeds(Random& /*random*/) {
    return {R"({"a": 1.5e3, "b": true, "c": null})",
            R"({"a": "v1", "b": " Yes", "c": "-Infinity", "d": "9223372036854775807"})",
            R"({"a": "2024-02-29T23:59:59.999999+05:30", "b": "0044-03-15 BC"})",
            R"({"a": "24:00:00", "b": "-3 days 04:05:06.7", "c": "1.10E-2"})",
            R"({"a": "{A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11}"})"};
}

void run(const std::string& input) {
    Json members = Json::object();
    attempt([&] { members = parse_options(input); });
    for (const auto& [key, member] : members.items()) {
        const std::string text = member.is_string() ? member.get<std::string>() : member.dump();
        std::vector<dt_value> forms{{DT_TEXT, member.is_null(), 0, text.data(), text.size()}};
        if (member.is_boolean()) {
            forms = {{DT_BOOLEAN, false, member.get<bool>() ? 1 : 0, nullptr, 0}};
        } else if (member.is_number()) {
            forms.push_back(
                {DT_NUMERIC, false, std::bit_cast<std::int64_t>(member.get<double>()), nullptr, 0});
        }
        for (const Owned<dt_model>& model : models()) {
            for (const dt_value& form : forms) {
                predict_all(model.object, {form});
            }
        }
    }
}

} // namespace

const Target row{"row", seeds, run};

} // namespace dt::fuzz
