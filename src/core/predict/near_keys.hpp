// Tells which keys of a JSON row look like misspelled features.
#pragma once

#include <map>

#include "core/predict/predictor.hpp"

namespace dt {

// The predictor must outlive it.
class NearKeys {
public:
    explicit NearKeys(const Predictor& predictor);

    // Returns the input whose name the key nearly is. A column that the model knows is near none.
    std::optional<std::size_t> input_near(std::string_view key);

private:
    const Predictor* predictor_;
    std::map<std::string, std::optional<std::size_t>, std::less<>> judged_;
    std::size_t most_judged_;
};

} // namespace dt
