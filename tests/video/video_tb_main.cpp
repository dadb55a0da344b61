// Clocks video_tb.v in Verilator until $finish. Registers start with random values.
#include "Vvideo_tb.h"

int main(int argc, char **argv)
{
    VerilatedContext context;
    context.commandArgs(argc, argv);
    context.randReset(2);
    context.randSeed(1);
    Vvideo_tb testbench(&context);
    for (testbench.clk = 0; !context.gotFinish(); testbench.clk = !testbench.clk)
        testbench.eval();
    return 0;
}
