#include <dimlit/shape_table.hpp>
#include <map>
#include <set>
#include <support/testing.hpp>

#include "drawn_call.hpp"
#include "drawn_condition.hpp"
#include "records.hpp"

namespace {
using dl::expr;

bool allows(const drawn_conditions& where, const sizes& given) {
  return given[0] >= 1 && given[1] >= 1 && where.allows(given[0], given[1], given[2]);
}

/// With `dynamic` for one that does not allow the values.
std::vector<std::int64_t> values_of(const std::vector<expr>& numbers, const std::string& values) {
  std::vector<std::int64_t> all;
  all.reserve(numbers.size());
  for (const expr& number : numbers) all.push_back(dl::try_bind(number, values).value_or(dl::dynamic));
  return all;
}

/// The offsets of a mapping, in order.
std::vector<std::int64_t> offsets_of(const dl::dyn_mapping& m) {
  std::vector<std::int64_t> all;
  for (std::int64_t i = 0; i < m.size(); i += 1 + m.size() / 200) all.push_back(m.flat(i));
  return all;
}

/// One of the view calls, on a symbolic mapping and expressions, or on a plain one and integers.
template <class Mapping, class Shape, class Number>
dl::result<Mapping> view_call(unsigned which, const Mapping& m, const Shape& other, unsigned axis,
                              const std::vector<Number>& n) {
  if (which == 0) return dl::try_transpose(m);
  if (which == 1) return dl::try_slice(m, axis, n[0], n[1], n[2]);
  if (which == 2) return dl::try_reshape(m, other);
  if (which == 3) return dl::try_flatten(m, axis);
  if (which == 4) return dl::try_unsqueeze(m, axis);
  if (which == 5) return dl::try_squeeze(m, axis);
  if (which == 6) return dl::try_broadcast_to(m, other);
  if (which == 7) return dl::try_unfold(m, axis, n[0], n[2]);
  if (which == 8) return dl::try_rearrange(m, "... (x p) -> p ... x", "p=2");
  if (which == 9) return dl::try_rearrange(m, "x y ... -> ... (x y)");
  return dl::try_split_with_sizes(m, axis, n).and_then([&](const auto& parts) { return dl::result{parts[1]}; });
}

constexpr unsigned view_calls = 11;
}  // namespace

TEST_CASE("every guard that PyTorch has printed has PyTorch's values") {
  int count = 0;
  for_each_record("torch_guards.txt", [&](const std::vector<std::string>& fields) {
    const dl::condition guard = dl::parse_condition(fields[0]);
    for (std::size_t i = 1; i + 1 < fields.size(); i += 2, ++count) {
      CAPTURE(fields[i]);
      CHECK(dl::try_holds(guard, fields[i]) == (fields[i + 1] == "1"));
    }
  });
  CHECK(count > 1500);
}

