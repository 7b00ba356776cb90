cpp = meson.get_compiler('cpp')
scripts = environment({'PYTHONPATH': meson.current_source_dir(), 'PYTHONDONTWRITEBYTECODE': '1'})
strict = declare_dependency(dependencies: dimlit_dep, include_directories: '.', compile_args: ['-Wconversion', '-Wshadow'])

cpp.has_header('boost/hana.hpp', required: true)
catch2 = dependency('catch2-with-main', required: false, include_type: 'system')
if not catch2.found()
  catch2 = dependency('catch2', version: '>=2.13', include_type: 'system')
  catch2 = declare_dependency(
    dependencies: catch2,
    compile_args: '-DDIMLIT_CATCH2_V2',
    link_with: static_library(
      'catch_main',
      'support/catch_main.cpp',
      dependencies: catch2,
      override_options: ['b_sanitize=none', 'debug=false'],
    ),
  )
endif

suites = {
  'errors': ['errors/result_test.cpp', 'errors/expected_test.cpp'],
  'syntax': ['syntax/parse_test.cpp', 'syntax/render_test.cpp'],
  'shapes': ['shapes/shape_test.cpp', 'shapes/dyn_shape_test.cpp', 'shapes/literal_test.cpp', 'shapes/keys_test.cpp'],
  'rules': ['rules/run_time_test.cpp', 'rules/typed_test.cpp', 'rules/pitfalls_test.cpp', 'rules/arguments_test.cpp', 'rules/match_test.cpp'],
  'mappings': ['mappings/mappings_test.cpp', 'mappings/literal_test.cpp', 'mappings/algebra_test.cpp'],
  'draw': ['mappings/draw_test.cpp'],
  'laws': ['mappings/laws_test.cpp', 'mappings/cute_test.cpp'],
  'views': ['views/view_test.cpp', 'views/high_rank_test.cpp', 'views/storage_test.cpp', 'views/nested_test.cpp'],
  'kernel_views': ['views/kernel_test.cpp', 'views/dyn_view_test.cpp'],
  'chains': ['views/chains_test.cpp'],
  'bounds': ['views/bounds_test.cpp'],
  'reference': [
    'reference/cases.cpp',
    'reference/reference_test.cpp',
    custom_target(
      'typed_cases',
      input: ['reference/typed_cases.py', 'reference/cases.txt'],
      output: ['typed_cases_first_half.cpp', 'typed_cases_second_half.cpp'],
      command: [python, '@INPUT@', '@OUTPUT@'],
    ),
  ],
  'symbolic': ['symbolic/expr_test.cpp', 'symbolic/typed_test.cpp'],
  'symbolic_laws': ['symbolic/laws_test.cpp'],
  'hana': ['integrations/hana_test.cpp'],
  'ostream': ['integrations/ostream_test.cpp'],
}
suite_args = {
  'bounds': ['-DDIMLIT_CHECK_BOUNDS'],
  'syntax': ['-DDIMLIT_PRINTED_BY_TOOLS="@0@"'.format(meson.current_source_dir() / 'syntax/printed_by_tools.txt')],
  'reference': ['-DDIMLIT_REFERENCE_CASES="@0@"'.format(meson.current_source_dir() / 'reference/cases.txt')],
  'laws': ['-DDIMLIT_CUTE_CASES="@0@"'.format(meson.current_source_dir() / 'mappings/cute_cases.txt')],
  'symbolic_laws': ['-DDIMLIT_SYMBOLIC_RECORDS="@0@"'.format(meson.current_source_dir() / 'symbolic')],
  'fmt': ['-DFMT_HEADER_ONLY'],
}

# An integration's tests run where what it connects to is installed.
has_feature = '#include <version>\n#ifndef @0@\n#error\n#endif'
foreach name, found : {
  'fmt': cpp.has_header('fmt/format.h'),
  'format': cpp.compiles(has_feature.format('__cpp_lib_format')),
  'dlpack': cpp.has_header('dlpack/dlpack.h'),
  'mdspan': cpp.compiles(has_feature.format('__cpp_lib_mdspan')) or cpp.has_header('experimental/mdspan'),
}
  if found
    suites += {name: ['integrations' / name + '_test.cpp']}
  else
    test(name, python, args: ['-c', 'raise SystemExit(77)'])
  endif
endforeach

foreach name, sources : suites
  program = executable(name + '_test', sources, dependencies: [strict, catch2], cpp_args: suite_args.get(name, []))
  test(name, program, timeout: 300)
endforeach

no_runtime = executable(
  'no_runtime',
  ['platforms/no_runtime.cpp', 'platforms/other_unit.cpp'],
  dependencies: strict,
  override_options: ['cpp_eh=none', 'cpp_rtti=false', 'b_sanitize=none'],
)
test('no exceptions, RTTI or heap', no_runtime)
test('default handler', python, args: [files('platforms/default_handler.py'), no_runtime], env: scripts)

examples = meson.project_source_root() / 'docs/examples'
check_output = files('support/check_output.py')
foreach name : [
  'first', 'error_log', 'image_operator', 'compiler_diagnostic',
  'scaled_matmul', 'resnet50', 'vit_block', 'normalise', 'tiled_gemm', 'morton', 'decoder', 'convert_image',
  'transformer', 'onnx_shapes',
]
  program = executable(name, examples / name + '.cpp', dependencies: strict)
  test(name, python, args: [check_output, program, examples / name + '.txt'], env: scripts, suite: 'examples')
endforeach

kernels_on_host = executable(
  'example_kernels_on_host',
  'platforms/cuda/example_kernels_on_host.cpp',
  dependencies: [strict, dependency('threads')],
  cpp_args: ['-DDIMLIT_CHECK_BOUNDS', '-Wno-unknown-pragmas'],
)
test('CUDA examples on the host', kernels_on_host, suite: 'examples', timeout: 300)

pictures = executable('pictures', examples / 'pictures.cpp', dependencies: strict)
test('pictures', python, args: [files('source/pictures.py'), pictures], env: scripts, suite: 'examples')

test('structure of the headers', python, args: files('source/structure.py'), env: scripts)

# These run the compiler themselves.
compiler = cpp.cmd_array() + get_option('cpp_args')
if get_option('cpp_std') != 'none'
  compiler += '-std=' + get_option('cpp_std')
endif
foreach name, script : {
  'compile errors': 'compile_fail/check.py',
  'headers alone': 'source/headers_alone.py',
  'snippets in the docs': 'source/manual.py',
}
  test(name, python, args: [files(script), compiler], env: scripts, suite: 'compiler', timeout: 900, is_parallel: false)
endforeach

nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))
foreach name, folder : {'kernels': 'platforms/cuda', 'example_kernels': 'platforms/cuda', 'convert_layout': examples}
  if nvcc.found()
    program = custom_target(
      name,
      input: folder / name + '.cu',
      output: name,
      depfile: name + '.d',
      command: [
        nvcc, '-std=c++20', name == 'example_kernels' ? '-arch=sm_80' : '-arch=sm_75', '--expt-relaxed-constexpr', '-Werror', 'all-warnings', '-Xcompiler', '-Wall,-Wextra,-Werror',
        '-I' + meson.project_source_root() / 'include', '-I' + meson.current_source_dir(),
        '-MD', '-MF', '@DEPFILE@', '@INPUT@', '-o', '@OUTPUT@',
      ],
    )
    expected = files(folder / name + '.txt')
    test(name, python, args: [check_output, program, expected], env: scripts, suite: 'cuda')
  else
    test(name, python, args: ['-c', 'raise SystemExit(77)'], suite: 'cuda')
  endif
endforeach
