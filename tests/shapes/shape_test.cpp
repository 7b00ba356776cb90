#include <array>
#include <concepts>
#include <string>
#include <support/append.hpp>
#include <support/testing.hpp>

namespace {
using Image = dl::shape<"N=?, H=224, W=224, C=3">;
constexpr Image img{8};

static_assert(std::same_as<Image, dl::shape<"N,H=224 , W=224,C=3">> &&
              std::same_as<Image, dl::shape<"(N: None, H: 224, W: 224, C: 3)">>);
static_assert(sizeof(Image) == 8 && sizeof(dl::shape<"N, C", std::int32_t>) == 8 && std::is_empty_v<dl::shape<"3, 3">>);
static_assert(std::is_trivially_copyable_v<Image> && !std::is_default_constructible_v<Image> &&
              !std::is_convertible_v<int, Image>);
static_assert(Image::rank() == 4 && Image::rank_dynamic() == 1 && img == Image{8, 224, 224, 3} && img != Image{9});
static_assert(Image::contains("C") && Image::index_of("W") == 2 && !Image::index_of("D") && Image::name(1) == "H");
static_assert(Image::static_extent("H") == 224 && Image::static_extent("N") == dl::dynamic &&
              Image::static_extent(-1) == 3);
static_assert(img["N"] == 8 && img[0] == 8 && img[3U] == 3 && img[-2] == 224 && img.size() == 1'204'224);
static_assert(img.at("W") == 224 && img.find("N") == 8 && !img.find("n") &&
              img.extents() == std::array<std::int64_t, 4>{8, 224, 224, 3});
static_assert(is_a<std::integral_constant<std::int64_t, 3>>(dl::get<"C">(img)) && is_a<std::int64_t>(dl::get<0>(img)));
static_assert(dl::shape<"">::rank() == 0 && dl::shape<"">{}.size() == 1 && dl::shape<"SEQ=5">{}["SEQ"] == 5);
static_assert(dl::shape<"0, ?">{INT64_MAX}.size() == 0 && dl::shape<"3">{3}[0] == 3);

template <dl::shape<"3, 4"> Fixed>
constexpr auto size_of = Fixed.size();
static_assert(size_of<dl::shape<"3, 4">{}> == 12, "a static shape is a template argument");

static_assert(std::is_convertible_v<Image, dl::shape<"NHWC">> && !std::is_constructible_v<Image, dl::shape<"NHWC">>);
static_assert(!std::is_constructible_v<dl::shape<"NHWC", int>, Image> && std::is_convertible_v<Image, dl::dyn_shape>);
static_assert(dl::shape<"NHWC">{img} == img && dl::dyn_shape{img} == img &&
              img == dl::shape<"NHWC", int>{8, 224, 224, 3});

static_assert(is_a<dl::shape<"N=?, C=3, H=224, W=224">>(dl::permute<"NCHW">(img)) && dl::permute<"CWHN">(img)[3] == 8);
static_assert(dl::permute<"c b a">(dl::shape<"a, b=5, c">{1, 2}) == dl::shape<"c=2, b=5, a=1">{});
static_assert(is_a<dl::shape<"N=?, C=3, H=224, W=224">>(dl::permute(img, dl::layouts::NCHW)) &&
              is_a<dl::dyn_shape>(dl::permute(img, "NCHW")));
static_assert(is_a<dl::shape<"H=224, W=224">>(dl::select<"HW">(img)));
static_assert(is_a<dl::shape<"N=1, C=3, H=4, W=5">>(dl::relayout<"NCHW">(dl::shape<"H=4, W=5, C=3">{})));
static_assert(is_a<dl::shape<"N=?, rows=224, cols=224, C=3">>(dl::rename<"H -> rows, W -> cols">(img)));
static_assert(is_a<dl::shape<"B=8, S=77, 512">>(dl::with_names<"B, S, _">(dl::shape<"8, 77, 512">{})));
static_assert(is_a<dl::shape<"N=?, H=?, W=640, C=3">>(dl::with_extents<"H, W">(img, 480, fixed<640>)));
static_assert(dl::with_extents<"W, H">(img, 640, 480)["H"] == 480);
static_assert(is_a<dl::shape<"2, ?, C=3">>(dl::append<"C">(dl::append(dl::shape<"2">{}, 5), fixed<3>)));
static_assert(is_a<dl::shape<"N=2, C=3">>(dl::refine(dl::shape<"N, 3">{2}, dl::shape<"2, C">{3})));
static_assert(fails_with(dl::try_permute<"NCH">(img), dl::errc::missing_name) &&
              fails_with(dl::try_select<"H,,">(img), dl::errc::syntax));

using NHWC = dl::layout<"NHWC">;
static_assert(is_a<NHWC>(Image::layout()) && is_a<NHWC>(dl::layouts::NHWC) && NHWC{} != dl::layouts::NCHW &&
              std::is_empty_v<NHWC>);
static_assert(NHWC::rank() == 4 && NHWC{}["W"] == 2 && NHWC{}[3] == "C" && NHWC{}.at("H") == 1 && !NHWC{}.find("D"));
static_assert(dl::permutation(NHWC{}, dl::layout<"NCHW">{}) == std::array<std::size_t, 4>{0, 3, 1, 2});
static_assert(!dl::try_permutation(NHWC{}, dl::layouts::OIHW) &&
              dl::try_permutation(dl::layouts::OHWI, dl::layouts::HWIO));
namespace in = dl::layouts;
static_assert(dl::message(in::N, ' ', in::NC, ' ', in::NW, ' ', in::NWC, ' ', in::NMC, ' ', in::NMD, ' ', in::HWC, ' ',
                          in::CHW, ' ', in::NHWC, ' ', in::NCHW, ' ', in::NDHWC, ' ', in::NCDHW, ' ', in::LNHWC, ' ',
                          in::OIHW, ' ', in::OHWI, ' ',
                          in::HWIO) == "N NC NW NWC NMC NMD HWC CHW NHWC NCHW NDHWC NCDHW LNHWC OIHW OHWI HWIO");

static_assert(dl::shaped<Image, "..., H, W, C=3"> && dl::shaped<const Image&, "NHWC"> &&
              dl::shaped<Image, "N, ..., 3">);
static_assert(dl::shaped<Image, "N=?, H=?, _, C"> && dl::shaped<dl::shape<"">, "...">);
static_assert(!dl::shaped<Image, "NCHW"> && !dl::shaped<Image, "HWC"> && !dl::shaped<Image, "N=8, ..."> &&
              !dl::shaped<Image, "..., C=4">);
static_assert(!dl::shaped<dl::shape<"2, 3">, "H, W"> && !dl::shaped<dl::dyn_shape, "..."> && !dl::shaped<int, "...">);

static_assert(dl::cast<Image>(dl::dyn_shape{8, 224, 224, 3}) == img &&
              is_a<Image>(dl::cast<Image>(dl::shape<"8, ?, ?, 3">{224, 224})));

// A literal's limits: 64 dimensions, and 31 characters in a name.
template <std::size_t Rank>
constexpr auto longest_text = [] {
  dl::fixed_string<Rank * 34> text;
  for (std::size_t axis = 0; axis < Rank; ++axis)
    append_text(text, dl::message("a_name_of_thirty_one_letters_", axis + 10, "=1,"));
  return text;
}();
static_assert(dl::shape<longest_text<63>>::rank() == 63 &&
              dl::shape<longest_text<64>>{}["a_name_of_thirty_one_letters_73"] == 1);
static_assert(dl::transpose(dl::shape<longest_text<64>>{}).name(0).ends_with("73"));
static_assert(dl::broadcast(dl::shape<longest_text<64>>{}, dl::shape<"?">{5}).size() == 5);
}  // namespace

