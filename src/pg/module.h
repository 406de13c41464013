// The extension's settings.
#pragma once

extern int memory_limit_kb;
extern int max_threads;
extern bool reports_progress;

// Any setting, until the current level of settings ends; see NewGUCNestLevel().
void set_setting(const char* name, const char* value);

// Until AtEOXact_GUC() with the result, SQL means here what it means on any server.
int use_neutral_settings(void);
