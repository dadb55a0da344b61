module USRMCLK (input wire USRMCLKI, USRMCLKTS);
endmodule
