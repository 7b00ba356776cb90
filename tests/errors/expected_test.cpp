// One set of checks, for `result` and, where the standard library has it, for std::expected.
#include <memory>
#include <stdexcept>
#include <string>
#include <support/testing.hpp>
#include <version>

#if __cpp_lib_expected >= 202211L
#include <expected>
#endif

namespace {
constexpr dl::error bad{dl::errc::syntax, "bad"};

/// Counts its instances, and throws when copied if it is told to.
struct fragile {
  static inline int alive = 0;
  static inline bool throws = false;
  int value;

  fragile(int given) : value(given) { ++alive; }
  fragile(const fragile& other) : value(other.checked()) { ++alive; }
  fragile& operator=(const fragile& other) {
    if (this != &other) value = other.checked();
    return *this;
  }
  ~fragile() { --alive; }

  [[nodiscard]] int checked() const { return throws ? throw std::runtime_error{"copy"} : value; }
};

template <template <class> class Result>
void check_assignment(const auto& failure) {
  {
    const Result<fragile> source = fragile{1};
    Result<fragile> full = fragile{2};
    Result<fragile> failed = failure;
    fragile::throws = true;
    CHECK_THROWS_AS(full = source, std::runtime_error);
    CHECK_THROWS_AS(failed = source, std::runtime_error);
    fragile::throws = false;
    CHECK((fragile::alive == 2 && full->value == 2 && failed.error() == bad));
    failed = source;
    full = failure;
    CHECK((fragile::alive == 2 && failed->value == 1 && full == failure));
  }
  CHECK(fragile::alive == 0);
}

template <template <class> class Result>
void check_void(const auto& failure) {
  const Result<void> fine;
  const Result<void> failed = failure;
  static_assert(std::is_void_v<decltype(*fine)>);
  CHECK((fine == Result<void>{} && fine != failed && failed == Result<void>{failure} && failed == failure));
  const auto seven = [] { return Result<int>{7}; };
  CHECK((fine.and_then(seven) == 7 && failed.and_then(seven).error() == bad));
  CHECK((fine.transform([] { return 7; }) == 7 && !failed.transform([] { return 7; })));
  CHECK((failed.or_else([&](const dl::error& /*why*/) { return fine; }) &&
         fine.or_else([&](const dl::error& /*why*/) { return failed; })));
  int seen = 0;
  const Result<void> done = seven().transform([&](int n) { seen = n; });
  const Result<void> again = fine.transform([&] { ++seen; });
  CHECK((done && again && seen == 8));
}

template <template <class> class Result>
void check_moves(const auto& failure) {
  using owner = std::unique_ptr<int>;
  static_assert(!std::is_copy_constructible_v<Result<owner>> && !std::is_copy_assignable_v<Result<owner>>);
  static_assert(std::is_nothrow_move_constructible_v<Result<owner>> &&
                std::is_nothrow_move_assignable_v<Result<owner>>);
  const auto make = [](int n) { return Result<owner>{std::make_unique<int>(n)}; };
  Result<owner> source = make(1);
  Result<owner> second = std::move(source);
  Result<owner> first = failure;
  std::swap(first, second);
  CHECK((**first == 1 && !second));
  CHECK(first.transform([](owner& held) { return ++*held; }) == 2);
  const owner taken = std::move(first).value_or(nullptr);
  CHECK(*taken == 2);
  CHECK(**make(3).and_then([&](owner held) { return make(*held + 1); }) == 4);
  CHECK(**make(5).transform([](owner held) { return held; }).or_else([&](auto /*why*/) { return make(0); }) == 5);
}

template <template <class> class Result>
void check_all(const auto& failure) {
  check_assignment<Result>(failure);
  check_void<Result>(failure);
  check_moves<Result>(failure);
}

template <class T>
using result = dl::result<T>;
}  // namespace

TEST_CASE("result behaves as std::expected does") { check_all<result>(bad); }

#if __cpp_lib_expected >= 202211L
template <class T>
using expected = std::expected<T, dl::error>;

TEST_CASE("std::expected passes the same checks") { check_all<expected>(std::unexpected{bad}); }
#endif

TEST_CASE("a result of a type with no assignment can be assigned, and survives a throw") {
  struct fixed_value {
    const fragile held;
  };
  {
    const dl::result<fixed_value> source = fixed_value{1};
    dl::result<fixed_value> target = fixed_value{2};
    target = source;
    CHECK(target->held.value == 1);
    fragile::throws = true;
    CHECK_THROWS_AS(target = source, std::runtime_error);
    fragile::throws = false;
    CHECK(outcome(target) == "an assignment to this result threw");
  }
  CHECK(fragile::alive == 0);
}

TEST_CASE("the error of a temporary result can be kept") {
  const dl::error& kept = dl::try_parse("2x").error();
  CHECK(kept.code() == dl::errc::syntax);
}
