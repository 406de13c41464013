// Random tables and recipes that follow from one seed, alike on every platform.
#pragma once

#include <iterator>
#include <random>

#include "support/sample.hpp"

namespace dt::support {

class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    std::uint64_t bits() { return engine_(); }
    std::size_t below(std::size_t count) { return bits() % count; }
    std::size_t between(std::size_t least, std::size_t most) {
        return least + below(most - least + 1);
    }
    bool one_in(std::size_t count) { return below(count) == 0; }
    double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

    template <class Items>
    auto pick(const Items& items) {
        return *(std::begin(items) + below(std::size(items)));
    }
    template <class Item>
    void shuffle(std::vector<Item>& items) {
        for (std::size_t count = items.size(); count > 1; --count) {
            std::swap(items[count - 1], items[below(count)]);
        }
    }

private:
    std::mt19937_64 engine_;
};

// What a table may have. Each table draws its own traits within these bounds.
struct Shape {
    std::size_t fewest_rows = 1;
    std::size_t most_rows = 150;
    std::size_t most_columns = 6;
    std::size_t most_values = 1000; // in one column
    std::size_t most_classes = 12;
    bool nulls = true;
    bool weights = true;
    bool numbers = true; // as the target
};

// Enough to reach every way of counting, sibling subtraction and threads that share a node.
constexpr Shape big_shape{.fewest_rows = 1500, .most_rows = 3000, .most_classes = 40};

// Mostly small tables, and now and then a big one.
Shape mixed_shape(Random& random);

// The `index`th value of a type, from 0. Different indexes give different values.
Datum nth_value(Type type, std::size_t index);
Type random_type(Random& random);

// Its target follows from two of its columns, with noise.
Sample random_sample(Random& random, const Shape& shape = {});

// A mixture of NULLs, and of values that training may or may not have met.
std::vector<Datum> random_row(Random& random, const Sample& sample);

// Any algorithm with any options that suit each other and the table, except max_bins.
Recipe recipe_without_bins(Random& random, const Sample& sample);

// The same, half of the time with bins.
Recipe random_recipe(Random& random, const Sample& sample);

// A small forest or boosted model.
Recipe random_ensemble(Random& random, const Sample& sample);

} // namespace dt::support
