localparam TEXT_DEPTH = 4096, TEXT_PAGES = 5;
