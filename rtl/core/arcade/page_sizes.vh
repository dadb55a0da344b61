// The words per slot of each ROM that the arcade's games share. mk/arcade.mk reads them too.
localparam SPRITES_DEPTH = 32768;
localparam TEXT_DEPTH = 4096;
localparam TEXT_PAGES = 16;
localparam SOUNDS_DEPTH = 2048;
localparam SOUNDS_WAVE_DEPTH = 512;
localparam SOUNDS_SAMPLE_DEPTH = 32768;
