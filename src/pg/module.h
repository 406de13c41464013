// The extension's settings.
#pragma once

extern int memory_limit_kb;
extern int max_threads;
extern bool reports_progress;
