#include <dimlit/algebra.hpp>
#include <support/testing.hpp>

namespace {
constexpr dl::mapping<"(M=8, K=16):(16, 1)"> rows;
constexpr dl::mapping<"(M=(4, 2), K=16):((32, 16), 1)"> nested;

// Row 5 is the digits (1, 1), so 32 + 16 + 3. The flat index 29 is row 5 of column 3.
static_assert(nested.shape() == dl::shape<"M=8, K=16">{} && nested(5, 3) == 51 && nested.flat(29) == 51);
static_assert(nested(dl::at<"K">(3), dl::at<"M">(5)) == 51 && (*nested.index_at(51))["M"] == 5);
static_assert(std::is_empty_v<decltype(nested)> && nested.size() == 128 && nested.is_injective());
static_assert(dl::text<decltype(nested)> == "(M=(4, 2), K=16):((32, 16), 1)");
static_assert(dl::to_string<dl::styles::cute>(nested) == "((4,2),16):((32,16),1)");
static_assert(dl::to_string(dl::packed(dl::shape<"H=2, W=?">{5})) == "(H=2, W=5):(5, 1)");
static_assert(rows == dl::packed(rows.shape()) && rows != nested && rows != dl::mapping<"(8, 16):(16, 1)">{});
static_assert(is_a<dl::mapping<"(M=8, K=16):(16, 1)">>(dl::strided(rows.shape(), fixed<16>, fixed<1>)));
static_assert(is_a<dl::mapping<"(C=(4, ?)[:?], W=3):((1, 12), 4)">>(dl::blocked<"C", 4>(dl::shape<"C=?, W=3">{5})));
static_assert(std::is_same_v<dl::mapping<"(_4):(_2)">, dl::mapping<" 4 : 2 ">> && dl::mapping<"4:2">::rank() == 1);
static_assert(std::is_trivially_default_constructible_v<dl::mapping<"4:2">> &&
              !std::is_default_constructible_v<dl::mapping<"?:2">>);
static_assert(dl::mapping<"():()">{}() == 0 && dl::mapping<"(0, 3):(1, 1)">{}.required_span_size() == 0);

// NumPy: empty((2, 3, 4), 'u1', order='F').strides is (1, 2, 6).
static_assert(is_a<dl::mapping<"(A=2, B=?, C=4):(1, 2, ?)">>(dl::column_major(dl::shape<"A=2, B=?, C=4">{3})));
static_assert(dl::column_major(dl::shape<"A=2, B=?, C=4">{3}).strides() == std::array<std::int64_t, 3>{1, 2, 6});
static_assert(dl::column_major(dl::dyn_shape{2, 3, 4}) == dl::mapping<"(2, 3, 4):(1, 2, 6)">{});
static_assert(dl::packed(dl::dyn_shape{"HW", {2, 3}}) == dl::strided(dl::dyn_shape{"HW", {2, 3}}, {3, 1}));

// oneDNN, as in onednn_tags.cpp.
constexpr auto weights = dl::tagged<"OIhw4i16o4i">(dl::shape<"O=?, I=32, H=3, W=3">{32});
static_assert(weights(0, 4, 0, 0) == 64 && weights(17, 21, 2, 1) == 8773 && sizeof(weights) == 8);
static_assert(dl::tagged(weights.shape(), " oihw4I16O4I\n") == weights);
static_assert(dl::tagged<"nChw8c">(dl::shape<"N=2, C=17, H=5, W=4">{}) ==
              dl::blocked<"C", 8>(dl::shape<"N=2, C=17, H=5, W=4">{}));

using Open = dl::mapping<"Sw<1,0,2> o ? o (A=(?, 3), B=(2, ?)[:?]):((?, 1), (7, ?))", int>;
static_assert(std::is_same_v<dl::mapping<dl::text<Open>, int>, Open> && sizeof(Open) == 6 * sizeof(int));
static_assert(dl::to_string(Open{4, 2, 3, 5, 3, 14}) == "Sw<1,0,2> o 4 o (A=(2, 3), B=(2, 3)[:5]):((3, 1), (7, 14))");

std::string reads(std::string_view text) { return outcome(dl::try_parse_mapping(text)); }
}  // namespace

