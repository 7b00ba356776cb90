cpp = meson.get_compiler('cpp')
scripts = environment({'PYTHONPATH': meson.current_source_dir(), 'PYTHONDONTWRITEBYTECODE': '1'})
# g++ saves a tenth of its time if it collects its garbage less often.
roomy = cpp.get_id() == 'gcc' ? ['--param=ggc-min-heapsize=786432'] : []
strict = declare_dependency(dependencies: dimlit_dep, include_directories: '.', compile_args: ['-Wconversion', '-Wshadow'] + roomy)

cpp.has_header('boost/hana.hpp', required: true)
catch2 = dependency('catch2-with-main', required: false, include_type: 'system')
if not catch2.found()
  catch2 = dependency('catch2', version: '>=2.13', include_type: 'system')
  # Debian has built the main function, with g++'s library. It takes a tenth as long to compile as all the tests.
  main = cpp.find_library('Catch2WithMain', required: false)
  if not main.found() or meson.is_cross_build() or cpp.get_define('__GLIBCXX__', prefix: '#include <version>') == ''
    main = declare_dependency(link_with: static_library('catch_main', 'support/catch_main.cpp', dependencies: catch2))
  endif
  catch2 = declare_dependency(dependencies: [catch2, main], compile_args: '-DDIMLIT_CATCH2_V2')
endif

examples = meson.project_source_root() / 'docs/examples'
check_output = files('support/check_output.py')

# Ninja starts targets in this order, and these take longest. Without a GPU's driver they could only be skipped.
cuda = get_option('cuda').disable_auto_if(not find_program('nvidia-smi', required: false).found())
nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: cuda)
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

# Generated chains and typed cases are slow to compile, so a build takes a third of them. CI's builds cover all three.
share = get_option('test_share').to_string()
in_tests = ['-DDIMLIT_TESTS_FOLDER="@0@"'.format(meson.current_source_dir())]
if meson.is_cross_build()
  in_tests += '-DDIMLIT_TESTS_FEW_ROUNDS'
endif
in_long_tests = in_tests + (get_option('all_rounds') ? [] : ['-DDIMLIT_TESTS_FEWER_ROUNDS'])

# They are one program, so that they share one precompiled header. The slowest to compile come first.
unit_tests = [
  'views/chains_test.cpp',
  custom_target(
    'typed_cases',
    input: ['reference/typed_cases.py', 'reference/cases.txt'],
    output: 'typed_cases.cpp',
    command: [python, '@INPUT@', '@OUTPUT@', share],
  ),
  'reference/cases.cpp',
]
foreach folder, names : {
  'views': ['high_rank', 'view', 'storage', 'nested', 'kernel', 'dyn_view', 'handle', 'subscript'],
  'support': ['overflow'],
  'errors': ['result', 'expected'],
  'syntax': ['parse', 'render'],
  'shapes': ['shape', 'dyn_shape', 'literal', 'keys'],
  'rules': ['run_time', 'typed', 'pitfalls', 'arguments', 'match', 'indexing'],
  'reference': ['reference'],
  'mappings': ['operands', 'edges', 'mappings', 'literal', 'algebra', 'draw', 'cute'],
  'symbolic': ['expr', 'typed', 'edges', 'runtime'],
  'integrations': ['hana', 'ostream'],
}
  foreach name : names
    unit_tests += folder / name + '_test.cpp'
  endforeach
endforeach

# An integration's tests run where what it connects to is installed.
has_feature = '#include <version>\n#ifndef @0@\n#error\n#endif'
foreach name, found : {
  'fmt': cpp.has_header('fmt/format.h'),
  'format': cpp.compiles(has_feature.format('__cpp_lib_format')),
  'dlpack': cpp.has_header('dlpack/dlpack.h'),
  'mdspan': cpp.compiles(has_feature.format('__cpp_lib_mdspan')) or cpp.has_header('experimental/mdspan'),
}
  if found
    unit_tests += 'integrations' / name + '_test.cpp'
  else
    test(name, python, args: ['-c', 'raise SystemExit(77)'])
  endif
endforeach

program = executable(
  'unit_tests',
  unit_tests,
  cpp_pch: 'support/pch/precompiled.hpp',
  dependencies: [strict, catch2],
  cpp_args: ['-DFMT_HEADER_ONLY', '-DDIMLIT_TESTS_SHARE=' + share, in_tests],
)
test('unit tests', program, timeout: 600, priority: 1)

