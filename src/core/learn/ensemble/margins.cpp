#include "core/learn/ensemble/margins.hpp"

#include "core/model/link.hpp"

namespace dt {
namespace {

constexpr double worst_loss = 4 * widest_margin;

double total_mass(const Schema& schema) {
    return schema.weights.real(schema.total_weight);
}

} // namespace

StartingMargins::StartingMargins(const Policy& policy)
    : policy_(policy), weights_(std::max<std::size_t>(1, policy.schema.target.classes.size())),
      sum_(total_mass(policy.schema)) {}

void StartingMargins::add(const Dataset& data, std::span<const Row> rows) {
    const Schema& schema = data.schema;
    for (const Row row : rows) {
        weights_[data.labels.empty() ? 0 : data.labels[row]] += data.weight(row);
        sum_.add(data.labels.empty() ? schema.weights.real(data.weight(row)) *
                                           schema.numbers.scaled(data.numbers[row])
                                     : 0);
    }
}

std::vector<double> StartingMargins::margins() const {
    const Schema& schema = policy_.schema;
    const Combination link = link_for(schema.target);
    if (link == Combination::Identity) {
        return {schema.numbers.centre +
                sum_.value() / schema.weights.real(weights_[0]) * schema.numbers.spread};
    }
    // A class whose rows are all held out gets half a row.
    const auto log_share = [&](Slot label) {
        const double weight = weights_[label] > 0 ? schema.weights.real(weights_[label]) : 0.5;
        return std::log(weight * policy_.factor(label) / total_mass(schema));
    };
    std::vector<double> start(margin_count(schema.target));
    for (Slot label = 0; label < start.size(); ++label) {
        start[label] =
            link == Combination::Logistic ? log_share(1) - log_share(0) : log_share(label);
    }
    return start;
}

std::vector<double> StartingMargins::base() const {
    const bool is_logistic = link_for(policy_.schema.target) == Combination::Logistic;
    std::vector<double> base = margins();
    for (Slot label = 0; label < base.size(); ++label) {
        base[label] -=
            std::log(is_logistic ? policy_.factor(1) / policy_.factor(0) : policy_.factor(label));
    }
    return base;
}

LossSums::LossSums(const Schema& schema)
    : losses(worst_loss * total_mass(schema)), masses(total_mass(schema)) {}

double LossSums::loss(const Schema& schema) const {
    const double mean = losses.value() / masses.value();
    return schema.target.task == Task::Regression ? std::sqrt(mean) * schema.numbers.spread : mean;
}

Margins::Margins(const Dataset& data, const Policy& policy, std::span<const double> start)
    : data_(data), rows_(data.schema.rows), count_(start.size()),
      link_(link_for(data.schema.target)), margins_(rows_ * count_), residuals_(margins_.size()) {
    // With a margin for each of K classes, one is redundant; Friedman's (K - 1) / K makes up for
    // it.
    const auto margins = static_cast<double>(count());
    curvature_ = link_ == Combination::Identity ? 0 : margins / std::max(1.0, margins - 1);
    for (Row row = 0; row < rows_ && !(data.weights.empty() && policy.factors.empty()); ++row) {
        masses_.push_back(data.schema.weights.real(data.weight(row)) *
                          (data.labels.empty() ? 1 : policy.factor(data.labels[row])));
    }
    for (std::size_t margin = 0; margin < count(); ++margin) {
        std::ranges::fill(of(margin), start[margin]);
    }
}

// Returns the largest residual that the rows could have.
double Margins::refresh_rows(Row first, Row end) {
    if (link_ == Combination::Identity) {
        float largest = std::numeric_limits<float>::min();
        for (Row row = first; row < end; ++row) {
            residuals_[row] = static_cast<float>((data_.numbers[row] - margins_[row]) /
                                                 data_.schema.numbers.spread);
            largest = std::max(largest, std::abs(residuals_[row]));
        }
        return largest;
    }
    std::vector<float> odds(link_ == Combination::Logistic ? 2 : count());
    const std::size_t skipped = odds.size() - count(); // the first of two classes has the margin 0
    for (Row row = first; row < end; ++row) {
        const auto margin_of = [&](std::size_t label) {
            return label < skipped ? 0 : margins_[(label - skipped) * rows_ + row];
        };
        double highest = margin_of(0);
        for (std::size_t label = 1; label < odds.size(); ++label) {
            highest = std::max(highest, margin_of(label));
        }
        float total = 0;
        for (std::size_t label = 0; label < odds.size(); ++label) {
            total += odds[label] =
                std::exp(static_cast<float>(std::max(-80.0, margin_of(label) - highest)));
        }
        for (std::size_t label = skipped; label < odds.size(); ++label) {
            const float actual = label == data_.labels[row] ? total : 0;
            residuals_[(label - skipped) * rows_ + row] = (actual - odds[label]) / total;
        }
    }
    return 1;
}

void Margins::refresh(Workers& workers) {
    const std::size_t part_rows = std::max<std::size_t>(16, 65'536 / count());
    std::vector<double> largest((rows_ + part_rows - 1) / part_rows);
    workers.run(largest.size(), [&](std::size_t part, std::size_t) {
        largest[part] = refresh_rows(part * part_rows, std::min(rows_, (part + 1) * part_rows));
    });
    largest_residual_ = std::ranges::max(largest);
}

double Margins::row_loss(Row row, std::span<double> shares) const {
    if (link_ == Combination::Identity) {
        const double miss = (data_.numbers[row] - margins_[row]) / data_.schema.numbers.spread;
        return miss * miss;
    }
    if (link_ == Combination::Logistic) {
        return -std::log(logistic(data_.labels[row] == 1 ? margins_[row] : -margins_[row]));
    }
    for (std::size_t label = 0; label < count(); ++label) {
        shares[label] = margins_[label * rows_ + row];
    }
    softmax(shares);
    return -std::log(shares[data_.labels[row]]);
}

void Margins::add_losses(std::span<const Row> rows, LossSums& sums, const Workers& workers) const {
    std::vector<double> shares(count());
    for (const Row row : rows) {
        workers.checkpoint();
        sums.losses.add(mass(row) * std::min(worst_loss, row_loss(row, shares)));
        sums.masses.add(mass(row));
    }
}

} // namespace dt
