// A control panel for Solitaire Cabinet, for an Arduino Uno, Nano or Leonardo.
// Each switch joins its pin to GND. Pins with nothing on them are left open.
// docs/building.md has the wiring and the protocol.

struct Switch {
  const char *name;
  uint8_t pin;
  bool held;
  unsigned long changedAt;
};

// One axis of a trackball or spinner, with its two phases.
struct Wheel {
  uint8_t pinA, pinB;
  uint8_t phase;
  int counts;
};

Switch switches[] = {
    {"up", 2},    {"down", 3}, {"left", 4},     {"right", 5}, {"primary", 6}, {"secondary", 7},
    {"start", 8}, {"coin", 9}, {"service", 10}, {"undo", 11}, {"hint", 12},
};
Wheel wheels[] = {{A0, A1}, {A2, A3}};

const unsigned long BOUNCE_MS = 8;  // well under the 20 ms of the shortest coin pulse
const unsigned long HEARTBEAT_MS = 500;
const unsigned long MOVE_MS = 10;

unsigned long heldSentAt, moveSentAt;

// 0, 1, 2, 3 as it turns forward.
uint8_t phaseOf(uint8_t pinA, uint8_t pinB) {
  uint8_t a = digitalRead(pinA), b = digitalRead(pinB);
  return a << 1 | (a ^ b);
}

void setup() {
  for (Switch &each : switches) pinMode(each.pin, INPUT_PULLUP);
  for (Wheel &wheel : wheels) {
    pinMode(wheel.pinA, INPUT_PULLUP);
    pinMode(wheel.pinB, INPUT_PULLUP);
  }
  delay(BOUNCE_MS);  // for the pull-ups to charge long wires
  for (Wheel &wheel : wheels) wheel.phase = phaseOf(wheel.pinA, wheel.pinB);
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

void readWheels() {
  for (Wheel &wheel : wheels) {
    uint8_t phase = phaseOf(wheel.pinA, wheel.pinB);
    uint8_t turn = (phase - wheel.phase) & 3;
    wheel.counts += (turn == 1) - (turn == 3);
    wheel.phase = phase;
  }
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
  Serial.print("MOVE");
  for (Wheel &wheel : wheels) {
    Serial.print(" ");
    Serial.print(wheel.counts);
    wheel.counts = 0;
  }
  Serial.println();
}

void loop() {
  unsigned long now = millis();
  readWheels();
  if ((wheels[0].counts || wheels[1].counts) && now - moveSentAt >= MOVE_MS) {
    sendMove();
    moveSentAt = now;
  }
  if (readSwitches(now) || now - heldSentAt >= HEARTBEAT_MS) {
    sendHeld();
    heldSentAt = now;
  }
}
