#include "core/learn/training.hpp"

#include "core/base/error.hpp"
#include "core/learn/learner.hpp"
#include "core/learn/training_score.hpp"
#include "core/model/model_json.hpp"

namespace dt {
namespace {

Roles roles_for(std::vector<SourceColumn> source, ColumnChoice choice,
                const GivenOptions& options) {
    choice.categorical = options.categorical;
    choice.ordered = options.ordered;
    Roles roles = assign_roles(std::move(source), choice);
    const Target& target = roles.target.target;
    constexpr std::string_view as_classes =
        R"(If its values are classes, pass options => '{"task": "classification"}'.)";
    if (!options.task && is_floating(target.type)) {
        throw Error(Fault::InvalidArgument,
                    concat("target ", in_quotes(target.name), " has type ", type_name(target.type),
                           ", but ", algorithm_name(options.algorithm), " predicts classes"),
                    std::string(as_classes));
    }
    roles.target.hint_if_many = options.task ? "" : as_classes;
    static_cast<void>(options.resolve(target.task, false)); // refuse bad options before the scan
    return roles;
}

} // namespace

Training::Training(std::vector<SourceColumn> source, ColumnChoice choice, GivenOptions options,
                   bool wants_score)
    : Study(roles_for(std::move(source), std::move(choice), options), options.max_bins),
      options_(std::move(options)), wants_score_(wants_score) {}

Sheet Training::conclude(const Dataset& data, Workers& workers, std::vector<Notice>& notices) {
    const Options options = options_.resolve(data.schema.target.task, data.schema.large);
    const Model model = learn(data, options, workers, notices);
    const Tree& tree = model.trees.front();
    Sheet sheet;
    sheet.add_row(write_model(model), model.algorithm, reader().rows_used(),
                  reader().rows_skipped(), tree.leaves(), tree.depth(), "training accuracy",
                  wants_score_ ? std::optional(training_accuracy(model, data, workers))
                               : std::nullopt);
    return sheet;
}

} // namespace dt
