// Seeded distributions, each checked at every element against brute force. typed_test.cpp has the public calls.
#include <dimlit/nvidia.hpp>
#include <numeric>
#include <set>
#include <support/testing.hpp>

#include "at_run_time.hpp"
#include "holdings.hpp"

namespace {
using brute::holdings;
using brute::numbers;
using namespace at_run_time;

holdings meaning(const dl::result<factor_table>& table) { return brute::meaning(text_of(table.value())); }

/// The offset of an element by its number in row-major order.
std::int64_t offset_of(const dl::dyn_mapping& m, std::int64_t number) {
  const dl::dyn_shape& shape = m.shape();
  const numbers extents(shape.extents().begin(), shape.extents().end());
  const numbers index = brute::unravel(number, extents);
  std::int64_t flat = 0;
  for (std::size_t left = index.size(); left != 0; --left) flat = flat * extents[left - 1] + index[left - 1];
  return m.flat(flat);
}

/// What a thread holds of a larger tile, in the order of its fragment.
std::vector<numbers> fragment_of(const holdings& d, std::int64_t thread, const numbers& whole) {
  const numbers repeats{whole[0] / d.tile[0], whole[1] / d.tile[1]};
  std::vector<numbers> all;
  for (std::int64_t i = 0; thread < d.threads() && i != brute::product(repeats); ++i) {
    for (const numbers& next : d.held[static_cast<std::size_t>(thread)])
      all.push_back({i / repeats[1] * d.tile[0] + next[0], i % repeats[1] * d.tile[1] + next[1]});
  }
  return all;
}

dl::movement furthest_move(const holdings& from, const holdings& to, const numbers& whole) {
  std::map<numbers, std::map<std::int64_t, std::size_t>> places;
  for (std::int64_t thread = 0; thread != from.threads(); ++thread) {
    std::size_t place = 0;
    for (const numbers& next : fragment_of(from, thread, whole)) places[next][thread] = place++;
  }
  dl::movement furthest = dl::movement::none;
  for (std::int64_t thread = 0; thread != to.threads(); ++thread) {
    std::size_t wanted = 0;
    for (const numbers& next : fragment_of(to, thread, whole)) {
      dl::movement least = dl::movement::in_block;
      for (const auto& [holder, place] : places.at(next)) {
        if (holder / 32 == thread / 32) least = std::min(least, dl::movement::in_warp);
        if (holder == thread) least = place == wanted ? dl::movement::none : dl::movement::in_thread;
      }
      furthest = std::max(furthest, least);
      ++wanted;
    }
  }
  return furthest;
}
}  // namespace

TEST_CASE("a distribution's text reads back with the same meaning, and its mapping gives it back") {
  brute::drawer random{1};
  for (int round = 0; round != rounds(300); ++round) {
    const std::string text = random.draw();
    INFO(text);
    const holdings d = brute::meaning(text);
    const factor_table table = table_of(text);
    REQUIRE(meaning(table) == d);
    REQUIRE(dl::detail::same_distribution(table, table_of(text_of(table))));

    const dl::dyn_mapping owners = dl::detail::try_run<dl::detail::thread_value_rule>(table).value();
    int wrong = 0;
    for (std::int64_t i = 0; i != owners.size(); ++i) {
      const numbers& index = d.element(i % d.threads(), i / d.threads());
      wrong += owners.flat(i) == index[0] + d.tile[0] * index[1] ? 0 : 1;
    }
    REQUIRE(wrong == 0);
    const dl::dyn_shape tile{"M N", d.tile};
    REQUIRE(meaning(ruled<dl::detail::distribute_rule>(dl::detail::access::ref(tile), dl::detail::access::ref(owners)))
                .held == d.held);
  }
}

TEST_CASE("partition by a distribution gives each thread the elements that the text says") {
  brute::drawer random{2};
  int taken = 0;
  for (int round = 0; round != rounds(600); ++round) {
    const std::string text = random.draw();
    const holdings d = brute::meaning(text);
    const numbers whole{d.tile[0] * (1 + random.below(3)), d.tile[1] * (1 + random.below(2))};
    const dl::dyn_shape shape{"N S M", {whole[1], std::int64_t{2}, whole[0]}};
    const std::int64_t form = random.below(4);
    const dl::dyn_mapping x = form == 0   ? dl::strided(shape, {-whole[0] - 3, std::int64_t{9000}, std::int64_t{1}})
                              : form == 1 ? dl::swizzle<2, 1, 3>(dl::packed(shape))
                              : form == 2 ? dl::tagged(shape, random.below(2) == 0 ? "sMn2m" : "sNm3n")
                                          : dl::column_major(shape);
    const std::int64_t thread = random.below(d.held.size());
    INFO(text << " of " << x << " for " << thread);
    const auto mine = dl::detail::try_run<dl::detail::distributed_mapping_rule>(x, table_of(text), thread);
    if (form == 2 && fails_with(mine, dl::errc::needs_copy)) continue;
    ++taken;
    const numbers extents{whole[1] / d.tile[1], 2, whole[0] / d.tile[0], brute::product(d.values)};
    REQUIRE(mine.value().size() == brute::product(extents));
    int wrong = 0;
    for (std::int64_t i = 0; i != mine->size(); ++i) {
      const numbers at = brute::unravel(i, extents);
      const numbers& within = d.element(thread, at[3]);
      wrong += offset_of(*mine, i) == x(at[0] * d.tile[1] + within[1], at[1], at[2] * d.tile[0] + within[0]) ? 0 : 1;
    }
    REQUIRE(wrong == 0);
  }
  CHECK(taken > rounds(480));
}

