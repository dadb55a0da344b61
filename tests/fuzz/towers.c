#include "fuzz.h"
#include "towerrom/tables.h"

// `path` is one of the files under assets/towers, which are all read.
void parse_fuzzed_file(const char *path)
{
    (void)path;
    struct game_data game = { 0 };
    game_data_read(&game, "assets/towers");
    struct rom tables = rom_create(16, TABLES_DEPTH);
    tables_add_rules(&tables, &game);
}
