#include "core/evaluate/class_scores.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/radix_sort.hpp"

namespace dt {
namespace {

// Rows that were given this probability of one class.
struct Ranked {
    double probability;
    double weight; // negative if they are of another class
};

// The chance that a row of the class outranks a row of another, a tie counting half. Rows that are
// not listed have probability 0.
double area_under_curve(Buffer<Ranked>& rows, double positives, double negatives,
                        const Workers& workers) {
    Buffer<Ranked> spare;
    radix_sort(
        rows, spare, [](const Ranked& row) { return ~unsigned_key(key_of(row.probability)); },
        workers);
    double positives_above = 0;
    double negatives_above = 0;
    double wins = 0;
    const auto add_tied = [&](double tied_positives, double tied_negatives) {
        wins += tied_negatives / negatives * ((positives_above + tied_positives / 2) / positives);
        positives_above += tied_positives;
        negatives_above += tied_negatives;
    };
    for (auto row = rows.begin(); row != rows.end();) {
        double tied_positives = 0;
        double tied_negatives = 0;
        for (const double tie = row->probability; row != rows.end() && row->probability == tie;
             ++row) {
            (row->weight > 0 ? tied_positives : tied_negatives) += std::abs(row->weight);
        }
        add_tied(tied_positives, tied_negatives);
    }
    add_tied(positives - positives_above, negatives - negatives_above);
    return std::clamp(wins, 0.0, 1.0);
}

} // namespace

void ClassScores::add(std::uint32_t actual, std::uint32_t predicted,
                      std::span<const ClassWeight> shares, double weight) {
    key_.resize(2 + 2 * shares.size());
    auto part = key_.begin();
    *part++ = actual;
    *part++ = predicted;
    for (const auto& [label, share] : shares) {
        *part++ = label;
        *part++ = share;
    }
    const std::uint32_t id =
        keys_.add({reinterpret_cast<const char*>(key_.data()), key_.size() * sizeof(double)});
    if (id == entries_.size()) {
        entries_.push_back({actual, predicted, 0, shares_.size()});
        shares_.insert(shares_.end(), shares.begin(), shares.end());
    }
    entries_[id].weight += weight;
}

std::span<const ClassWeight> ClassScores::shares_of(std::size_t entry) const {
    const std::size_t end =
        entry + 1 < entries_.size() ? entries_[entry + 1].first_share : shares_.size();
    return std::span(shares_).first(end).subspan(entries_[entry].first_share);
}

// The AUC is the mean over the classes with rows, each against the rest. Two classes share a curve.
double ClassScores::auc(std::span<const double> actual_weights, const Workers& workers) const {
    std::vector<Buffer<Ranked>> rankings(actual_weights.size());
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        workers.checkpoint();
        const auto [actual, predicted, weight, first_share] = entries_[i];
        for (const auto& [label, share] : shares_of(i)) {
            if (share > 0) {
                rankings[label].push_back({share, label == actual ? weight : -weight});
            }
        }
    }
    Moments areas;
    for (std::size_t label = rankings.size() == 2 ? 1 : 0; label < rankings.size(); ++label) {
        workers.checkpoint();
        const auto sum = [](auto weights) {
            return std::accumulate(weights.begin(), weights.end(), 0.0);
        };
        const double others =
            sum(actual_weights.first(label)) + sum(actual_weights.subspan(label + 1));
        if (actual_weights[label] > 0 && others > 0) {
            areas.add(area_under_curve(rankings[label], actual_weights[label], others, workers));
        }
    }
    return areas.average();
}

ClassSums ClassScores::sums(std::size_t classes, const Workers& workers) const {
    // Probabilities are kept off 0 and 1 as scikit-learn keeps them, so one sure miss costs 36.
    constexpr double least = std::numeric_limits<double>::epsilon();
    ClassSums sums{Buffer<ClassSums::Weights>(classes, ClassSums::Weights{}), 0, {}};
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const Entry& entry = entries_[i];
        double probability = 0;
        for (const auto& [label, share] : shares_of(i)) {
            probability = label == entry.actual ? share : probability;
        }
        sums.log_loss -= entry.weight * std::log(std::clamp(probability, least, 1 - least));
        sums.classes[entry.actual].actual += entry.weight;
        sums.classes[entry.predicted].predicted += entry.weight;
        sums.classes[entry.actual].both += entry.actual == entry.predicted ? entry.weight : 0;
    }
    std::vector<double> actual(classes);
    std::ranges::transform(sums.classes, actual.begin(), &ClassSums::Weights::actual);
    sums.auc.add(auc(actual, workers));
    return sums;
}

std::map<std::pair<std::uint32_t, std::uint32_t>, double> ClassScores::confusion() const {
    std::map<std::pair<std::uint32_t, std::uint32_t>, double> matrix;
    for (const Entry& entry : entries_) {
        matrix[{entry.actual, entry.predicted}] += entry.weight;
    }
    return matrix;
}

} // namespace dt
