// ur-pi's serial board, for an Arduino Nano or Uno (ATmega328P at 16 MHz). It needs no library.
// It samples the switches, reports them, and shows the frames that it is sent. The game is all on the host.
// docs/serial.md has the wiring, and docs/serial-protocol.md the protocol.

#include <util/crc16.h>

#if F_CPU != 16000000L || !defined(__AVR_ATmega328P__)
#error "The pixels' timing is counted for an ATmega328P at 16 MHz: choose an Arduino Nano or Uno."
#endif

// Each switch is lane -> switch -> diode -> position, with the stripe toward the position, as on a Pi.
// An AVR has only pull-ups, so here the positions are driven low and the lanes are read.
const uint8_t POSITIONS[] = {2, 3, 4, 5, 6, 7, 8, 9};
const uint8_t LANES[] = {10, 11, 12, A0};
const uint8_t PLAIN_INPUTS[] = {A1, A2, A3, A4};
const uint8_t BUZZER = A5;
// D13, whose own LED would spoil a reading if it were part of the matrix.
#define PIXEL_PORT PORTB
#define PIXEL_DDR DDRB
#define PIXEL_BIT 5

const long BAUD = 250000;
const uint8_t PROTOCOL = 1;
const uint16_t FRAME_BYTES = 600;
const uint8_t SETTLE_US = 50;
const uint8_t SAMPLE_MS = 5;
const uint8_t HEARTBEAT_MS = 100;
const uint16_t ABANDONED_MS = 2000;

const uint8_t CROSSINGS = sizeof LANES * sizeof POSITIONS;
const uint8_t INPUTS = CROSSINGS + sizeof PLAIN_INPUTS;
const uint8_t DIGITS = (INPUTS + 3) / 4;

uint8_t frame[FRAME_BYTES];
uint8_t reported[DIGITS];
bool mustReport, hostPresent;
unsigned long sampledAt, reportedAt, heardAt;

// ---- Pixels

// 20 cycles a bit: high for 6 (0.38 us) for a 0, and for 12 (0.75 us) for a 1.
inline void sendPixelByte(uint8_t value) {
  uint8_t bits = 8;
  asm volatile(
      "1: sbi %[port], %[bit] \n"
      "   rjmp .+0            \n"
      "   nop                 \n"
      "   sbrs %[value], 7    \n"
      "   cbi %[port], %[bit] \n"
      "   lsl %[value]        \n"
      "   rjmp .+0            \n"
      "   rjmp .+0            \n"
      "   cbi %[port], %[bit] \n"
      "   rjmp .+0            \n"
      "   nop                 \n"
      "   dec %[bits]         \n"
      "   brne 1b             \n"
      : [value] "+r"(value), [bits] "+r"(bits)
      : [port] "I"(_SFR_IO_ADDR(PIXEL_PORT)), [bit] "I"(PIXEL_BIT));
}

// Bytes that arrive meanwhile are lost, which is why the host waits for an answer to each line.
void show(uint16_t length) {
  noInterrupts();
  for (uint16_t at = 0; at < length; at++) sendPixelByte(frame[at]);
  interrupts();
}

void goDark() {
  digitalWrite(BUZZER, LOW);
  memset(frame, 0, sizeof frame);
  show(sizeof frame);
}

// ---- Lines to the host

char hexDigit(uint8_t value) { return value < 10 ? '0' + value : 'A' + value - 10; }

void sendLine(const char *body) {
  uint16_t crc = 0;
  for (const char *at = body; *at; at++) crc = _crc_xmodem_update(crc, *at);
  Serial.write('$');
  Serial.write(body);
  Serial.write('*');
  for (int8_t shift = 12; shift >= 0; shift -= 4) Serial.write(hexDigit(crc >> shift & 15));
  Serial.write('\n');
}

void greet() {
  char body[24];
  snprintf(body, sizeof body, "H ur-pi %u %u %u", PROTOCOL, INPUTS, FRAME_BYTES);
  sendLine(body);
  mustReport = true;
}

// ---- Switches

