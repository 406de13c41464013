// The names of an XGBoost model's features, and from version 3.1 on those of their categories.
#include <algorithm>

#include "core/base/limits.hpp"
#include "core/import/xgboost.hpp"

namespace dt::xgboost {
namespace {

// Strings are stored as in Arrow: all their bytes, and where each string starts.
std::vector<std::string> strings_in(Part encoding) {
    const Part offsets = encoding["offsets"];
    const Part bytes = encoding["values"];
    std::vector<std::string> strings;
    std::size_t place = 0;
    for (std::size_t i = 1; i < offsets.size(); ++i) {
        std::string& text = strings.emplace_back();
        for (const std::size_t end = offsets.at(i).index(); place < end; ++place) {
            const Json& byte = bytes.at(place).json();
            text += byte.is_number_integer() ? static_cast<char>(byte.get<std::int64_t>()) : '\0';
        }
    }
    return strings;
}

// UBJSON has no unsigned types but one, so the others' highest values come as negative ones.
Json numbers_of(Part encoding) {
    const std::uint32_t type = encoding["type"].index();
    const std::uint64_t mask = type == 12   ? UINT16_MAX
                               : type == 14 ? UINT32_MAX
                               : type == 16 ? UINT64_MAX
                                            : 0;
    const Part values = encoding["values"];
    check_count(values.size(), limits::categories, "categories in a feature");
    Json numbers = Json::array();
    for (const Json& value : values.json()) {
        numbers.emplace_back() = mask != 0 && value.is_number_integer()
                                     ? Json(value.get<std::uint64_t>() & mask)
                                     : value;
    }
    return numbers;
}

// These versions count a name's characters where they should count its bytes, and so cut it
// wrongly.
void check_not_garbled(const ForeignFeature& feature, const Version& version) {
    const auto is_ascii = [](const std::string& name) {
        return std::ranges::all_of(name, [](char byte) { return (byte & 0x80) == 0; });
    };
    if (version < Version{3, 4} && feature.categories &&
        !std::ranges::all_of(feature.categories->names, is_ascii)) {
        throw Error(
            Fault::Unsupported,
            concat("XGBoost ", version.first, ".", version.second,
                   " garbles categories that are not ASCII, as those of ", in_quotes(feature.name),
                   " are"),
            R"(List them in the option "categories", in the order that pandas has them in.)");
    }
}

std::optional<Labels> categories_in(Part encoding) {
    if (encoding.has("offsets")) {
        check_count(std::max<std::size_t>(encoding["offsets"].size(), 1) - 1, limits::categories,
                    "categories in a feature");
    }
    std::optional<Labels> labels = encoding.has("offsets")
                                       ? Labels{Type::Text, strings_in(encoding)}
                                       : labels_in(numbers_of(encoding));
    if (!labels) {
        refuse_damaged("the categories of a feature are neither text nor numbers");
    }
    return labels->names.empty() ? std::nullopt : labels;
}

// Returns null where the list is absent or empty, as it is for a model trained on a bare array.
const Json& item_of(Part owner, std::string_view key, std::size_t index) {
    static const Json none;
    return owner.has(key) && owner[key].size() > 0 ? owner[key].at(index).json() : none;
}

} // namespace

std::vector<ForeignFeature> read_features(Part learner, Part booster, const Version& version,
                                          const ImportOptions& options) {
    const std::size_t count = learner["learner_model_param"]["num_feature"].index();
    check_count(count, limits::features, "features");
    std::vector<ForeignFeature> features(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Json& name = item_of(learner, "feature_names", i);
        features[i].name = name.is_null() ? unnamed_feature(i) : Part(name, "feature_names").text();
        if (const Json& type = item_of(learner, "feature_types", i);
            type.is_string() && type.text() == "i") {
            features[i].categories = {Type::Boolean, {"false", "true"}};
        } else if (booster.has("cats") && !item_of(booster["cats"], "enc", i).is_null()) {
            features[i].categories = categories_in(booster["cats"]["enc"].at(i));
        }
    }
    options.apply_to(features);
    for (const ForeignFeature& feature : features) {
        if (!options.categories.contains(feature.name)) {
            check_not_garbled(feature, version);
        }
    }
    return features;
}

} // namespace dt::xgboost