TEST_CASE("structured bindings give plain integers") {
  const auto [n, h, w, c] = img;
  static_assert(std::same_as<decltype(c), const std::int64_t>);
  CHECK(std::array{n, h, w, c} == std::array<std::int64_t, 4>{8, 224, 224, 3});
}

TEST_CASE("a typed shape that exists is valid") {
  using Small = dl::shape<"H=?, W=?, C=2", std::int32_t>;
  CHECK(RAISED(Image{-1}) == "negative extent -1 at axis 0 of (N=-1, H=224, W=224, C=3)");
  CHECK(RAISED(Image{dl::dynamic}) == "a typed shape needs every extent, but (N=?, H=224, W=224, C=3) has a ?");
  CHECK(RAISED(Image{8, 224, 225, 3}) == "(N=8, H=224, W=225, C=3) does not match (N=?, H=224, W=224, C=3)");
  CHECK(outcome(dl::try_make<Image>(8, 224)) == "(N=?, H=224, W=224, C=3) takes 1 extent, or all 4, but got 2");
  CHECK(Small{32767, 32769}.size() == 2147483646);
  CHECK(
      RAISED(Small{32768, 32768}) ==
      "the non-zero extents of (H=32768, W=32768, C=2) multiply to more than 2147483647, the limit of the index type");
  CHECK(fails_with(dl::try_make<Small>(0, std::int64_t{1} << 32), dl::errc::overflow));
  CHECK(fails_with(dl::try_make<Small>(UINT64_MAX, 1), dl::errc::overflow));
  CHECK(fails_with(dl::try_make<Small>(1, -1, 2), dl::errc::negative_extent));
  CHECK(dl::shape<"?", std::uint8_t>{255}.size() == 255);
  CHECK(fails_with(dl::try_make<dl::shape<"?", std::uint8_t>>(256), dl::errc::overflow));
  CHECK(fails_with(dl::try_with_extents<"H">(Small{1, 1}, std::int64_t{1} << 30), dl::errc::overflow));
  CHECK(fails_with(dl::try_with_extents<"H">(img, dl::dynamic), dl::errc::unknown_extent));
  CHECK(fails_with(dl::try_append(img, UINT64_MAX), dl::errc::overflow));
}

