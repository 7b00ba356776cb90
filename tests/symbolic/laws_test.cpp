#include <map>
#include <support/testing.hpp>

#include "drawn_call.hpp"
#include "records.hpp"

namespace {
constexpr const char* nothing_wrong = "";

drawn_call recorded_call(const std::vector<std::string>& fields, const std::string& where) {
  std::vector<std::int64_t> w;
  for (const std::string& number : split(fields[6], ' ')) w.push_back(std::stoll(number));
  dl::window sliding{.stride = w[1], .dilation = w[2], .pad_before = w[3], .pad_after = w[4]};
  if (w[0] != 0) sliding.size = w[0];
  if (w[5] != 0) sliding.padding = dl::padding::same;
  drawn_call call{fields[0], static_cast<unsigned>(std::stoi(fields[4])), 0, sliding};
  call.shapes = {dl::parse_symbolic(fields[1] + "," + where), dl::parse_symbolic(fields[2] + "," + where)};
  for (const std::string& number : split(fields[3], '|')) call.numbers.emplace_back(number + where);
  return call;
}

/// Calls `visit` with each of many sizes that the operands allow, and what the plain rule gives for it.
void for_each_size(const drawn_call& call, const auto& visit) {
  const char* const values[] = {"1", "2", "3", "4", "8", "9", "17", "20"};
  for (std::size_t i = 0; i != 512; ++i) {
    const std::string given = std::string{"a="} + values[i % 8] + ", b=" + values[i / 8 % 8] + ", p=" + values[i / 64];
    const auto a = dl::try_bind(call.shapes[0], given);
    const auto b = dl::try_bind(call.shapes[1], given);
    if (!a || !b) continue;
    std::vector<std::int64_t> numbers;
    numbers.reserve(call.numbers.size());
    for (const dl::expr& number : call.numbers) numbers.push_back(dl::bind(number, given));
    visit(given, call.run(*a, *b, numbers));
  }
}
}  // namespace

