// Compiles a file as a program would at run time: nvrtc source cubin [options]. The last option is the architecture.
// With -dlto among them, nvJitLink makes the module, and leaves out the constants that no kernel reads.
#include <nvJitLink.h>
#include <nvrtc.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

namespace {
/// What a pair of NVIDIA's functions gives: one the size, and the other the bytes.
template <class Handle, class SizeOf, class BytesOf>
std::string fetch(Handle handle, SizeOf size_of, BytesOf bytes_of) {
  std::size_t size = 0;
  size_of(handle, &size);
  std::string bytes(size, '\0');
  bytes_of(handle, bytes.data());
  return bytes;
}

std::string linked(const std::string& code, const char* architecture) {
  const char* options[] = {"-lto", "-optimize-unused-variables", architecture};
  nvJitLinkHandle linker = nullptr;
  nvJitLinkCreate(&linker, std::size(options), options);
  nvJitLinkAddData(linker, NVJITLINK_INPUT_LTOIR, code.data(), code.size(), "kernels");
  if (nvJitLinkComplete(linker) == NVJITLINK_SUCCESS)
    return fetch(linker, nvJitLinkGetLinkedCubinSize, nvJitLinkGetLinkedCubin);
  std::cout << fetch(linker, nvJitLinkGetErrorLogSize, nvJitLinkGetErrorLog).c_str();
  return {};
}
}  // namespace

int main(int count, char** arguments) {
  const std::string source = std::string{"#include \""} + arguments[1] + "\"\n";
  nvrtcProgram program = nullptr;
  nvrtcCreateProgram(&program, source.c_str(), "kernels.cu", 0, nullptr, nullptr);
  const nvrtcResult outcome = nvrtcCompileProgram(program, count - 3, arguments + 3);
  std::cout << fetch(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog).c_str();
  if (outcome != NVRTC_SUCCESS) return 1;

  const bool links = std::count(arguments + 3, arguments + count, std::string{"-dlto"}) != 0;
  const std::string cubin = links ? linked(fetch(program, nvrtcGetLTOIRSize, nvrtcGetLTOIR), arguments[count - 1])
                                  : fetch(program, nvrtcGetCUBINSize, nvrtcGetCUBIN);
  std::ofstream{arguments[2], std::ios::binary} << cubin;
  return cubin.empty() ? 1 : 0;
}
