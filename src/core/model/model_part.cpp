#include "core/model/model_part.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/base/interrupts.hpp"
#include "core/base/json_value.hpp"
#include "core/base/text.hpp"

namespace dt {

ModelPart ModelPart::operator[](std::string_view key) const& {
    if (!has(key)) {
        refuse(json_->is_object() ? concat("lacks ", in_quotes(key)) : "is not an object");
    }
    return {json_->at(key), *this, key, 0};
}

ModelPart ModelPart::at(std::size_t index) const& {
    check_interrupts();
    return {json_->at(index), *this, {}, index};
}

bool ModelPart::has(std::string_view key) const {
    return json_->contains(key);
}
bool ModelPart::is_null() const {
    return json_->is_null();
}
bool ModelPart::is_array() const {
    return json_->is_array();
}

std::size_t ModelPart::size(std::size_t fewest, std::size_t most) const {
    if (!is_array()) {
        refuse("is not an array");
    }
    if (json_->size() < fewest || json_->size() > most) {
        refuse(concat("has length ", json_->size(), " instead of ", fewest,
                      fewest == most ? "" : concat(" to ", most)));
    }
    return json_->size();
}

std::vector<std::string> ModelPart::keys() const {
    if (!json_->is_object()) {
        refuse("is not an object");
    }
    std::vector<std::string> names;
    for (const auto& member : json_->items()) {
        names.push_back(member.key());
    }
    return names;
}

const std::string& ModelPart::text() const {
    if (!json_->is_string()) {
        refuse("is not a string");
    }
    return json_->get_ref<const std::string&>();
}

std::vector<std::string> ModelPart::distinct_texts(std::size_t fewest, std::size_t most) const {
    std::vector<std::string> texts;
    std::unordered_set<std::string_view> met;
    for (std::size_t i = 0, count = size(fewest, most); i < count; ++i) {
        texts.push_back(at(i).text());
        if (!met.insert(at(i).text()).second) {
            refuse(concat("lists ", in_quotes(texts.back()), " twice"));
        }
    }
    return texts;
}

const std::string& ModelPart::one_of(std::initializer_list<std::string_view> words) const {
    if (std::find(words.begin(), words.end(), text()) == words.end()) {
        const std::vector<std::string> allowed(words.begin(), words.end());
        refuse(concat("is ", in_quotes(text()), ", not one of ", quoted_list(allowed)));
    }
    return text();
}

bool ModelPart::boolean() const {
    if (!json_->is_boolean()) {
        refuse("is not true or false");
    }
    return json_->get<bool>();
}

double ModelPart::number(double least, double most) const {
    if (!json_->is_number() || json_->get<double>() < least || json_->get<double>() > most) {
        refuse(concat("is not a number from ", least, " to ", most));
    }
    return json_->get<double>();
}

std::uint32_t ModelPart::index(std::size_t count) const {
    if (!json_->is_number_unsigned() || json_->get<std::uint64_t>() >= count) {
        refuse(concat("is not a whole number below ", count));
    }
    return json_->get<std::uint32_t>();
}

std::string ModelPart::path() const {
    if (outer_ == nullptr) {
        return "";
    }
    const std::string outer = outer_->path();
    return key_.empty() ? concat(outer, "[", index_, "]")
                        : concat(outer, outer.empty() ? "" : ".", key_);
}

void ModelPart::refuse(std::string_view problem) const {
    throw Error(Fault::DamagedModel,
                concat("damaged model: ", outer_ == nullptr ? "it" : path(), " ", problem),
                "Pass a model as fit or model returns it, or train it again.");
}

} // namespace dt
