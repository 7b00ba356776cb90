project(
  'dimlit',
  'cpp',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['cpp_std=c++20', 'warning_level=3'],
)

dimlit_args = get_option('bounds_checks') ? ['-DDIMLIT_CHECK_BOUNDS'] : []
dimlit_dep = declare_dependency(
  include_directories: 'include',
  compile_args: dimlit_args,
  variables: {'includedir': meson.current_source_dir() / 'include'},
)
meson.override_dependency('dimlit', dimlit_dep)

if not meson.is_subproject()
  python = find_program('python3')
  subdir('packaging')
  if get_option('tests')
    subdir('tests')
  endif
endif
