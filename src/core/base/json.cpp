#include "core/base/json.hpp"

#include <vector>

// Only the library's parser and its scalars are used, which allocate nothing when they are freed.
// A string whose allocation has failed breaks the library's invariant until then.
#define JSON_ASSERT(condition) static_cast<void>(0)
#include <nlohmann/json.hpp>

#include "core/base/interrupts.hpp"
#include "core/base/json_value.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

static_assert(NLOHMANN_JSON_VERSION_MAJOR == 3 && NLOHMANN_JSON_VERSION_MINOR >= 11,
              "nlohmann/json 3.11 or a later 3.x is needed");

namespace dt {
namespace {

constexpr std::size_t bytes_of_box = 64; // a string, a container or a member, on the heap

class DocumentBuilder final : public nlohmann::json::json_sax_t {
public:
    DocumentBuilder(Json& root, Fractions fractions) : next_(&root), fractions_(fractions) {}

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& digits) override {
        return fractions_ == Fractions::AsDoubles ? add(value) : add(Json(Json::Digits{digits}));
    }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool key(string_t& name) override {
        charge(bytes_of_box + name.size());
        next_ = &(*open_.back())[name];
        return true;
    }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        constexpr int number_overflow = 406;
        problem =
            error.id == number_overflow ? "a number is out of range" : concat("not valid ", syntax);
        return false;
    }

    std::string problem;
    const char* syntax = "JSON";
    std::size_t most_nesting = limits::json_nesting;
    std::size_t values_left = SIZE_MAX;
    memory::Account* account = nullptr;

private:
    void charge(std::size_t bytes) const {
        if (account != nullptr) {
            account->add(bytes);
        }
    }
    bool add(Json value) {
        check_interrupts();
        if (values_left-- == 0) {
            problem = "it claims more values than it has bytes";
            return false;
        }
        const bool is_boxed = value.is_string() || value.is_structured();
        charge(2 * sizeof value + (is_boxed ? bytes_of_box : 0) +
               (value.is_string() ? value.text().size() : 0));
        if (!open_.empty() && open_.back()->is_array()) {
            next_ = &open_.back()->emplace_back();
        }
        *next_ = std::move(value);
        return true;
    }
    bool open(Json container) {
        if (!add(std::move(container))) {
            return false;
        }
        open_.push_back(next_);
        if (open_.size() > most_nesting) {
            problem = concat("nested more than ", most_nesting, " levels deep");
        }
        return problem.empty();
    }
    bool close() {
        open_.pop_back();
        return true;
    }

    Json* next_;
    std::vector<Json*> open_;
    Fractions fractions_;
};

} // namespace

Json parse_json(std::string_view text, Fault fault, std::string_view context, Fractions fractions) {
    Json root;
    DocumentBuilder builder(root, fractions);
    if (!nlohmann::json::sax_parse(text, &builder)) {
        throw Error(fault, concat(context, ": ", builder.problem));
    }
    return root;
}

Json parse_document(std::string_view bytes, JsonEncoding encoding, std::string_view context,
                    memory::Account& account) {
    using Format = nlohmann::json::input_format_t;
    Json root;
    DocumentBuilder builder(root, Fractions::AsDoubles);
    builder.most_nesting = limits::document_nesting;
    builder.values_left = bytes.size(); // UBJSON can spell any number of nulls in a few bytes.
    builder.account = &account;
    builder.syntax = encoding == JsonEncoding::Text ? "JSON" : "UBJSON";
    if (!nlohmann::json::sax_parse(
            bytes, &builder, encoding == JsonEncoding::Text ? Format::json : Format::ubjson)) {
        throw Error(Fault::DamagedModel, concat(context, ": ", builder.problem));
    }
    return root;
}

Json parse_options(std::string_view text) {
    Json options = parse_json(text, Fault::InvalidArgument, "invalid options");
    if (!options.is_object()) {
        throw Error(Fault::InvalidArgument, "options must be a JSON object",
                    R"(Write them like '{"max_depth": 3}'.)");
    }
    return options;
}

std::optional<std::string> digits_of(const Json& value) {
    if (value.is_digits()) {
        return value.digits();
    }
    return value.is_number_integer() ? std::optional(value.dump()) : std::nullopt;
}

bool is_json(std::string_view text) {
    return nlohmann::json::accept(text);
}

std::string json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string ascii_json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', true);
}

std::string json_fraction(double number) {
    return nlohmann::json(number).dump();
}

} // namespace dt
