// Seeded calls of the algebra, each checked at every index against brute force.
#include <map>
#include <numeric>
#include <support/testing.hpp>

#include "drawn_mapping.hpp"

namespace {
using laws::numbers;

bool has_repeats(numbers offsets) {
  std::ranges::sort(offsets);
  return std::ranges::adjacent_find(offsets) != offsets.end();
}

/// The extra passes that one load of one group of threads needs, byte by byte.
std::int64_t extra_passes(const numbers& addresses, std::int64_t bytes) {
  std::map<std::int64_t, std::set<std::int64_t>> banks;
  std::size_t most = 1;
  for (const std::int64_t address : addresses) {
    for (std::int64_t byte = address; byte != address + bytes; ++byte) {
      auto& words = banks[byte >> 2 & 31];
      words.insert(byte >> 2);
      most = std::max(most, words.size());
    }
  }
  return static_cast<std::int64_t>(most) - 1;
}

/// `plain` has each access's offsets before the swizzle. Nothing if a load would be misaligned, or its bytes apart.
std::optional<std::int64_t> conflicts_of(const numbers& plain, laws::swizzle swizzled, std::int64_t threads,
                                         std::int64_t element_bytes, std::int64_t vector) {
  const std::int64_t bytes = element_bytes * vector;
  const std::int64_t load = 16 % bytes == 0 ? bytes : std::gcd(element_bytes, 16);
  const std::int64_t group = std::min<std::int64_t>(32, 128 / load);
  const auto address = [&](std::int64_t i, std::int64_t byte) {
    return swizzled(laws::element(plain, i) + byte / element_bytes) * element_bytes + byte % element_bytes;
  };
  std::int64_t most = 0;
  for (std::int64_t start = 0; start != bytes; start += load) {
    numbers served;
    for (std::int64_t i = 0; i != std::ssize(plain); ++i) {
      served.push_back(address(i, start));
      for (std::int64_t byte = 0; byte != load; ++byte) {
        if (served.back() % load != 0 || address(i, start + byte) != served.back() + byte) return std::nullopt;
      }
      if (std::ssize(served) != group && (i + 1) % threads != 0) continue;
      most = std::max(most, extra_passes(std::exchange(served, {}), load));
    }
  }
  return most;
}
}  // namespace

TEST_CASE("a dyn_mapping's members agree with its offsets") {
  mapping_drawer drawer{1};
  for (int round = 0; round != rounds(1500); ++round) {
    const drawn_mapping drawn = drawer.draw(4, true);
    const numbers& offsets = drawn.offsets;
    CAPTURE(drawn.text);
    const dl::dyn_mapping m = dl::parse_mapping(drawn.text);
    REQUIRE(laws::offsets_of(m) == offsets);
    REQUIRE(dl::parse_mapping(dl::to_string(m)) == m);
    REQUIRE(m.is_injective() == !has_repeats(offsets));
    const std::set<std::int64_t> used(offsets.begin(), offsets.end());
    REQUIRE((used.empty() ||
             (m.min_offset() <= *used.begin() && *used.rbegin() < m.min_offset() + m.required_span_size())));
    for (int probe = 0; probe != 12; ++probe) {
      const std::int64_t offset = m.min_offset() + drawer.between(-1, m.required_span_size());
      const auto index = m.index_at(offset);
      REQUIRE((index ? m(*index) == offset && used.contains(offset) : !used.contains(offset)));
    }
  }
}

TEST_CASE("equivalent agrees with comparing offsets") {
  mapping_drawer drawer{2};
  std::map<std::size_t, std::vector<std::pair<dl::dyn_mapping, numbers>>> by_size;
  int alike = 0;
  for (int round = 0; round != rounds(2500); ++round) {
    const drawn_mapping drawn = drawer.draw(3, true);
    if (drawn.offsets.size() > 12) continue;
    const dl::dyn_mapping m = dl::parse_mapping(drawn.text);
    auto& others = by_size[drawn.offsets.size()];
    for (const auto& [other, offsets] : others) {
      alike += offsets == drawn.offsets ? 1 : 0;
      if (dl::equivalent(m, other) != (offsets == drawn.offsets)) FAIL(drawn.text << " against " << other);
    }
    if (others.size() < 40) others.emplace_back(m, drawn.offsets);
  }
  CHECK(alike > rounds(rounds(1000)));
}

