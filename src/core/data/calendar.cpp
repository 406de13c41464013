#include "core/data/calendar.hpp"

#include <algorithm>
#include <chrono>

#include "core/base/decimal.hpp"
#include "core/base/text.hpp"
#include "core/data/calendar_part.hpp"

namespace dt {
namespace {

namespace chrono = std::chrono;

constexpr std::int64_t second = 1'000'000;
constexpr std::int64_t minute = 60 * second;
constexpr std::int64_t hour = 60 * minute;
constexpr std::int64_t day = 24 * hour;

// std::chrono's years end at 32767 and PostgreSQL's do not, but the calendar repeats.
constexpr std::int64_t years_per_era = 400;
constexpr std::int64_t days_per_era = 146'097;
constexpr int epoch_year = 2000;
constexpr chrono::sys_days epoch = chrono::year{epoch_year} / 1 / 1;

std::int64_t floor_divide(Int128 value, std::int64_t divisor) {
    return static_cast<std::int64_t>(value / divisor - (value % divisor < 0 ? 1 : 0));
}

std::string padded(std::int64_t number, std::size_t width) {
    const std::string digits = std::to_string(number);
    return std::string(width - std::min(width, digits.size()), '0') + digits;
}

std::string clock_text(std::int64_t micros) {
    return concat(padded(micros / hour, 2), ":", padded(micros % hour / minute, 2), ":",
                  micros % minute < 10 * second ? "0" : "", decimal_text(micros % minute, 6));
}

std::string date_text(std::int64_t days, std::string_view clock) {
    const chrono::year_month_day date{epoch + chrono::days{days % days_per_era}};
    const std::int64_t year = static_cast<int>(date.year()) + days / days_per_era * years_per_era;
    return concat(padded(year > 0 ? year : 1 - year, 4), "-",
                  padded(static_cast<unsigned>(date.month()), 2), "-",
                  padded(static_cast<unsigned>(date.day()), 2), clock, year > 0 ? "" : " BC");
}

std::string interval_text(Key micros) {
    const std::int64_t days = micros / day;
    const std::int64_t rest = micros % day;
    std::string clock = concat(rest < 0 ? "-" : "", clock_text(std::abs(rest)));
    if (days == 0) {
        return clock;
    }
    return concat(days, days == 1 ? " day" : " days", rest == 0 ? "" : " " + clock);
}

// Reads fields from the front of a text; any mismatch makes the whole text invalid.
class Scanner {
public:
    explicit Scanner(std::string_view text) : rest_(text) {}

    [[nodiscard]] bool consumed_all() const { return valid_ && rest_.empty(); }

    bool take(std::string_view word) {
        const bool found = rest_.starts_with(word);
        rest_.remove_prefix(found ? word.size() : 0);
        return found;
    }

    std::int64_t number(std::size_t fewest_digits, std::size_t most_digits, std::int64_t highest) {
        const std::string_view digits = take_digits(most_digits);
        const auto value =
            static_cast<std::int64_t>(parse_decimal(digits, 0).value_or(Decimal{}).floor);
        valid_ = valid_ && digits.size() >= fewest_digits && value <= highest;
        return value;
    }

    std::int64_t clock() {
        std::int64_t micros = number(1, 2, 24) * hour;
        valid_ = valid_ && take(":");
        micros += number(2, 2, 59) * minute;
        if (take(":")) {
            micros += number(2, 2, 60) * second;
            if (take(".")) {
                const auto tenths = parse_decimal(concat(".", take_digits(9)), 7);
                valid_ = valid_ && tenths;
                micros += static_cast<std::int64_t>(tenths.value_or(Decimal{}).floor + 5) / 10;
            }
        }
        valid_ = valid_ && micros <= day;
        return micros;
    }

    std::int64_t utc_offset() {
        take(" ");
        const bool west = take("-");
        if (!west && !take("+")) {
            take("z") || take("utc");
            return 0;
        }
        std::int64_t offset = number(2, 2, 15) * hour;
        for (const std::int64_t unit : {minute, second}) {
            offset += number(take(":") ? 2 : 0, 2, 59) * unit;
        }
        return west ? -offset : offset;
    }