TEST_CASE("across, repeat and project follow their definitions") {
  brute::drawer random{3};
  for (int round = 0; round != rounds(100); ++round) {
    const std::string text = random.draw();
    INFO(text);
    const holdings d = brute::meaning(text);

    holdings spread{d.names, {d.tile[0], 3 * d.tile[1]}, d.values, {}};
    for (std::int64_t group = 0; group != 6; ++group) {
      for (std::vector<numbers> held : d.held) {
        for (numbers& index : held) index[1] += group / 2 * d.tile[1];
        spread.held.push_back(held);
      }
    }
    REQUIRE(meaning(ruled<dl::detail::across_rule>(table_of(text), as_text("N=3, K=2"))) == spread);

    holdings twice = d;
    twice.tile[0] *= 2;
    twice.values.insert(twice.values.begin(), 2);
    for (std::size_t thread = 0; thread != d.held.size(); ++thread) {
      for (const numbers& index : d.held[thread]) twice.held[thread].push_back({index[0] + d.tile[0], index[1]});
    }
    const dl::detail::input_number two{2};
    REQUIRE(meaning(ruled<dl::detail::repeat_distribution_rule>(table_of(text), axis("M"), two)) == twice);

    std::vector<std::vector<numbers>> columns(d.held.size());
    for (std::size_t thread = 0; thread != d.held.size(); ++thread) {
      for (const numbers& index : d.held[thread]) {
        if (std::ranges::count(columns[thread], numbers{index[1]}) == 0) columns[thread].push_back({index[1]});
      }
    }
    REQUIRE(meaning(ruled<dl::detail::project_rule>(table_of(text), as_text("N"))).held == columns);
  }
}

TEST_CASE("lanes_sharing gives the mask of the threads that share rows, where a warp has one") {
  brute::drawer random{4};
  int taken = 0;
  for (int round = 0; round != rounds(300); ++round) {
    const std::string text = random.draw();
    INFO(text);
    const holdings d = brute::meaning(text);
    const auto shares = [&](std::int64_t a, std::int64_t b) { return d.element(a, 0)[0] == d.element(b, 0)[0]; };
    std::int64_t mask = 0;
    for (std::int64_t thread = 0; thread != d.threads(); ++thread) mask |= shares(0, thread) ? thread : 0;
    bool says_it = mask < 32;
    for (std::int64_t a = 0; says_it && a != d.threads(); ++a) {
      says_it = (a | mask) < d.threads();
      for (std::int64_t b = 0; b != a; ++b) says_it = says_it && shares(a, b) == ((a | mask) == (b | mask));
    }
    const auto found = ruled<dl::detail::lanes_sharing_rule>(table_of(text), as_text("M"));
    REQUIRE(found.has_value() == says_it);
    REQUIRE((!says_it || *found == mask));
    taken += says_it ? 1 : 0;
  }
  CHECK(taken > rounds(90));
}

TEST_CASE("moves_between finds the furthest move, and redistribute keeps each register's element") {
  brute::drawer random{5};
  std::set<dl::movement> seen;
  int viewed = 0;
  for (int round = 0; round != rounds(400); ++round) {
    const bool is_binary = random.below(2) == 0;
    auto factors = random.draw_cut(is_binary);
    const std::string first = random.text_of(factors);
    const std::int64_t change = random.below(4);
    random.shuffle(change == 0 ? factors.of_threads : factors.of_values);
    if (change == 1) factors = random.draw_cut(is_binary);
    if (change == 2) {
      factors.tile.insert(3, "more=3 ");
      factors.of_values.emplace_back("more");
    }
    const std::string second = random.text_of(factors);
    INFO(first << " to " << second);
    const holdings from = brute::meaning(first);
    const holdings to = brute::meaning(second);
    const numbers whole{std::lcm(from.tile[0], to.tile[0]), std::lcm(from.tile[1], to.tile[1])};
    const auto found = ruled<dl::detail::moves_between_rule>(table_of(first), table_of(second));
    if (brute::product(whole) > 2048 / 3 && (!found || is_binary)) continue;
    REQUIRE(found.value() == furthest_move(from, to, whole));
    seen.insert(*found);

    dl::dyn_shape registers{"M N", {whole[0] / from.tile[0], whole[1] / from.tile[1]}};
    for (const std::int64_t extent : from.values) registers = dl::append(registers, extent);
    const auto again =
        dl::detail::try_run<dl::detail::redistribute_rule>(dl::packed(registers), table_of(first), table_of(second));
    if (*found > dl::movement::in_thread) REQUIRE(fails_with(again, dl::errc::needs_copy));
    if (change >= 2) REQUIRE(outcome(again).starts_with("("));
    if (!again) continue;
    ++viewed;
    const std::int64_t thread = random.below(to.held.size());
    const std::vector<numbers> held = fragment_of(from, thread, whole);
    std::vector<numbers> counted;
    for (std::int64_t i = 0; i != again->size(); ++i)
      counted.push_back(held.at(static_cast<std::size_t>(offset_of(*again, i))));
    REQUIRE(counted == fragment_of(to, thread, whole));
  }
  CHECK(seen.size() >= (rounds(10) == 10 ? 4 : 3));
  CHECK(viewed > rounds(120));
}

