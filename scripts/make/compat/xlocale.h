/*
 * A PostgreSQL built against a glibc older than 2.26, as conda-forge's is, includes this header,
 * which has since been merged into locale.h. It is found only where the system has none.
 */
#include <locale.h>
