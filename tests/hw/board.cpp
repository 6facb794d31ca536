// Runs the panel's sketch on this computer. Each line of input is "MILLISECONDS PIN LEVEL".
#include <cstdint>
#include <iostream>

enum { LOW, INPUT_PULLUP = 2, A0 = 14, A1, A2, A3 };
int levels[20];
unsigned long clockMs;

struct {
  void begin(long) {}
  template <class T> void print(T value) { std::cout << value; }
  void println() { std::cout << "\r\n"; }
} Serial;

void pinMode(int pin, int mode) { levels[pin] = mode == INPUT_PULLUP; }
int digitalRead(int pin) { return levels[pin]; }
unsigned long millis() { return clockMs; }
void delay(unsigned long ms) { clockMs += ms; }

#include "../../tools/panel/panel.ino"

int main() {
  setup();
  unsigned long at;
  for (int pin, level; std::cin >> at >> pin >> level; levels[pin] = level)
    for (; clockMs < at; clockMs++) loop();
}
