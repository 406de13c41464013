// The temporary files that a job asks for, and the room that there is for them.
#pragma once

#include "nodes/pg_list.h"

// Returns how large a file may be if the job could do without it.
uint64 spare_file_bytes(void);

// Returns a descriptor that any thread may use, or -1 if the disk is full. The file's File is added
// to `files`, for the caller to close.
int make_temporary_file(List** files, uint64 bytes);
