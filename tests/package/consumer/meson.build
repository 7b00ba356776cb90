project('consumer', 'cpp', default_options: ['cpp_std=c++20'])
dimlit = dependency('dimlit', version: '>=0.1')
executable('consumer', 'first.cpp', dependencies: dimlit)
executable('every_header', 'every_header.cpp', dependencies: dimlit)
