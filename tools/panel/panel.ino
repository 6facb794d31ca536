// A control panel for Solitaire Cabinet, for an Arduino Uno, Nano or Leonardo.
// Each switch joins its pin to GND. Pins with nothing on them are left open.
// docs/building.md has the wiring and the protocol.

#include <util/atomic.h>

struct Switch {
  const char *name;
  uint8_t pin;
  bool held;
  unsigned long changedAt;
};

// One axis of a trackball or spinner, with its two phases. All of them share one port.
struct Wheel {
  uint8_t pinA, pinB;
  uint8_t maskA, maskB;
  uint8_t phase;
  volatile int counts;
};

// For coins of more values, give "coin2", "coin3" or "coin4" the pin of a switch that you lack.
Switch switches[] = {
    {"up", 2},    {"down", 3}, {"left", 4},     {"right", 5}, {"primary", 6}, {"secondary", 7},
    {"start", 8}, {"coin", 9}, {"service", 10}, {"undo", 11}, {"hint", 12},
};
Wheel wheels[] = {{A0, A1}, {A2, A3}};

// The outputs 0 to 7 of a shift register, such as the TPIC6B595.
const char *const LAMPS[] = {"start", "primary", "secondary", "undo", "hint", "coin", "win", "meter"};
const uint8_t DATA_PIN = A4, CLOCK_PIN = A5, LATCH_PIN = 13;

const unsigned long BOUNCE_MS = 8;  // well under the 20 ms of the shortest coin pulse
const unsigned long HEARTBEAT_MS = 500;
const unsigned long MOVE_MS = 10;
const unsigned long SILENCE_MS = 3000;
const unsigned long SAMPLES_A_SECOND = 50000;

unsigned long heldSentAt, moveSentAt, litHeardAt;
volatile uint8_t *wheelPort;
uint8_t lit;
char line[64];
uint8_t lineLength;

// 0, 1, 2, 3 as it turns forward.
inline uint8_t phaseOf(uint8_t levels, uint8_t maskA, uint8_t maskB) {
  bool a = levels & maskA, b = levels & maskB;
  return a << 1 | (a ^ b);
}

// A timer reads the wheels, so no count is lost while the loop is busy with the serial port.
ISR(TIMER1_COMPA_vect) {
  uint8_t levels = *wheelPort;
  for (Wheel &wheel : wheels) {
    uint8_t phase = phaseOf(levels, wheel.maskA, wheel.maskB);
    uint8_t turn = (phase - wheel.phase) & 3;
    if (turn & 1) wheel.counts += 2 - turn;
    wheel.phase = phase;
  }
}

void startWheels() {
  wheelPort = portInputRegister(digitalPinToPort(wheels[0].pinA));
  for (Wheel &wheel : wheels) {
    wheel.maskA = digitalPinToBitMask(wheel.pinA);
    wheel.maskB = digitalPinToBitMask(wheel.pinB);
    wheel.phase = phaseOf(*wheelPort, wheel.maskA, wheel.maskB);
  }
  TCCR1A = 0;
  TCCR1B = _BV(WGM12) | _BV(CS10);
  OCR1A = F_CPU / SAMPLES_A_SECOND - 1;
  TCNT1 = 0;
  TIMSK1 = _BV(OCIE1A);
}

void light(uint8_t lamps) {
  lit = lamps;
  shiftOut(DATA_PIN, CLOCK_PIN, MSBFIRST, lamps);
  digitalWrite(LATCH_PIN, HIGH);
  digitalWrite(LATCH_PIN, LOW);
}

void setup() {
  pinMode(DATA_PIN, OUTPUT);
  pinMode(CLOCK_PIN, OUTPUT);
  pinMode(LATCH_PIN, OUTPUT);
  light(0);
  for (Switch &each : switches) pinMode(each.pin, INPUT_PULLUP);
  for (Wheel &wheel : wheels) {
    pinMode(wheel.pinA, INPUT_PULLUP);
    pinMode(wheel.pinB, INPUT_PULLUP);
  }
  delay(BOUNCE_MS);  // for the pull-ups to charge long wires
  startWheels();
  Serial.begin(115200);
  Serial.println();  // ends whatever the boot loader left on the line
}

// A change counts at once, and the switch is then ignored while it bounces.
bool readSwitches(unsigned long now) {
  bool changed = false;
  for (Switch &each : switches) {
    bool held = digitalRead(each.pin) == LOW;
    if (held != each.held && now - each.changedAt >= BOUNCE_MS) {
      each.held = held;
      each.changedAt = now;
      changed = true;
    }
  }
  return changed;
}

void sendHeld() {
  Serial.print("HELD");
  for (Switch &each : switches) {
    if (each.held) {
      Serial.print(" ");
      Serial.print(each.name);
    }
  }
  Serial.println();
}

void sendMove() {
  int x, y;
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    x = wheels[0].counts;
    y = wheels[1].counts;
    wheels[0].counts = wheels[1].counts = 0;
  }
  if (x || y) {
    Serial.print("MOVE ");
    Serial.print(x);
    Serial.print(" ");
    Serial.println(y);
  }
}

// A name that this sketch does not know is passed over.
void obeyLine(unsigned long now) {
  char *word = strtok(line, " \r");
  if (!word || strcasecmp(word, "LIT")) return;
  uint8_t lamps = 0;
  while ((word = strtok(NULL, " \r")))
    for (uint8_t n = 0; n < 8; n++)
      if (!strcasecmp(word, LAMPS[n])) lamps |= 1 << n;
  light(lamps);
  litHeardAt = now;
}

// One line at most, so that the switches are read between any two.
void readLine(unsigned long now) {
  while (Serial.available()) {
    char letter = Serial.read();
    if (letter == '\n') {
      line[lineLength] = 0;
      lineLength = 0;
      return obeyLine(now);
    }
    if (lineLength < sizeof line - 1) line[lineLength++] = letter;
  }
}

void loop() {
  unsigned long now = millis();
  readLine(now);
  if (lit && now - litHeardAt >= SILENCE_MS) light(0);  // so a dead computer takes no coins
  if (now - moveSentAt >= MOVE_MS) {
    sendMove();
    moveSentAt = now;
  }
  if (readSwitches(now) || now - heldSentAt >= HEARTBEAT_MS) {
    sendHeld();
    heldSentAt = now;
  }
}
