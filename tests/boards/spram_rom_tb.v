// Fills the iCE40's rom.v from spram.bin as the loader would, in Yosys's model of the SPRAM,
// and compares its reads with the hex file.
`default_nettype none
`include "spram_plan.vh"

module spram_rom_tb #(
    parameter WIDTH = 8,
    parameter DEPTH = 256
);
    reg        clk = 1'b0, read = 1'b0;
    reg [32:0] rom_bus = 33'd0;
    reg [$clog2(DEPTH)-1:0] address = 0;
    wire [WIDTH-1:0] data;
    reg  [WIDTH-1:0] expected[0:DEPTH-1];
    reg  [WIDTH-1:0] expected_word;

    generate
        if (1) begin : rom_loading  // rom.v refers to the bus by this name
            wire [32:0] bus = rom_bus;
        end
    endgenerate

    rom #(.FILE("large.hex"), .WIDTH(WIDTH), .DEPTH(DEPTH)) rom (
        .clk(clk), .read(read), .address(address), .data(data)
    );

    task run_clocks(input integer count);
        repeat (2 * count) #1 clk = !clk;
    endtask

    integer image, i, seed = 1;
    initial begin
        $readmemh("large.hex", expected);
        image = $fopen("spram.bin", "rb");
        for (i = 0; i < `SPRAM_WORDS; i = i + 1) begin
            rom_bus[31:16] = i;
            rom_bus[15:8]  = $fgetc(image);
            rom_bus[7:0]   = $fgetc(image);
            rom_bus[32]    = 1'b1;
            run_clocks(1);
            rom_bus[32]    = 1'b0;
            run_clocks(2);
        end

        for (i = 0; i < 3000; i = i + 1) begin
            address = i < 2 ? i * (DEPTH - 1) : {$random(seed)} % DEPTH;
            read    = i < 2 || $random(seed) % 3;
            if (read) expected_word = expected[address];
            run_clocks(1);
            if (data !== expected_word) $display("FAIL: %h, expected %h, at %0d", data, expected_word, address);
        end
        $display("PASS");
    end
endmodule