# These would take the README's command past five minutes. Every run of CI has a build with another share.
runtime_laws = share != '0' or get_option('all_rounds') ? ['symbolic/runtime_laws_test.cpp'] : []

# Unoptimised, these take minutes under an emulator.
laws = executable(
  'laws',
  ['symbolic/laws_test.cpp', 'mappings/laws_test.cpp', 'mappings/cuts_test.cpp', runtime_laws],
  dependencies: [strict, catch2],
  cpp_args: in_long_tests,
  override_options: meson.is_cross_build() ? ['optimization=g'] : [],
)
test('laws', laws, timeout: 600, priority: 3)
stand_in_driver = include_directories('platforms/cuda/stand_in_driver')
kernel_tools = executable(
  'kernel_tools',
  [
    'views/vectors_test.cpp', 'views/masked_test.cpp', 'distributions/typed_test.cpp', 'distributions/laws_test.cpp',
    'distributions/memory_test.cpp', 'distributions/hopper_test.cpp',
  ],
  include_directories: stand_in_driver,
  dependencies: [strict, catch2],
  cpp_args: in_long_tests,
)
test('distributions, edges and vectors', kernel_tools, timeout: 600, priority: 2)
test('bounds', executable('bounds', 'views/bounds_test.cpp', dependencies: [strict, catch2], cpp_args: '-DDIMLIT_CHECK_BOUNDS'))

no_runtime = executable(
  'no_runtime',
  ['platforms/no_runtime.cpp', 'platforms/other_unit.cpp'],
  dependencies: strict,
  override_options: ['cpp_eh=none', 'cpp_rtti=false', 'b_sanitize=none'],
)
test('no exceptions, RTTI or heap', no_runtime)
test('default handler', python, args: [files('platforms/default_handler.py'), no_runtime], env: scripts)

foreach name : [
  'first', 'error_log', 'image_operator', 'compiler_diagnostic',
  'scaled_matmul', 'resnet50', 'vit_block', 'normalise', 'tiled_gemm', 'morton', 'decoder', 'convert_image',
  'transformer', 'onnx_shapes', 'tiles', 'layout_report',
]
  program = executable(name, examples / name + '.cpp', dependencies: strict)
  test(name, python, args: [check_output, program, examples / name + '.txt'], env: scripts, suite: 'examples')
endforeach

if cpp.has_header('nlohmann/json.hpp')
  program = executable('plan_model', examples / 'plan_model.cpp', dependencies: strict)
  root = meson.project_source_root()
  test('plan_model', python, args: [check_output, program, examples / 'plan_model.txt'], env: scripts, workdir: root, suite: 'examples')
  test('plan_model against PyTorch', python, args: [files('symbolic/against_torch.py'), program], env: scripts, suite: 'examples', timeout: 300)
else
  test('plan_model', python, args: ['-c', 'raise SystemExit(77)'], suite: 'examples')
endif

kernels_on_host = executable(
  'example_kernels_on_host',
  'platforms/cuda/example_kernels_on_host.cpp',
  include_directories: stand_in_driver,
  dependencies: [strict, dependency('threads')],
  cpp_args: ['-DDIMLIT_CHECK_BOUNDS', '-Wno-unknown-pragmas'],
)
test('CUDA examples on the host', kernels_on_host, suite: 'examples', timeout: 300, priority: 1)

pictures = executable('pictures', examples / 'pictures.cpp', dependencies: strict)
test('pictures', python, args: [files('source/pictures.py'), pictures], env: scripts, suite: 'examples')

test('structure of the headers', python, args: files('source/structure.py'), env: scripts)
test('try_ twins', python, args: files('source/twins.py'), env: scripts)

# These run the compiler themselves.
compiler = cpp.cmd_array() + get_option('cpp_args') + roomy
if get_option('cpp_std') != 'none'
  compiler += '-std=' + get_option('cpp_std')
endif
foreach name, script : {
  'compile errors': 'compile_fail/check.py',
  'snippets in the docs': 'source/manual.py',
  'the reference': 'source/reference.py',
}
  test(name, python, args: [files(script), compiler], env: scripts, suite: 'compiler', timeout: 900, priority: 2)
endforeach
