install_subdir('../include/dimlit', install_dir: get_option('includedir'))
install_data('dimlit_gdb.py', install_dir: get_option('datadir') / 'dimlit')
install_subdir('nvrtc', install_dir: get_option('datadir') / 'dimlit')

import('pkgconfig').generate(
  name: 'dimlit',
  description: 'Compile-time tensor shapes for C++20',
  extra_cflags: dimlit_args,
  dataonly: false,
  install_dir: get_option('datadir') / 'pkgconfig',
)

cmake_dir = get_option('datadir') / 'cmake' / 'dimlit'
cmake_values = {
  'version': meson.project_version(),
  'definitions': get_option('bounds_checks') ? 'DIMLIT_CHECK_BOUNDS' : '',
  'config_dir': get_option('prefix') / cmake_dir,
  'include_dir': get_option('prefix') / get_option('includedir'),
}
foreach name : ['dimlitConfig.cmake', 'dimlitConfigVersion.cmake']
  configure_file(input: name + '.in', output: name, configuration: cmake_values, install_dir: cmake_dir)
endforeach
install_data('dimlitModule.cmake', install_dir: cmake_dir)

single_header = custom_target(
  'single_header',
  output: 'dimlit.hpp',
  depfile: 'dimlit.hpp.d',
  command: [python, files('amalgamate.py'), meson.project_source_root() / 'include', '@OUTPUT@', '@DEPFILE@'],
  build_by_default: true,
)
