# Icepi Zero. docs/porting.md explains this directory.

icepi_zero_CHIPS   := 25F 45F
icepi_zero_PACKAGE := --package CABGA256 --speed 6
# Not `--board icepi-zero`, which only recent versions of openFPGALoader know.
icepi_zero_LOAD    := --cable ft231X --pins 7:3:5:6
icepi_zero_FLASH   := $(icepi_zero_LOAD) --write-flash
icepi_zero_USB     := 0403:6015
icepi_zero_GAMES   := testcard flappy
icepi_zero_ARCADE  := yes

# The maker's EEPROM template sets the product string; without it the FT231X has FTDI's default.
icepi_zero_PORT_NAMES := *Icepi_Zero* *FT231X_USB_UART*

icepi_zero_SETS        := snes
icepi_zero_default_set  = snes

# The parameters of the top module.
icepi_zero_mode       = $(if $(MODE),$(call choice,MODE,640x480 800x600),640x480)
icepi_zero_parameters = WIDE=$(call is,$(icepi_zero_mode),800x600)

$(call ecp5_board,icepi_zero)
