// {"table": n, "algorithm": ..., "options": ..., "grid": ..., "export": ...}, each part for the
// function that takes it.
#include "core/base/json_value.hpp"
#include "core/evaluate/grid.hpp"
#include "core/jobs/training.hpp"
#include "core/render/formats.hpp"
#include "fuzz/target.hpp"

namespace dt::fuzz {
namespace {

constexpr std::size_t tables = 16;

support::Sample table(std::size_t number) {
    Random random(number % tables);
    return support::random_sample(
        random, {.fewest_rows = 12, .most_rows = 30, .most_columns = 3, .most_values = 6});
}

Seeds seeds(Random& random) {
    Seeds calls;
    for (std::size_t i = 0; i < 160; ++i) {
        const support::Recipe recipe =
            i % 3 == 0 ? random_ensemble(random, table(i)) : random_recipe(random, table(i));
        calls.push_back(concat(
            R"({"table": )", i, R"(, "algorithm": ")", recipe.algorithm, R"(", "options": {)",
            recipe.options, i % 5 == 0 && !recipe.options.empty() ? R"(, "exclude": ["x0"])" : "",
            R"(}, "grid": {"min_leaf": [1, 2]}, "export": {"tree": 0}})"));
    }
    return calls;
}

void run(const std::string& input) {
    Json call;
    if (!attempt([&] { call = parse_options(input); }) || !call["table"].is_number_unsigned() ||
        !call["algorithm"].is_string()) {
        return;
    }
    const support::Sample sample = table(call["table"].get<std::size_t>());
    std::string options = call["options"].dump();
    attempt([&] { expand_grid(call["grid"].dump(), options); });
    attempt([&] {
        ColumnChoice ignored;
        options = take_column_options(options, ignored);
        const support::Recipe recipe{call["algorithm"].get<std::string>(),
                                     options.substr(1, options.size() - 2)};
        const Roles roles = training_roles(source_of(sample), choice_of(sample), recipe.given());
        if (recipe.given().resolve(roles.target.value().target.task).trees > 8) {
            return; // slow, and no different
        }
        const std::string json = train(sample, recipe);
        require(use_model(json), "training gave a damaged model");
        const support::Classifier trained(json);
        export_model(trained.predictor,
                     std::vector<std::string>(trained.predictor.model().features.size(), "x"),
                     "sql", call["export"].dump());
    });
}

} // namespace

const Target options{"options", seeds, run};

} // namespace dt::fuzz
