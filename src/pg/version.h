// The extension's version in this database, which a shard's must equal.
#pragma once

const char* extension_version(void);
void check_same_version(const char* on_shard, const char* of_training);