TEST_CASE("a condition means what plain evaluation gives, wherever it is used") {
  const chooser below = seeded(11);
  int compared = 0;
  int proved = 0;
  for (int round = 0; round != rounds(3000); ++round) {
    const drawn_condition drawn{below, below(3)};
    const drawn_conditions where = draw_conditions(below);
    const std::string text = drawn.text(below);
    CAPTURE(text, where.text);
    const auto read = dl::try_parse_condition(text);
    // A divisor that has symbols is a condition of its own, even in a part that `not` or `or` sets aside.
    if (!read || text.find("floor(") != std::string::npos || divides_by_symbols(dl::to_string(*read)) ||
        !dl::follows_from(*read || !*read))
      continue;
    REQUIRE(dl::parse_condition(dl::to_string(*read)) == *read);
    const dl::dyn_symbolic known = dl::parse_symbolic(std::string{"[a, b, past_length]"} + where.text);
    const auto added = dl::try_with_conditions(known, *read);
    const auto written = dl::try_parse_symbolic(std::string{"[a, b, past_length]"} + where.text +
                                                (*where.text == '\0' ? " where " : ", ") + text);
    const auto read_back = added ? dl::try_parse_symbolic(dl::to_string(*added)) : added;
    const bool follows = dl::follows_from(*read, known);
    proved += follows ? 1 : 0;
    CAPTURE(*read, added, written);
    for (int attempt = 0; attempt != 12; ++attempt) {
      const sizes given = draw_sizes(below);
      const std::string values = text_of(given);
      const std::optional<bool> expected = drawn.value(given);
      CAPTURE(values);
      if (!expected) continue;
      ++compared;
      REQUIRE((dl::holds(*read, values) == *expected && dl::holds(!*read, values) != *expected));
      if (!allows(where, given)) continue;
      REQUIRE((*expected || !follows));
      for (const auto* shape : {&added, &written, &read_back}) {
        // `where` takes a negative bound for a mistake.
        if (!fails_with(*shape, dl::errc::negative_extent))
          REQUIRE((*shape && dl::try_bind(**shape, values)) == *expected);
      }
    }
  }
  CHECK((compared > rounds(15'000) && proved > rounds(300)));
}

TEST_CASE("a bound is never passed, and is reached if the expression only rises or falls with each symbol") {
  const chooser below = seeded(12);
  int monotone = 0;
  for (int round = 0; round != rounds(1600); ++round) {
    const drawn_expression drawn{below, 3, "+++-**//%<>"};
    const sizes least{1 + below(3), 1 + below(2), below(2)};
    const sizes most{least[0] + 3 + below(12), least[1] + below(8), least[2] + below(4)};
    const bool has_fact = below(4) == 0;
    std::string text = drawn.text(below) + (has_fact ? " where a % 3 == 0, a + b <= 12" : " where a >= 1");
    for (std::size_t i = 0; i != 3; ++i)
      text += ", " + std::to_string(least[i]) + " <= " + symbol_names[i] + " <= " + std::to_string(most[i]);
    const auto read = dl::try_parse_expr(text);
    if (!read) continue;
    CAPTURE(text, *read);
    std::map<sizes, std::int64_t> values;
    bool is_whole_box = !has_fact;
    for (sizes at = least; at[2] <= most[2];) {
      bool has_negative_divisor = false;
      const auto value = drawn.value(at, has_negative_divisor);
      is_whole_box = is_whole_box && value && !has_negative_divisor;
      if (value && !has_negative_divisor && (!has_fact || (at[0] % 3 == 0 && at[0] + at[1] <= 12))) values[at] = *value;
      for (std::size_t i = 0; ++at[i] > most[i] && i != 2; ++i) at[i] = least[i];
    }
    const auto low = dl::lower_bound(*read);
    const auto high = dl::upper_bound(*read);
    REQUIRE((low && high));
    std::array<int, 3> ways{};
    std::vector<std::int64_t> all;
    for (const auto& [at, value] : values) {
      REQUIRE((low <= value && value <= high));
      all.push_back(value);
      for (std::size_t i = 0; i != 3; ++i) {
        sizes next = at;
        ++next[i];
        if (values.contains(next)) ways[i] |= values[next] > value ? 1 : values[next] < value ? 2 : 0;
      }
    }
    if (!is_whole_box || std::ranges::count(ways, 3) != 0) continue;
    ++monotone;
    CHECK((low == std::ranges::min(all) && high == std::ranges::max(all)));
  }
  CHECK(monotone > rounds(600));
}

TEST_CASE("a guarded rule gives what the plain one does wherever its conditions hold") {
  const chooser below = seeded(13);
  int guards = 0;
  for (int round = 0; round != rounds(12'000); ++round) {
    const char* const where = draw_conditions(below).text;
    drawn_call call{below, draw_shape(below, where), where};
    if (below(2) == 0)
      call.shapes[1] =
          dl::try_substitute(call.shapes[1], "a", expr{std::string{below(2) == 0 ? "b" : "2*(a//2)"} + where})
              .value_or(call.shapes[1]);
    const auto made = call.run(dl::guarded(call.shapes[0]), call.shapes[1], call.numbers);
    if (!made || call.run(call.shapes[0], call.shapes[1], call.numbers)) continue;
    CAPTURE(call.rule, call.shapes, call.numbers, *made);
    for (int attempt = 0; attempt != 40; ++attempt) {
      sizes given = draw_sizes(below);
      if (attempt % 2 == 0) given[1] = given[0];
      const std::string values = text_of(given);
      const auto a = dl::try_bind(call.shapes[0], values);
      const auto b = dl::try_bind(call.shapes[1], values);
      const std::vector<std::int64_t> numbers = values_of(call.numbers, values);
      if (!a || !b || std::ranges::count(numbers, dl::dynamic) != 0) continue;
      CAPTURE(values);
      const auto bound = dl::try_bind(*made, values);
      const auto expected = call.run(*a, *b, numbers);
      guards += bound ? 1 : 0;
      // Where 1 may stretch, the guard asks for more than the plain rule does.
      const bool may_stretch =
          !std::set<std::string_view>{"concat", "stack", "refine", "squeeze", "reshape_to", "split_with_sizes"}
               .contains(call.rule);
      REQUIRE((bound ? expected == *bound : !expected || may_stretch));
    }
  }
  CHECK(guards > rounds(2000));
}

TEST_CASE("substituting and then binding is binding the expression's value") {
  const chooser below = seeded(14);
  int compared = 0;
  for (int round = 0; round != rounds(2000); ++round) {
    const dl::dyn_symbolic x = draw_shape(below, draw_conditions(below).text);
    const auto value = dl::try_parse_expr(drawn_expression{below, 2}.text(below));
    if (!value) continue;
    const auto made = dl::try_substitute(x, "a", *value);
    CAPTURE(x, *value, made);
    for (int attempt = 0; attempt != 8; ++attempt) {
      sizes given = draw_sizes(below);
      const std::string values = text_of(given);
      CAPTURE(values);
      const auto whole = dl::try_bind(x, values);
      const auto rest =
          dl::try_bind_some(x, dl::at<"b">(given[1])).and_then([&](const auto& s) { return dl::try_bind(s, values); });
      // Once no condition has `a`, nothing asks that it be at least 1.
      REQUIRE((whole ? rest == *whole : !rest || given[0] == 0));
      const auto number = dl::try_bind(*value, values);
      if (!number || std::ranges::count(given, 0) != 0) continue;
      const auto expected =
          dl::try_bind(x, dl::at<"a">(*number), dl::at<"b">(given[1]), dl::at<"past_length">(given[2]));
      const auto bound = made.and_then([&](const auto& s) { return dl::try_bind(s, values); });
      REQUIRE((expected ? bound == *expected : !bound));
      compared += expected ? 1 : 0;
    }
  }
  CHECK(compared > rounds(3000));
}

TEST_CASE("binding commutes with every view call, and a table gives what bind does") {
  const chooser below = seeded(15);
  std::array<int, view_calls> compared{};
  int too_long = 0;
  for (int round = 0; round != rounds(2400); ++round) {
    const char* const where = draw_conditions(below).text;
    dl::dyn_symbolic_mapping m = dl::symbolic_packed(draw_shape(below, where));
    for (int step = 0; step != 5 && m.rank() != 0 && m.rank() < 6 && dl::to_string(m).size() < 250; ++step) {
      const unsigned which = below(view_calls);
      const dl::dyn_symbolic shape = m.shape();
      unsigned axis = below(static_cast<unsigned>(m.rank()));
      while (which == 5 && axis != 0 && shape[axis] != 1) --axis;
      const auto any = [&](int least) {
        return below(3) == 0 ? expr{std::string{below(2) == 0 ? "a" : "b//2"} + where}
                             : least + static_cast<int>(below(5));
      };
      std::vector<expr> numbers{any(which == 1 ? -2 : 0), below(2) == 0 ? INT64_MAX : any(-2),
                                which == 1 && below(3) == 0 ? -2 : 1 + static_cast<int>(below(2))};
      if (which == 10) numbers[1] = shape[axis] - numbers[0] - numbers[2];
      const auto halved = [&] {
        return dl::try_reshape(shape, {shape[0], -1, 2}).value_or(dl::flatten(shape, 0, axis));
      };
      const dl::dyn_symbolic other = which == 6 ? dl::with_extents(shape, axis, shape[axis] == 1 ? any(0) : shape[axis])
                                     : below(2) == 0 ? halved()
                                                     : dl::flatten(shape, 0, axis);
      const auto made = view_call(which, m, other, axis, numbers);
      if (!made) continue;
      CAPTURE(m, which, other, axis, numbers, *made);
      dl::shape_table table;
      const dl::shape_id shape_id = table.add(made->shape());
      const dl::mapping_id id = table.add(*made);
      // With several extents that may be 0, the span may be too long an expression.
      const bool has_span = RAISED(made->required_span_size()).find("; the limit is") == std::string::npos;
      too_long += has_span ? 0 : 1;
      const dl::expr_id span = table.add(has_span ? made->required_span_size() : 0);
      REQUIRE((table[id] == *made && table[shape_id] == made->shape()));
      dl::shape_values found{table};
      for (int attempt = 0; attempt != 6; ++attempt) {
        const std::string values = text_of(draw_sizes(below));
        CAPTURE(values);
        const auto bound = dl::try_bind(*made, values);
        REQUIRE(found.try_evaluate(values).has_value() == bound.has_value());
        const auto before = dl::try_bind(m, values);
        const auto target = dl::try_bind(other, values);
        const std::vector<std::int64_t> n = values_of(numbers, values);
        if (!before || !target || std::ranges::count(n, dl::dynamic) != 0) continue;
        const auto expected = view_call(which, *before, *target, axis, n);
        REQUIRE(bound.has_value() == expected.has_value());
        if (!bound) continue;
        ++compared[which];
        REQUIRE((bound->shape() == expected->shape() && offsets_of(*bound) == offsets_of(*expected)));
        REQUIRE((!has_span || found[span] == bound->required_span_size()));
        REQUIRE((!made->is_contiguous() || bound->is_contiguous()));
        REQUIRE((std::ranges::equal(found[shape_id], bound->shape().extents()) &&
                 std::ranges::equal(found[id].extents, found[shape_id])));
        REQUIRE((std::ranges::equal(found[id].strides, bound->strides()) && found[id].origin == bound->origin()));
      }
      m = *made;
    }
  }
  CAPTURE(compared);
  CHECK(std::ranges::min(compared) > rounds(100));
  CHECK(too_long < rounds(120));
}

TEST_CASE("a table checks choices as bind does") {
  const chooser below = seeded(16);
  int refused = 0;
  for (int round = 0; round != rounds(800); ++round) {
    const auto shape = dl::try_parse_symbolic("[a, b, past_length] where " + drawn_condition{below, 2}.text(below));
    if (!shape) continue;
    dl::shape_table table;
    table.add(*shape);
    dl::shape_values found{table};
    for (int attempt = 0; attempt != 8; ++attempt) {
      const std::string values = text_of(draw_sizes(below));
      CAPTURE(*shape, values);
      const bool passes = found.try_evaluate(values).has_value();
      REQUIRE(passes == dl::try_bind(*shape, values).has_value());
      refused += passes ? 0 : 1;
    }
  }
  CHECK(refused > rounds(800));
}
