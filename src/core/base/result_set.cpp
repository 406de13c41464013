#include "core/base/result_set.hpp"

#include "core/base/error.hpp"
#include "core/base/interrupts.hpp"
#include "core/base/limits.hpp"
#include "core/base/memory.hpp"

namespace dt {

void check_result_size(std::size_t bytes) {
    check_interrupts();
    if (bytes > limits::result_bytes) {
        throw Error(Fault::LimitExceeded,
                    concat("the result is larger than the limit of ",
                           memory::size_text(limits::result_bytes)),
                    "Ask for less of it with max_depth, or grow a smaller tree with min_leaf or "
                    "max_leaves.");
    }
}

} // namespace dt
