#include "postgres.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include "commands/tablespace.h"
#include "common/file_utils.h"
#include "miscadmin.h"
#include "storage/fd.h"
#include "utils/guc.h"
#include "utils/wait_event.h"

#include "pg/temporary_files.h"

#define MOST_TABLESPACES 64

// The folder for temporary files is made only when the first one is, so its parent is asked.
static uint64 free_bytes_in(const char* folder) {
    char* parent = pstrdup(folder);
    struct statvfs disk;

    get_parent_directory(parent);
    return statvfs(parent, &disk) == 0 ? (uint64)disk.f_bavail * disk.f_frsize : 0;
}

// Cursors and outer queries have files that count against temp_file_limit, but PostgreSQL does not
// export their total.
static uint64 own_bytes_in(const char* folder) {
    const char* prefix = psprintf("%s%d.", PG_TEMP_FILE_PREFIX, MyProcPid);
    DIR* files = AllocateDir(folder);
    const struct dirent* file;
    struct stat status;
    uint64 bytes = 0;

    while (files != NULL && (file = ReadDir(files, folder)) != NULL) {
        if (strncmp(file->d_name, prefix, strlen(prefix)) == 0 &&
            stat(psprintf("%s/%s", folder, file->d_name), &status) == 0) {
            bytes += status.st_size;
        }
    }
    FreeDir(files);
    return bytes;
}

// A cursor that outlives its transaction keeps its file in the database's tablespace.
static uint64 bytes_within_limit(const List* tablespaces) {
    uint64 bytes = (uint64)temp_file_limit * 1024;
    char folder[MAXPGPATH];
    ListCell* cell;

    if (temp_file_limit < 0) {
        return PG_UINT64_MAX;
    }
    foreach (cell, list_concat_unique_oid(list_make1_oid(MyDatabaseTableSpace), tablespaces)) {
        TempTablespacePath(folder, lfirst_oid(cell));

        uint64 own_bytes = own_bytes_in(folder);

        bytes -= Min(bytes, own_bytes);
    }
    return bytes;
}

static List* temporary_tablespaces(void) {
    Oid ids[MOST_TABLESPACES] = {InvalidOid};
    List* tablespaces = NIL;

    PrepareTempTablespaces();

    int count = GetTempTablespaces(ids, MOST_TABLESPACES);

    for (int i = 0; i < Max(1, count); i++) {
        tablespaces = lappend_oid(tablespaces, OidIsValid(ids[i]) ? ids[i] : MyDatabaseTableSpace);
    }
    return tablespaces;
}

// Half is left to the source's own query, and to whatever else writes there.
uint64 spare_file_bytes(void) {
    const List* tablespaces = temporary_tablespaces();
    uint64 bytes = bytes_within_limit(tablespaces);
    char folder[MAXPGPATH];
    ListCell* cell;

    foreach (cell, tablespaces) {
        TempTablespacePath(folder, lfirst_oid(cell));

        uint64 free_bytes = free_bytes_in(folder);

        bytes = Min(bytes, free_bytes);
    }
    return bytes / 2;
}

// Writing its last byte counts all of it against temp_file_limit. The job's threads then use a
// descriptor of their own, since they may not call the server.
int make_temporary_file(List** files, uint64 bytes) {
    PrepareTempTablespaces();

    File file = OpenTemporaryFile(false);
    int descriptor = -1;

    *files = lappend_int(*files, file);
    if (FileWrite(file, "", 1, (off_t)bytes - 1, WAIT_EVENT_BUFFILE_WRITE) == 1) {
        descriptor = fcntl(FileGetRawDesc(file), F_DUPFD_CLOEXEC, 0);
    }
    if (descriptor < 0 && errno != ENOSPC && errno != EDQUOT) {
        ereport(ERROR, errcode_for_file_access(),
                errmsg("could not prepare temporary file \"%s\": %m", FilePathName(file)));
    }
    return descriptor;
}
