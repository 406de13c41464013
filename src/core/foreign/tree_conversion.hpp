// Turns another tool's trees into ours.
#pragma once

#include <span>
#include <vector>

#include "core/foreign/foreign_model.hpp"

namespace dt {

class TreeConversion {
public:
    // It marks those of the model's features in which 0 is missing. `classes` has the place in the
    // model of each of the file's classes. All arguments must outlive it.
    TreeConversion(const ForeignModel& foreign, std::span<const std::uint32_t> classes,
                   Model& model, memory::Account& account);

    // The leaves' values are multiplied by the sign.
    Tree convert(ForeignTree tree, double sign);

    // Throws if a model could not hold this number.
    [[nodiscard]] double checked_term(double number) const;

private:
    [[nodiscard]] Branch left_branch(const ForeignNode& split) const;
    [[nodiscard]] std::vector<std::uint32_t> left_categories(const ForeignNode& split) const;
    void fill_leaf(const ForeignNode& leaf, double sign, Node& node) const;
    void fill_split(Tree& tree, Node& node) const;

    const ForeignModel& foreign_;
    std::span<const std::uint32_t> classes_;
    const Model& model_;
    memory::Account& account_;
    std::size_t nodes_ = 0; // of all trees so far
};

} // namespace dt
