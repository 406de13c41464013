#include "core/jobs/permutation.hpp"

#include <map>
#include "core/evaluate/metric.hpp"
#include "core/model/importance.hpp"

namespace dt {

PermutationImportance::PermutationImportance(std::vector<SourceColumn> source, SharedModel model)
    : shared_(std::move(model)), rows_(roles_for_judging(std::move(source), predictor_)) {
    std::map<std::uint32_t, std::vector<std::size_t>> inputs;
    for (const std::uint32_t feature : predictor_.tested_features()) {
        inputs[predictor_.whole_column(feature)].push_back(predictor_.input_of(feature));
    }
    for (auto& [column, of_column] : inputs) {
        inputs_by_column_.push_back(std::move(of_column));
    }
}

double PermutationImportance::loss(Prediction& prediction, Row row) const {
    const Dataset& outcomes = rows_.outcomes();
    if (model_.is_regression()) {
        const double miss = prediction.value() - outcomes.numbers[row];
        return miss * miss;
    }
    return prediction.label() == label_of_class_[outcomes.labels[row]] ? 0 : 1;
}

// In shuffle s, a row takes its value from the row s + 1 places on in the random order. So no row
// keeps its own, and on a tiny table each gets every other's.
void PermutationImportance::add_losses(std::span<const Row> order, std::size_t first,
                                       std::size_t count, Losses& losses,
                                       const Workers& workers) const {
    Prediction prediction(predictor_);
    const std::size_t inputs = prediction.inputs.size();
    Buffer<Input> converted((count + shuffles_) * inputs);
    for (std::size_t input = 0; input < inputs; ++input) {
        for (std::size_t i = 0; i < count + shuffles_; ++i) {
            converted[i * inputs + input] = predictor_.converter(input).convert(
                rows_.value(input, order[(first + i) % order.size()]));
        }
    }
    losses.shuffled.assign(inputs * shuffles_, 0);
    for (std::size_t i = 0; i < count; ++i) {
        const Row row = order[first + i];
        const double weight = rows_.weight(row);
        std::copy_n(converted.data() + i * inputs, inputs, prediction.inputs.begin());
        losses.weight += weight;
        losses.unshuffled += weight * loss(prediction, row);
        for (const std::vector<std::size_t>& column : inputs_by_column_) {
            const auto take_from = [&](std::size_t other) {
                for (const std::size_t input : column) {
                    prediction.inputs[input] = converted[other * inputs + input];
                }
            };
            workers.checkpoint();
            for (std::size_t shuffle = 0; shuffle < shuffles_; ++shuffle) {
                take_from(i + shuffle + 1);
                losses.shuffled[column[0] * shuffles_ + shuffle] += weight * loss(prediction, row);
            }
            take_from(i);
        }
    }
}

ResultSet PermutationImportance::run(Workers& workers) {
    const Phase permuting(workers.progress, "permuting");
    rows_.finish(notices_);
    const Target& target = rows_.outcomes().schema.target;
    for (const std::string& name : target.classes) {
        workers.checkpoint();
        label_of_class_.push_back(label_in(model_, target.type, name));
    }
    constexpr std::size_t enough_rows = 1'000'000;
    shuffles_ =
        std::min(rows_.size() - 1, std::clamp<std::size_t>(enough_rows / rows_.size(), 1, 10));

    // The parts are added up in order, so the threads have no say in the rounding.
    constexpr std::size_t part_rows = 512;
    const Buffer<Row> order = rows_.shuffled(0, workers);
    std::vector<Losses> parts((order.size() + part_rows - 1) / part_rows);
    workers.run(parts.size(), [&](std::size_t part, std::size_t) {
        const std::size_t first = part * part_rows;
        permuting.reach(static_cast<double>(first), static_cast<double>(order.size()));
        add_losses(order, first, std::min(part_rows, order.size() - first), parts[part], workers);
    });
    Losses& all = parts.front();
    for (const Losses& part : std::span(parts).subspan(1)) {
        all.weight += part.weight;
        all.unshuffled += part.unshuffled;
        std::ranges::transform(part.shuffled, all.shuffled, all.shuffled.begin(), std::plus());
    }

    const auto error = [&](double sum) {
        return model_.is_regression() ? std::sqrt(sum / all.weight) : sum / all.weight;
    };
    std::vector<double> importance(model_.features.size());
    for (const std::vector<std::size_t>& column : inputs_by_column_) {
        const std::size_t input = column[0];
        Moments rises;
        for (const double sum : std::span(all.shuffled).subspan(input * shuffles_, shuffles_)) {
            rises.add(error(sum) - error(all.unshuffled));
        }
        importance[predictor_.whole_column(predictor_.tested_features()[input])] = rises.average();
    }
    return list_importance(model_, importance);
}

} // namespace dt
