// Histograms of gradients from a table in memory, for one boosted tree after another.
//
// A leaf keeps its dense histograms. When it is split, its larger child takes them over, and
// subtracts those of the smaller child.
#pragma once

#include <memory>

#include "core/engine/memory/row_parts.hpp"
#include "core/grow/histogram_source.hpp"
#include "core/grow/policy.hpp"
#include "core/objective/margins.hpp"

namespace dt {

class GradientSource : public HistogramSource {
public:
    // Starts a tree of the rows at node 0. The policy must last until the tree has grown.
    virtual void reset(const Margins& margins, std::size_t margin, const Policy& policy,
                       Workers& workers) = 0;
};

// The arguments must outlive it.
std::unique_ptr<GradientSource> make_gradient_source(const Dataset& data, RowParts& rows);

} // namespace dt
