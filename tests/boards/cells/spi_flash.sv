// A strict SPI flash, mode 0. It starts powered down, supports the commands 0xab (wake) and 0x03 (read),
// and reports any other command or timing violation.
`include "harness_dpi.svh"

module spi_flash (
    input      select_n, clock, mosi, protect_n, hold_n,
    output bit miso
);
    localparam real WAKE_PS = 50e6, HALF_CLOCK_PS = 10e3, SETUP_PS = 5e3;

    real       awake_at = 1e30, changed_at = -1e30, clocked_at = -1e30;
    int        bit_count;
    bit [31:0] command;
    bit        previous_select_n = 1, previous_clock, previous_mosi;

    task automatic check_rule(input bit holds, input string text);
        if (!holds) harness_report({"flash: ", text});
    endtask

    task automatic sample_bit();
        check_rule(protect_n && hold_n, "WP and HOLD are not high");
        check_rule(harness_get_time() - changed_at >= SETUP_PS, "MOSI or CS changes as the clock rises");
        if (bit_count < 32) command = {command[30:0], mosi};
        bit_count++;
        if (bit_count == 8 && command[7:0] != 8'hab) begin
            check_rule(command[7:0] == 8'h03, "unknown command");
            check_rule(harness_get_time() >= awake_at, "read while not awake");
        end
    endtask

    always @(select_n, clock, mosi)
        if (harness_get_time() > 0) begin
            if (select_n != previous_select_n || mosi != previous_mosi) changed_at = harness_get_time();
            if (select_n != previous_select_n) begin
                check_rule(!clock && !previous_clock, "CS changes while the clock is high");
                check_rule(bit_count % 8 == 0, "CS rises within a byte");
                if (bit_count == 8 && command[7:0] == 8'hab) awake_at = harness_get_time() + WAKE_PS;
                bit_count = 0;
            end
            if (!select_n && clock != previous_clock) begin
                check_rule(harness_get_time() - clocked_at >= HALF_CLOCK_PS, "the clock is too fast");
                clocked_at = harness_get_time();
                if (clock) sample_bit();
                else if (bit_count >= 32 && command[31:24] == 8'h03)
                    miso <= 1'(harness_read_flash(int'(command[23:0]) + (bit_count - 32) / 8) >> (7 - bit_count % 8));
            end
            previous_select_n = select_n;
            previous_clock    = clock;
            previous_mosi     = mosi;
        end
endmodule
