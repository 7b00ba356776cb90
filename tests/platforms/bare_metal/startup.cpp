// Just enough of a Cortex-M3 board for a program that calls puts, through QEMU's semihosting.
#include <cstdint>

// The linker script's symbol, and main by another name, since C++ forbids calling it.
extern "C" char stack_top[];
extern "C" int program() asm("main");

namespace {
enum class request : std::uint8_t { write_text = 0x04, exit = 0x18 };

void ask_host(request what, std::uintptr_t argument) {
  asm volatile("mov r0, %0\n mov r1, %1\n bkpt 0xAB"
               :
               : "r"(static_cast<unsigned>(what)), "r"(argument)
               : "r0", "r1", "memory");
}

constexpr std::uintptr_t finished = 0x20026;
constexpr std::uintptr_t crashed = 0x20023;

void reset() { ask_host(request::exit, program() == 0 ? finished : crashed); }
void fault() { ask_host(request::exit, crashed); }

struct vector_table {
  char* stack;
  void (*handlers[3])();
};
[[gnu::used, gnu::section(".vectors")]] const vector_table vectors{stack_top, {reset, fault, fault}};
}  // namespace

extern "C" int puts(const char* text) {
  ask_host(request::write_text, reinterpret_cast<std::uintptr_t>(text));
  ask_host(request::write_text, reinterpret_cast<std::uintptr_t>("\n"));
  return 0;
}
