// Random chains of view operations, against plain lists of offsets. The compiler draws each chain's types and
// operations from its seed, and the program draws the numbers. Every view has the dimensions A, B and C.
#include <limits>
#include <numeric>
#include <random>
#include <support/testing.hpp>
#include <tuple>

#include "offset_list.hpp"

namespace {
using triple = offset_list::triple;
using index_types = std::tuple<std::int8_t, std::uint8_t, std::int16_t, int, unsigned, std::int64_t, std::uint64_t>;

/// One of `count` choices, a different one for each `purpose`.
constexpr std::size_t drawn(std::uint64_t seed, std::uint64_t purpose, std::size_t count) {
  std::uint64_t state = seed * 1009 + purpose + 1;
  for (int round = 0; round != 4; ++round) state = (state * state + 7) % 2'147'483'647 * 48'271 % 2'147'483'647;
  return static_cast<std::size_t>(state % count);
}

template <std::uint64_t Seed>
using drawn_index = std::tuple_element_t<drawn(Seed, 0, std::tuple_size_v<index_types>), index_types>;

template <class A, class B>
using wider =
    std::conditional_t<sizeof(A) < 8 && std::cmp_less(std::numeric_limits<A>::max(), std::numeric_limits<B>::max()), B,
                       A>;

struct trial {
  std::mt19937 random{11};
  std::vector<int> storage;
  std::array<int, 8> views_made{};  ///< By operation.

  std::int64_t between(int least, int most) {
    return least + static_cast<int>(random() % static_cast<unsigned>(most - least + 1));
  }

