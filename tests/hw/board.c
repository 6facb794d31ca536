// An Arduino Uno in simavr, with a shift register on A4, A5 and 13: board FIRMWARE
// Each line of input is "MICROSECONDS PIN LEVEL", where pin -1 is a byte for the serial port.
// It prints what the board sends, and "LAMPS MICROSECONDS BITS" whenever the register is latched.
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <stdio.h>

enum { MEGAHERTZ = 16, DATA = 18, CLOCK = 19, LATCH = 13 };
static avr_t *avr;
static unsigned char shifted, grounded[3];

static int port_of(int pin) { return pin < 8 ? 'D' : pin < 14 ? 'B' : 'C'; }
static int bit_of(int pin) { return pin < 8 ? pin : pin < 14 ? pin - 8 : pin - 14; }
static avr_irq_t *wire(int pin) {
  return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port_of(pin)), bit_of(pin));
}
static avr_irq_t *uart(int which) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), which); }

static void sent(avr_irq_t *irq, uint32_t byte, void *unused) { putchar(byte); }
static void clocked(avr_irq_t *irq, uint32_t level, void *unused) {
  if (level && !irq->value) shifted = shifted << 1 | (wire(DATA)->value & 1);
}
static void latched(avr_irq_t *irq, uint32_t level, void *unused) {
  if (level && !irq->value)
    fprintf(stderr, "LAMPS %lu %d\n", (unsigned long)avr->cycle / MEGAHERTZ, shifted);
}

// simavr would let the pull-up win again at each write to the port, unless it is told.
static void drive(int pin, int level) {
  unsigned char *low = &grounded[port_of(pin) - 'B'], bit = 1 << bit_of(pin);
  *low = level ? *low & ~bit : *low | bit;
  avr_ioport_external_t outside = {.name = port_of(pin), .mask = *low, .value = 0};
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(port_of(pin)), &outside);
  avr_raise_irq(wire(pin), level);
}

int main(int count, char **arguments) {
  elf_firmware_t firmware = {0};
  uint32_t no_flags = 0;
  if (elf_read_firmware(arguments[1], &firmware)) return 1;
  firmware.frequency = MEGAHERTZ * 1000000;
  avr_init(avr = avr_make_mcu_by_name("atmega328p"));
  avr_load_firmware(avr, &firmware);
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
  avr_irq_register_notify(uart(UART_IRQ_OUTPUT), sent, NULL);
  avr_irq_register_notify(wire(CLOCK), clocked, NULL);
  avr_irq_register_notify(wire(LATCH), latched, NULL);
  unsigned long at;
  for (int pin, level; scanf("%lu %d %d", &at, &pin, &level) == 3;) {
    while (avr->cycle < at * MEGAHERTZ)
      if (avr_run(avr) == cpu_Crashed) return 1;
    pin < 0 ? avr_raise_irq(uart(UART_IRQ_INPUT), level) : drive(pin, level);
  }
}
