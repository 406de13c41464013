#include "core/jobs/evaluation.hpp"

#include <algorithm>
#include <tuple>

#include "core/base/json_value.hpp"
#include "core/data/target_reader.hpp"

namespace dt {
namespace {

// Each has scores for every class, so the limit is on both together.
constexpr std::size_t most_subgroup_classes = 100'000;

Roles with_subgroups(Roles roles, std::string_view options) {
    const Json given = parse_options(options);
    for (const auto& [key, value] : given.items()) {
        if (key != "by" || !(value.is_string() || value.is_null())) {
            throw Error(
                Fault::InvalidArgument,
                concat(key == "by" ? "invalid value for" : "unknown", " option ", in_quotes(key)),
                R"(The only option is like {"by": "region"}, with the name of a column.)");
        }
        if (value.is_string()) {
            const std::size_t place = find_column(roles.source, value.get<std::string>());
            const SourceColumn& column = roles.source[place];
            if (!column.type) {
                throw Error(Fault::WrongType,
                            concat("column ", in_quotes(column.name), " has type ",
                                   column.declared_type, ", which cannot name a subgroup"),
                            "Cast it to text in a query.");
            }
            roles.features.push_back({place, {column.name, *column.type, {}, {}}});
        }
    }
    return roles;
}

} // namespace

Evaluation::Evaluation(std::vector<SourceColumn> source, const SharedModel& model, Report report,
                       std::string_view options)
    : JudgingJob(with_subgroups(roles_for_judging(std::move(source), model->predictor), options),
                 model),
      report_(report) {
    if (report == Report::Confusion && model_.is_regression()) {
        throw Error(Fault::WrongType, "the model predicts numbers, which have no confusion matrix",
                    "Use evaluate.");
    }
    if (roles_.features.size() > predictor_.tested_features().size()) {
        by_.emplace(roles_.features.back().feature.type);
    }
}

void Evaluation::Subgroup::add(Arrival arrival) {
    const std::uint32_t id = arrival_keys.add(key_entry(Key{arrival.leaf} << 32 | arrival.actual));
    if (id == arrivals.size()) {
        arrivals.push_back(arrival);
    } else {
        arrivals[id].weight += arrival.weight;
    }
}

Evaluation::Subgroup& Evaluation::subgroup_of(std::span<const ColumnBatch> batch, std::size_t row) {
    const std::uint32_t id = by_ ? by_->add(batch[roles_.features.size() - 1].value(
                                       row, roles_.features.back().feature.type))
                                 : 0;
    if (id == subgroups_.size()) {
        const std::size_t most =
            most_subgroup_classes / std::max<std::size_t>(10, model_.target.classes.size());
        if (id >= std::max<std::size_t>(1, most)) {
            throw Error(Fault::LimitExceeded,
                        concat("column ", in_quotes(roles_.features.back().feature.name),
                               " has more values than the limit of ", most, " subgroups"),
                        "Coarsen it in a query, as with width_bucket or date_trunc.");
        }
        subgroups_.push_back({ClassScores(model_)});
    }
    return subgroups_[id];
}

void Evaluation::add_forecast(Subgroup& subgroup, Prediction& prediction, std::uint32_t actual,
                              double weight, const Workers& workers) {
    const auto [label, shares] = prediction.forecast();
    if (report_ == Report::Metrics) {
        subgroup.classes.add(actual, label, shares, weight, workers);
    } else {
        confusion_[{actual, label}] += weight;
    }
}

void Evaluation::append(std::span<ColumnBatch> batch, Workers& workers) {
    const ColumnBatch& target = filter_.target_column(batch);
    for_each_row(batch, workers, [&](std::size_t row, Prediction& prediction, double weight) {
        Subgroup& subgroup = subgroup_of(batch, row);
        if (model_.is_regression()) {
            subgroup.numbers.add(model_, actual_number(batch, row), prediction);
        } else if (prediction.start != 0) {
            subgroup.add({prediction.start, actual_.of(target, row), weight});
        } else {
            add_forecast(subgroup, prediction, actual_.of(target, row), weight, workers);
        }
    });
}

ResultSet Evaluation::run(Workers& workers) {
    const Phase scoring(workers.progress, "scoring");
    end_rows();
    Prediction prediction(predictor_);
    for (Subgroup& subgroup : subgroups_) {
        for (const auto [leaf, actual, weight] : subgroup.arrivals) {
            workers.checkpoint();
            prediction.start = leaf;
            add_forecast(subgroup, prediction, actual, weight, workers);
        }
    }
    if (report_ == Report::Confusion) {
        return list_confusion();
    }
    ResultSet result_set;
    for (const std::uint32_t subgroup : by_ ? by_->ascending() : std::vector<std::uint32_t>{0}) {
        list_metrics(subgroup, result_set, workers);
    }
    return result_set;
}

void Evaluation::list_metrics(std::uint32_t subgroup, ResultSet& result_set,
                              const Workers& workers) {
    Subgroup& own = subgroups_[subgroup];
    std::vector<Metric> metrics =
        model_.is_regression() ? own.numbers.metrics() : own.classes.sums(workers).metrics();
    const auto class_of = [&](const Metric& metric) {
        return metric.label ? std::optional<std::string_view>(actual_.names()[*metric.label])
                            : std::nullopt;
    };
    std::ranges::stable_sort(metrics, {}, class_of);
    for (const Metric& metric : metrics) {
        result_set.add_row(metric.name, class_of(metric), if_defined(metric.value),
                           by_ ? by_->text(subgroup) : std::nullopt);
    }
}

ResultSet Evaluation::list_confusion() const {
    std::vector<std::tuple<std::string_view, std::string_view, double>> cells;
    for (const auto& [pair, weight] : confusion_) {
        cells.emplace_back(actual_.names()[pair.first], actual_.names()[pair.second], weight);
    }
    std::sort(cells.begin(), cells.end());
    ResultSet result_set;
    for (const auto& [actual, predicted, weight] : cells) {
        result_set.add_row(actual, predicted, weight);
    }
    return result_set;
}

} // namespace dt