  std::int64_t extent() { return random() % 12 == 0 ? 0 : between(1, 4); }
};

template <class View>
void check_view(const View& v, const offset_list& expected, const trial& state) {
  const auto [a, b, c] = v.shape();
  REQUIRE(triple{static_cast<std::int64_t>(a), static_cast<std::int64_t>(b), static_cast<std::int64_t>(c)} ==
          expected.extents);
  // Each element holds its own offset.
  std::vector<std::int64_t> read;
  expected.for_each([&](triple i) { read.push_back(v(i[0], i[1], i[2])); });
  REQUIRE(read == expected.offsets);
  std::vector<std::int64_t> copied(read.size());
  dl::copy(v, dl::view{copied, v.shape()});
  REQUIRE(copied == expected.offsets);
  if (read.empty()) return;
  const auto found = v.mapping().index_at(read.back() - (v.data() - state.storage.data()));
  REQUIRE((found && v(*found) == read.back()));
}

/// What may excuse a failure, besides the offsets themselves.
struct excuses {
  bool is_blocked = false;
  bool reverses = false;
};

template <std::uint64_t Seed, int Left, class View>
void extend(const View& v, const offset_list& offsets, trial& state, bool is_blocked);

/// Checks that a call gave these offsets and goes on from there, or that no view could have them.
template <std::uint64_t Seed, int Left, class Index, class View>
void follow(const dl::result<View>& made, const offset_list& expected, trial& state, excuses allowed) {
  if (made) return extend<Seed, Left>(*made, expected, state, allowed.is_blocked);
  CAPTURE(made.error());
  if (made.error().code() == dl::errc::needs_copy) {
    REQUIRE((allowed.is_blocked || !expected.has_strides()));
  } else {
    REQUIRE(made.error().code() == dl::errc::overflow);
    std::int64_t size = 1;
    for (const std::int64_t extent : expected.extents) size *= std::max<std::int64_t>(extent, 1);
    REQUIRE((std::cmp_greater(size, std::numeric_limits<Index>::max()) ||
             (std::is_unsigned_v<Index> && (allowed.reverses || expected.goes_backwards()))));
  }
}

template <class View>
auto with_usual_names(const dl::result<View>& made) {
  return made.and_then([](const View& v) { return dl::try_rearrange<"A B C -> A B C">(v); });
}

template <std::uint64_t Seed, int Left, class View>
void extend(const View& v, const offset_list& offsets, trial& state, [[maybe_unused]] bool is_blocked) {
  check_view(v, offsets, state);
  if constexpr (Left != 0) {
    using index = typename View::index_type;
    constexpr std::uint64_t next = Seed * 7 + Left;
    constexpr std::size_t operation = drawn(next, 1, 8);
    constexpr std::size_t axis = drawn(next, 2, 3);
    const auto go_on = [&]<class Index = index>(const auto& made, const offset_list& expected, bool reverses = false) {
      state.views_made[operation] += made ? 1 : 0;
      follow<next, Left - 1, Index>(made, expected, state, {is_blocked, reverses});
    };
    const auto [a, b, c] = offsets.extents;
    CAPTURE(v.shape(), operation, axis);
    if constexpr (operation == 0) {
      go_on(dl::try_rename<"B -> A, C -> B, A -> C">(dl::permute<"BCA">(v)), offsets.rotated());
    } else if constexpr (operation == 1) {
      const std::int64_t start = state.between(-5, 2);
      const std::int64_t stop = state.between(-6, 6);
      const std::int64_t step = state.between(1, 3) * (state.between(0, 2) == 0 ? -1 : 1);
      go_on(dl::try_slice<axis>(v, start, stop, step), offsets.sliced(axis, start, stop, step), step < 0);
    } else if constexpr (operation == 2) {
      constexpr std::int64_t step = std::is_signed_v<index> ? -1 : 2;
      constexpr std::int64_t start = step < 0 ? -1 : 0;
      go_on(dl::try_slice<axis, start, 9 * step, step>(v), offsets.sliced(axis, start, 9 * step, step));
    } else if constexpr (operation == 3) {
      const std::int64_t tile = state.between(0, 1);
      const auto made = dl::try_tile<dl::fixed_string{axis == 0 ? "A=2" : axis == 1 ? "B=2" : "C=2"}>(v, tile);
      if (2 * tile < offsets.extents[axis]) return go_on(made, offsets.sliced(axis, 2 * tile, 2 * tile + 2, 1));
      REQUIRE(!made);
    } else if constexpr (operation == 4) {
      go_on(with_usual_names(dl::try_rearrange<"A B C -> A (B C) 1">(v)), offsets.reshaped({a, b * c, 1}));
    } else if constexpr (operation == 5) {
      const auto made = with_usual_names(dl::try_rearrange<"A B (c p) -> (A B) c p", "p=2">(v));
      if (c % 2 == 0) return go_on(made, offsets.reshaped({a * b, c / 2, 2}));
      REQUIRE(fails_with(made, dl::errc::not_divisible));
    } else {
      triple sizes = offsets.extents;
      for (std::int64_t& size : sizes) size = size == 1 ? state.extent() : size;
      const offset_list expected = offsets.stretched(sizes);
      const auto stretch = [&]<class Other>(Other /*type*/, auto then) {
        const auto target = dl::try_make<dl::shape<"A, B, C", Other>>(sizes[0], sizes[1], sizes[2]);
        if (target) then(dl::try_broadcast_to(v, *target), wider<index, Other>{});
      };
      const auto stop = [&]<class Index>(const auto& made, Index /*type*/) {
        follow<next, 0, Index>(made, expected, state, {is_blocked});
      };
      // Losing the sign is the change of index type that can go wrong, so every broadcast tries it.
      stretch(std::uint8_t{}, stop);
      stretch(0U, stop);
      stretch(drawn_index<next>{},
              [&]<class Index>(const auto& made, Index /*type*/) { go_on.template operator()<Index>(made, expected); });
    }
  }
}

/// Views storage that is just large enough for a mapping whose offsets are these.
template <std::uint64_t Seed>
void start(const auto& mapping, triple extents, auto offset_of, trial& state, bool is_blocked = false) {
  if (!mapping) {
    // Only the narrowest index types can overflow here.
    REQUIRE((sizeof(drawn_index<Seed>) == 1 && fails_with(mapping, dl::errc::overflow)));
    return;
  }
  offset_list offsets{extents, offset_of};
  const std::int64_t lowest = offsets.offsets.empty() ? 0 : std::ranges::min(offsets.offsets);
  for (std::int64_t& offset : offsets.offsets) offset -= lowest;
  state.storage = std::vector<int>(static_cast<std::size_t>(mapping->required_span_size()));
  std::iota(state.storage.begin(), state.storage.end(), 0);
  if (!is_blocked && !offsets.offsets.empty()) {
    REQUIRE(std::ssize(state.storage) == std::ranges::max(offsets.offsets) + 1);
  }
  extend<Seed, 3>(dl::view{state.storage, *mapping}, offsets, state, is_blocked);
}

template <std::uint64_t Seed>
void run_chain(trial& state) {
  using index = drawn_index<Seed>;
  constexpr std::size_t fixing = drawn(Seed, 3, 3);
  const std::int64_t a = state.extent();
  const std::int64_t b = fixing == 2 ? 3 : state.extent();
  const std::int64_t c = fixing != 0 ? 4 : state.extent();
  const dl::shape<dl::fixed_string{fixing == 0   ? "A, B=?, C=?"
                                   : fixing == 1 ? "A, B=?, C=4"
                                                 : "A, B=3, C=4"},
                  index>
      s{a, b, c};
  const auto with_strides = [](triple by) {
    return [=](triple i) { return i[0] * by[0] + i[1] * by[1] + i[2] * by[2]; };
  };
  CAPTURE(Seed, s);
  if constexpr (Seed % 5 == 0) {
    start<Seed>(dl::result{dl::packed(s)}, {a, b, c}, with_strides({b * c, c, 1}), state);
  } else if constexpr (Seed % 5 == 1) {
    const int least = std::is_signed_v<index> ? -16 : 0;
    const triple strides{state.between(least, 16), state.between(least / 4, 4), state.between(least / 8, 2)};
    start<Seed>(dl::try_strided(s, strides), {a, b, c}, with_strides(strides), state);
  } else if constexpr (Seed % 5 == 2) {
    constexpr std::int64_t outer = std::is_signed_v<index> ? -1 : 1;
    start<Seed>(dl::try_strided(s, fixed<outer>, fixed<16>, fixed<4>), {a, b, c}, with_strides({outer, 16, 4}), state);
  } else if constexpr (Seed % 5 == 3) {
    const std::int64_t pitch = (c + 2) / 3 * 3;
    start<Seed>(dl::try_pitched<"B", 3>(s), {a, b, c}, with_strides({b * pitch, pitch, 1}), state);
  } else {
    const auto offset_of = [&](triple i) { return ((i[0] * ((b + 1) / 2) + i[1] / 2) * c + i[2]) * 2 + i[1] % 2; };
    start<Seed>(dl::try_blocked<"B", 2>(s), {a, b, c}, offset_of, state, true);
  }
}

template <std::uint64_t First, std::uint64_t Count>
void run_chains(trial& state) {
  [&]<std::uint64_t... Seed>(std::integer_sequence<std::uint64_t, Seed...>) {
    (run_chain<First + Seed>(state), ...);
  }(std::make_integer_sequence<std::uint64_t, Count>{});
}
}  // namespace

TEST_CASE("chains of view operations give the offsets of plain lists") {
  constexpr std::uint64_t chains_per_share = 12;
  trial state;
  for (int round = 0; round != rounds(600); ++round)
    run_chains<DIMLIT_TESTS_SHARE * chains_per_share, chains_per_share>(state);
  for (const int count : state.views_made) CHECK(count > rounds(200));
}