// By the PTX manual: lanes 8*r to 8*r + 7 point at the rows of register r's matrix. Each four neighbouring lanes get
// one row, or with .trans one column.
TEST_CASE("ldmatrix at the derived addresses leaves each thread with its values in order") {
  brute::drawer random{6};
  for (int round = 0; round != rounds(100); ++round) {
    const bool is_transposed = random.below(2) == 0;
    const std::int64_t pair = is_transposed ? 2 : 1 << random.below(4);
    const std::int64_t extents[] = {1 + random.below(3), 1 + random.below(2), 1 + random.below(2)};
    const std::string text =
        dl::message("M=(warp=", extents[0], " half=", extents[1], " group=8), K=(chunk=", extents[2],
                    " member=4 pair=", pair, ") -> T=(warp group member), ",
                    round % 2 == 0 ? "chunk, half, pair" : "V=(half chunk pair)")
            .c_str();
    INFO(text);
    const auto contiguous = axis(is_transposed ? "M" : "K");
    const holdings d = brute::meaning(text);
    const holdings rows = meaning(ruled<dl::detail::ldmatrix_rule>(table_of(text), contiguous));
    REQUIRE(ruled<dl::detail::transposes_rule>(table_of(text), contiguous).value() == is_transposed);
    int wrong = 0;
    for (std::int64_t thread = 0; thread != d.threads(); ++thread) {
      for (std::int64_t value = 0; value != brute::product(d.values); ++value) {
        const std::int64_t across = thread % 32 / 4;
        const std::int64_t along = thread % 4 * pair + value % pair;
        numbers loaded = rows.element(thread / 32 * 32 + value / pair * 8 + (is_transposed ? along : across), 0);
        loaded[is_transposed ? 0 : 1] += is_transposed ? across : along;
        wrong += loaded == d.element(thread, value) ? 0 : 1;
      }
    }
    REQUIRE(wrong == 0);
  }
}

TEST_CASE("a distribution's text reads as people type it, and each mistake in it has a sentence") {
  const std::string clean = "M=(half=2 group=8), N=4 -> lane=(group N), half";
  for (const char* const typed : {"M = ( half = 2, group = 8 ),\r\n\tN = 4,\n-> lane = (group, N), half,\n",
                                  "\xEF\xBB\xBFM=(half=2\xC2\xA0group=8),N=4\xE2\x86\x92lane=(group=8 N),half=2"}) {
    CHECK(text_of(table_of(typed)) == clean);
  }
  const std::pair<const char*, const char*> mistakes[] = {
      {"M=(a=2 b=8) -> T=(b)", "no thread or value has the factor 'a'"},
      {"M=(a=2 b=8) -> T=(a b), a", "repeated factor 'a'"},
      {"M=(a=2 b=8) -> T=(a b c)", "give it an extent if it makes copies"},
      {"M=(a=2 b=8) -> T=(a b), c=2", "the tile has no factor 'c'"},
      {"M=(a=2 b=8) -> T=(a=4 b)", "the tile has another extent for 'a'"},
      {"M=(a=? b=8) -> T=(a b)", "a distribution has only static ones"},
      {"M=0 -> M", "an extent must be at least 1"},
      {"M=2, M=2 -> M", "repeated name 'M'"},
      {"M=(a=2 b=8)", "expected ',' or '->'"},
      {"M=(a=2 b=8 -> T=(a b)", "expected a factor or ')'"},
      {"M=(a=65536 b=65536) -> a, b", "the limit is 2147483647"},
      {"A=1, B=1, C=1, D=1, E=1, F=1, G=1, H=1, I=1 -> A", "too many dimensions; the limit is 8"},
      {"", "expected a name"}};
  for (const auto& [text, words] : mistakes) {
    const std::string said = outcome(ruled<dl::detail::distribution_text_rule>(as_text(text)));
    INFO(said);
    CHECK(said.find(words) != std::string::npos);
  }
}
