// Keys, their spellings, and the containers that code them.
#include <cmath>

#include <gtest/gtest.h>

#include "core/base/decimal.hpp"
#include "core/base/text.hpp"
#include "core/data/bins.hpp"
#include "core/data/dictionary.hpp"
#include "core/data/value.hpp"

namespace dt {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

std::string respelled(Type type, std::string_view text) {
    const std::optional<Point> point = parse_point(type, text);
    return point ? point_text(type, *point) : "refused";
}

std::string middle(Type type, std::string_view lower, std::string_view upper) {
    return point_text(type, midpoint(type, parse_point(type, lower).value().key,
                                     parse_point(type, upper).value().key));
}

TEST(ToDigits, RoundsAsPrintfDoes) {
    for (int power = -30; power <= 30; ++power) {
        for (const double lead : {0.0, 1.0, -1.23456789, 1.00005, 2.5, 9.99994, 9.99995, 9.99996}) {
            const double number = lead * std::pow(10, power);
            for (const int digits : {1, 5, 7, 13}) {
                std::array<char, 32> text{};
                ASSERT_GT(std::snprintf(text.data(), text.size(), "%.*e", digits - 1, number), 0);
                EXPECT_EQ(to_digits(number, digits), std::strtod(text.data(), nullptr)) << number;
            }
        }
    }
}

TEST(Key, KeepsTheOrderOfDoubles) {
    const std::vector ascending{-infinity, -1e308, -1.5, -1.0,  -5e-324, 0.0,
                                5e-324,    1.0,    1.5,  1e308, infinity};
    for (std::size_t i = 1; i < ascending.size(); ++i) {
        const Key key = key_of(ascending[i]);
        EXPECT_LT(key_of(ascending[i - 1]), key);
        EXPECT_LT(unsigned_key(key_of(ascending[i - 1])), unsigned_key(key));
        EXPECT_EQ(number_of(key), ascending[i]);
    }
}

TEST(Key, HasOneZeroAndNoNaN) {
    EXPECT_EQ(key_of(-0.0), key_of(0.0));
    const auto nan_bits = std::bit_cast<std::int64_t>(std::nan(""));
    EXPECT_EQ(key_from_bits(Type::Double, nan_bits), std::nullopt);
    EXPECT_EQ(key_from_bits(Type::Integer, nan_bits), nan_bits);
}

TEST(Midpoint, OfIntegersKeepsItsHalf) {
    EXPECT_EQ(middle(Type::Integer, "70", "85"), "77.5");
    EXPECT_EQ(middle(Type::Integer, "70", "80"), "75");
    EXPECT_EQ(middle(Type::Integer, "-4", "-1"), "-2.5");
    EXPECT_EQ(middle(Type::Integer, "-9223372036854775808", "9223372036854775807"), "-0.5");
    EXPECT_EQ(middle(Type::Integer, "9223372036854775806", "9223372036854775807"),
              "9223372036854775806.5");
}

TEST(Midpoint, OfFloatsIsTidy) {
    EXPECT_EQ(middle(Type::Double, "0.1", "0.2"), "0.15");
    EXPECT_EQ(middle(Type::Real, "5.1", "5.2"), "5.15");
    EXPECT_EQ(middle(Type::Double, "1.5e308", "1.7e308"), "1.6e+308");
}

TEST(Midpoint, IsTheLowerValueWhereNoneLiesBetween) {
    EXPECT_EQ(middle(Type::Double, "1.0000000000000002", "1.0000000000000004"),
              "1.0000000000000002");
    EXPECT_EQ(middle(Type::Real, "1.0000001", "1.0000002"), "1.0000001");
    EXPECT_EQ(middle(Type::Double, "-5e-324", "0"), "-5e-324");
    EXPECT_EQ(middle(Type::Double, "3", "Infinity"), "3");
    EXPECT_EQ(middle(Type::Double, "-Infinity", "Infinity"), "-Infinity");
    EXPECT_EQ(middle(Type::Date, "1999-12-30", "1999-12-31"), "1999-12-30");
    EXPECT_EQ(middle(Type::Date, "2024-01-01", "infinity"), "2024-01-01");
    EXPECT_EQ(middle(Type::Timestamp, "-infinity", "2024-01-01"), "-infinity");
}

TEST(Decimal, IsScaledAndRoundedDown) {
    const auto scaled = [](std::string_view text, int places) {
        const Decimal number = parse_decimal(text, places).value();
        return concat(static_cast<std::int64_t>(number.floor), number.exact ? "" : " and more");
    };
    EXPECT_EQ(scaled("-1.5e3", 0), "-1500");
    EXPECT_EQ(scaled("+.25", 2), "25");
    EXPECT_EQ(scaled("7.", 3), "7000");
    EXPECT_EQ(scaled("1234E-2", 1), "123 and more");
    EXPECT_EQ(scaled("-1.25", 1), "-13 and more");
    EXPECT_EQ(scaled("1e-400", 18), "0 and more");
    EXPECT_EQ(scaled("0e4000000000", 0), "0");
    EXPECT_TRUE(parse_decimal("9e400", 0).value().floor == Decimal::largest);
}

TEST(Decimal, RefusesWhatIsNoNumber) {
    for (const char* text : {"", ".", "-", "e5", "1e", "1e+-2", "1e2.5", "1.2.3", "--1", "1 ",
                             "0x1", "1e99999999999x"}) {
        EXPECT_FALSE(parse_decimal(text, 2)) << text;
    }
}

TEST(Decimal, IsWrittenWithoutTrailingZeros) {
    EXPECT_EQ(decimal_text(0, 6), "0");
    EXPECT_EQ(decimal_text(1, 6), "0.000001");
    EXPECT_EQ(decimal_text(10'500, 3), "10.5");
    EXPECT_EQ(decimal_text(100'000, 3), "100");
}

TEST(Number, IsSpelledAsPostgresDoes) {
    EXPECT_EQ(number_text(0.0001), "0.0001");
    EXPECT_EQ(number_text(0.00001), "1e-05");
    EXPECT_EQ(number_text(1e14), "100000000000000");
    EXPECT_EQ(number_text(1e15), "1e+15");
    EXPECT_EQ(number_text(1e6F), "1e+06");
    EXPECT_EQ(number_text(0.1 + 0.2), "0.30000000000000004");
}

TEST(Number, FindsItsPlaceAmongIntegers) {
    using enum Point::Beyond;
    EXPECT_EQ(parse_point(Type::Integer, "9007199254740993"), (Point{9007199254740993, Nothing}));
    EXPECT_EQ(parse_point(Type::Integer, " 70.2 "), (Point{70, UpToHalf}));
    EXPECT_EQ(parse_point(Type::Integer, "70.5"), (Point{70, UpToHalf}));
    EXPECT_EQ(parse_point(Type::Integer, "70.50000000000000000001"), (Point{70, OverHalf}));
    EXPECT_EQ(parse_point(Type::Integer, "-0.2"), (Point{-1, OverHalf}));
    EXPECT_GT(parse_point(Type::Integer, "1e19"), Point{highest_key});
    EXPECT_EQ(parse_point(Type::Integer, "NaN"), std::nullopt);
}

TEST(Number, KeepsItsPlaceInTheOrderWhateverItsExponent) {
    for (const std::string exponent : {"400", "99999999999", "99999999999999999999999"}) {
        SCOPED_TRACE(exponent);
        EXPECT_EQ(respelled(Type::Double, "1e" + exponent), "Infinity");
        EXPECT_EQ(respelled(Type::Real, "-1e" + exponent), "-Infinity");
        EXPECT_EQ(respelled(Type::Double, "-1e-" + exponent), "0");
        EXPECT_EQ(parse_point(Type::Integer, "1e-" + exponent),
                  (Point{0, Point::Beyond::UpToHalf}));
        EXPECT_EQ(parse_point(Type::Integer, "0e" + exponent), Point{0});
    }
}

// Days are from Python's datetime, and the extremes from PostgreSQL's datatype/timestamp.h.
TEST(Calendar, WritesAndReadsKeys) {
    const std::vector<std::tuple<Type, Key, std::string>> spellings = {
        {Type::Date, 0, "2000-01-01"},
        {Type::Date, 8825, "2024-02-29"},
        {Type::Date, -10'957, "1970-01-01"},
        {Type::Date, -36'465, "1900-03-01"},
        {Type::Date, 2'921'939, "9999-12-31"},
        {Type::Date, -730'119, "0001-01-01"},
        {Type::Date, -730'120, "0001-12-31 BC"},
        {Type::Date, -2'451'545, "4714-11-24 BC"},
        {Type::Date, 2'145'031'948, "5874897-12-31"},
        {Type::Date, lowest_key, "-infinity"},
        {Type::Time, 3'723'000'400, "01:02:03.0004"},
        {Type::Time, 86'400'000'000, "24:00:00"},
        {Type::Timestamp, -1, "1999-12-31 23:59:59.999999"},
        {Type::Timestamp, 9'223'371'331'199'999'999, "294276-12-31 23:59:59.999999"},
        {Type::Timestamptz, 762'618'600'000'000, "2024-03-01 14:30:00+00"},
        {Type::Timestamptz, -211'813'488'000'000'000, "4714-11-24 00:00:00+00 BC"},
        {Type::Interval, 0, "00:00:00"},
        {Type::Interval, -500'000, "-00:00:00.5"},
        {Type::Interval, 86'400'000'000, "1 day"},
        {Type::Interval, -93'600'000'000, "-1 days -02:00:00"},
    };
    for (const auto& [type, key, text] : spellings) {
        EXPECT_EQ(point_text(type, {key}), text);
        EXPECT_EQ(parse_point(type, text), Point{key}) << text;
    }
}

TEST(Calendar, ReadsIso8601) {
    EXPECT_EQ(respelled(Type::Timestamptz, "2024-03-01T14:30Z"), "2024-03-01 14:30:00+00");
    EXPECT_EQ(respelled(Type::Timestamptz, "2024-03-01T02:00:00+05:30"), "2024-02-29 20:30:00+00");
    EXPECT_EQ(respelled(Type::Timestamptz, "2024-03-01 20:00:00-0800"), "2024-03-02 04:00:00+00");
    EXPECT_EQ(respelled(Type::Timestamp, "2024-03-01"), "2024-03-01 00:00:00");
    EXPECT_EQ(respelled(Type::Date, "1999-12-31T23:59:59"), "1999-12-31");
    EXPECT_EQ(respelled(Type::Time, "9:59:59.9999996"), "10:00:00");
}

TEST(Calendar, RefusesWhatDoesNotExist) {
    for (const char* text :
         {"", "1900-02-29", "2024-04-31", "2024-13-01", "2024-00-10", "0000-01-01", "01/02/2024",
          "2024-01-01 24:00:01", "2024-01-01 12:60", "2024-01-01 12:00 tomorrow", "300000-01-01"}) {
        EXPECT_EQ(respelled(Type::Timestamp, text), "refused") << text;
    }
    EXPECT_EQ(respelled(Type::Time, "infinity"), "refused");
}

TEST(Dictionary, NumbersEntriesByFirstAppearance) {
    Dictionary dictionary;
    EXPECT_EQ(dictionary.find(""), std::nullopt);
    const auto entry = [](std::uint32_t i) { return i == 0 ? "" : concat(i); };
    for (std::uint32_t i = 0; i < 10'000; ++i) {
        ASSERT_EQ(dictionary.add(entry(i % 5000)), i % 5000);
        ASSERT_EQ(dictionary[i / 2], entry(i / 2));
    }
    EXPECT_EQ(dictionary.size(), 5000U);
    EXPECT_EQ(dictionary.find("4999"), 4999U);
    EXPECT_EQ(dictionary.find("5000"), std::nullopt);
}

TEST(Dictionary, SortsInItsTypesOrder) {
    using Ids = Buffer<std::uint32_t>;
    Dictionary texts;
    for (const char* text : {"é", "a", "Z", "ab"}) {
        texts.add(text);
    }
    EXPECT_EQ(texts.sorted(Type::Text), (Ids{2, 1, 3, 0}));
    EXPECT_EQ(texts.sorted(Type::Enum, std::vector<std::string>{"ab", "absent", "é"}),
              (Ids{3, 0, 2, 1}));

    Dictionary numbers;
    for (const Key key : {256, -1, 2}) {
        numbers.add(key_entry(key));
    }
    EXPECT_EQ(numbers.sorted(Type::Integer), (Ids{1, 2, 0}));
    EXPECT_EQ(numbers.text(Type::Integer, 1), "-1");
}

Buffer<Code> bins_of(const std::vector<Amount>& weights, std::size_t max_bins) {
    std::vector<KeyRange> ranges;
    for (Key key = 0; ranges.size() < weights.size(); ++key) {
        ranges.push_back({key, key});
    }
    return assign_bins(Type::Integer, ranges, weights, max_bins);
}

TEST(Bins, HoldEquallyManyRows) {
    EXPECT_EQ(bins_of({1, 1, 1, 1, 1, 1}, 3), (Buffer<Code>{0, 0, 1, 1, 2, 2}));
    EXPECT_EQ(bins_of({3, 2, 1, 1, 1, 1, 1}, 2), (Buffer<Code>{0, 0, 1, 1, 1, 1, 1}));
}

// Bins of equal weight would put the last 31 of 8,000 values together.
TEST(Bins, AreFinerAtBothEndsIfMany) {
    const Buffer<Code> bins = bins_of(std::vector<Amount>(8000, 10), 255);
    EXPECT_EQ(bins.back(), 254);
    EXPECT_EQ(std::ranges::count(bins, 0), 1);
    EXPECT_EQ(std::ranges::count(bins, 254), 1);
    EXPECT_LT(std::ranges::count(bins, 127), 2 * 31);
}

TEST(Bins, GiveAHeavyValueItsOwn) {
    EXPECT_EQ(bins_of({1, 1, 100, 1, 1}, 3), (Buffer<Code>{0, 0, 1, 2, 2}));
    EXPECT_EQ(bins_of({100, 1, 1, 1, 1}, 3), (Buffer<Code>{0, 1, 1, 2, 2}));
}

} // namespace
} // namespace dt
