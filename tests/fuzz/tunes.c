#include "fuzz.h"
#include "tunerom/compile.h"

void parse_fuzzed_file(const char *path)
{
    char header[] = "localparam S_BOOM_OFFSET = 1;\0localparam S_BOOM_LENGTH = 999;";
    struct samples samples = {
        { .line_count = 2, .next_line = header }, "S", .depth = 1000, .rate_hz = 8000
    };
    struct score score = { 0 };
    struct text_file text = text_file_load(path);
    score_read(&score, &text, &samples);
    compile_score(&score);
}
