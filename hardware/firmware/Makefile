# Needs Debian's or Raspberry Pi OS's arduino-mk. `make upload` builds the firmware and sends it to an Uno, or to a Nano
# with the new bootloader. For a Nano with the old one, add BOARD_TAG=nano BOARD_SUB=atmega328old.
BOARD_TAG ?= uno
# Debian's Arduino core uses this name, which its avr-gcc does not define.
CPPFLAGS += -DDECIMAL_DIG=__DECIMAL_DIG__

include /usr/share/arduino/Arduino.mk
