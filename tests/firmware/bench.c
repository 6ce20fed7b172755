// Runs the compiled firmware in simavr, wired to a diode matrix, four sensors, a buzzer, a WS2812 chain and a pty.
//
//   bench FIRMWARE.elf PTY_FD
//
// Standard input takes "switches HEX" (a bit for each closed input) and "reset".
// Standard output gives "frame HEX", "buzzer 0|1", and "wrong WHAT" for anything that a real board would not bear.

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

enum { MHZ = 16, BYTE_CYCLES = 640, LATCH_CYCLES = 280 * MHZ, SLICE_CYCLES = 1000 * MHZ };
enum { DDRB = 0x24, DDRD = 0x2A, PORTB = 0x25, PORTC = 0x28, PORTD = 0x2B };

typedef struct { char port; int bit; } Pin;
static const Pin POSITIONS[] = {{'D', 2}, {'D', 3}, {'D', 4}, {'D', 5}, {'D', 6}, {'D', 7}, {'B', 0}, {'B', 1}};
static const Pin LANES[] = {{'B', 2}, {'B', 3}, {'B', 4}, {'C', 0}};
static const Pin SENSORS[] = {{'C', 1}, {'C', 2}, {'C', 3}, {'C', 4}};
static const Pin PIXELS = {'B', 5}, BUZZER = {'C', 5};

static avr_t *avr;
static int pty, uart_full, spoken, bits;
static uint64_t switches;
static uint8_t frame[1024];
static avr_cycle_count_t rose_at;

static avr_irq_t *irq(Pin pin) { return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(pin.port), pin.bit); }
static avr_irq_t *uart(int which) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), which); }
static int port_bit(Pin pin) { return avr->data[pin.port == 'B' ? PORTB : pin.port == 'C' ? PORTC : PORTD] >> pin.bit & 1; }
static int sinks(Pin pin) { return (avr->data[pin.port == 'B' ? DDRB : DDRD] >> pin.bit & 1) && !port_bit(pin); }

// An input is high only if the firmware pulls it up and no closed switch leads to a low output.
static void settle(void) {
  for (int lane = 0; lane < 4; lane++) {
    int level = port_bit(LANES[lane]);
    for (int at = 0; at < 8; at++) level &= !(sinks(POSITIONS[at]) && switches >> (8 * lane + at) & 1);
    avr_raise_irq(irq(LANES[lane]), level);
  }
  for (int at = 0; at < 4; at++) avr_raise_irq(irq(SENSORS[at]), !(switches >> (32 + at) & 1));
}

// A WS2812B takes 220 to 380 ns for a 0, and 580 to 1000 ns for a 1.
static void on_pixel_edge(avr_irq_t *_, uint32_t level, void *__) {
  if (level) {
    if (bits && avr->cycle - rose_at > 5 * MHZ) puts("wrong gap inside a frame");
    rose_at = avr->cycle;
  } else if (rose_at && bits < 8 * (int)sizeof frame) {
    long ns = (avr->cycle - rose_at) * 1000 / MHZ;
    if (!(ns >= 220 && ns <= 380) && !(ns >= 580 && ns <= 1000)) printf("wrong pulse of %ld ns\n", ns);
    frame[bits / 8] = frame[bits / 8] << 1 | (ns >= 580);
    bits++;
  }
}

static void latch(void) {
  if (!bits || avr->cycle - rose_at < LATCH_CYCLES) return;
  printf("frame ");
  for (int at = 0; at < bits / 8; at++) printf("%02X", frame[at]);
  puts("");
  bits = rose_at = 0;
}

static void on_buzzer(avr_irq_t *_, uint32_t level, void *__) { printf("buzzer %u\n", level & 1); }
static void on_uart_flow(avr_irq_t *_, uint32_t __, void *full) { uart_full = full != NULL; }

static void on_uart_byte(avr_irq_t *_, uint32_t value, void *__) {
  uint8_t byte = value;
  spoken = 1;
  if (write(pty, &byte, 1) < 0) return;  // Nobody is listening.
}

// simavr queues bytes that a real AVR would lose while it writes to the pixels.
static void feed_uart(void) {
  static uint8_t waiting[4096];
  static int length, at, idle;
  if (at == length && idle++ % 16 == 0) {
    length = read(pty, waiting, sizeof waiting);
    at = length > 0 ? 0 : length;
  }
  if (at == length || uart_full) return;
  uint8_t byte = waiting[at++];
  if (!spoken) return;  // Still starting.
  if (bits && avr->cycle - rose_at < 5 * MHZ) puts("wrong byte while deaf");
  else avr_raise_irq(uart(UART_IRQ_INPUT), byte);
}

static int take_orders(void) {
  char line[64];
  while (fgets(line, sizeof line, stdin)) {
    if (!strcmp(line, "reset\n")) {
      avr_reset(avr);
      bits = rose_at = uart_full = spoken = 0;
    }
    sscanf(line, "switches %" SCNx64, &switches);
  }
  int more = !feof(stdin);
  clearerr(stdin);
  return more;
}

static long microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int main(int count, char **arguments) {
  elf_firmware_t firmware = {0};
  if (count != 3 || elf_read_firmware(arguments[1], &firmware)) return 2;
  pty = atoi(arguments[2]);
  fcntl(pty, F_SETFL, O_NONBLOCK);
  fcntl(STDIN_FILENO, F_SETFL, O_NONBLOCK);
  setlinebuf(stdout);

  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  firmware.frequency = MHZ * 1000000;
  avr_load_firmware(avr, &firmware);
  uint32_t no_echo_or_sleep = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo_or_sleep);
  avr_irq_register_notify(uart(UART_IRQ_OUTPUT), on_uart_byte, NULL);
  avr_irq_register_notify(uart(UART_IRQ_OUT_XOFF), on_uart_flow, &uart_full);
  avr_irq_register_notify(uart(UART_IRQ_OUT_XON), on_uart_flow, NULL);
  avr_irq_register_notify(irq(PIXELS), on_pixel_edge, NULL);
  avr_irq_register_notify(irq(BUZZER), on_buzzer, NULL);
  // Otherwise simavr drops a level that has not changed, though a reset has made the port forget it.
  for (int at = 0; at < 4; at++) irq(LANES[at])->flags = irq(SENSORS[at])->flags = 0;

  while (take_orders()) {
    long due = microseconds() + SLICE_CYCLES / MHZ;
    for (int bytes = 0; bytes < SLICE_CYCLES / BYTE_CYCLES; bytes++) {
      for (avr_cycle_count_t end = avr->cycle + BYTE_CYCLES; avr->cycle < end;)
        if (avr_run(avr) == cpu_Crashed) return 1;
      settle();
      latch();
      feed_uart();
    }
    long early = due - microseconds();
    if (early > 0) usleep(early);
  }
  return 0;
}
