project('importer', 'cpp', default_options: ['cpp_std=c++20'])

cpp = meson.get_compiler('cpp')
headers = dependency('dimlit').get_variable('includedir')
compiled = meson.current_build_dir() / 'dimlit.bmi'
if cpp.get_id() == 'clang'
  to_build = ['-fmodule-output=' + compiled]
  to_use = ['-fmodule-file=dimlit=' + compiled]
else
  names = configure_file(output: 'modules.txt', command: ['echo', 'dimlit', compiled], capture: true)
  to_build = ['-fmodules', '-fmodule-mapper=' + meson.current_build_dir() / 'modules.txt']
  to_use = to_build + ['-Mno-modules']
endif
module = custom_target(
  input: headers / 'dimlit/dimlit.cppm',
  output: ['dimlit.o', 'dimlit.bmi'],
  command: [cpp.cmd_array(), '-std=c++20', '-I' + headers, to_build, '-c', '@INPUT@', '-o', '@OUTPUT0@'],
)
executable('importer', 'first.cpp', module, cpp_args: [to_use, '-I' + headers, '-include', 'dimlit/importer.hpp'])
