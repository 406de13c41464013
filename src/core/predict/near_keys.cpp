#include "core/predict/near_keys.hpp"

#include "core/base/text.hpp"

namespace dt {
namespace {

std::string without_spacing(std::string_view name) {
    std::string plain = lower_ascii(name);
    std::erase_if(plain,
                  [](char letter) { return letter == '_' || letter == ' ' || letter == '-'; });
    return plain;
}

std::string digits_in(std::string name) {
    std::erase_if(name, [](char letter) { return letter < '0' || letter > '9'; });
    return name;
}

// Short names, and those that differ in a number, are usually other columns.
bool is_near(const std::string& key, const std::string& name) {
    constexpr std::size_t shortest_with_slip = 4;
    const std::size_t longer = std::max(key.size(), name.size());
    const std::size_t slips = longer < shortest_with_slip ? 0 : longer < 8 ? 1 : 2;
    return longer - std::min(key.size(), name.size()) <= slips &&
           digits_in(key) == digits_in(name) && edit_distance(key, name) <= slips;
}

} // namespace

NearKeys::NearKeys(const Predictor& predictor) : predictor_(&predictor) {
    constexpr std::size_t most_other_keys = 1000;
    const Model& model = predictor.model();
    for (const Feature& feature : model.features) {
        judged_[feature.column_name()];
    }
    judged_[model.target.name];
    judged_[model.weight_column.value_or("")];
    judged_[model.target.exposure.value_or("")];
    most_judged_ = judged_.size() + most_other_keys;
}

std::optional<std::size_t> NearKeys::input_near(std::string_view key) {
    constexpr std::size_t longest_key = 128;
    if (const auto known = judged_.find(key); known != judged_.end()) {
        return known->second;
    }
    if (judged_.size() >= most_judged_ || key.size() > longest_key) {
        return std::nullopt;
    }
    std::optional<std::size_t>& near = judged_[std::string(key)];
    const std::string plain = without_spacing(key);
    for (std::size_t input = 0; input < predictor_->tested_features().size() && !near; ++input) {
        if (is_near(plain, without_spacing(predictor_->converter(input).feature().column_name()))) {
            near = input;
        }
    }
    return near;
}

} // namespace dt
