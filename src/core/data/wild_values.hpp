// Caps the few values of a numeric target that lie far beyond all the others, such as 99999 among
// ratings. One of them could otherwise hold nearly all of the squared error.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/base/result_set.hpp"

namespace dt {

// An end that has no wild value is infinite.
struct Cap {
    double lowest = -HUGE_VAL;
    double highest = HUGE_VAL;

    double operator()(double number) const { return std::min(std::max(number, lowest), highest); }

    template <class Wire>
    void fields(Wire& wire) {
        wire(lowest, highest);
    }
};

// The lowest and highest few values of a target. The parts of a table merge in any order.
struct Extremes {
    struct Value {
        double number;
        double weight;

        friend bool operator<(Value a, Value b) {
            return std::pair(a.number, a.weight) < std::pair(b.number, b.weight);
        }

        template <class Wire>
        void fields(Wire& wire) {
            wire(number, weight);
        }
    };

    std::vector<Value> values; // ascending

    void add(Value value);
    void merge(const Extremes& other);

    // It adds a notice if any value is wild.
    Cap cap(const std::string& target, double total_weight, std::vector<Notice>& notices) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(values);
    }
};

} // namespace dt
