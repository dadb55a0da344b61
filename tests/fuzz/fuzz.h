// The interface between driver.c and each parser's harness.
#pragma once

// A few bytes can declare the largest permitted image, which is slow and adds no coverage.
enum { MAX_FUZZED_SIDE_PX = 32 };

// Reads the file as its program would. It may leak memory and streams, and it may exit.
void parse_fuzzed_file(const char *path);
