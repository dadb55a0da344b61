# ULX3S.

DIGITS ?= anode

ulx3s_CHIPS   := 12F 25F 45F 85F
ulx3s_PACKAGE := --package CABGA381 --speed 6
ulx3s_LOAD    := --board ulx3s
ulx3s_FLASH   := --board ulx3s --write-flash
ulx3s_USB     := 0403:6015
ulx3s_ARCADE  := yes

ulx3s_PORT_NAMES := *ULX3S*

# The peripheral sets, as parameters of the top module, and the default set for game $1.
ulx3s_SETS            := mouse keyboard wheel cabinet
ulx3s_ATTACH_mouse    := US2_KEYBOARD=0
ulx3s_ATTACH_keyboard := US2_KEYBOARD=1
ulx3s_ATTACH_wheel    := US2_KEYBOARD=1 TILT=1
ulx3s_ATTACH_cabinet  := US2_KEYBOARD=1 TILT=1 SERIAL=1
ulx3s_default_set      = $(if $(call game_option,$1,POINTER),mouse,$(if $(call game_option,$1,ANALOG),wheel,keyboard))

# The active levels of the segment and digit-select pins, for each kind of display.
ulx3s_DIGITS_anode       := 0 1
ulx3s_DIGITS_cathode     := 1 0
ulx3s_DIGITS_anode-pnp   := 0 0
ulx3s_DIGITS_cathode-npn := 1 1
ulx3s_active_levels = $(ulx3s_DIGITS_$(call choice,DIGITS,anode cathode anode-pnp cathode-npn))

# The parameters of the top module for game $1.
ulx3s_parameters = SEGMENT_LIT=$(word 1,$(ulx3s_active_levels)) DIGIT_SELECTED=$(word 2,$(ulx3s_active_levels)) \
                   $(ulx3s_ATTACH_$(call attachments,ulx3s,$1)) $(call panel_parameters,$1) \
                   $(if $(call game_option,$1,CARD),CARD=1)

$(call ecp5_board,ulx3s)
