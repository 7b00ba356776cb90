project('consumer', 'cpp', default_options: ['cpp_std=c++20'])
executable('consumer', 'first.cpp', dependencies: dependency('dimlit', version: '>=0.1'))
