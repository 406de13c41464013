// The log loss, with a logistic link for two classes and otherwise a softmax.
#include "core/base/processor.hpp"
#include "core/base/text.hpp"
#include "core/model/link.hpp"
#include "core/objective/margins.hpp"
#include "core/objective/portable_math.hpp"

namespace dt {
namespace {

// The gradient is 1 for the row's own class and 0 for others, less the class's probability p. The
// hessian is p (1 - p).
void logistic_gradients(Margins& margins, std::size_t first, std::size_t end) {
    const double* log_odds = margins.of(0).data();
    const Label* labels = margins.data.labels.data();
    float* gradients = margins.gradients(0).data();
    float* hessians = margins.hessians(0).data();
#pragma omp simd
    for (std::size_t row = first; row < end; ++row) {
        const float sign = 2 * static_cast<float>(labels[row]) - 1;
        const float for_actual = sign * static_cast<float>(log_odds[row]);
        const float odds = small_exp(-std::abs(for_actual));
        const float likelier = 1 / (1 + odds);
        gradients[row] = sign * (for_actual < 0 ? likelier : odds * likelier);
        hessians[row] = odds * likelier * likelier;
    }
}

// Of K margins one is redundant, which Friedman's factor K / (K - 1) on the hessian makes up for.
void softmax_gradients(Margins& margins, std::size_t first, std::size_t rows, double* highest,
                       float* totals) {
    const Label* labels = &margins.data.labels[first];
    const float factor = static_cast<float>(margins.count) /
                         static_cast<float>(std::max<std::size_t>(1, margins.count - 1));
    for (std::size_t label = 0; label < margins.count; ++label) {
        const double* own = &margins.of(label)[first];
#pragma omp simd
        for (std::size_t i = 0; i < rows; ++i) {
            highest[i] = own[i] > highest[i] ? own[i] : highest[i];
        }
    }
    for (std::size_t label = 0; label < margins.count; ++label) {
        const double* own = &margins.of(label)[first];
        float* odds = &margins.gradients(label)[first];
#pragma omp simd
        for (std::size_t i = 0; i < rows; ++i) {
            totals[i] += odds[i] = small_exp(static_cast<float>(own[i] - highest[i]));
        }
    }
    for (std::uint32_t label = 0; label < margins.count; ++label) {
        float* gradients = &margins.gradients(label)[first];
        float* hessians = &margins.hessians(label)[first];
#pragma omp simd
        for (std::size_t i = 0; i < rows; ++i) {
            const float share = gradients[i] / totals[i];
            gradients[i] = (labels[i] == label ? 1.F : 0.F) - share;
            hessians[i] = factor * share * (1 - share);
        }
    }
}

class LogLoss final : public Objective {
public:
    using Objective::Objective;

    [[nodiscard]] Link link() const override {
        return classes_ == 2 ? Link::Logistic : Link::Softmax;
    }

    [[nodiscard]] std::vector<double> start(const TargetSummary& summary) const override {
        std::vector<double> start;
        for (std::size_t label = 0; label < classes_; ++label) {
            // A class whose rows are all held out gets half a row.
            const double weight =
                summary.weights[label] > 0 ? schema.weights.real(summary.weights[label]) : 0.5;
            start.push_back(portable_log(weight * class_weight(label) / schema.real_weight()));
        }
        return classes_ == 2 ? std::vector{start[1] - start[0]} : start;
    }

    // Taking the class weights out again makes the probabilities estimate the real shares.
    [[nodiscard]] std::vector<double> base(std::vector<double> start) const override {
        for (std::size_t label = 0; label < start.size(); ++label) {
            start[label] -= portable_log(classes_ == 2 ? class_weight(1) / class_weight(0)
                                                       : class_weight(label));
        }
        return start;
    }

    void find_gradients(Margins& margins, Row first, Row end) const override {
        if (classes_ == 2) {
            run_vectorised([&] { logistic_gradients(margins, first, end); });
            return;
        }
        std::vector<double> highest(end - first, -HUGE_VAL);
        std::vector<float> totals(end - first);
        run_vectorised(
            [&] { softmax_gradients(margins, first, end - first, highest.data(), totals.data()); });
    }

    [[nodiscard]] double loss(const Margins& margins, Row row) const override {
        const Label actual = margins.data.labels[row];
        if (classes_ == 2) {
            return -std::log(logistic(actual == 1 ? margins.of(0)[row] : -margins.of(0)[row]));
        }
        double lowest = HUGE_VAL;
        double highest = -HUGE_VAL;
        for (std::size_t label = 0; label < classes_; ++label) {
            lowest = std::min(lowest, margins.of(label)[row]);
            highest = std::max(highest, margins.of(label)[row]);
        }
        const auto odds = [&, shift = softmax_shift(lowest, highest)](std::size_t label) {
            return odds_of(margins.of(label)[row] - shift);
        };
        return -std::log(odds(actual) / sum_in_blocks(0, classes_, odds));
    }
    [[nodiscard]] Score score(double mean_loss) const override {
        return {"log loss", to_digits(mean_loss, portable_digits)};
    }

    [[nodiscard]] bool has_unit_dispersion() const override { return true; }

    // Where a class is nearly certain, Newton's step is far too long.
    [[nodiscard]] double longest_step() const override { return 10; }

private:
    std::size_t classes_ = schema.target.classes.size();
};

} // namespace

std::unique_ptr<Objective> log_loss(const Schema& schema,
                                    const std::vector<double>& class_weights) {
    return std::make_unique<LogLoss>(schema, class_weights);
}

} // namespace dt
