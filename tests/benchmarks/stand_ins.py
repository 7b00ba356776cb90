"""Stand-ins for dimlit that compile its benchmark and nothing else, to show what the interface itself costs."""

# A literal to read, and a class that declares the members which need its extents. It checks nothing, stores no names,
# and knows only rank 4 and one permutation.
BARE = """namespace dimlit {
struct text {
  long extents[4]{};
  constexpr text(const char* at) {
    for (long* next = extents + 1; *at; ++next) {
      long extent = 0;
      for (at += next == extents + 1 ? 7 : 4; *at >= '0';) extent = extent * 10 + *at++ - '0';
      *next = extent;
    }
  }
};
struct order { constexpr order(const char*) {} };
struct subscript { char name; consteval subscript(const char* given) : name(*given) {} };
template <long A, long B, long C> struct basic_shape {
  long n;
  constexpr explicit basic_shape(long batch) : n(batch) {}
  template <class... Rest> constexpr basic_shape(long, long, Rest...);
  constexpr long operator[](subscript axis) const { return axis.name == 'H' ? A : n; }
  constexpr long size() const { return n * (A * B * C); }
  constexpr auto extents() const;
  constexpr long at(const char*) const;
  constexpr auto find(const char*) const;
  static constexpr long static_extent(const char*);
};
template <text Text> using shape = basic_shape<Text.extents[1], Text.extents[2], Text.extents[3]>;
template <order, long A, long B, long C>
constexpr auto permute(const basic_shape<A, B, C>& s) { return __builtin_bit_cast(basic_shape<C, A, B>, s); }
}
"""

# That, and what each shape must have for a mistake not to compile: its text and its constructor's argument are checked,
# its type has its names and any rank, `permute` reads its text, and an absent name's error shows the type.
# It has no messages, one index type, one-letter names and just one `?`.
CHECKED = """namespace dimlit {
void refuse();
struct text {
  unsigned long names = 0;
  long extents[8]{};
  constexpr text(const char* at) {
    unsigned long letters = 0;
    long room = 1L << 31;
    for (int axis = 0;; at += 2) {
      letters = letters << 8 | *at;
      if (at[1] != '=') refuse();
      if (long extent = *(at += 2) - '0'; extent - 1UL < 9) {
        while (*++at - 48U < 10) extent = extent * 10 + *at - '0';
        room /= extents[axis++] = extent;
      } else if (*at++ == '?') extents[axis++] = -1;
      else refuse();
      if (*at != ',' || at[1] != ' ') break;
    }
    if (*at || !room) refuse();
    names = letters;
  }
};
struct order {
  unsigned long names = 0;
  constexpr order(const char* at) { while (*at) names = names << 8 | *at++; }
};
constexpr int find(unsigned long names, int rank, char name) {
  for (; rank--; names >>= 8) if (char(names) == name) return rank;
  return refuse(), 0;
}
template <class S> struct subscript {
  int axis;
  consteval subscript(const char* name) : axis(S::axis_of(name)) {}
  constexpr subscript(int position);
};
template <unsigned long Names, int... Axis> struct form {
  long open;
  static constexpr int axis_of(const char* name) { return find(Names, sizeof...(Axis), name[1] ? 0 : *name); }
  constexpr form(unsigned long given, long room) : open(given) { if (given > room) refuse(); }
  constexpr long extent(int axis, decltype(Axis + 0L)... extents) const {
    const long all[]{extents...};
    return all[axis] < 0 ? open : all[axis];
  }
};
template <class Form, long... Extents> struct basic_shape : Form {
  constexpr explicit basic_shape(long given) : Form(given, -(0x7FFFFFFFFFFFFFFF / ... / Extents)) {}
  template <class... Rest> constexpr basic_shape(long, long, Rest...);
  constexpr long operator[](subscript<basic_shape> s) const { return Form::extent(s.axis, Extents...); }
  constexpr long size() const { return this->open * -(Extents * ...); }
  constexpr auto extents() const;
  constexpr long at(const char*) const;
  constexpr auto find(const char*) const;
  static constexpr long static_extent(const char*);
};
struct list { long at[8]; };
template <class Form, int... Axis> struct maker {
  template <text Text> using parsed = basic_shape<Form, Text.extents[Axis]...>;
  template <long... Extents> using picked = basic_shape<Form, list{Extents...}.at[Axis]...>;
};
template <unsigned long Names, int... Axis>
maker<form<Names, Axis...>, Axis...> in_order(std::integer_sequence<int, Axis...>);
template <unsigned long Names>
struct named : decltype(in_order<Names>(std::make_integer_sequence<int, 8 - __builtin_clzl(Names) / 8>{})) {};
template <text Text> using shape = typename named<Text.names>::template parsed<Text>;
template <class Form, unsigned long To> struct reordered;
template <unsigned long From, int... Axis, unsigned long To>
struct reordered<form<From, Axis...>, To>
    : maker<form<To, Axis...>, find(From, sizeof...(Axis), char(To >> 8 * (sizeof...(Axis) - 1 - Axis)))...> {};
template <order To, class Form, long... Extents>
constexpr auto permute(const basic_shape<Form, Extents...>& s) {
  return __builtin_bit_cast(typename reordered<Form, To.names>::template picked<Extents...>, s);
}
}
"""
