#include "core/data/value.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <boost/uuid/string_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "core/base/decimal.hpp"
#include "core/base/text.hpp"
#include "core/data/calendar.hpp"

namespace dt {
namespace {

std::string integer_text(Point point) {
    if (point.beyond == Point::Beyond::Nothing) {
        return std::to_string(point.key);
    }
    return point.key >= 0 ? concat(point.key, ".5") : concat("-", -(point.key + 1), ".5");
}

std::optional<Point> parse_boolean(std::string_view text) {
    constexpr std::array<std::string_view, 12> false_then_true = {
        "false", "true", "f", "t", "no", "yes", "n", "y", "off", "on", "0", "1"};
    const auto* found = std::ranges::find(false_then_true, lower_ascii(text));
    if (found == false_then_true.end()) {
        return std::nullopt;
    }
    return Point{(found - false_then_true.begin()) % 2};
}

template <class Float>
std::optional<Point> parse_floating(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Float number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc::invalid_argument || end != text.data() + text.size() ||
        std::isnan(number)) {
        return std::nullopt;
    }
    if (error == std::errc::result_out_of_range) {
        // It still has a place in the order: next to zero, or beyond every finite value.
        const Int128 whole = parse_decimal(text, 0).value_or(Decimal{}).floor;
        constexpr Float infinity = std::numeric_limits<Float>::infinity();
        number = whole > 0 ? infinity : whole < -1 ? -infinity : 0;
    }
    return Point{key_of(number)};
}

std::optional<Point> parse_integer(std::string_view text) {
    constexpr Point below_all{lowest_key};
    constexpr Point above_all{highest_key, Point::Beyond::OverHalf};
    const std::optional<Decimal> tenths = parse_decimal(text, 1);
    if (!tenths) {
        const std::optional<Point> infinite = parse_floating<double>(text);
        return infinite ? std::optional(infinite->key < 0 ? below_all : above_all) : std::nullopt;
    }
    const auto digit = static_cast<int>((tenths->floor % 10 + 10) % 10);
    const Int128 whole = (tenths->floor - digit) / 10;
    if (whole < lowest_key || whole > highest_key) {
        return whole < 0 ? below_all : above_all;
    }
    const int rounded_up = digit + (tenths->exact ? 0 : 1);
    return Point{static_cast<Key>(whole), rounded_up == 0   ? Point::Beyond::Nothing
                                          : rounded_up <= 5 ? Point::Beyond::UpToHalf
                                                            : Point::Beyond::OverHalf};
}

} // namespace

std::string point_text(Type type, Point point) {
    switch (type) {
    case Type::Boolean:
        return point.key != 0 ? "true" : "false";
    case Type::Integer:
        return integer_text(point);
    case Type::Real:
        return number_text(static_cast<float>(number_of(point.key)));
    case Type::Double:
    case Type::Numeric:
        return number_text(number_of(point.key));
    default:
        return temporal_text(type, point.key);
    }
}

std::string value_text(const Value& value) {
    if (is_textual(value.type)) {
        return std::string(value.text);
    }
    const std::optional<Key> key = key_from_bits(value.type, value.bits);
    return key ? point_text(value.type, {*key}) : "NaN";
}

std::string comparable_text(Type type, std::string_view text) {
    if (type == Type::Numeric && text.find('.') != std::string_view::npos) {
        const std::size_t last = text.find_last_not_of('0');
        text = text.substr(0, text[last] == '.' ? last : last + 1);
    }
    return type == Type::Citext ? lower_ascii(text) : std::string(text);
}

std::optional<Point> parse_point(Type type, std::string_view text) {
    text = trimmed(text);
    switch (type) {
    case Type::Boolean:
        return parse_boolean(text);
    case Type::Integer:
        return parse_integer(text);
    case Type::Real:
        return parse_floating<float>(text);
    case Type::Double:
    case Type::Numeric:
        return parse_floating<double>(text);
    default:
        const std::optional<Key> key = parse_temporal(type, text);
        return key ? std::optional(Point{*key}) : std::nullopt;
    }
}

bool is_nan_text(std::string_view text) {
    return lower_ascii(trimmed(text)) == "nan";
}

std::optional<std::string_view> parse_textual(Type type, std::string_view text,
                                              std::string& storage) {
    if (type == Type::Char) {
        return text.substr(0, text.find_last_not_of(' ') + 1);
    }
    if (type == Type::Uuid) {
        try {
            return storage = to_string(boost::uuids::string_generator()(text.begin(), text.end()));
        } catch (const std::runtime_error&) {
            return std::nullopt;
        }
    }
    return text;
}

} // namespace dt
