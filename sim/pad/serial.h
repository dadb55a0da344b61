// The board's USB serial port, written at 115,200 baud.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A file descriptor, or -1 with errno set.
int serial_open(const char *path);

// Non-blocking: drops the bytes that the port cannot accept. Returns false on any other error.
bool serial_send(int port_fd, const uint8_t *bytes, size_t byte_count);
