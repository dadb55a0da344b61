# iCEBreaker.

VIDEO ?= dvi

icebreaker_NAME    := iCEBreaker
icebreaker_PACKAGE := --package sg48
icebreaker_FLASH   := --board ice40_generic --write-flash
icebreaker_USB     := 0403:6010
icebreaker_ARCADE  := yes

# The PLL's outputs, as in clocks.v.
icebreaker_CLOCKS := pllout_a 12 pllout_b 25.125 39.75

icebreaker_PORT_NAMES := *iCEBreaker*-if01-*

# The peripheral sets, as parameters of the top module, and the default set.
icebreaker_SETS            := plain pad digits switches ps2 snes cabinet
icebreaker_ATTACH_plain    :=
icebreaker_ATTACH_pad      := PAD_LINK=1
icebreaker_ATTACH_digits   := PAD_LINK=1 DIGITS=1
icebreaker_ATTACH_switches := PAD_LINK=1 SWITCHES=1
icebreaker_ATTACH_ps2      := PAD_LINK=1 PS2=1
icebreaker_ATTACH_snes     := PAD_LINK=1 SNES=1
icebreaker_ATTACH_cabinet  := PAD_LINK=1 CABINET=1
icebreaker_default_set      = pad

# The parameters of the top module for game $1 in video mode $2.
icebreaker_parameters = WIDE=$(call is,$2,800x600) TWO_IMAGES=$(call is,$(call ice40_modes,$1),800x600) \
                        $(if $(ICE40_SLOTS),IN_ARCADE=1) DATA_KIB=$(call ice40_data_kib,$1) \
                        VGA=$(call is,$(call choice,VIDEO,dvi vga),vga) \
                        $(icebreaker_ATTACH_$(call attachments,icebreaker,$1)) $(call panel_parameters,$1)

icebreaker_cabinet_options = -set MONITOR $(if $(call has_panel,$1),0 -set PANEL 1,1) \
                             $(if $(filter cabinet,$(ATTACH)),-set SERIAL 1 -set TILT 1)

$(call ice40_board,icebreaker)

include boards/icebreaker/controller/controller.mk
