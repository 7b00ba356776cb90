#include <array>
#include <concepts>
#include <random>
#include <support/outlines.hpp>
#include <support/testing.hpp>

namespace {
// Texts with different outlines can be one type. A number of 19 digits is left in the text for the parser.
static_assert(std::same_as<dl::shape<"N=?, h=224, 7, ?">, dl::shape<"[N: -1,h: 224,7,None]">>);
static_assert(std::same_as<dl::shape<"N=?, C=3", std::int8_t>, dl::shape<" N=?, C=3", std::int8_t>>);
static_assert(std::same_as<dl::shape<"_=2, _=?">, dl::shape<"2, ?">>);
static_assert(dl::shape<"1, 2, 3, 4, 5, 6, 7, 8">{}.size() == 40'320);
static_assert(dl::shape<"1, 2, 3, 4, 5, 6, 7, 8, 9">{}.size() == 362'880);
static_assert(dl::shape<"2147483647", std::int32_t>{}.size() == INT32_MAX);
static_assert(dl::shape<"65536, 65536">{}.size() == 4'294'967'296);
static_assert(dl::shape<"9223372036854775807">{}.size() == INT64_MAX);

// A text may depend on a template's parameters, in any of these ways.
using Rows = dl::shape<"H=3">;

template <dl::fixed_string Text>
using batched = dl::shape<"N=?, " + Text>;
static_assert(std::same_as<batched<"H=3">, dl::shape<"N=?, H=3">>);

template <class S>
using respelled = dl::shape<dl::text<S>>;
static_assert(std::same_as<respelled<Rows>, Rows>);

template <class S>
constexpr auto from_call() {
  return dl::shape<dl::to_string(S{})>{};
}
static_assert(is_a<Rows>(from_call<Rows>()));

template <class T>
struct with_member {
  static constexpr char text[] = "H=3";
  using type = dl::shape<text, T>;
};
static_assert(std::same_as<with_member<std::int64_t>::type, Rows>);

template <class Index>
constexpr Index doubled(Index extent, dl::shape<"N=?, 2", Index> fixed_rest) {
  return extent * fixed_rest[1];
}
static_assert(doubled(4, dl::shape<"N=?, 2", int>{1}) == 8);

constexpr const char* height = "H";
static_assert(Rows{}[height] == 3 && Rows{}[0] == 3 && Rows{}[fixed<-1>] == 3);

// A template argument's members must be public, but a user cannot reach them by name.
template <class T>
concept shows_storage = requires(T value) { value.stored; } || requires(T value) { value.chars; };
static_assert(!shows_storage<dl::shape<"N=?, C=3">> && !shows_storage<dl::fixed_string<4>>);

struct labelled : dl::shape<"N=?, C=3"> {
  int label;
};
static_assert(dl::permute<"CN">(labelled{dl::shape<"N=?, C=3">{5}, 1}) == dl::shape<"C=3, N=5">{});
}  // namespace

TEST_CASE("an outline reads as its whole text does") {
  constexpr std::array names{
      "", "", "N=", "H=", "x=", "z=", "A=", "_=", "@=", "[=", "`=", "{=", "N", "NN=", "\xC3=", "h2=", "x3", "a-"};
  constexpr std::array extents{
      "?", "?", "1", "7", "224", "46341", "2147483647", "2147483648", "0", "01", "-1", "", "18446744073709551617"};
  constexpr std::array separators{", ", ", ", ", ", ", ", ", ", ", ", ", ", ", ", ", ", ",", " ", "x"};
  std::mt19937 random{5};
  for (int round = 0; round < 20'000; ++round) {
    const bool is_tame = round % 2 == 0;
    std::string text;
    for (auto left = 1 + random() % 10; left-- != 0;) {
      text += names[random() % (is_tame ? 7 : names.size())];
      text += extents[random() % (is_tame ? 5 : extents.size())];
      if (left != 0 || random() % 20 == 0) text += separators[random() % separators.size()];
    }
    if (!outline_agrees_with_parser(text)) FAIL(text);
  }
  CHECK(outline_agrees_with_parser(std::string{"N=1\0, H=2", 9}));
  CHECK(outline_agrees_with_parser(std::string(5000, '1')));
}

TEST_CASE("every usual spelling is read through its outline") {
  for (const char* text :
       {"N=?, H=224, W=224, C=3", "N=?,H=224,W=1,C=0", "batch=?, height=224, conv2=3", "(2, 3,)", "[N: -1, H: 224]",
        " N = None  H = 7 ", "?x224x3", "2 x 3", "2X3", "2×3", "tensor<?x12x3xf32>", "torch.Size([8, 3])",
        "[batch, 3, 224]", "Nx3x224", "(_128,_64)", "NHWC", ""}) {
    CAPTURE(text);
    CHECK(dl::try_parse(text));
    CHECK(has_valid_outline(text));
    CHECK(outline_agrees_with_parser(text));
  }
}
