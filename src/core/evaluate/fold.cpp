#include "core/evaluate/fold.hpp"

#include "core/data/dataset_reader.hpp"
#include "core/data/leaks.hpp"
#include "core/engine/hold_out.hpp"
#include "core/engine/memory/memory_engine.hpp"
#include "core/evaluate/batch_inputs.hpp"
#include "core/evaluate/class_scores.hpp"
#include "core/learners/learner.hpp"

namespace dt {

Fold::Fold(const SavedRows& rows, std::span<const Side> sides, Workers& workers)
    : rows_(rows), workers_(workers) {
    for (Row row = 0; row < sides.size(); ++row) {
        if (sides[row] != Side::Unused) {
            (sides[row] == Side::HeldOut ? held_out_ : training_).push_back(row);
        }
    }
    if (training_.empty()) {
        refuse_empty_training();
    }
}

void Fold::read(const GivenOptions& given) {
    data_.reset();
    notices_.clear();
    Roles roles = rows_.roles();
    roles.target.value().task_hint.clear(); // the whole source's target has had its notice
    roles.target.value().caps_wild_values = given.guards_tails;
    roles.target.value().target.loss = given.loss;
    for (FeatureRole& role : roles.features) {
        if (role.feature.type == Type::Enum && !role.is_declared) {
            role.feature.ordered = given.orders_enums();
        }
    }
    DatasetReader reader(std::move(roles), given.max_bins);
    rows_.replay(training_, [&](std::span<ColumnBatch> batch, std::span<const Row>) {
        workers_.checkpoint();
        reader.append(batch, workers_);
    });
    data_ = reader.finish(workers_, notices_);
    max_bins_ = given.max_bins;
    guards_tails_ = given.guards_tails;
    orders_enums_ = given.orders_enums();
}

std::vector<Notice> Fold::notices() const {
    std::vector<Notice> all = notices_;
    advise_on_leaks(data_.value(), workers_, all);
    return all;
}

// An option may name a class whose only row is held out.
void Fold::forget_held_out_classes(Options& options) const {
    const auto is_held_out = [&](const auto& entry) {
        return !data_->schema.target.label_named(entry.first) &&
               rows_.outcomes().schema.target.label_named(entry.first);
    };
    std::erase_if(options.class_weights, is_held_out);
    std::erase_if(options.costs, is_held_out);
    if (options.positive && is_held_out(std::pair(*options.positive, 0))) {
        options.positive.reset();
    }
    for (auto& [actual, costs] : options.costs) {
        std::erase_if(costs, is_held_out);
    }
}

Model Fold::train(const GivenOptions& given) {
    if (!data_ || max_bins_ != given.max_bins || guards_tails_ != given.guards_tails ||
        orders_enums_ != given.orders_enums() || !data_->schema.target.loss.is_like(given.loss)) {
        read(given);
    }
    MemoryEngine engine(*data_);
    Options options = given.resolve(data_->schema, can_hold_out(engine));
    forget_held_out_classes(options);
    options.unseen = options.unseen == Unseen::Error ? Unseen::Missing : options.unseen;
    std::vector<Notice> about_the_tree;
    return learn(engine, options, workers_, about_the_tree);
}

FoldScores Fold::score(const Model& model) const {
    const Dataset& outcomes = rows_.outcomes();
    std::vector<std::uint32_t> class_of_label;
    for (const std::string& name : model.target.classes) {
        class_of_label.push_back(outcomes.schema.target.label_named(name).value());
    }
    const Predictor predictor(model);
    BatchInputs inputs(predictor, rows_.roles(), BatchInputs::Unreadable::IsUnknown);
    Prediction prediction(predictor);
    std::vector<Decision::Cost> costs;
    for (const auto [actual, predicted, cost] : model.decision.costs) {
        costs.push_back({class_of_label[actual], class_of_label[predicted], cost});
    }
    ClassScores classes(outcomes.schema.target.classes.size(),
                        class_of_label.size() == 2 ? class_of_label[model.target.positive] : 1,
                        std::move(costs));
    NumberScores numbers;
    std::vector<ClassWeight> renumbered;
    rows_.replay(held_out_, [&](std::span<ColumnBatch> batch, std::span<const Row> rows) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            workers_.checkpoint();
            inputs.load(batch, i, prediction);
            const double weight = rows_.weight(rows[i]);
            if (model.is_regression()) {
                numbers.add(model, rows_.actual_number(rows[i]), prediction);
                continue;
            }
            const auto [label, shares] = prediction.forecast();
            renumbered.clear();
            for (const ClassWeight& part : shares) {
                renumbered.push_back({class_of_label[part.label], part.weight});
            }
            classes.add(outcomes.labels[rows[i]], class_of_label[label], renumbered, weight,
                        workers_);
        }
    });
    return {classes.sums(workers_), numbers};
}

} // namespace dt
