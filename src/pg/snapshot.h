// The snapshot under which a source is read.
#pragma once

#include "pg/source.h"

// The command id of the active snapshot.
CommandId calling_command(void);

// As in a volatile function of any language, it sees all that the transaction has done so far.
void push_new_snapshot(void);

// Replaces that snapshot, now that planning has locked the last table. A snapshot that is older
// than a table's lock sees the table as empty if it was truncated or rewritten meanwhile.
void renew_snapshot_for(const Source* source, SPIPlanPtr plan);
