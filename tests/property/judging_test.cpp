// Metrics against their definitions, and cross-validation against separate trainings.
#include <map>

#include "core/evaluate/stratified_folds.hpp"
#include "core/jobs/cross_validation.hpp"
#include "core/jobs/evaluation.hpp"
#include "core/jobs/permutation.hpp"
#include "core/jobs/training.hpp"
#include "core/model/model_json.hpp"
#include "support/property.hpp"

namespace dt::support {
namespace {

// One of a result set's columns by its first two, without the NULLs.
using Figures = std::map<std::string, double>;
Figures figures_of(const ResultSet& result_set, std::size_t column = 2) {
    Figures figures;
    for (std::size_t row = 0; row < result_set.rows(); ++row) {
        const char* label = result_set.cell(row, 1);
        if (result_set.cell(row, column) != nullptr) {
            figures[concat(result_set.cell(row, 0), label != nullptr ? label : "")] =
                std::stod(result_set.cell(row, column));
        }
    }
    return figures;
}

Figures evaluate(const std::string& model, const Sample& sample) {
    Workers workers(1);
    Evaluation job(source_of(sample), compile(read_model(model)), Evaluation::Report::Metrics);
    return figures_of(run(job, sample, workers, 7));
}

bool is_close(double a, double b) {
    return std::abs(a - b) <= 1e-8 * std::max(1.0, std::abs(b));
}

RC_GTEST_PROP(Evaluation, GivesTheShareOfPairsInOrderAsAuc, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(random, {.fewest_rows = 20, .numbers = false});
    const std::string model = train(sample, logged(random_recipe(random, sample)));
    Classifier classifier(model);
    const std::vector<std::string>& classes = classifier.model.target.classes;
    RC_PRE(classes.size() > 1U);

    double mean = 0;
    const std::size_t first = classes.size() == 2 ? 1 : 0;
    for (std::size_t label = first; label < classes.size(); ++label) {
        std::array<std::vector<std::pair<double, double>>, 2> sides;
        for (const Record& row : sample.records) {
            sides.at(row.target.text == classes[label] ? 1 : 0)
                .emplace_back(classifier.given(sample.types, row.values).probabilities()[label],
                              row.weight);
        }
        double in_order = 0;
        double pairs = 0;
        for (const auto& [high, weight] : sides[1]) {
            for (const auto& [low, other_weight] : sides[0]) {
                in_order += weight * other_weight * (high > low ? 1 : high == low ? 0.5 : 0);
                pairs += weight * other_weight;
            }
        }
        mean += in_order / pairs / static_cast<double>(classes.size() - first);
    }
    RC_ASSERT(is_close(evaluate(model, sample).at("auc"), mean));
}

// Tells the folds that a cross-validation with the same columns and seed has.
class FoldFinder final : public ScanJob {
public:
    FoldFinder(const Sample& sample, const Recipe& recipe, std::size_t folds)
        : rows_(training_roles(source_of(sample), choice_of(sample), recipe.given())),
          folds_(folds),
          seed_(recipe.given().resolve(rows_.roles().target.value().target.task).seed) {}

    [[nodiscard]] std::vector<WantedColumn> wanted() const override {
        return rows_.roles().wanted();
    }
    void append(std::span<ColumnBatch> batch, Workers& /*workers*/) override {
        rows_.append(batch);
    }
    ResultSet run(Workers& workers) override {
        rows_.finish(notices_);
        fold_of = stratified_folds(rows_, folds_, seed_, workers);
        return {};
    }

