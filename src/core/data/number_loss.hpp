// What a wrong number costs: the option "loss" of a regression.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace dt {

struct NumberLoss {
    enum class Kind : std::uint8_t { Squared, Absolute, Huber, Poisson, Gamma, Tweedie, Quantile };
    static constexpr std::array<std::string_view, 7> names{
        "squared", "absolute", "huber", "poisson", "gamma", "tweedie", "quantile"};

    Kind kind = Kind::Squared;
    // This is the Tweedie power, the quantile, or the miss at which Huber's loss turns linear.
    double parameter = 0;

    [[nodiscard]] std::string_view name() const { return names.at(static_cast<std::size_t>(kind)); }
    [[nodiscard]] std::string_view metric() const;
    [[nodiscard]] bool is_squared() const { return kind == Kind::Squared; }
    [[nodiscard]] bool is_poisson() const { return kind == Kind::Poisson; }

    // Under these the prediction is positive, and its variance grows with this power of it.
    [[nodiscard]] bool is_deviance() const {
        return kind >= Kind::Poisson && kind <= Kind::Tweedie;
    }
    [[nodiscard]] double power() const {
        return kind == Kind::Poisson ? 1 : kind == Kind::Gamma ? 2 : parameter;
    }

    // Whether two models' losses can be compared. Each finds its own bend for Huber's.
    [[nodiscard]] bool is_like(const NumberLoss& other) const {
        return kind == other.kind && (kind == Kind::Huber || parameter == other.parameter);
    }

    [[nodiscard]] double of(double actual, double predicted) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(kind, parameter);
    }
};

// It is 0 where both are 0.
double poisson_deviance(double actual, double predicted);

// A node's rate gets one imaginary event, in as much exposure as the whole table needs for one. So
// no rate is 0. This is what rpart does.
inline double shrunk_rate(double events, double exposure, double overall_rate) {
    return (events + 1) / (exposure + 1 / overall_rate);
}

} // namespace dt
