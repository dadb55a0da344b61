// Whether a line intersects a sprite. `offset` is the line minus the sprite's y, modulo 1024, and
// `last_cell` the sprite's height in 16-line cells, minus one. Include it inside a module.
/* verilator lint_off UNUSEDSIGNAL */  // offset[3:0], the line within a cell
function is_on_line(input [9:0] offset, input [2:0] last_cell);
    reg [7:0] cells_below;  // a mask, because a comparison would synthesize to a slow carry chain
    begin
        cells_below = 8'b11111110 << last_cell;
        is_on_line  = offset[9:7] == 3'd0 && !cells_below[offset[6:4]];
    end
endfunction
/* verilator lint_on UNUSEDSIGNAL */
