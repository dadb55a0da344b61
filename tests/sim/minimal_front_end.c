// The smallest front end of sim/core: runs the script in argv[1] from memory, and prints its trace.
#include <stdlib.h>
#include <string.h>

#include "sim/core/script.h"
#include "sim/core/trace.h"

int main(int argc, char **argv)
{
    if (argc != 2)
        return EXIT_FAILURE;
    FILE *stream = fmemopen(argv[1], strlen(argv[1]), "r");
    struct script *script = script_create(stream, "argv[1]", true, NULL);
    struct machine *machine = machine_create(model_create(), &(struct machine_options){ 0 });
    static uint16_t pixels[PIXEL_BUFFER_WORDS];
    struct frame frame = { .pixels = pixels };
    for (struct controls controls = initial_controls; script_read_frame(script, &controls);) {
        frame_set_input(&frame, frame.number + 1, &controls);
        frame_simulate(&frame, machine, FRAME_CRC);
        write_trace_line(stdout, &frame);
    }
    machine_destroy(machine);
    script_destroy(script);
    fclose(stream);
    return EXIT_SUCCESS;
}
