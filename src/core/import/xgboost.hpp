// XGBoost's JSON and UBJSON, which hold the same document.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "core/foreign/import_options.hpp"
#include "core/import/document.hpp"

namespace dt {

ForeignModel read_xgboost(Part root, const ImportOptions& options);

// Throws if the content is in the binary format that XGBoost wrote before those.
void refuse_old_xgboost(std::string_view content);

namespace xgboost {

using Version = std::pair<std::uint32_t, std::uint32_t>; // major and minor

// DART gives each tree a scale.
ForeignTree read_tree(Part part, float scale);

// `booster` is the part that has the trees.
std::vector<ForeignFeature> read_features(Part learner, Part booster, const Version& version,
                                          const ImportOptions& options);

} // namespace xgboost
} // namespace dt
