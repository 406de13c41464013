// Converts the values of a row to what a model's splits compare.
#pragma once

#include <bitset>
#include <string>

#include "core/data/dictionary.hpp"
#include "core/data/value.hpp"
#include "core/model/model.hpp"

namespace dt {

// A known value is a point on its feature's scale; a category's key is its position.
struct Input {
    Point point;
    bool known = false;
};

class InputConverter {
public:
    // The feature must outlive the converter.
    InputConverter(const Feature& feature, Unseen unseen);

    [[nodiscard]] const Feature& feature() const { return *feature_; }

    [[nodiscard]] const ModelDictionary& categories() const { return categories_; }

    // Whether no value of this type can be refused.
    [[nodiscard]] bool always_takes(Type type) const;

    [[nodiscard]] Input convert(const Value& value) const {
        if (value.is_null) {
            return {};
        }
        if (is_plain_ && value.type == feature_->type) {
            const std::optional<Key> key = key_from_bits(value.type, value.bits);
            return {{key.value_or(0)}, key.has_value()};
        }
        return is_textual(value.type) && value.type == feature_->type ? look_up(value.text, value)
                                                                      : convert_known(value);
    }

private:
    [[nodiscard]] Input convert_known(const Value& value) const;
    [[nodiscard]] Input from_text(std::string_view text, const Value& value) const;
    [[nodiscard]] Input from_point(Point point, const Value& value) const;
    [[nodiscard]] Input look_up(std::string_view entry, const Value& value) const {
        const std::optional<std::uint32_t> code = categories_.find(entry);
        return code ? Input{{*code}, true} : unseen(value);
    }
    [[nodiscard]] Input unseen(const Value& value) const;

    const Feature* feature_;
    bool is_plain_; // The feature is a whole column without categories, so a key is its point.
    Unseen unseen_;
    ModelDictionary categories_;
    // For each type of input, whether its values may fail to match an imported feature's texts.
    std::bitset<static_cast<std::size_t>(Type::Interval) + 1> is_misspelled_;
};

} // namespace dt
