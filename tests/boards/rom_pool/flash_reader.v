// A stub of rtl/peripherals/flash_reader.v, that delivers one word per clock from pool.bin at 0x280000.
`default_nettype none

module flash_reader (
    input  wire        clk, tick_stb, restart, bus_free,
    output wire        bus_enable, failed,
    input  wire [23:0] first_byte,
    input  wire [15:0] last_address,
    output wire        flash_select_n, flash_clock, flash_mosi,
    input  wire        flash_miso,
    output reg  [15:0] address = 16'd0,
    output wire [15:0] word,
    output wire        write,
    output reg         done = 1'b0
);
`ifndef SYNTHESIS
    reg [15:0] words[0:65535];
    integer    count;
    initial count = $fread(words, $fopen("pool.bin", "rb"));

    assign word   = words[(first_byte-24'h280000)/2+address];
    assign write  = !done;
    assign failed = 1'b0;
    always @(posedge clk)
        if (restart) begin
            address <= 16'd0;
            done    <= 1'b0;
        end else if (address == last_address) done <= 1'b1;
        else address <= address + 16'd1;
`endif
endmodule