TEST_CASE("mappings are read as CuTe prints them, and as people type them") {
  // What CuTe 4.3.5 prints for a swizzled layout, and for GMMA::Layout_K_SW128_Atom<half_t>.
  CHECK(reads("Sw<3,3,3> o _0 o (_8,_64):(_64,_1)") == "Sw<3,3,3> o 0 o (8, 64):(64, 1)");
  CHECK(reads("Sw<3,4,3> o smem_ptr[16b](unset) o (_8,_64):(_64,_1)") == "Sw<3,3,3> o 0 o (8, 64):(64, 1)");
  CHECK(reads("Swizzle<3, 3, 3> o (8,64):(64,1)") == "Sw<3,3,3> o 0 o (8, 64):(64, 1)");
  CHECK(reads("S<0,4,3> o 0 o 8:1") == "8:1");
  CHECK(reads("((_2,(_2,_3)),4):((_-1,(_2,_4)),12)") == "((2, 2, 3), 4):((-1, 2, 4), 12)");
  CHECK(reads("\xEF\xBB\xBF(S = 4,\r\n _ = (2, 2,),)\xC2\xA0: (\xE2\x88\x92"
              "1, (4, 8),)\r\n") == "(S=4, (2, 2)):(-1, (4, 8))");
  CHECK(reads("Sw=4:1") == "(Sw=4):(1)");
}

TEST_CASE("a wrong mapping gets a sentence that names the fault") {
  CHECK(reads("((4,2),16):(32,1)") ==
        R"x(mapping: the strides are not nested like the extents '(4,2)' at column 2 of "((4,2),16):(32,1)")x");
  CHECK(reads("(M=4, K=2):(1)") == R"x(mapping: no stride is given for 'K=2' at column 7 of "(M=4, K=2):(1)")x");
  CHECK(reads("(4):(1, 4)") == R"x(mapping: no extent is given for the stride '4' at column 9 of "(4):(1, 4)")x");
  CHECK(reads("(4, 2)") == R"x(mapping: expected a colon and the strides but found the end at column 7 of "(4, 2)")x");
  CHECK(reads("-4:1") == R"x(mapping: negative extent '-4' at column 1 of "-4:1")x");
  CHECK(reads("(?, 4):(1, ?)") == "mapping: (?, 4):(1, ?) takes 2 numbers but got 0");
  CHECK(reads("((8, 3)[:9]):((1, 8))") ==
        "mapping: the extent 9 of axis 0 does not end in the last block of ((8, 3)[:9]):((1, 8))");
  CHECK(fails_with(dl::try_parse_mapping("((0, 3)[:3]):((1, 8))"), dl::errc::extent_mismatch));
  CHECK(
      reads("3:9223372036854775807") ==
      "mapping: the offsets of 3:9223372036854775807 do not fit the index type, which holds up to 9223372036854775807");
  CHECK(reads("Sw<3,0,2> o 8:1") == "mapping: the swizzle of Sw<3,0,2> o 0 o 8:1 must shift by at least its 3 bits");
  CHECK(reads("Sw<1,0,1> o 8:-1") == "mapping: the swizzle of Sw<1,0,1> o 0 o 8:-1 meets negative offsets");
  for (const char* text :
       {"", "4", "4:", "(4:1", "4:1)", "4:1 x", "(()):(())", "(M=2, M=2):(1, 2)", "1,024:1", "4.0:1", "4[:3]:1",
        "(4294967296, 4294967296):(0, 0)", "Sw<1,70,1> o 8:1", "Sw<1,1> o 8:1", "Sw<-1,1,1> o 8:1"}) {
    CAPTURE(text);
    CHECK(reads(text).starts_with("mapping: "));
  }
}

TEST_CASE("mappings have limits") {
  const auto nest = [](std::size_t depth) { return std::string(depth, '(') + "2" + std::string(depth, ')'); };
  CHECK(reads(nest(9) + ":" + nest(9)) == "2:2");
  CHECK(reads(nest(10) + ":" + nest(10)).ends_with("; the limit is 8"));
  std::string ones;
  for (int i = 0; i != 16; ++i) ones += "1,";
  CHECK(dl::try_parse_mapping("(" + ones + "):(" + ones + ")"));
  CHECK(reads("(" + ones + "1):(" + ones + "1)").ends_with("; the limit is 16"));
  CHECK(dl::try_parse_mapping("((" + ones + ones + ")):((" + ones + ones + "))"));
  CHECK(reads("((" + ones + ones + "1)):((" + ones + ones + "1))").ends_with("; the limit is 32"));
  CHECK(reads(std::string(1'000'000, '(')).ends_with("the limit is 4096 bytes"));
}

