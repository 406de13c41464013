#include "core/data/blocks.hpp"

#include "core/base/random.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

Amount outcome_of(const Dataset& data, Row row) {
    constexpr double steps = 1 << 24;
    return data.labels.empty() ? std::llround(steps * data.schema.numbers.scaled(data.numbers[row]))
                               : data.labels[row];
}

} // namespace

Blocks::Blocks(const Schema& schema)
    : group_feature(schema.feature_for(Feature::Use::Groups)),
      time_feature(schema.feature_for(Feature::Use::Times)),
      groups(group_feature ? schema.domains[*group_feature].levels : 0),
      time_rows(time_feature ? schema.domains[*time_feature].levels : 0, 0) {
    for (const Domain& domain : schema.domains) {
        const bool has_effects = domain.has_many_categories();
        contrasts_.emplace_back(has_effects ? groups.size() : 0);
    }
}

// A shard could send the unknown's code, though it refuses a NULL, so the positions are checked.
void Blocks::add(const Dataset& data) {
    for (Row row = 0; time_feature && row < data.schema.rows; ++row) {
        ++time_rows.at(data.columns[*time_feature][row]);
    }
    for (Row row = 0; group_feature && row < data.schema.rows; ++row) {
        const Code code = data.columns[*group_feature][row];
        const Amount outcome = outcome_of(data, row);
        Group& group = groups.at(code);
        ++group.rows;
        group.outcomes += outcome;
        group.latest = time_feature ? std::max(group.latest, data.columns[*time_feature][row]) : 0;
        squared_outcomes_ += Int128{outcome} * outcome;
        for (std::size_t feature = 0; feature < contrasts_.size(); ++feature) {
            if (!contrasts_[feature].empty()) {
                const Amount sign = mix(0, data.columns[feature][row]) % 2 == 0 ? 1 : -1;
                contrasts_[feature][code].signs += sign;
                contrasts_[feature][code].signed_outcomes += sign * outcome;
            }
        }
    }
}

std::size_t Blocks::group_count() const {
    return groups.size() - std::ranges::count(groups, 0U, &Group::rows);
}

std::size_t Blocks::time_count() const {
    return time_rows.size() - std::ranges::count(time_rows, 0U);
}

// This is the cluster-robust variance of the contrast, over its variance for independent rows.
std::vector<double> Blocks::design_effects() const {
    double rows = 0;
    double sum = 0;
    for (const Group& group : groups) {
        rows += static_cast<double>(group.rows);
        sum += static_cast<double>(group.outcomes);
    }
    std::vector<double> effects(contrasts_.size(), 1);
    for (std::size_t feature = 0; feature < effects.size(); ++feature) {
        const Buffer<Contrast>& contrasts = contrasts_[feature];
        if (contrasts.empty()) {
            continue;
        }
        const auto centred = [mean = sum / rows](Contrast contrast) {
            return static_cast<double>(contrast.signed_outcomes) -
                   mean * static_cast<double>(contrast.signs);
        };
        double per_row = 0;
        for (const Contrast contrast : contrasts) {
            per_row += centred(contrast) / rows;
        }
        double by_groups = 0;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            const double gap =
                centred(contrasts[i]) - per_row * static_cast<double>(groups[i].rows);
            by_groups += gap * gap;
        }
        const double by_rows =
            static_cast<double>(squared_outcomes_) - sum * sum / rows - rows * per_row * per_row;
        effects[feature] = by_rows > 0 ? std::clamp(by_groups / by_rows, 1.0, rows) : 1;
    }
    return effects;
}

void check_blocks(const Schema& schema) {
    for (const Domain& domain : schema.domains) {
        if (domain.feature.use != Feature::Use::Splits && domain.levels < 2) {
            const std::string_view option = domain.feature.option();
            throw Error(
                Fault::NoData,
                concat(option, " column ", in_quotes(domain.feature.name),
                       " has only one value, so no rows can be held out by it"),
                concat("Name another column, or leave out the option ", in_quotes(option), "."));
        }
    }
}

} // namespace dt
