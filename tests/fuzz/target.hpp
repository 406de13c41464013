// A fuzz target: something that parses bytes from a user, and then uses what it accepted.
#pragma once

#include <string>
#include <vector>

#include "abi/model.h"
#include "abi/value.h"
#include "core/data/feature.hpp"
#include "support/random.hpp"

namespace dt::fuzz {

using support::Random;
using Seeds = std::vector<std::string>;

struct Target {
    std::string_view name;
    Seeds (*seeds)(Random& random); // valid inputs to start from
    void (*run)(const std::string& input);
    bool takes_json = true;
};

extern const Target model, options, frequencies, row, request, answers, inventory, lightgbm,
    xgboost, onnx;

// Ends the process, which the fuzzer reports.
void require(bool holds, std::string_view what);

// A refusal is in order, but not a fault that would reach users as XX000.
bool succeeded(dt_status status);

// Runs the core's code as the ABI would.
bool attempt(const std::function<void()>& work);

// One of the ABI's objects.
template <class Object>
struct Owned {
    Owned() = default;
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { dt_free(object); }

    Object* object = nullptr;
};

// Every prediction, and the explanation.
void predict_all(dt_model* model, const std::vector<dt_value>& values);

// If the model is valid, predicts with it, lists it and exports it.
bool use_model(const std::string& json);

// Makes the features come from inside columns, where their types allow.
void give_accessors(std::span<Feature> features, Random& random);

// The requests and the merged answers of a training on shards, for each of a few recipes.
struct Conversation {
    support::Sample sample;
    support::Recipe recipe;
    std::vector<std::string> requests;
    std::vector<std::string> answers;
};
std::vector<Conversation> conversation_topics();
std::vector<Conversation> conversations();

} // namespace dt::fuzz
