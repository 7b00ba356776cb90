#include <cstdint>
#include <random>
#include <string>
#include <support/testing.hpp>

namespace {
constexpr dl::fixed_string word = "abc";
static_assert(word.size() == 3 && word.capacity() == 3 && word.view() == "abc" && word.c_str()[3] == '\0' &&
              !word.empty());
static_assert("<" + word + word + ">" == "<abcabc>" && word != "ab" && word != "abcd" &&
              word == dl::fixed_string<9>{word});
static_assert(dl::fixed_string<0>{}.empty() && std::is_trivially_copyable_v<dl::fixed_string<9>>);
static_assert(is_a<dl::shape<"N=2, C=3">>(dl::shape<"N=" + dl::message(2) + ", C=3">{}), "text can be computed");

static_assert(dl::message(0, ' ', -7, ' ', INT64_MIN, ' ', UINT64_MAX) ==
              "0 -7 -9223372036854775808 18446744073709551615");

constexpr dl::error failure{dl::errc::syntax, "bad"};
static_assert(failure.code() == dl::errc::syntax && failure.message() == "bad" && failure.c_str()[3] == '\0');

constexpr dl::result<int> seven = 7;
constexpr dl::result<int> failed = failure;
constexpr auto twice = [](int n) { return 2 * n; };
static_assert(seven && seven.has_value() && *seven == 7 && seven.value() == 7 && seven == 7 && seven != failed);
static_assert(!failed && failed.error() == failure && failed.value_or(1) == 1 && failed != 7);
static_assert(seven.transform(twice) == 14 && failed.transform(twice).error() == failure);
static_assert(!seven.and_then([](int /*n*/) { return failed; }) &&
              failed.or_else([](auto /*why*/) { return seven; }) == 7);
static_assert([] {
  auto shape = dl::try_parse("$");
  shape = dl::try_parse("batch=2");
  const auto copy = shape;
  return (*copy)["batch"] == 2;
}());
}  // namespace

TEST_CASE("digits agree with std::to_string around every power of ten, and at random") {
  const auto check = [](std::uint64_t value) { REQUIRE(dl::message(value) == std::to_string(value)); };
  for (std::uint64_t power = 1, digits = 1; digits <= 20; power *= 10, ++digits) {
    check(power - 1);
    check(power);
    check(power + 1);
  }
  std::mt19937_64 random{1};
  for (int i = 0; i < 20'000; ++i) check(random() >> (i % 64));
}

TEST_CASE("an error owns its text, and marks a cut") {
  const dl::error full{dl::errc::syntax, std::string(dl::error::max_message_size, 'a')};
  CHECK(full.message() == std::string(379, 'a'));
  CHECK(dl::error{dl::errc::syntax, std::string(380, 'a')}.message() == std::string(376, 'a') + "...");
  CHECK(dl::error{dl::errc::syntax, std::string(375, 'a') + "\xC3\x97\xC3\x97\xC3\x97"}.message() ==
        std::string(375, 'a') + "....");
}

TEST_CASE("asking a result for what it does not hold raises") {
  CHECK(RAISED(*failed) == "bad");
  CHECK(RAISED(seven.error()) == "the result holds a value, not an error");
  try {
    static_cast<void>(failed.value());
    FAIL();
  } catch (const std::exception& thrown) {
    CHECK(dynamic_cast<const dl::shape_error&>(thrown).code() == dl::errc::syntax);
  }
}

TEST_CASE("a result destroys what it holds") {
  dl::result<std::string> text = std::string(100, 'a');
  const dl::result<std::string> copy = text;
  text = failure;
  CHECK((!text && copy->size() == 100));
}
