// The log loss, with a logistic link for two classes and otherwise a softmax.
#include "core/model/link.hpp"
#include "core/objective/margins.hpp"

namespace dt {
namespace {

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
            start.push_back(std::log(weight * class_weight(label) / schema.real_weight()));
        }
        return classes_ == 2 ? std::vector{start[1] - start[0]} : start;
    }

    // Taking the class weights out again makes the probabilities estimate the real shares.
    [[nodiscard]] std::vector<double> base(std::vector<double> start) const override {
        for (std::size_t label = 0; label < start.size(); ++label) {
            start[label] -=
                std::log(classes_ == 2 ? class_weight(1) / class_weight(0) : class_weight(label));
        }
        return start;
    }

    // The gradient is 1 for the row's own class and 0 for others, less the class's probability.
    GradientBounds find_gradients(Margins& margins, Row first, Row end) const override {
        std::vector<float> odds(classes_);
        const std::size_t skipped = classes_ - margins.count; // The first of two has the margin 0.
        for (Row row = first; row < end; ++row) {
            const auto margin_of = [&](std::size_t label) {
                return label < skipped ? 0 : margins.of(label - skipped)[row];
            };
            double highest = margin_of(0);
            for (std::size_t label = 1; label < classes_; ++label) {
                highest = std::max(highest, margin_of(label));
            }
            float total = 0;
            for (std::size_t label = 0; label < classes_; ++label) {
                total += odds[label] =
                    std::exp(static_cast<float>(std::max(-80.0, margin_of(label) - highest)));
            }
            for (std::size_t label = skipped; label < classes_; ++label) {
                const float actual = label == margins.data.labels[row] ? total : 0;
                margins.gradients(label - skipped)[row] = (actual - odds[label]) / total;
            }
        }
        return {1, 1};
    }

    // The hessian is p (1 - p), and the gradient's size is either p or 1 - p. Of K margins one is
    // redundant, which Friedman's factor K / (K - 1) makes up for.
    void find_hessians(const Margins& margins, std::size_t margin, std::span<const Row> rows,
                       std::span<double> hessians) const override {
        const auto count = static_cast<double>(margins.count);
        const double factor = count / std::max(1.0, count - 1);
        std::ranges::transform(rows, hessians.begin(),
                               [factor, gradients = margins.gradients(margin)](Row row) {
                                   const double size = std::abs(gradients[row]);
                                   return factor * size * (1 - size);
                               });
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
    [[nodiscard]] Score score(double mean_loss) const override { return {"log loss", mean_loss}; }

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
