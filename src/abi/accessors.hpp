// Accessors as C sees them.
#pragma once

#include <deque>

#include "abi/accessor.h"
#include "core/data/accessor.hpp"

namespace dt::abi {

class Accessors {
public:
    // The arguments must outlive this. Returns null if there is no accessor.
    const dt_accessor* show(const std::optional<Accessor>& accessor, const std::string& name);

private:
    std::deque<std::vector<const char*>> paths_;
    std::deque<dt_accessor> shown_;
};

} // namespace dt::abi