TEST_CASE("the numbers for a mapping's ?s are checked") {
  using Matrix = dl::mapping<"(M=?, K=?):(?, 1)", int>;
  const Matrix lda{3, 4U, fixed<10>};
  CHECK((lda(2, 3) == 23 && lda.flat(4) == 11 && sizeof(lda) == 12));
  CHECK(dl::parse_mapping(dl::text<Matrix>, {3, 4, 10}) == lda);
  CHECK(RAISED(Matrix{3, -4, 10}) == "mapping: negative extent -4");
  CHECK(RAISED(Matrix{3, 4, 1 << 30}) ==
        "mapping: the offsets of (M=3, K=4):(1073741824, 1) do not fit the index type, which holds up to 2147483647");
  CHECK(outcome(dl::try_make<Matrix>(1 << 20, 1 << 20, 0)) ==
        "mapping: the non-zero extents of (M=1048576, K=1048576):(0, 1) multiply to more than 2147483647, the limit of "
        "the index type");
  CHECK(outcome(dl::try_make<Matrix>(3, 4)) == "mapping: (M=?, K=?):(?, 1) takes 3 numbers but got 2");
  CHECK(outcome(dl::try_make<Matrix>()) == "mapping: (M=?, K=?):(?, 1) takes 3 numbers but got 0");
  CHECK(outcome(dl::try_make<Matrix>(3, 4, dl::dynamic)) == "mapping: a mapping needs every number, but was given a ?");
  CHECK(fails_with(dl::try_make<Matrix>(3, 4, UINT64_MAX), dl::errc::overflow));
  CHECK(fails_with(dl::try_make<dl::mapping<"2:?", unsigned>>(-1), dl::errc::overflow));
  CHECK(fails_with(dl::try_packed(dl::parse("?, 3")), dl::errc::unknown_extent));
}

TEST_CASE("a dyn_mapping is indexed like a typed one") {
  const dl::dyn_mapping any = nested;
  CHECK((any(5, 3) == 51 && any({5, 3}) == 51 && any(dl::at<"K">(3), dl::at<"M">(5)) == 51 && any.flat(29) == 51));
  CHECK((dl::stride<"M">(any) == 16 && any.strides()[1] == 1 && !any.is_contiguous() &&
         dl::dyn_mapping{rows}.is_contiguous()));
  CHECK(RAISED(any(5)) == "(M=8, K=16) has 2 dimensions but got 1 index");
  CHECK(RAISED(any(dl::at<"M">(5))) == "nothing is given for 'K' of (M=8, K=16)");
  CHECK(dl::dyn_mapping{}() == 0);
}

TEST_CASE("a tag's letters must be the shape's") {
  const dl::shape<"N=2, C=3, H=4, W=5"> image;
  CHECK(outcome(dl::try_tagged(image, "nhwc")) == "(N=2, C=3, H=4, W=5):(60, 1, 15, 3)");
  CHECK(outcome(dl::try_tagged(image, "oihw")) ==
        "tagged: the letter 'o' of \"oihw\" names no dimension of (N=2, C=3, H=4, W=5)");
  CHECK(outcome(dl::try_tagged<"nhw8c">(image)) == "tagged: \"nhw8c\" has no letter for C=3 of (N=2, C=3, H=4, W=5)");
  CHECK(outcome(dl::try_tagged(image, "nchwc")) == "tagged: repeated letter 'c' at column 5 of \"nchwc\"");
  CHECK(outcome(dl::try_tagged(image, "NC4HW4")) ==
        "tagged: expected a block's size but found 'W' at column 5 of \"NC4HW4\"");
  CHECK(outcome(dl::try_tagged(image, "NCHW4")) ==
        "tagged: expected the letter of a block but found the end at column 6 of \"NCHW4\"");
  CHECK(outcome(dl::try_tagged(dl::shape<"a=2, A=3">{}, "aA")) ==
        "tagged: the letter 'a' of \"aA\" names two dimensions of (a=2, A=3)");
  for (const char* tag : {"", "nchw0c", "nchw08c", "n c h w", "nchw-", "nch_", "nchw9999999999c9999999999c"}) {
    CAPTURE(tag);
    CHECK(outcome(dl::try_tagged(image, tag)).starts_with("tagged: "));
  }
}
