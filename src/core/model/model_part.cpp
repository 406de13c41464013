#include "core/model/model_part.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/base/interrupts.hpp"
#include "core/base/jsonb_text.hpp"
#include "core/base/text.hpp"

namespace dt {

ModelPart ModelPart::operator[](std::string_view key) const& {
    const std::optional<Jsonb> member = value_.find(key);
    if (!member) {
        refuse(value_.is_object() ? concat("lacks ", in_quotes(key)) : "is not an object");
    }
    return {*member, *this, key};
}

ModelPart ModelPart::at(std::size_t index) const& {
    check_interrupts();
    require_size(index + 1, SIZE_MAX);
    return {value_.at(index), *this, index};
}

std::string ModelPart::json() const {
    return text_of_jsonb(value_, Fault::DamagedModel, "damaged model");
}

std::size_t ModelPart::member_count() const {
    if (!value_.is_object()) {
        refuse("is not an object");
    }
    return value_.size();
}

std::vector<std::string> ModelPart::distinct_texts(std::size_t fewest, std::size_t most) const {
    std::vector<std::string> texts;
    std::unordered_set<std::string_view> met;
    for (std::size_t i = 0, count = size(fewest, most); i < count; ++i) {
        const std::string_view item = at(i).text();
        texts.emplace_back(item);
        if (!met.insert(item).second) {
            refuse(concat("lists ", in_quotes(texts.back()), " twice"));
        }
    }
    return texts;
}

std::string_view ModelPart::one_of(std::initializer_list<std::string_view> words) const {
    if (std::find(words.begin(), words.end(), text()) == words.end()) {
        const std::vector<std::string> allowed(words.begin(), words.end());
        refuse(concat("is ", in_quotes(text()), ", not one of ", quoted_list(allowed)));
    }
    return text();
}

bool ModelPart::boolean() const {
    if (!value_.is_boolean()) {
        refuse("is not true or false");
    }
    return value_.is_true();
}

void ModelPart::refuse_size(std::size_t size, std::size_t fewest, std::size_t most) const {
    refuse(!is_array() ? "is not an array"
                       : concat("has length ", size, " instead of ", fewest,
                                fewest == most ? "" : concat(" to ", most)));
}

void ModelPart::refuse_number(double least, double most) const {
    refuse(concat("is not a number from ", least, " to ", most));
}

void ModelPart::refuse_index(std::size_t count) const {
    refuse(concat("is not a whole number below ", count));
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
