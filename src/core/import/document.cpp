#include "core/import/document.hpp"

#include <cmath>

#include "core/base/interrupts.hpp"

namespace dt {
namespace {

// Both XGBoost and Python write NaN and Infinity as bare words, which JSON does not have.
std::string without_bare_words(std::string_view text) {
    std::string json;
    json.reserve(text.size());
    bool is_quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!is_quoted && text[i] == 'N' && text.substr(i).starts_with("NaN")) {
            json += "null";
            i += 2;
        } else if (!is_quoted && text[i] == 'I' && text.substr(i).starts_with("Infinity")) {
            json += "1.7e308";
            i += 7;
        } else if (is_quoted && text[i] == '\\') {
            json += text.substr(i++, 2);
        } else {
            is_quoted = is_quoted != (text[i] == '"');
            json += text[i];
        }
    }
    return json;
}

} // namespace

Document::Document(std::string_view bytes, JsonEncoding encoding) {
    const bool is_text = encoding == JsonEncoding::Text;
    account_.add(is_text ? 2 * bytes.size() : 0);
    try {
        root_ = parse_document(is_text ? without_bare_words(bytes) : bytes, encoding, damaged_file,
                               account_);
    } catch (const Error& error) {
        if (error.fault() != Fault::DamagedModel) {
            throw;
        }
        throw Error(error.fault(), error.what(), std::string(save_it_again));
    }
}

Part Part::operator[](std::string_view key) const {
    if (!has(key)) {
        refuse_damaged(in_quotes(key_), " lacks ", in_quotes(key));
    }
    const auto& member = *json_->items().find(key);
    return {member.second, member.first};
}

Part Part::at(std::size_t index) const {
    check_interrupts();
    if (index >= size()) {
        refuse_damaged(in_quotes(key_), " has only ", size(), " items");
    }
    return {(*json_)[index], key_};
}

std::size_t Part::size() const {
    if (!json_->is_array()) {
        refuse_damaged(in_quotes(key_), " is not an array");
    }
    return json_->size();
}

const std::string& Part::text() const {
    if (!json_->is_string()) {
        refuse_damaged(in_quotes(key_), " is not text");
    }
    return json_->text();
}

double Part::number() const {
    if (!json_->is_number() && !json_->is_string()) {
        refuse_damaged(in_quotes(key_), " is not a number");
    }
    return json_->is_number() ? json_->get<double>() : parse_number<double>(text(), key_);
}

std::uint32_t Part::index() const {
    const double read = number();
    if (!(read >= 0 && read <= INT32_MAX && read == std::floor(read))) {
        refuse_damaged(in_quotes(key_), " has ", read, " for a count or a position");
    }
    return static_cast<std::uint32_t>(read);
}

bool Part::flag() const {
    return json_->is_boolean() ? json_->get<bool>() : number() != 0;
}

std::string_view take_until(std::string_view& text, std::string_view separator) {
    check_interrupts();
    const std::string_view first = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), first.size() + separator.size()));
    return first;
}

} // namespace dt
