#include "port_search.h"

#include <dirent.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "lib/report.h"

// sim.mk defines both from the boards' board.mk, as strings that each end in a comma.
static const char *const product_patterns[] = { PRODUCT_PORT_PATTERNS NULL };
static const char *const generic_patterns[] = { GENERIC_PORT_PATTERNS NULL };

static bool matches_any_pattern(const char *name, const char *const *patterns)
{
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, name, 0) == 0)
            return true;
    return false;
}

// Prints each match, and leaves the last in `path`.
static int list_matches(const char *directory, const char *const *patterns, char path[PATH_MAX])
{
    DIR *entries = opendir(directory);
    if (!entries)
        return 0;
    int match_count = 0;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (!matches_any_pattern(entry->d_name, patterns))
            continue;
        snprintf(path, PATH_MAX, "%s/%s", directory, entry->d_name);
        fprintf(stderr, "%s: found %s\n", program_name, path);
        match_count++;
    }
    closedir(entries);
    return match_count;
}

const char *find_board_port(const char *directory)
{
    static char path[PATH_MAX];
    int match_count = list_matches(directory, product_patterns, path);
    if (match_count == 0)
        match_count = list_matches(directory, generic_patterns, path);
    if (match_count != 1)
        fail(
            NULL, 0,
            "%d ports in %s match a known board; name the port, as in `make pad PORT=/dev/ttyUSB0`",
            match_count, directory);
    return path;
}
