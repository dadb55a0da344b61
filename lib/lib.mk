# The C library shared by the converters, the simulator and the ROM mapper. It needs only POSIX.
# Compile with $(LIB_FLAGS), include "lib/<name>.h", and link $(LIB_OBJECTS), or
# $(LIB_CHECKED_OBJECTS) under ASan and UBSan. tools/tools.mk has the rule for the objects.

LIB_SOURCES         := $(call list_files,lib/*.c)
LIB_FLAGS           := -iquote .
LIB_OBJECTS         := $(LIB_SOURCES:%.c=$(BUILD)/obj/%.o)
LIB_CHECKED_OBJECTS := $(LIB_SOURCES:%.c=$(BUILD)/checked/obj/%.o)
