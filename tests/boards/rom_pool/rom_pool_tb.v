// Applies reads.txt to the module `top` that test_rom_pool.py writes. A line is a slot, a ROM's
// index, the read enable, the address and the expected word. One clock drives both domains.
`default_nettype none

module rom_pool_tb;
    reg          clk = 1'b0;
    reg  [3:0]   slot = 4'd0;
    reg  [15:0]  reads = 16'd0;
    reg  [19:0]  address = 20'd0;
    wire [3:0]   loaded_slot;
    wire [1023:0] data;
    top top (
        .clk_sys(clk), .clk_pix(clk), .slot(slot), .loaded_slot(loaded_slot),
        .reads(reads), .address(address), .data(data)
    );

    task run_clocks(input integer count);
        repeat (2 * count) #1 clk = !clk;
    endtask

    initial begin
        #200_000 $display("FAIL: timeout while the ROMs load");
        $finish;
    end

    integer    file, rom, read, count = 0;
    reg [63:0] expected;
    initial begin
        file = $fopen("reads.txt", "r");
        while ($fscanf(file, "%d %d %d %d %h", slot, rom, read, address, expected) == 5) begin
            reads = 16'd0;
            while (loaded_slot !== slot) run_clocks(16);
            reads[rom] = read[0];
            run_clocks(1);
            if (data[64*rom+:64] !== expected)
                $display("FAIL: slot %0d, ROM %0d at %0d: %h, expected %h", slot, rom, address, data[64*rom+:64], expected);
            count = count + 1;
        end
        if (count > 0) $display("PASS");
        $finish;
    end
endmodule