TEST_CASE("no result breaks its law") {
  mapping_drawer drawer{3};
  std::map<std::string, int> successes;
  for (std::size_t round = 0; round != rounds(24'000); ++round) {
    laws::call call;
    call.operation = laws::operations[round % laws::operations.size()];
    const bool is_product = call.operation.ends_with("product");
    const bool is_wild = drawer.between(0, 2) == 0;
    const drawn_mapping a = drawer.draw(is_product ? 2 : 3, is_wild);
    if (is_product && a.text[0] != '(') continue;  // The law is of the modes, before any origin or swizzle.
    call.a = dl::parse_mapping(a.text);
    call.size = drawer.between(0, 200);
    call.by_axis = drawer.between(0, 3) == 0;
    for (std::size_t i = 0; i != (call.by_axis ? std::min<std::size_t>(call.a.rank(), 2) : 1); ++i) {
      call.b.push_back(dl::parse_mapping(drawer.draw(call.by_axis ? 1 : 2, is_wild && drawer.between(0, 1) == 0).text));
    }
    const auto answer = call.run();
    if (!answer) {
      if (!answer.error().message().starts_with(call.by_axis ? "" : call.operation) || answer.error().message().empty())
        FAIL(call.operation << " of " << call.a << " says " << answer.error());
      continue;
    }
    ++successes[call.operation];
    if (!call.is_obeyed_by(*answer)) {
      FAIL(call.operation << " of " << call.a << " and " << call.b.front() << ", " << call.b.back() << " gave "
                          << *answer);
    }
    if (call.operation == "right_inverse" && !has_repeats(a.offsets) && !a.offsets.empty() &&
        std::ranges::min(a.offsets) == 0) {
      REQUIRE(std::ranges::count(a.offsets, answer->size()) == 0);
    }
    if (call.operation == "coalesce" && !is_wild) {
      for (std::size_t axis = 1; axis < answer->rank(); ++axis) {
        const auto strides = answer->strides();
        REQUIRE((answer->shape()[axis] > 1 && strides[axis] != strides[axis - 1] * answer->shape()[axis - 1]));
      }
    }
  }
  for (const std::string& operation : laws::operations) CHECK(successes[operation] > rounds(300));
}

TEST_CASE("compose finds the mapping wherever there is one") {
  mapping_drawer drawer{4};
  int possible = 0;
  int impossible = 0;
  while (possible + impossible != rounds(6000)) {
    const drawn_mapping a = drawer.draw(4);
    const drawn_mapping b = drawer.draw(3);
    const auto expected = laws::looked_up(a.offsets, b.offsets);
    if (!expected) continue;
    const dl::dyn_mapping inner = dl::parse_mapping(b.text);
    const auto answer = dl::try_compose(dl::parse_mapping(a.text), inner);
    const bool exists = laws::is_a_mapping(*expected, laws::extents_of(inner));
    ++(exists ? possible : impossible);
    if (exists ? !answer || laws::offsets_of(*answer) != *expected || answer->shape() != inner.shape()
               : !fails_with(answer, dl::errc::not_divisible)) {
      FAIL(a.text << " after " << b.text << " gave " << answer);
    }
  }
  CHECK(std::min(possible, impossible) > rounds(1000));
}

TEST_CASE("bank_conflicts agrees with counting bytes") {
  mapping_drawer drawer{5};
  std::set<std::int64_t> answers;
  for (int round = 0; round != 500; ++round) {
    const std::int64_t bytes = round % 7 == 0 ? drawer.between(1, 12) : std::int64_t{1} << drawer.between(0, 4);
    const std::int64_t vector = round % 3 == 0 ? drawer.between(1, 16 / bytes) : round % 3 == 1 ? 16 / bytes : 1;
    const auto stride = [&] {
      return (round % 2 == 0 ? std::int64_t{1} << drawer.between(0, 8) : drawer.between(0, 70)) *
             (round % 4 == 3 ? 1 : vector);
    };
    const laws::swizzle swizzled{drawer.between(0, 3), drawer.between(0, 4), drawer.between(3, 5)};
    const auto text =
        dl::message("Sw<", swizzled.bits, ",", swizzled.base, ",", swizzled.shift, "> o ((?, ?), 2, 3):((?, ?), ?, ?)");
    const numbers given{round % 5 == 0 ? 3 : 4, drawer.between(1, 12), stride(), stride(), stride(), stride()};
    const auto access = dl::parse_mapping(text, given);
    const numbers plain = laws::sums({laws::steps(given[0], given[2]), laws::steps(given[1], given[3]),
                                      laws::steps(2, given[4]), laws::steps(3, given[5])});
    CAPTURE(access, bytes, vector);
    const std::int64_t expected = conflicts_of(plain, swizzled, given[0] * given[1], bytes, vector).value_or(-1);
    REQUIRE(dl::try_bank_conflicts(access, bytes, vector).value_or(-1) == expected);
    answers.insert(expected);
  }
  CHECK((answers.size() > 10 && answers.contains(-1)));
}

TEST_CASE("conflict_free succeeds wherever some swizzle does") {
  mapping_drawer drawer{6};
  int freed = 0;
  for (int round = 0; round != 24; ++round) {
    const std::int64_t columns = round % 4 == 0 ? 8 * drawer.between(3, 9) : 8 << drawer.between(0, 4);
    const auto tile = dl::parse_mapping("(16, ?):(?, 1)", {columns, columns});
    const auto down = dl::parse_mapping("(16, ?):(1, 64)", {columns / 4});
    const auto patch = dl::parse_mapping("((2, 8), 2):((64, ?), ?)", {1 + round % 2, 8 - round % 2 * 7});
    const auto is_free = [&](const numbers& offsets) {
      return std::ranges::all_of(std::array{down, patch}, [&](const dl::dyn_mapping& access) {
        return conflicts_of(laws::looked_up(offsets, laws::offsets_of(access)).value(), {}, 16, 2, 4) == 0;
      });
    };
    CAPTURE(tile, patch);
    if (const auto answer = dl::try_conflict_free<2, 4>(tile, down, patch)) {
      ++freed;
      REQUIRE(is_free(laws::offsets_of(*answer)));
      for (std::int64_t i = 0; i != columns; ++i) REQUIRE((*answer)(5, i) == (*answer)(5, i - i % 4) + i % 4);
      continue;
    }
    for (int choice = 0; choice != 4 * 4 * 6; ++choice) {
      const int bits = 1 + choice % 4;
      numbers offsets = laws::offsets_of(tile);
      std::ranges::transform(offsets, offsets.begin(), laws::swizzle{bits, 2 + choice / 4 % 4, bits + choice / 16});
      REQUIRE(!is_free(offsets));
    }
  }
  CHECK((freed > 5 && freed < 24));
}
