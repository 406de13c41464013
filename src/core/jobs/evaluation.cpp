#include "core/jobs/evaluation.hpp"

#include <algorithm>
#include <tuple>

#include "core/base/error.hpp"
#include "core/base/interrupts.hpp"
#include "core/data/target_reader.hpp"

namespace dt {

Evaluation::Evaluation(std::vector<SourceColumn> source, SharedModel model, Report report)
    : shared_(std::move(model)), roles_(roles_for_judging(std::move(source), predictor_)),
      report_(report) {
    if (report == Report::Confusion && model_.is_regression()) {
        throw Error(Fault::WrongType, "the model predicts numbers, which have no confusion matrix",
                    "Use evaluate.");
    }
}

std::uint32_t Evaluation::actual_class(const ColumnBatch& target, std::size_t row) {
    const std::uint32_t id = add_class(roles_.target.value(), target, row, spellings_);
    if (id < class_of_spelling_.size()) {
        return class_of_spelling_[id];
    }
    const Type type = roles_.target.value().target.type;
    const std::string spelling = spellings_.text(roles_.target.value().read_as(), id);
    std::optional<std::uint32_t> label = label_in(model_, type, spelling);
    if (!label) {
        label = unseen_classes_.try_emplace(comparable_text(type, spelling), classes_.size())
                    .first->second;
        classes_.resize(std::max<std::size_t>(classes_.size(), *label + 1), spelling);
        classes_[*label] = std::min(classes_[*label], spelling);
    }
    return class_of_spelling_.emplace_back(*label);
}

void Evaluation::add_arrival(Arrival arrival) {
    const std::uint32_t id = arrival_keys_.add(key_entry(Key{arrival.leaf} << 32 | arrival.actual));
    if (id == arrivals_.size()) {
        arrivals_.push_back(arrival);
    } else {
        arrivals_[id].weight += arrival.weight;
    }
}

void Evaluation::add_forecast(Prediction& prediction, std::uint32_t actual, double weight,
                              const Workers& workers) {
    const auto [label, shares] = prediction.forecast();
    if (report_ == Report::Metrics) {
        class_scores_.add(actual, label, shares, weight, workers);
    } else {
        confusion_[{actual, label}] += weight;
    }
}

void Evaluation::append(std::span<ColumnBatch> batch, Workers& workers) {
    filter_.apply(batch);
    const ColumnBatch& target = filter_.target(batch);
    Prediction prediction(predictor_);
    for (std::size_t row = 0; row < target.rows; ++row) {
        if (row % 16 == 0 || prediction.start == 0) {
            workers.checkpoint();
            check_interrupts(); // A job with one thread runs on the host's.
        }
        inputs_.load(batch, row, prediction);
        const double weight = filter_.weight(batch, row);
        if (model_.is_regression()) {
            number_scores_.add(target_number(roles_.target.value(), target, row),
                               prediction.value(), weight);
        } else if (prediction.start != 0) {
            add_arrival({prediction.start, actual_class(target, row), weight});
        } else {
            add_forecast(prediction, actual_class(target, row), weight, workers);
        }
    }
}

ResultSet Evaluation::run(Workers& workers) {
    const Phase scoring(workers.progress, "scoring");
    filter_.check_some_rows_are_used();
    Prediction prediction(predictor_);
    for (const auto [leaf, actual, weight] : arrivals_) {
        workers.checkpoint();
        prediction.start = leaf;
        add_forecast(prediction, actual, weight, workers);
    }
    if (!unseen_classes_.empty()) {
        std::vector<std::string> unseen(classes_.begin() + std::ssize(model_.target.classes),
                                        classes_.end());
        std::sort(unseen.begin(), unseen.end());
        notices_.push_back(
            {concat("the source has classes that training never met: ", quoted_list(unseen)),
             "Their rows count as errors. Check their spelling, or train on newer rows."});
    }
    return report_ == Report::Metrics ? list_metrics(workers) : list_confusion();
}

ResultSet Evaluation::list_metrics(const Workers& workers) {
    std::vector<Metric> metrics =
        model_.is_regression() ? number_scores_.metrics() : class_scores_.sums(workers).metrics();
    const auto class_of = [&](const Metric& metric) {
        return metric.label ? std::optional<std::string_view>(classes_[*metric.label])
                            : std::nullopt;
    };
    std::ranges::stable_sort(metrics, {}, class_of);
    ResultSet result_set;
    for (const Metric& metric : metrics) {
        result_set.add_row(metric.name, class_of(metric), if_defined(metric.value));
    }
    return result_set;
}

ResultSet Evaluation::list_confusion() const {
    std::vector<std::tuple<std::string_view, std::string_view, double>> cells;
    for (const auto& [pair, weight] : confusion_) {
        cells.emplace_back(classes_[pair.first], classes_[pair.second], weight);
    }
    std::sort(cells.begin(), cells.end());
    ResultSet result_set;
    for (const auto& [actual, predicted, weight] : cells) {
        result_set.add_row(actual, predicted, weight);
    }
    return result_set;
}

} // namespace dt