TEST_CASE("run-time lookups raise") {
  CHECK(RAISED(img.at(std::string{"c"})) == "no dimension 'c' in (N=8, H=224, W=224, C=3); did you mean 'C'?");
  CHECK(RAISED(img[-5]) == "no axis -5 in (N=8, H=224, W=224, C=3), which has 4 dimensions");
  CHECK(RAISED(Image::name(4)) == "no axis 4 in NHWC, which has 4 dimensions");
  CHECK(RAISED(dl::relayout<"HWC">(img)) == "relayout: cannot drop N=8 of (N=8, H=224, W=224, C=3), which is not 1");
}

TEST_CASE("cast never reorders, and needs every extent") {
  CHECK(RAISED(dl::cast<Image>(dl::parse("N=8, C=3, H=224, W=224"))) ==
        "cast: C=3 of (N=8, C=3, H=224, W=224) is aligned with H=224 of (N=?, H=224, W=224, C=3), which has another "
        "name");
  CHECK(outcome(dl::try_cast<Image>(dl::parse("8x224x224x?"))) ==
        "cast: axis 3 (?) of (8, 224, 224, ?) is unknown, but a typed shape needs every extent");
  CHECK(outcome(dl::try_cast<Image>(dl::dyn_shape{8})) ==
        "cast: (8) has 1 dimension but (N=?, H=224, W=224, C=3) has 4");
  CHECK(fails_with(dl::try_cast<Image>(dl::shape<"NHWC">{8, 224, 224, 4}), dl::errc::extent_mismatch));
  CHECK(fails_with(dl::try_cast<dl::shape<"NHWC", std::int16_t>>(dl::dyn_shape{img}), dl::errc::overflow));
  CHECK(fails_with(dl::try_cast<dl::shape<"NHWC", int>>(Image{20'000}), dl::errc::overflow));
}
