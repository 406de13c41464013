// Replaces operator new in the tests, so that any one allocation can be made to fail.
#pragma once

#include <cstddef>

namespace dt::support::allocations {

// The thread sanitizer has an operator new of its own.
bool can_fail();

// Lets so many succeed. Then the next one fails, or with `lasting` all of them, until recover().
void fail_after(std::size_t count, bool lasting);

// Returns whether any has failed.
bool recover();

// Allocations less frees, counted between those two calls.
std::size_t outstanding();

} // namespace dt::support::allocations
