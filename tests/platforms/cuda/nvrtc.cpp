// Compiles a file as a program would at run time: nvrtc source cubin [options].
#include <nvrtc.h>

#include <fstream>
#include <iostream>
#include <string>

int main(int count, char** arguments) {
  const std::string source = std::string{"#include \""} + arguments[1] + "\"\n";
  nvrtcProgram program = nullptr;
  nvrtcCreateProgram(&program, source.c_str(), "kernels.cu", 0, nullptr, nullptr);
  const nvrtcResult outcome = nvrtcCompileProgram(program, count - 3, arguments + 3);

  std::size_t size = 0;
  nvrtcGetProgramLogSize(program, &size);
  std::string log(size, '\0');
  nvrtcGetProgramLog(program, log.data());
  std::cout << log.c_str();
  if (outcome != NVRTC_SUCCESS) return 1;

  nvrtcGetCUBINSize(program, &size);
  std::string cubin(size, '\0');
  nvrtcGetCUBIN(program, cubin.data());
  std::ofstream{arguments[2], std::ios::binary} << cubin;
}