TEST_CASE("a simplified expression has the value that plain evaluation gives") {
  const chooser below = seeded(1);
  int compared = 0;
  for (unsigned i = 0; i != rounds(3000); ++i)
    REQUIRE(check_drawn_expression(below, 2 + i % 3, compared) == nothing_wrong);
  CHECK(compared > rounds(10'000));
}

TEST_CASE("reordered and regrouped spellings have one form") {
  const chooser below = seeded(2);
  for (const char* const signs : {"+-*", "+-*/%", "<", ">"}) {
    for (int i = 0; i != rounds(500); ++i) {
      const drawn_expression drawn{below, 3, signs};
      const std::string one = drawn.text(below);
      const std::string other = drawn.shuffled(below).text(below);
      CAPTURE(one, other);
      const auto left = dl::try_parse_expr(one);
      const auto right = dl::try_parse_expr(other);
      REQUIRE((left ? right == *left : !right));
    }
  }
}

TEST_CASE("binding commutes with every rule, and with chains of them") {
  const chooser below = seeded(3);
  law_counts counts;
  std::map<std::string_view, int> accepted;
  for (int total = 0; total < rounds(20'000);) {
    const auto count = [&](const drawn_call& call) {
      ++accepted[call.rule];
      ++total;
    };
    REQUIRE(check_chain(below, counts, count) == nothing_wrong);
  }
  for (const char* const rule : drawn_call::rules) {
    CAPTURE(rule);
    CHECK(accepted[rule] > rounds(50));
  }
  CHECK(counts.shapes > rounds(50'000));
  CHECK(counts.failures > rounds(2'000));
}

TEST_CASE("what is proved of quotients and remainders is true") {
  const chooser below = seeded(4);
  int proved = 0;
  for (int i = 0; i != rounds(3000); ++i) {
    const drawn_expression drawn{below, 3, "++--//%%<>"};
    const drawn_conditions where = draw_conditions(below);
    const auto known = dl::parse_symbolic(std::string{"[a, b, past_length]"} + where.text);
    const auto claim = dl::try_parse_symbolic("[" + drawn.text(below) + "]" + where.text);
    if (!claim || !dl::follows_from(*claim, known)) continue;
    ++proved;
    CAPTURE(*claim);
    for (int attempt = 0; attempt != 20; ++attempt) {
      const sizes given = draw_sizes(below);
      if (given[0] < 1 || given[1] < 1 || !where.allows(given[0], given[1], given[2])) continue;
      bool has_negative_divisor = false;
      REQUIRE(drawn.value(given, has_negative_divisor).value_or(0) >= 0);
    }
  }
  CHECK(proved > rounds(1000));
}

TEST_CASE("long chains of slices, pads and pools stay within the limits, and right") {
  const chooser below = seeded(5);
  const auto between = [&](int least, int most) {
    return least + static_cast<int>(below(static_cast<unsigned>(most - least + 1)));
  };
  for (int round = 0; round != rounds(300); ++round) {
    dl::dyn_symbolic x = dl::parse_symbolic("N=1, C=1, W=w where w >= 0");
    std::vector<std::pair<int, dl::result<dl::dyn_shape>>> plain;
    for (const int w : {0, 1, 2, 5, 17, 64, 301, 5000}) plain.emplace_back(w, dl::bind(x, dl::at<"w">(w)));
    for (int step = 0; step != 12; ++step) {
      const int kind = between(0, 4);
      const int first = between(0, 3);
      const std::int64_t last = between(0, 2) == 0 ? INT64_MAX : between(-3, -1);
      const int stride = between(1, 2);
      const auto call = [&](const auto& s) {
        if (kind == 0) return dl::try_pad(s, "W", first, stride);
        if (kind == 1) return dl::try_pool(s, dl::window{.size = 1 + first, .stride = stride});
        return kind == 2 ? dl::try_slice(s, "W", -1 - first, first, -stride)
                         : dl::try_slice(s, "W", first, last, stride);
      };
      CAPTURE(x, kind, first, last, stride);
      x = call(x).value();
      for (auto& [w, shape] : plain) {
        shape = shape.and_then(call);
        const auto bound = dl::try_bind(x, dl::at<"w">(w));
        REQUIRE((shape ? bound == *shape : !bound));
      }
    }
  }
}

TEST_CASE("text that JAX and SymPy print has their values") {
  const char* const given[] = {"a=1, b=1, p=1", "a=2, b=7, p=3", "a=9, b=4, p=16", "a=33, b=12, p=5"};
  int count = 0;
  for_each_record("printed_expressions.txt", [&](const std::vector<std::string>& fields) {
    const dl::expr read{fields[0]};
    for (std::size_t i = 0; i != std::size(given); ++i)
      CHECK(dl::try_bind(read, given[i]) == std::stoll(fields[i + 1]));
    ++count;
  });
  CHECK(count > 400);
}

TEST_CASE("what JAX proves is proved, with equal expressions") {
  std::map<std::string, int> outcomes;
  for_each_record("jax_calls.txt", [&](const std::vector<std::string>& fields) {
    if (fields[8] == "error") return;
    const std::string where = fields[7].empty() ? "" : " where " + fields[7];
    const drawn_call call = recorded_call(fields, where);
    const auto made = call.run(call.shapes[0], call.shapes[1], call.numbers);
    const dl::dyn_symbolic expected = dl::parse_symbolic(fields[8] + where);
    CAPTURE(made, expected);
    const bool is_proved = made && dl::follows_from(*made, call.shapes[0], call.shapes[1]);
    bool is_same = is_proved && made->rank() == expected.rank();
    for (std::size_t axis = 0; is_same && axis != made->rank(); ++axis) is_same = (*made)[axis] == expected[axis];
    if (is_same) return void(++outcomes["the same form"]);

    // Anything else needs a reason: equal values, or sizes for which the call is wrong though JAX accepts it.
    bool can_fail = false;
    for_each_size(call, [&](const std::string& given, const dl::result<dl::dyn_shape>& plain) {
      CAPTURE(given);
      can_fail = can_fail || !plain;
      if (plain && made) CHECK(dl::with_names(dl::bind(*made, given), expected.layout()) == dl::bind(expected, given));
    });
    CHECK(can_fail == !is_proved);
    ++outcomes[is_proved ? "another form" : std::string{call.rule} + (made ? ", with a condition" : ", refused")];
  });
  for (const auto& [outcome, count] : outcomes) std::printf("%s: %d\n", outcome.c_str(), count);
  CHECK(outcomes["the same form"] > 500);
}
