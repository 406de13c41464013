// A tree's or an ensemble's numbers as SQL, by the formulas of prediction.
#pragma once

#include "core/render/sql/tree_case.hpp"

namespace dt {

class SqlEstimates {
public:
    SqlEstimates(const Model& model, Extent extent, const SqlDialect& dialect,
                 const SqlRouting& routing);

    [[nodiscard]] std::string number() const;
    [[nodiscard]] std::string probability(std::uint32_t label) const;
    [[nodiscard]] std::string best_class() const;

private:
    [[nodiscard]] std::string output(std::optional<std::uint32_t> label) const;
    [[nodiscard]] std::string softmax_share(std::uint32_t label) const;
    [[nodiscard]] std::string score(std::uint32_t label) const;

    const Model& model_;
    Extent extent_;
    const SqlDialect& dialect_;
    const SqlRouting& routing_;
    bool is_narrow_; // No margin can get beyond widest_margin.
};

} // namespace dt