void note(uint8_t *levels, uint8_t input, uint8_t pin) {
  if (digitalRead(pin)) levels[input / 4] |= 1 << input % 4;
}

void sample(uint8_t *levels) {
  for (uint8_t position = 0; position < sizeof POSITIONS; position++) {
    // The other positions float, so that a missing diode cannot short two outputs.
    pinMode(POSITIONS[position], OUTPUT);
    delayMicroseconds(SETTLE_US);
    for (uint8_t lane = 0; lane < sizeof LANES; lane++) note(levels, lane * sizeof POSITIONS + position, LANES[lane]);
    pinMode(POSITIONS[position], INPUT);
  }
  for (uint8_t at = 0; at < sizeof PLAIN_INPUTS; at++) note(levels, CROSSINGS + at, PLAIN_INPUTS[at]);
}

void report(unsigned long now) {
  uint8_t levels[DIGITS] = {};
  sample(levels);
  if (!mustReport && now - reportedAt < HEARTBEAT_MS && !memcmp(levels, reported, DIGITS)) return;
  char body[DIGITS + 3] = "S ";
  for (uint8_t at = 0; at < DIGITS; at++) body[2 + at] = hexDigit(levels[DIGITS - 1 - at]);
  sendLine(body);
  memcpy(reported, levels, DIGITS);
  reportedAt = now;
  mustReport = false;
}

// ---- Lines from the host. There is no room to keep one, so a frame is decoded as it arrives.

enum Part : uint8_t { JUNK, COMMAND, ARGUMENT, CHECKSUM };
struct {
  Part part;
  char command;
  uint16_t digits, crc, checksum;
  uint8_t checksumDigits, lastDigit;
} line;

void obey() {
  // A host that comes back must learn that the pixels were blanked.
  if (line.command == '?' || !hostPresent) greet();
  hostPresent = true;
  heardAt = millis();
  if (line.command == 'F') show(line.digits / 2);
  if (line.command == 'B') digitalWrite(BUZZER, line.lastDigit ? HIGH : LOW);
  sendLine("K");
}

int8_t digitValue(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  return c >= 'A' && c <= 'F' ? c - 'A' + 10 : -1;
}

void takeDigit(uint8_t digit) {
  line.lastDigit = digit;
  if (line.command != 'F') return;
  if (line.digits == 2 * FRAME_BYTES) {
    line.part = JUNK;
    return;
  }
  uint8_t &level = frame[line.digits++ / 2];
  level = level << 4 | digit;
}

void take(char c) {
  int8_t digit = digitValue(c);
  if (c == '$') {
    line = {};
    line.part = COMMAND;
  } else if (c == '\n') {
    if (line.part == CHECKSUM && line.checksumDigits == 4 && line.checksum == line.crc) obey();
    line.part = JUNK;
  } else if (line.part == JUNK || c == '\r') {
    return;
  } else if (line.part == CHECKSUM) {
    if (digit < 0 || ++line.checksumDigits > 4) line.part = JUNK;
    line.checksum = line.checksum << 4 | digit;
  } else if (c == '*') {
    line.part = CHECKSUM;
  } else {
    line.crc = _crc_xmodem_update(line.crc, c);
    if (line.part == COMMAND) {
      line.command = c;
      line.part = ARGUMENT;
    } else if (digit >= 0) {
      takeDigit(digit);
    }
  }
}

void setup() {
  for (uint8_t pin : LANES) pinMode(pin, INPUT_PULLUP);
  for (uint8_t pin : PLAIN_INPUTS) pinMode(pin, INPUT_PULLUP);
  pinMode(BUZZER, OUTPUT);
  PIXEL_DDR |= 1 << PIXEL_BIT;
  delay(1);  // The pixels need the line low before a frame.
  goDark();
  Serial.begin(BAUD);
  greet();
}

void loop() {
  if (Serial.available()) take(Serial.read());
  unsigned long now = millis();
  if (now - sampledAt >= SAMPLE_MS) {
    sampledAt = now;
    report(now);
  }
  if (hostPresent && now - heardAt > ABANDONED_MS) {
    hostPresent = false;
    goDark();
  }
}
