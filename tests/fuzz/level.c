#include "levelrom/level.h"
#include "fuzz.h"

void parse_fuzzed_file(const char *path)
{
    level_read(path);
}
