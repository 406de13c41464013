// LightGBM's two formats, and the meaning that they share.
#pragma once

#include <span>
#include <string_view>

#include "core/foreign/import_options.hpp"
#include "core/import/document.hpp"

namespace dt {

// These read what save_model and dump_model write.
ForeignModel read_lightgbm_text(std::string_view text, const ImportOptions& options);
ForeignModel read_lightgbm_json(Part root, const ImportOptions& options);

namespace lightgbm {

// This is empty where the file is too old to have one.
void check_version(std::string_view version);

[[noreturn]] void refuse_linear_leaves();

// The values that take a numeric split's default side.
enum class MissingType : std::uint8_t { None, Zero, NaN };
void set_threshold(ForeignNode& node, double threshold, MissingType missing, bool default_left);

struct Header {
    std::string_view objective; // its name, and then its parameters, as in "binary sigmoid:1"
    std::size_t trees_per_round = 1;
    bool averages = false;
    // Only the text has these.
    std::optional<double> alpha = {};
    std::optional<double> tweedie_power = {};
};

// Gives a model that has its trees the objective's classes, link and scale.
void apply_header(const Header& header, ForeignModel& model);

// What training met of a feature. Of categories, the bounds are those of their numbers.
struct FeatureInfo {
    enum class Kind : std::uint8_t { Unused, Numbers, Categories };
    Kind kind = Kind::Unused;
    double lowest = 0;
    double highest = 0;
};

// pandas_categorical has a list for each category column of a DataFrame, but not the columns'
// names.
void name_pandas_categories(Part lists, std::span<const FeatureInfo> infos, ForeignModel& model);

} // namespace lightgbm
} // namespace dt
