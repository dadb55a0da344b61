// Flood fill: marks every open cell that a ball can reach, by a breadth-first search from the balls'
// cells. Each cell takes six clocks, whatever the shape of its region.
`default_nettype none
`include "jezzball.vh"

module jezzball_flood (
    input  wire        clk_sys,
    input  wire        clear,         // empty the FIFO
    input  wire        seed_stb,      // before `run`: a ball is in the cell at seed_address
    input  wire [10:0] seed_address,
    input  wire        run,
    output wire        done,

    output reg  [10:0] read_address,
    input  wire [1:0]  read_data,     // for the previous clock's address
    output wire        write,         // set the cell at write_address to CELL_REACHABLE
    output wire [10:0] write_address
);
    localparam [10:0] ROW_STRIDE = 11'd64;

    // The states follow in this order. Each neighbor's data arrives in the state after its read.
    localparam [2:0] ST_POP = 3'd0, ST_READ_LEFT = 3'd1, ST_READ_RIGHT = 3'd2, ST_READ_UP = 3'd3,
                     ST_READ_DOWN = 3'd4, ST_WAIT_DATA = 3'd5;
    reg [2:0] state;

    // The FIFO holds the marked cells whose neighbors have not been read. Each of the 864 cells is
    // pushed at most once, when it is marked, plus one seed per ball, so the FIFO cannot overflow.
    reg [10:0] fifo[0:1023];
    reg [9:0]  write_pointer, read_pointer;
    reg [10:0] center_address;    // the cell last popped
    reg [10:0] neighbor_address;  // the cell that read_data belongs to

    always @*
        case (state)
            ST_READ_LEFT:  read_address = center_address - 11'd1;
            ST_READ_RIGHT: read_address = center_address + 11'd1;
            ST_READ_UP:    read_address = center_address - ROW_STRIDE;
            ST_READ_DOWN:  read_address = center_address + ROW_STRIDE;
            default:       read_address = center_address;
        endcase

    wire neighbor_valid = state > ST_READ_LEFT;
    wire fifo_empty     = read_pointer == write_pointer;

    assign write         = seed_stb || (neighbor_valid && read_data == `JEZZBALL_CELL_OPEN);
    assign write_address = seed_stb ? seed_address : neighbor_address;
    assign done          = run && state == ST_POP && fifo_empty;

    always @(posedge clk_sys) begin
        if (write) begin
            fifo[write_pointer] <= write_address;
            write_pointer       <= write_pointer + 10'd1;
        end
        if (run && !done) begin
            neighbor_address <= read_address;
            state            <= state == ST_WAIT_DATA ? ST_POP : state + 3'd1;
            if (state == ST_POP) begin
                center_address <= fifo[read_pointer];
                read_pointer   <= read_pointer + 10'd1;
            end
        end
        if (clear) begin
            write_pointer <= 10'd0;
            read_pointer  <= 10'd0;
            state         <= ST_POP;
        end
    end
endmodule
