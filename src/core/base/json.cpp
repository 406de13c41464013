#include "core/base/json.hpp"

#include <vector>

#include "core/base/interrupts.hpp"
#include "core/base/json_value.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

// The library's own builder neither limits nesting nor keeps a number's digits.
class DocumentBuilder final : public Json::json_sax_t {
public:
    DocumentBuilder(Json& root, Fractions fractions) : next_(&root), fractions_(fractions) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& digits) override {
        return fractions_ == Fractions::AsDoubles
                   ? add(value)
                   : add(Json::binary(std::vector<std::uint8_t>(digits.begin(), digits.end())));
    }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool key(string_t& name) override {
        next_ = &(*open_.back())[name];
        return true;
    }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const Json::exception& error) override {
        constexpr int number_overflow = 406;
        problem = error.id == number_overflow ? "a number is out of range" : "not valid JSON";
        return false;
    }

    std::string problem;

private:
    bool add(Json value) {
        check_interrupts();
        if (!open_.empty() && open_.back()->is_array()) {
            next_ = &open_.back()->emplace_back();
        }
        *next_ = std::move(value);
        return true;
    }
    bool open(Json container) {
        add(std::move(container));
        open_.push_back(next_);
        if (open_.size() > limits::json_nesting) {
            problem = concat("nested more than ", limits::json_nesting, " levels deep");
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
    if (!Json::sax_parse(text, &builder)) {
        throw Error(fault, concat(context, ": ", builder.problem));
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
    if (value.is_binary()) {
        return std::string(value.get_binary().begin(), value.get_binary().end());
    }
    return value.is_number_integer() ? std::optional(value.dump()) : std::nullopt;
}

bool is_json(std::string_view text) {
    return Json::accept(text);
}

std::string json_string(std::string_view text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace dt