    std::int64_t date(bool before_christ) {
        const std::int64_t written = number(4, 7, 5'874'897);
        valid_ = valid_ && written > 0 && take("-");
        const auto month = static_cast<unsigned>(number(2, 2, 12));
        valid_ = valid_ && take("-");
        const auto day_of_month = static_cast<unsigned>(number(2, 2, 31));
        const std::int64_t years = (before_christ ? 1 - written : written) - epoch_year;
        const auto date = chrono::year{epoch_year + static_cast<int>(years % years_per_era)} /
                          chrono::month{month} / chrono::day{day_of_month};
        valid_ = valid_ && date.ok();
        return (chrono::sys_days{date} - epoch).count() + years / years_per_era * days_per_era;
    }

private:
    std::string_view take_digits(std::size_t most) {
        const std::string_view digits =
            rest_.substr(0, std::min(rest_.find_first_not_of("0123456789"), most));
        rest_.remove_prefix(digits.size());
        return digits;
    }

    std::string_view rest_;
    bool valid_ = true;
};

Int128 scan_interval(Scanner& scanner, bool has_days) {
    Int128 micros = 0;
    if (has_days) {
        const int sign = scanner.take("-") ? -1 : 1;
        micros = Int128{sign} * scanner.number(1, 9, highest_key) * day;
        scanner.take(" days") || scanner.take(" day");
        if (!scanner.take(" ")) {
            return micros;
        }
    }
    const int sign = scanner.take("-") ? -1 : 1;
    return micros + Int128{sign} * scanner.clock();
}

Int128 scan_instant(Scanner& scanner, Type type, bool before_christ) {
    Int128 micros = Int128{scanner.date(before_christ)} * day;
    if (scanner.take("t") || scanner.take(" ")) {
        micros += scanner.clock();
        micros -= scanner.utc_offset();
    }
    return type == Type::Date ? floor_divide(micros, day) : micros;
}

} // namespace

std::optional<Key> CalendarPart::of(Key key) const {
    if (key == lowest_key || key == highest_key) {
        return std::nullopt;
    }
    if (field == Field::Hour) {
        return (key % day + day) % day / hour;
    }
    const std::int64_t days = column_type == Type::Date ? key : floor_divide(key, day);
    const chrono::sys_days today = epoch + chrono::days{days % days_per_era};
    if (field == Field::Weekday) {
        return chrono::weekday{today}.iso_encoding();
    }
    const chrono::year_month_day date{today};
    return field == Field::Day     ? static_cast<unsigned>(date.day())
           : field == Field::Month ? static_cast<unsigned>(date.month())
                                   : (today - chrono::sys_days{date.year() / 1 / 1}).count() + 1;
}

std::string temporal_text(Type type, Key key) {
    if (key == lowest_key || key == highest_key) {
        return key == lowest_key ? "-infinity" : "infinity";
    }
    switch (type) {
    case Type::Date:
        return date_text(key, "");
    case Type::Time:
        return clock_text(key);
    case Type::Interval:
        return interval_text(key);
    default:
        return date_text(floor_divide(key, day), concat(" ", clock_text((key % day + day) % day),
                                                        type == Type::Timestamptz ? "+00" : ""));
    }
}

std::optional<Key> parse_temporal(Type type, std::string_view text) {
    const std::string lower = lower_ascii(text);
    if (type != Type::Time && (lower == "infinity" || lower == "-infinity")) {
        return lower == "infinity" ? highest_key : lowest_key;
    }
    const bool is_instant = type != Type::Time && type != Type::Interval;
    const bool before_christ = is_instant && lower.ends_with(" bc");
    Scanner scanner(std::string_view(lower).substr(0, lower.size() - (before_christ ? 3 : 0)));
    const Int128 key = is_instant ? scan_instant(scanner, type, before_christ)
                       : type == Type::Time
                           ? scanner.clock()
                           : scan_interval(scanner, lower.find(" day") != std::string::npos);
    if (!scanner.consumed_all() || key < lowest_key || key > highest_key) {
        return std::nullopt;
    }
    return static_cast<Key>(key);
}

} // namespace dt
