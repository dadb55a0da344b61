// One block RAM of the pool: 1,024 rows of 16 bits, with a port on each clock. It is written only
// while the video is blanked. A request is {read, row index}. Latency: one clock; the output holds.
`default_nettype none

module dual_port_bram (
    input  wire        clk_sys,
    input  wire        write,  // to the row of `sys_request`
    input  wire [15:0] word,
    input  wire [10:0] sys_request,
    output reg  [15:0] sys_row,

    input  wire        clk_pix,
    input  wire [10:0] pix_request,
    output reg  [15:0] pix_row
);
    (* no_rw_check *) reg [15:0] rows[0:1023];

    always @(posedge clk_sys)
        if (write)                rows[sys_request[9:0]] <= word;
        else if (sys_request[10]) sys_row <= rows[sys_request[9:0]];

    always @(posedge clk_pix) if (pix_request[10]) pix_row <= rows[pix_request[9:0]];
endmodule
