// Tells the planner that each parallel worker must compile a query's models for itself.
//
// A function's own start-up cost cannot say so, since serial and parallel plans both pay it once.
#pragma once

// Call this once, when the library is loaded.
void watch_parallel_plans(void);