    Buffer<std::uint32_t> fold_of;

private:
    SavedRows rows_;
    std::size_t folds_;
    std::uint64_t seed_;
};

Buffer<std::uint32_t> folds_of(const Sample& sample, const Recipe& recipe, std::size_t folds) {
    Workers workers(1);
    FoldFinder finder(sample, recipe, folds);
    run(finder, sample, workers);
    return finder.fold_of;
}

ResultSet cross_validate(const Sample& sample, const Recipe& recipe, std::size_t folds,
                         std::size_t threads) {
    Workers workers(threads);
    CrossValidation job(source_of(sample), choice_of(sample), recipe.given(),
                        static_cast<std::int64_t>(folds));
    return run(job, sample, workers, 50);
}

// A separate training would refuse an option that names a class which only its test fold has.
Recipe recipe_naming_no_class(Random& random, const Sample& sample) {
    Recipe recipe = random_recipe(random, sample);
    while (recipe.options.find('{') != std::string::npos) {
        recipe = random_recipe(random, sample);
    }
    return logged(recipe);
}

RC_GTEST_PROP(CrossValidation, EqualsTrainingsThatNeverSeeTheTestFold, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(random, {.fewest_rows = 10});
    const Recipe recipe = recipe_naming_no_class(random, sample);
    const std::size_t folds = random.between(2, 5);
    const Buffer<std::uint32_t> fold_of = folds_of(sample, recipe, folds);

    const std::vector<std::string> classes = read_model(train(sample, recipe)).target.classes;
    bool lacks_a_class = false;
    std::map<std::string, Moments> by_fold;
    std::map<std::string, Moments> by_row;
    for (std::size_t fold = 0; fold < folds; ++fold) {
        std::array<Sample, 2> parts{sample, sample};
        parts[0].records.clear();
        parts[1].records.clear();
        for (std::size_t row = 0; row < fold_of.size(); ++row) {
            parts.at(fold_of[row] == fold ? 1 : 0).records.push_back(sample.records[row]);
        }
        double weight = 0;
        for (const Record& record : parts[1].records) {
            weight += record.weight;
        }
        const std::string model = train(parts[0], recipe);
        lacks_a_class = lacks_a_class || read_model(model).target.classes != classes;
        for (const auto& [name, value] : evaluate(model, parts[1])) {
            by_fold[name].add(value);
            by_row[name].add(value, weight);
        }
    }
    const ResultSet result_set = cross_validate(sample, recipe, folds, 3);
    const Figures values = figures_of(result_set);
    for (const char* name : {"accuracy", "log_loss", "mae"}) {
        RC_ASSERT((!values.contains(name) || is_close(values.at(name), by_row.at(name).average())));
    }
    RC_ASSERT((!values.contains("auc") || is_close(values.at("auc"), by_fold.at("auc").average())));
    for (const auto& [name, stddev] : figures_of(result_set, 3)) {
        RC_LOG() << name << "\n";
        // The baseline predicts one class for all folds, and some metrics go by all classes.
        const bool is_of_all_classes = name == "brier" || name == "average_precision";
        RC_ASSERT((name == "baseline_accuracy" || (lacks_a_class && is_of_all_classes) ||
                   is_close(stddev, by_fold.at(name).sample_deviation())));
    }
}

RC_GTEST_PROP(CrossValidation, DealsEachClassEvenly, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(random, {.fewest_rows = 10, .numbers = false});
    const std::size_t folds = random.between(2, 10);
    const Buffer<std::uint32_t> fold_of = folds_of(sample, {"id3", ""}, folds);
    std::map<std::string, std::vector<int>> counts;
    for (std::size_t row = 0; row < fold_of.size(); ++row) {
        for (const std::string& group : {sample.records[row].target.text, std::string("all")}) {
            ++counts.try_emplace(group, folds).first->second.at(fold_of[row]);
        }
    }
    for (const auto& [group, by_fold] : counts) {
        RC_ASSERT(std::ranges::max(by_fold) - std::ranges::min(by_fold) <= 1);
    }
}

RC_GTEST_PROP(Judging, IgnoresTheOrderOfRowsAndTheThreads, ()) {
    Random random = drawn_random();
    Sample sample = random_sample(random, {.fewest_rows = 10});
    const Recipe recipe = logged(random_recipe(random, sample));
    const Model model = read_model(train(sample, recipe));
    const auto importance = [&](std::size_t threads) {
        Workers workers(threads);
        PermutationImportance job(source_of(sample), compile(model));
        const ResultSet result_set = run(job, sample, workers);
        std::string text;
        for (std::size_t row = 0; row < result_set.rows(); ++row) {
            text += concat(result_set.cell(row, 0), result_set.cell(row, 1));
        }
        return text;
    };
    const Figures before = figures_of(cross_validate(sample, recipe, 3, 1));
    const std::string importance_before = importance(1);
    random.shuffle(sample.records);
    for (const auto& [name, value] : figures_of(cross_validate(sample, recipe, 3, 4))) {
        RC_ASSERT(is_close(value, before.at(name)));
    }
    RC_ASSERT(importance(3) == importance_before);
}

} // namespace
} // namespace dt::support
