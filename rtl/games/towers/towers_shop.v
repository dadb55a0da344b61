// Handles a click on the map, once per step. A click selects a cell, and opens a menu on the eight
// cells around it. A click on that menu buys or sells; a click elsewhere selects another cell.
//
//   `MENU_BUILD, on free ground      `MENU_TOWER, on a tower
//       gun    | bow                     upgrade
//       ---- (cell) ----                 (cell)
//       cannon | glue                    sell
//
// While `clear_tables` is high it deposits the map's starting money instead.
`default_nettype none
`include "towers.vh"
`include "towers_rom.vh"

module towers_shop (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        start_stb,
    output wire        done,
    output reg  [13:0] rom_address,
    /* verilator lint_off UNUSEDSIGNAL */  // only a cell's two flags are read here
    input  wire [15:0] rom_data,
    /* verilator lint_on UNUSEDSIGNAL */

    input  wire        clear_tables,
    input  wire        game_over,
    input  wire [1:0]  map,
    input  wire        click, cancel,
    input  wire [4:0]  pointer_column, pointer_row,
    input  wire        pointer_in_right_half, pointer_in_lower_half,  // of that cell

    input  wire        affordable,              // the BCD price in rom_data
    output wire        spend_stb, deposit_stb,  // rom_data is the amount

    // towers_entity_table
    output wire        select_tower, next_entity,
    output wire [4:0]  tower_index,
    input  wire [4:0]  current_tower_index,
    input  wire        entity_is_last, entity_valid,
    input  wire [3:0]  entity_type,
    input  wire [4:0]  entity_column,
    input  wire [3:0]  entity_row,
    output wire        build_tower,             // of offered_type, on the selected cell
    output wire        sell_tower,

    output reg  [1:0]  menu,
    output reg  [4:0]  selected_column,
    output reg  [3:0]  selected_row,
    output reg  [3:0]  selected_type,           // of the tower on that cell; level 0 if none
    output wire        on_buy_button,           // the pointer is on a button that buys offered_type
    output wire [3:0]  offered_type,
    output wire        menu_open_stb, refuse_stb
);
`include "tables.vh"
    localparam [4:0] WORLD_ROWS = 5'd16;

    localparam [2:0] ST_IDLE        = 3'd0,
                     ST_START_MONEY = 3'd1,
                     ST_FIND_TOWER  = 3'd2,  // on the selected cell; one clock per tower row
                     ST_CHECK_CELL  = 3'd3,
                     ST_CHECK_PRICE = 3'd4,
                     ST_BUY         = 3'd5,
                     ST_SELL        = 3'd6,
                     ST_DONE        = 3'd7;
    reg [2:0] state;
    reg [4:0] selected_index;  // the table row of the selected cell's tower, or a free row for one
    reg       has_free_index;

    // ---- The pointer, in cells from the selected cell ----
    wire [4:0] dx = pointer_column - selected_column;
    wire [4:0] dy = pointer_row - {1'b0, selected_row};
    wire is_left  = dx == -5'd1, same_column = dx == 5'd0, is_right = dx == 5'd1;
    wire is_above = dy == -5'd1, same_row    = dy == 5'd0, is_below = dy == 5'd1;

    wire on_selected_cell = same_column && same_row;
    wire on_neighbor_cell = (is_left || same_column || is_right) && (is_above || same_row || is_below) &&
                            !on_selected_cell;

    // ---- The button under the pointer ----
    wire on_build_button   = menu == `MENU_BUILD && on_neighbor_cell;
    wire on_upgrade_button = menu == `MENU_TOWER && same_column && is_above;
    wire on_sell_button    = menu == `MENU_TOWER && same_column && is_below;
    assign on_buy_button   = on_build_button || on_upgrade_button;

    // A quadrant of the build menu, {lower, right}, is the number of the family that it offers.
    wire in_lower_quadrant = is_below || (same_row && pointer_in_lower_half);
    wire in_right_quadrant = is_right || (same_column && pointer_in_right_half);
    wire [1:0] offered_family = menu == `MENU_BUILD ? {in_lower_quadrant, in_right_quadrant}
                                                    : selected_type[`TYPE_FAMILY];
    wire [1:0] offered_level  = selected_type[`TYPE_LEVEL] + 2'd1;  // 3 wraps to 0: never affordable
    assign offered_type = {offered_family, offered_level};

    // ---- The click ----
    wire disabled     = clear_tables || game_over || cancel;
    wire close_menu   = disabled || (menu == `MENU_FORBIDDEN && !on_selected_cell);
    wire valid_click  = start_stb && click && !disabled;
    wire buy_click    = valid_click && on_buy_button;
    wire sell_click   = valid_click && on_sell_button;
    wire select_click = valid_click && !on_buy_button && !on_sell_button && pointer_row < WORLD_ROWS;

    wire tower_found = state == ST_FIND_TOWER && entity_valid &&
                       entity_column == selected_column && entity_row == selected_row;
    wire can_build   = rom_data[`CELL_BUILDABLE] && has_free_index;  // these two in ST_CHECK_CELL
    wire on_map      = rom_data[`CELL_ON_MAP];

    assign select_tower  = buy_click || sell_click || select_click;
    assign tower_index   = buy_click || sell_click ? selected_index : 5'd0;
    assign next_entity   = state == ST_FIND_TOWER;
    assign build_tower   = state == ST_BUY;
    assign sell_tower    = state == ST_SELL;
    assign spend_stb     = state == ST_BUY;
    assign deposit_stb   = state == ST_SELL || state == ST_START_MONEY;
    assign menu_open_stb = tower_found || (state == ST_CHECK_CELL && can_build);
    assign refuse_stb    = (state == ST_CHECK_CELL && on_map && !can_build) ||
                           (state == ST_CHECK_PRICE && !affordable);
    assign done          = state == ST_DONE;

    always @*
        if (start_stb && clear_tables)    rom_address = `START_MONEY_ADDRESS(map);
        else if (buy_click)               rom_address = `PRICE_BCD_ADDRESS(offered_type);
        else if (sell_click)              rom_address = `REFUND_ADDRESS(selected_type);
        else if (state == ST_CHECK_PRICE) rom_address = `PRICE_ADDRESS(offered_type);
        else if (state == ST_FIND_TOWER)  rom_address = `CELL_ADDRESS(map, {1'b0, selected_row}, selected_column);
        else                              rom_address = 14'd0;

    always @(posedge clk_sys) begin
        case (state)
            ST_IDLE: if (start_stb) begin
                if (close_menu) menu <= `MENU_NONE;

                if (clear_tables)    state <= ST_START_MONEY;
                else if (buy_click)  state <= ST_CHECK_PRICE;
                else if (sell_click) state <= ST_SELL;
                else if (select_click) begin
                    selected_column <= pointer_column;
                    selected_row    <= pointer_row[3:0];
                    selected_type   <= 4'd0;
                    has_free_index  <= 1'b0;
                    state           <= ST_FIND_TOWER;
                end else state <= ST_DONE;
            end
            ST_START_MONEY: state <= ST_DONE;
            ST_FIND_TOWER:
                if (tower_found) begin
                    selected_index <= current_tower_index;
                    selected_type  <= entity_type;
                    menu           <= `MENU_TOWER;
                    state          <= ST_DONE;
                end else begin
                    if (!entity_valid) begin
                        selected_index <= current_tower_index;
                        has_free_index <= 1'b1;
                    end
                    if (entity_is_last) state <= ST_CHECK_CELL;
                end
            ST_CHECK_CELL: begin
                menu  <= can_build ? `MENU_BUILD : on_map ? `MENU_FORBIDDEN : `MENU_NONE;
                state <= ST_DONE;
            end
            ST_CHECK_PRICE: state <= affordable ? ST_BUY : ST_DONE;
            ST_BUY: begin
                // After an upgrade the menu stays open, to show the new range and the next price.
                if (menu == `MENU_BUILD) menu <= `MENU_NONE;
                selected_type <= offered_type;
                state         <= ST_DONE;
            end
            ST_SELL: begin
                menu  <= `MENU_NONE;
                state <= ST_DONE;
            end
            ST_DONE: state <= ST_IDLE;
        endcase

        if (rst_sys) state <= ST_IDLE;
    end
endmodule
