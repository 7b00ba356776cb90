// Views over handles, and the calls that read a view as its shape or its mapping.
#include <deque>
#include <dimlit/algebra.hpp>
#include <numeric>
#include <support/counter.hpp>
#include <support/testing.hpp>
#include <vector>

namespace {
/// Two elements to a byte, the lower one first, which are written through a proxy.
struct nibbles {
  std::uint8_t* bytes;
  std::ptrdiff_t first = 0;

  struct reference {
    std::uint8_t& byte;
    unsigned shift;

    operator unsigned() const { return unsigned{byte} >> shift & 15U; }
    // NOLINTNEXTLINE(misc-unconventional-assign-operator): a proxy stays const while its element changes
    void operator=(unsigned value) const {
      byte = static_cast<std::uint8_t>((byte & ~(15U << shift)) | value << shift);
    }
  };

  reference operator[](std::ptrdiff_t offset) const {
    return {bytes[(first + offset) / 2], (first + offset) % 2 == 0 ? 0U : 4U};
  }
  nibbles operator+(std::ptrdiff_t offset) const { return {bytes, first + offset}; }
};
}  // namespace

TEST_CASE("a view over a handle gives handle[mapping(i)]") {
  constexpr dl::view v{counter{100}, dl::shape<"H=4, W=6">{}};
  static_assert(is_a<dl::packed_view<dl::through<counter>, dl::shape<"H=4, W=6">>>(v));
  static_assert(v(2, 3) == 115 && v[2][3] == 115 && v[2].data().first == 112 && dl::permute<"WH">(v)(3, 2) == 115);
  static_assert(dl::tile<"H=2, W=2">(v, 1, 1)(0, 1) == 115 && dl::dyn_view{v}[2](3) == 115);
  static_assert(dl::cast<dl::strided_view<dl::through<counter>, dl::shape<"H, W">>>(dl::dyn_view{v})(2, 3) == 115);
  static_assert(dl::dispatch<"H, W">(dl::dyn_view{v}, [](auto typed) { return typed(2, 3); }) == 115);

  dl::array<std::ptrdiff_t, dl::shape<"W=6, H=4">> out{};
  dl::copy(v, out);
  CHECK(out(3, 2) == 115);
  dl::copy(dl::dyn_view{counter{}, dl::dyn_shape{"HW", {4, 6}}}, dl::dyn_view{out});
  CHECK(out(3, 2) == 15);
}

TEST_CASE("a handle may give proxies, or be an iterator") {
  std::uint8_t bytes[3]{};
  const dl::view small{nibbles{bytes}, dl::shape<"H=2, W=3">{}};
  small[1](0) = 9;
  dl::transpose(small)(2, 0) = 5;
  CHECK((bytes[1] == 0x95 && small(1, 0) == 9U));
  dl::copy(dl::array<unsigned, dl::shape<"W=3, H=2">>{{1, 4, 2, 5, 3, 6}}, small);
  CHECK((bytes[0] == 0x21 && bytes[1] == 0x43 && bytes[2] == 0x65));

  std::deque<int> scattered(6);
  dl::view{scattered.begin(), small.shape()}[1](1) = 7;
  CHECK(scattered[4] == 7);
}

TEST_CASE("a view stands for its shape or its mapping where that has one meaning") {
  std::vector<float> data(64);
  const dl::view v{data, dl::mapping<"(H=?, W=6):(8, 1)">{5}};
  const auto check = [](const auto& x) {
    CHECK(dl::to_string(x) == "(H=5, W=6):(8, 1)");
    CHECK((dl::size_bytes(x, 4) == 120 && dl::stride<"H">(x) == 8 && dl::get<"W">(x) == 6));
    CHECK(dl::tile_grid<"H=2, W=4">(x) == dl::shape<"H=3, W=2">{});
  };
  check(v);
  check(dl::dyn_view{v});
  CHECK(&dl::swizzle<1, 0, 3>(v)(1, 2) == &data[11]);
  CHECK(&dl::swizzle<1, 0, 3>(dl::dyn_view{v})(1, 2) == &data[11]);
}

TEST_CASE("a run-time shape or mapping makes a run-time view") {
  std::vector<int> data(32);
  std::iota(data.begin(), data.end(), 0);
  const dl::dyn_shape sizes{"HW", {3, 5}};
  CHECK(dl::pitched<"H", 8>(sizes) == dl::parse_mapping("(H=3, W=5):(8, 1)"));
  CHECK(dl::blocked<"W", 2>(sizes) == dl::blocked<"W", 2>(dl::shape<"H=3, W=5">{}));
  const dl::view v{data, dl::pitched<"H">(sizes, 9)};
  CHECK((v(2, 1) == 19 && dl::view{data.data(), sizes}(2, 1) == 11 && dl::tile<"W=2">(v, 2)(1, 0) == 13));
  CHECK(dl::flat_divide(dl::slice(v, "W", 1, 5), dl::by_axis(3, 2))(2, 1, 0, 1) == 22);
  CHECK(fails_with(dl::try_view(data, dl::pitched<"H">(sizes, 14)), dl::errc::out_of_bounds));
  CHECK(fails_with(dl::try_tile<"W=2">(v, 3), dl::errc::out_of_bounds));
}
